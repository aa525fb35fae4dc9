"""The maps of the Moving AI pathfinding benchmarks."""

import re

from honeygrid.errors import InputError
from honeygrid.world.grid import check_size
from honeygrid.world.readers.sketch import Sketch
from honeygrid.world.tiles import FLOOR, WALL

HEADER = re.compile(
    r"^[ \t]*(height|width)[ \t]+(\d{1,12})\s+(height|width)[ \t]+(\d{1,12})\s+map\b",
    re.I | re.M | re.A,
)
LEGEND = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)  # G and S are terrain


def recognises(text: str) -> bool:
    return bool(HEADER.search(text))


def read(text: str) -> Sketch:
    _, first, first_size, _, second_size, body = HEADER.split(text, maxsplit=1)
    sizes = int(first_size), int(second_size)
    height, width = sizes if first.lower() == "height" else sizes[::-1]
    check_size(height, width)
    lines = body.split(maxsplit=height)
    for number, line in enumerate(lines[:height], 1):
        if len(line) != width:
            raise InputError(
                f"Row {number} of the map has {len(line)} tiles, but the header says width "
                f"{width}: they part at column {min(len(line), width) + 1}."
            )
    if len(lines) != height:
        found = f"ends after row {len(lines)}" if len(lines) < height else "has more rows"
        raise InputError(f"The header says height {height}, but the map {found}.")
    return Sketch("a Moving AI map", list(map(list, lines)), legend=LEGEND)
