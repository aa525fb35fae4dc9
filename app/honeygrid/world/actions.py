"""The four actions, clockwise, in the order that every array uses."""

from typing import Literal

from honeygrid.errors import InputError

Action = Literal["up", "right", "down", "left"]
ACTIONS: tuple[Action, ...] = ("up", "right", "down", "left")
ROW_STEP = (-1, 0, 1, 0)
COL_STEP = (0, 1, 0, -1)


def action_index(action: str) -> int:
    if action not in ACTIONS:
        raise InputError(f"Unknown action {action!r}: use up, right, down or left.")
    return ACTIONS.index(action)
