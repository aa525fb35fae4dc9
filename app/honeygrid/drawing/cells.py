"""The values of one cell: coloured wedges or a square, numbers, and arrows."""

import math

from honeygrid.arrays import Bools, Bytes, Floats
from honeygrid.drawing.colours import Palette, colour
from honeygrid.drawing.markup import square, tag, text

# Each points up, and is turned for the other actions.
WEDGE = "M0 0L-45.4-45.4A9 9 0 0 1-39-48H39A9 9 0 0 1 45.4-45.4Z"
HATCH = "".join(f"M{-t} {-t}L{48 - 2 * t} -48" for t in range(4, 44, 5))
LONE_ARROW = "M0-9L7-.5H2.2V8H-2.2V-.5H-7Z"
TIED_ARROW = "M0-11L4.4-5H1.2V1.2H-1.2V-5H-4.4Z"
# x, y, how wide the number may be, and which part of it stands at x.
NUMBER_PLACES = ((0, -36, 44, None), (45, 0, 34, "end"), (0, 37, 44, None), (-45, 0, 34, "start"))
BESIDE_BEAR = 28.5


def areas(fills: Bytes, untried: Bools) -> str:
    spelled = [f"#{fill.tobytes().hex()}" for fill in fills]
    if len(spelled) == 1:
        return square(fill=spelled[0])
    wedges = [_turned(WEDGE, action, fill=fill) for action, fill in enumerate(spelled)]
    hatches = [_turned(WEDGE + HATCH, action) for action in range(4) if untried[action]]
    coloured = tag("g", *wedges, stroke="#fff", stroke_opacity=0.6, stroke_width=0.7)
    stripes = {"stroke": colour("seam"), "stroke_opacity": 0.14, "stroke_width": 0.7}
    return coloured + (tag("g", *hatches, fill="none", **stripes) if hatches else "")


def numbers(values: Floats, best: int, untried: Bools, palette: Palette, *, crowded: bool) -> str:
    """`crowded` leaves room in the centre for the bear or an emblem."""
    spelled = [short(value, whole=palette == "count") for value in values]
    if len(spelled) == 1:
        return text(spelled[0], 0, -30, 21, 56, font_weight=700)
    return "".join(
        text(
            spelled[action],
            x,
            y,
            14,
            BESIDE_BEAR if crowded and anchor else room,
            text_anchor=anchor,
            font_weight=700 if best >> action & 1 else None,
            fill=colour("muted") if untried[action] and not values[action] else None,
        )
        for action, (x, y, room, anchor) in enumerate(NUMBER_PLACES)
        if spelled[action]
    )


def arrows(best: int, size: float = 1) -> str:
    shape = LONE_ARROW if best.bit_count() == 1 else TIED_ARROW
    paths = [_turned(shape, action) for action in range(4) if best >> action & 1]
    return tag("g", *paths, transform=f"scale({size})") if paths and size != 1 else "".join(paths)


def short(value: float, *, whole: bool = False) -> str:
    """A value short enough for a wedge, as the page writes it. Only a true zero reads "0.00"."""
    if math.isnan(value):
        return ""
    return ("−" if value < 0 else "") + _short_size(abs(value), whole)


def _short_size(size: float, whole: bool) -> str:
    if math.isinf(size):
        return "∞"
    if size >= 1e14 or (0 < size < 0.00095 and not whole):
        digit, power = f"{size:.0e}".split("e")
        return f"{digit}e{int(power)}".replace("-", "−")
    for unit, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K")):
        if size >= 0.9995 * unit:
            return f"{size / unit:.{int(size < 9.95 * unit)}f}".removesuffix(".0") + suffix
    if whole or size >= 99.95:
        return f"{size:.0f}"
    if size >= 9.995:
        return f"{size:.1f}"
    return f"{size:.2f}" if size >= 0.0095 or size == 0 else f"{size:.3f}"[1:]


def _turned(path: str, action: int, **attributes: object) -> str:
    return tag("path", d=path, transform=f"rotate({90 * action})" if action else None, **attributes)
