"""Writing SVG. A tile is 100 units wide, and its shapes are drawn around the origin."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape

from honeygrid.assets import STATIC
from honeygrid.drawing.colours import colour

UNIT = 100
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element around other elements. `font_size=` is written `font-size`."""
    spelled = "".join(
        f' {key.replace("_", "-")}="{_spell(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{spelled}>{''.join(children)}</{name}>" if children else f"<{name}{spelled}/>"


def plain(words: str) -> str:
    return escape(NOT_XML.sub(" ", words))


def text(
    words: str, x: float, y: float, size: float, room: float = 84, **attributes: object
) -> str:
    """Words centred on the height `y`, made smaller if they would be wider than `room`."""
    ems = 0.64 * len(words) - 0.37 * sum(map(words.count, ". "))
    size = min(size, round(room / max(ems, 1), 1))
    return tag("text", plain(words), x=x, y=y + 0.36 * size, font_size=size, **attributes)


def caption(words: str, x: float, y: float, size: float, room: float = 84) -> str:
    return text(words, x, y, size, room, font_weight=700)


def square(**attributes: object) -> str:
    return tag("rect", x=-48, y=-48, width=96, height=96, rx=9, **attributes)


def label_ground(x: float, y: float, width: float, height: float) -> str:
    corner = {"x": x - width / 2, "y": y - height / 2}
    return tag("rect", **corner, width=width, height=height, rx=6.5, fill=colour("card"))


def art(name: str, x: float, y: float, size: float) -> str:
    """One of the drawings in static/art, centred on a point."""
    corner = {"x": x - size / 2, "y": y - size / 2}
    return tag("use", href=f"#honeygrid-{name}", **corner, width=size, height=size)


def art_used_by(parts: Iterable[str]) -> str:
    names = {name for part in parts for name in re.findall(r'href="#honeygrid-(\w+)"', part)}
    return tag("defs", *map(_symbol, sorted(names)))


@cache
def _symbol(name: str) -> str:
    _, *shapes, _ = (STATIC / "art" / f"{name}.svg").read_text(encoding="utf-8").splitlines()
    return tag("symbol", *map(str.strip, shapes), id=f"honeygrid-{name}", viewBox="0 0 64 64")


def _spell(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else plain(str(value))
