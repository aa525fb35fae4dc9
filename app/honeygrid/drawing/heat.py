"""Cells too many to number, as an embedded PNG."""

import base64
import io

import numpy as np
from PIL import Image

from honeygrid.arrays import Bytes, Floats
from honeygrid.drawing.cells import arrows
from honeygrid.drawing.colours import rgb
from honeygrid.drawing.figure import Figure
from honeygrid.drawing.markup import UNIT, art, tag
from honeygrid.drawing.terrain import drawings, floor_colour
from honeygrid.world.world import World

PIXELS, THUMBNAIL_PIXELS = 512, 128
MOST_ARROWS = 1600
RARE = 12  # a kind of tile with no more than this many is a landmark, drawn large enough to find


def heat_map(figure: Figure) -> str:
    """Each cell in the colour of its highest value, or of its terrain."""
    world = figure.world
    if figure.values is None:
        return _image(figure, _terrain(world))
    highest = np.fmax.reduce(figure.values, axis=2)
    pixels = figure.fills(highest, np.logical_and.reduce(figure.untried, axis=2))
    if not world.continuous:
        special = ~world.where(".", "S").reshape(world.shape)
        pixels[special] = _terrain(world)[special]
    if figure.best.size > MOST_ARROWS or figure.thumbnail:
        return _image(figure, pixels)
    return _image(figure, pixels) + "".join(
        tag("g", arrows(int(figure.best[row, col]), 2.7), transform=figure.place(row, col))
        for row, col in np.argwhere(figure.has_values & (figure.best > 0))
    )


def terrain_wash(figure: Figure) -> str:
    """A large meadow's terrain, thin enough to lie over its values."""
    return tag("g", _image(figure, _terrain(figure.world)), opacity=0.35)


def landmarks(world: World) -> str:
    size = max(1, max(world.shape) / 30)
    counts = np.bincount(world.cells)
    return "".join(
        marker(world, name, np.add(divmod(state, world.cols), 0.5), size)
        for index, name in enumerate(drawings(world).values())
        if name and name != "wall" and counts[index] <= RARE and len(counts) <= 4 * RARE
        for state in np.flatnonzero(world.cells == index)
    )


def marker(world: World, name: str, point: Floats, size: float) -> str:
    """A drawing on a point, moved in if the edge would cut it. Both are measured in tiles."""
    size = min(size, *world.shape)
    y, x = point.clip(size / 2, np.subtract(world.shape, size / 2)) * UNIT
    return art(name, x, y, size * UNIT)


def _terrain(world: World) -> Bytes:
    floor = "grass" if world.continuous else floor_colour(world)
    by_word = [rgb(f"solid-{name}" if name else floor) for name in drawings(world).values()]
    return np.array(by_word)[world.cells].reshape(*world.shape, 3)


def _image(figure: Figure, pixels: Bytes) -> str:
    picture = Image.fromarray(pixels)
    most = THUMBNAIL_PIXELS if figure.thumbnail else PIXELS
    picture.thumbnail((most, most), Image.Resampling.BOX)
    # Whole blocks of pixels keep their edges in viewers that smooth an enlarged image.
    block = most // max(picture.size)
    picture = picture.quantize(128).resize((picture.width * block, picture.height * block))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return tag(
        "image",
        href=f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}",
        width=figure.world.cols * UNIT,
        height=figure.world.rows * UNIT,
        preserveAspectRatio="none",
    )
