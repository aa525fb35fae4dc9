"""The board as one standalone SVG picture."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from honeygrid.drawing import cells, heat, meadow, terrain
from honeygrid.drawing.colours import STOPS, Palette, colour
from honeygrid.drawing.figure import Figure, best_bits, checked
from honeygrid.drawing.markup import UNIT, art_used_by, plain, tag, text
from honeygrid.errors import InputError
from honeygrid.world.world import World

MOST_NUMBERED = 400
MOST_PATCHED = 1024
FONT = "Inter, system-ui, Helvetica, Arial, sans-serif"


def board_svg(
    world: World,
    *,
    q: ArrayLike | None = None,
    v: ArrayLike | None = None,
    tried: ArrayLike | None = None,
    best: ArrayLike | None = None,
    bear: Sequence[float] | None = None,
    buckets: int | None = None,
    palette: Palette = "value",
    scale: float | None = None,
    labels: bool = False,
    thumbnail: bool = False,
) -> str:
    """Draw a world, with four values `q` or one value `v` on each tile.

    `q` and the visit counts `tried` are (rows, cols, 4), and `v` is (rows, cols). `best` gives the
    arrows: (rows, cols, 4) flags, or (rows, cols) with a bit for each action. In a continuous world
    they may cover `buckets` × `buckets` instead. `labels` numbers the rows and columns. A
    `thumbnail` has no text, and shows the bear at its start.
    """
    if palette not in STOPS:
        raise InputError(f"Unknown palette {palette!r}: use value, count or error.")
    if scale is not None and not 0 < scale < math.inf:
        raise InputError(f"scale must be a positive number, not {scale}.")
    shape = (buckets, buckets) if buckets and world.continuous else world.shape
    values = None if v is None else checked("v", v, shape)[..., np.newaxis]
    if q is not None:
        values = checked("q", q, (*shape, 4))
    visits = np.ones((1, 1, 1)) if tried is None else checked("tried", tried, (*shape, 4))
    untried = np.broadcast_to(visits == 0, (*shape, 4))
    figure = Figure(
        world, shape, values, untried, best_bits(best, shape), palette, scale, thumbnail
    )
    if thumbnail and bear is None and "S" in world.legend:
        start = divmod(int(world.where("S").argmax()), world.cols)
        bear = [part + 0.5 * world.continuous for part in start]
    parts = _meadow(figure) if world.continuous else _grid(figure, bear)
    if bear is not None:
        parts.append(_bear(figure, bear))
    return _document(figure, parts, labels)


def _bear(figure: Figure, position: Sequence[float]) -> str:
    """Among numbers the bear keeps to the centre; on a big world it stays large enough to find."""
    world = figure.world
    point = checked("bear", position, (2,)) + 0.5 * (not world.continuous)
    if figure.thumbnail or not _is_numbered(figure):
        size = max(0.86, max(world.shape) / (10 if figure.thumbnail else 30))
    else:
        size = 0.62 if world.continuous or figure.values is None else 0.34
    return heat.marker(world, "bear", point, size)


def _is_numbered(figure: Figure) -> bool:
    return math.prod(figure.shape) <= MOST_NUMBERED


def _grid(figure: Figure, bear: Sequence[float] | None) -> list[str]:
    if not _is_numbered(figure):
        return [heat.heat_map(figure), heat.landmarks(figure.world)]
    at = None if bear is None else tuple(bear)
    return [
        tag("g", _tile(figure, row, col, at == (row, col)), transform=figure.place(row, col))
        for row, col in np.ndindex(figure.shape)
    ]


def _tile(figure: Figure, row: int, col: int, has_bear: bool) -> str:
    world = figure.world
    word = world.grid[row][col]
    standable = world.dynamics.standable[row * world.cols + col]
    signs = terrain.signs(world, row, col) if standable else ""
    tile = world.legend[word]
    acts_alike = tile is not None and tile.kind in ("terminal", "teleport")
    best = int(figure.best[row, col]) if standable and not acts_alike else 0
    if not figure.has_values[row, col]:
        portrait = terrain.portrait(world, word, thumbnail=figure.thumbnail)
        return portrait + signs + cells.arrows(best, 2)
    numbers = _numbers(figure, row, col, crowded=has_bear or acts_alike)
    emblem = terrain.emblem(world, word)
    return _areas(figure, row, col) + emblem + signs + cells.arrows(best) + numbers


def _areas(figure: Figure, row: int, col: int) -> str:
    assert figure.values is not None
    values, untried = figure.values[row, col], figure.untried[row, col]
    blank = untried if len(values) == 4 else untried.all(keepdims=True)
    return cells.areas(figure.fills(values, blank), untried)


def _numbers(figure: Figure, row: int, col: int, *, crowded: bool = False) -> str:
    if figure.values is None or figure.thumbnail:
        return ""
    values, untried = figure.values[row, col], figure.untried[row, col]
    return cells.numbers(
        values, int(figure.best[row, col]), untried, figure.palette, crowded=crowded
    )


def _meadow(figure: Figure) -> list[str]:
    world, bare = figure.world, figure.values is None
    if world.rows * world.cols <= MOST_PATCHED:
        ground = meadow.grass(world)
        land = meadow.patches(world, faint=not bare, captions=bare and not figure.thumbnail)
    else:
        ground, land = "", ("" if bare else heat.terrain_wash(figure)) + heat.landmarks(world)
    if bare:
        return [ground or heat.heat_map(figure), land]
    if not _is_numbered(figure):
        return [heat.heat_map(figure), land]
    below, above = [], []
    for row, col in np.ndindex(figure.shape):
        stretched, centred = figure.place(row, col, stretch=True), figure.place(row, col)
        below.append(tag("g", _areas(figure, row, col), transform=stretched))
        marks = cells.arrows(int(figure.best[row, col])), _numbers(figure, row, col)
        above.append(tag("g", *marks, transform=centred))
    halo = {"stroke": colour("card"), "stroke_opacity": 0.7, "stroke_width": 2.5}
    return [ground, *below, land, tag("g", *above, paint_order="stroke", **halo)]


def _document(figure: Figure, parts: list[str], labels: bool) -> str:
    world = figure.world
    size = 18 * max(1, max(world.shape) / 10)
    margin = 2.2 * size if labels else 0
    width, height = world.cols * UNIT + margin, world.rows * UNIT + margin
    widest = 160 if figure.thumbnail else 900 if _is_numbered(figure) else 640
    pixels = min(0.96, widest / max(width, height))
    return tag(
        "svg",
        tag("title", plain(f"{world.name}: a world of {world.rows} × {world.cols} tiles")),
        art_used_by(parts),
        *parts,
        _labels(world, size) if labels else "",
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        viewBox=f"{-margin:g} {-margin:g} {width:g} {height:g}",
        width=math.ceil(width * pixels),
        height=math.ceil(height * pixels),
        fill=colour("ink"),
        font_family=FONT,
        text_anchor="middle",
    )


def _labels(world: World, size: float) -> str:
    every = math.ceil(max(world.shape) / 20)
    centres = [(str(at), (at + 0.5) * UNIT) for at in range(0, max(world.shape), every)]
    rows = [text(at, -size, y, size, 2 * size) for at, y in centres if int(at) < world.rows]
    cols = [text(at, x, -size, size, 2 * size) for at, x in centres if int(at) < world.cols]
    return tag("g", *rows, *cols, fill=colour("muted"))
