"""Parsing a world file's TOML."""

import re
import tomllib
from typing import Any

from honeygrid.errors import InputError

PLAIN_GRID = re.compile(r'^grid = """\n([^"\\]*)"""', re.M)
STAND_IN = "the grid"
# tomllib's memory grows with the square of a dotted key's length. A world needs three parts.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


def parse_toml(text: str) -> dict[str, Any]:
    # tomllib walks a string character by character, which takes seconds for the largest grids.
    if grid := PLAIN_GRID.search(text):
        lines = "\n" * grid[0].count("\n")  # errors keep their line numbers
        fields = _parse(f"{text[: grid.start(1)]}{STAND_IN}{lines[1:]}{text[grid.end(1) :]}")
        if fields.get("grid") == STAND_IN + lines[1:]:
            return fields | {"grid": grid[1]}
    return _parse(text)


def _parse(text: str) -> dict[str, Any]:
    if DEEP_KEY.search(text):
        raise InputError("The world has a key of more than 32 dotted parts.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The world is not valid TOML: {error}.") from None
