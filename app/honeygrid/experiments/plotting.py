"""What all figures share. They are Plotly's plain dicts, which are quick to build.

A trace's `meta` says what a click on it means: {"variant": index} or {"end": index}.
"""

import html
from typing import Any

from typing_extensions import TypedDict

Trace = dict[str, Any]

# Mid-tones, which stand out from a light page and a dark one alike.
COLOURS = (
    *("#2f7de1", "#e0700f", "#12a077", "#cf4fa3", "#8a6be8"),
    *("#a88a00", "#1a9db8", "#dd4b4b", "#6f9a2e", "#a1745a"),
)
GREYS = ("#80858f", "#a9adb5", "#5f646e")


class Figure(TypedDict):
    title: str
    about: str
    data: list[Trace]
    layout: dict[str, Any]


def as_text(text: str) -> str:
    """Plotly reads tags and entities in a label, and MathJax reads dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def layout_with(x: dict[str, Any], y: dict[str, Any], **more: Any) -> dict[str, Any]:
    axis = {"automargin": True, "zeroline": False}
    return {
        "xaxis": axis | x,
        "yaxis": axis | y,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "tracegroupgap": 0},
        "hovermode": "closest",
        "hoverlabel": {"namelength": -1},
        **more,
    }
