"""What a picture shows: a world, and values on its cells (tiles, or a meadow's buckets)."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from honeygrid.arrays import Bools, Bytes, Floats, Ints
from honeygrid.drawing.colours import Palette, rgb, shades
from honeygrid.drawing.markup import UNIT
from honeygrid.errors import InputError
from honeygrid.world.picture import colour_scale
from honeygrid.world.world import World

ACTION_BITS = np.array([1, 2, 4, 8])


@dataclass(frozen=True)
class Figure:
    world: World
    shape: tuple[int, int]  # of the cells
    values: Floats | None  # [row, col, action], or [row, col, 0] for one value each
    untried: Bools  # [row, col, action]
    best: Ints  # [row, col], a bit for each action
    palette: Palette
    scale: float | None
    thumbnail: bool

    @cached_property
    def has_values(self) -> Bools:
        if self.values is None or self.world.continuous:
            return np.full(self.shape, self.values is not None)
        return self.world.dynamics.standable.reshape(self.shape)

    def fills(self, values: Floats, untried: Bools) -> Bytes:
        """A move never tried stays blank, unless it has been given a value all the same."""
        fills = shades(values, self.palette, self._scale)
        fills[np.isnan(values) | (untried & (values == 0))] = rgb("untried")
        return fills

    def place(self, row: int, col: int, *, stretch: bool = False) -> str:
        """The transform that puts a tile's shapes on a cell, which may be oblong."""
        height, width = np.divide(self.world.shape, self.shape)
        move = f"translate({(col + 0.5) * width * UNIT:g} {(row + 0.5) * height * UNIT:g})"
        sides = f"{width:g} {height:g}" if stretch else f"{min(width, height):g}"
        return move if self.shape == self.world.shape else f"{move} scale({sides})"

    @cached_property
    def _scale(self) -> float:
        if self.scale or self.palette != "count" or self.values is None:
            return self.scale or colour_scale(self.world)
        most = np.max(self.values, initial=10, where=np.isfinite(self.values))
        return float(10 ** math.ceil(math.log10(most)))


def checked(name: str, given: ArrayLike, *shapes: tuple[int, ...]) -> Floats:
    array = np.asarray(given, np.float64)
    if array.shape not in shapes:
        wanted = " or ".join(map(str, shapes))
        raise InputError(f"To be drawn here, {name} needs the shape {wanted}, not {array.shape}.")
    return array


def best_bits(best: ArrayLike | None, shape: tuple[int, int]) -> Ints:
    if best is None:
        return np.zeros(shape, np.int64)
    marked = checked("best", best, shape, (*shape, 4)).astype(np.int64)
    return marked & 15 if marked.ndim == 2 else (marked != 0) @ ACTION_BITS
