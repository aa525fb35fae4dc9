"""Policies and Q-tables as users give them, checked and flattened to `[state, action]`."""

from typing import Any

import numpy as np

from honeygrid.arrays import Bytes, Floats
from honeygrid.errors import InputError
from honeygrid.planning.model import EVEN_SPLIT, Model, as_mask, highest
from honeygrid.world import ACTIONS

MAX_VALUE = 1e300  # so that differences and sums of values stay finite
SPELLINGS = {
    spelling: action
    for action, name in enumerate(ACTIONS)
    for spelling in (name, name[0], str(action), f"{action}.0", "↑→↓←"[action], "^>v<"[action])
}
FORMS = (
    'A policy is "random", a grid of actions, an array of probabilities with the shape '
    "(rows, cols, 4), or a run."
)


def greedy(q: Floats) -> Bytes:
    """The actions that share the top value exactly, as the learner sees ties."""
    return as_mask(q == highest(q)[:, np.newaxis])


def read_q(model: Model, q: Any, *, many: bool = False) -> Floats:
    """Q-tables as `[table, state, action]`. What they hold where no bear stands is not read."""
    shape = (*model.world.shape, 4)
    tables = _numbers(q, "A Q-table")
    if tables.shape[many:] != shape:
        wanted = str(shape).replace("(", "(tables, " if many else "(")
        raise InputError(
            f"The Q-table has the shape {tables.shape}, but this world needs {wanted}: "
            "rows, columns, then up, right, down, left."
        )
    tables = np.ascontiguousarray(tables).reshape(-1, model.states, 4)
    if not tables.size or -MAX_VALUE <= tables.min() <= tables.max() <= MAX_VALUE:
        return tables if tables.flags.writeable else tables.copy()  # Numba would compile again
    tables = np.where(model.standable[:, np.newaxis], tables, 0)
    for table, state, action in np.argwhere(~(np.abs(tables) <= MAX_VALUE))[:1]:
        raise InputError(
            f"The Q-table holds {tables[table, state, action]} for {ACTIONS[action]} at "
            f"{model.place(state)}. Every value must be a number within ±{MAX_VALUE:g}."
        )
    return tables


def read_policy(model: Model, policy: Any, epsilon: float = 0.0) -> Floats:
    """The chance of each action. With probability ε it is drawn from all four instead."""
    chances = (1 - epsilon) * _chances(model, policy) + epsilon / 4
    return chances * model.standable[:, np.newaxis]


def _chances(model: Model, policy: Any) -> Floats:
    if isinstance(policy, str):
        if policy.strip().lower() != "random":
            raise InputError(f"Unknown policy {policy[:40]!r}. {FORMS}")
        return np.full((model.states, 4), 0.25)
    if hasattr(policy, "q"):
        return EVEN_SPLIT[greedy(read_q(model, policy.q)[0])]
    try:
        grid = np.asarray(policy)
    except ValueError:
        raise InputError(f"The policy's rows differ in length. {FORMS}") from None
    if grid.shape == model.world.shape:
        return _named_actions(model, grid.ravel().astype(str))
    if grid.shape == (*model.world.shape, 4):
        return _probabilities(model, _numbers(grid, "A policy's array").reshape(-1, 4))
    raise InputError(
        f"The policy has the shape {grid.shape}, but the world is {model.world.shape}. {FORMS}"
    )


def _named_actions(model: Model, names: Any) -> Floats:
    words, index = np.unique(names, return_inverse=True)
    actions = np.array([SPELLINGS.get(word.strip().lower(), -1) for word in words])[index]
    for state in np.flatnonzero(model.has_choice & (actions < 0))[:1]:
        raise InputError(
            f"The policy has {str(names[state])[:40]!r} at {model.place(state)}: "
            "use up, right, down or left, or 0 to 3 in that order."
        )
    chances: Floats = np.eye(4)[actions]
    return chances


def _probabilities(model: Model, chances: Floats) -> Floats:
    chances = np.where(model.standable[:, np.newaxis], chances, 0.25)
    totals = chances.clip(0, 2).sum(axis=1, keepdims=True)
    valid = (chances >= 0) & (np.abs(totals - 1) <= 1e-6)
    for state in np.flatnonzero(~valid.all(axis=1))[:1]:
        raise InputError(
            f"The policy's probabilities at {model.place(state)} are {chances[state].tolist()}: "
            "they must be 0 or more and add up to 1."
        )
    normalised: Floats = chances / totals
    return normalised


def _numbers(array: Any, what: str) -> Floats:
    try:
        return np.asarray(array, np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{what} must hold only numbers, in rows of equal length.") from None
