"""A curve for each variant, with its 95% interval as a band."""

from typing import Any

from honeygrid.experiments.labels import named
from honeygrid.experiments.plotting import COLOURS, GREYS, Figure, Trace, as_text, layout_with
from honeygrid.experiments.summary import Curve, Findings, Summary

DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
WIDE_RANGE = 1000
MOST_NAMED = 6  # pairs of values in a legend


def curve_figure(summary: Summary, name: str, title: str, about: str) -> Figure:
    """The first varied setting gives the colour, and the others the dash."""
    variants = summary["variants"]
    group = len(variants) // len(summary["varied"][0]["labels"]) if summary["varied"] else 1
    has_key = len(summary["varied"]) == 2 and len(variants) > MOST_NAMED
    bands: list[Trace] = []
    lines: list[Trace] = []
    for index, findings in enumerate(variants):
        style = _style(*divmod(index, group))
        shared = {
            "type": "scatter",
            "legendgroup": str(index // group if has_key else index),
            "meta": {"variant": index},
        }
        bands.append(shared | _band(findings["curves"][name], style["color"]))
        lines.append(shared | _line(findings, name) | {"line": style, "showlegend": not has_key})
    means = [mean for line in lines for mean in line["y"] if mean is not None]
    is_wide = name == "error" and 0 < WIDE_RANGE * min(means) < max(means)
    y = {"type": "log" if is_wide else "linear", "exponentformat": "SI"}
    x = {"title": {"text": "Steps"}, "range": [0, summary["steps"]], "showgrid": False}
    layout = layout_with(x, y | {"rangemode": "tozero" if name == "error" else "normal"})
    layout["showlegend"] = len(variants) > 1
    if name == "return" and (closer := _without_early_dip([line["y"] for line in lines])):
        layout["yaxis"]["range"], about = closer, f"{about}; it starts below the chart"
    data = [*bands, *lines, *(_key(summary) if has_key else [])]
    data += _best_possible(summary) if name == "value" else []
    return Figure(title=title, about=f"{about}. Bands: 95% intervals.", data=data, layout=layout)


def _without_early_dip(curves: list[list[float | None]]) -> list[float] | None:
    """A range for the axis, if the first episodes are so bad that they would flatten the rest."""
    begun = [[mean for mean in curve if mean is not None] for curve in curves]
    begun = [curve for curve in begun if curve]
    low = min(mean for curve in begun for mean in curve[len(curve) // 8 :])
    lowest, high = min(map(min, begun)), max(map(max, begun))
    reach = max(high - low, abs(low))
    return [low - reach, high + reach / 4] if reach and lowest < low - 4 * reach else None


def _style(colour: int, dash: int) -> dict[str, Any]:
    return {"color": COLOURS[colour % len(COLOURS)], "dash": DASHES[dash % len(DASHES)], "width": 2}


def _key(summary: Summary) -> list[Trace]:
    """A legend of the colours and the dashes, in place of one of every pair."""
    colours, dashes = (
        [as_text(named(axis["name"], label)) for label in axis["labels"]]
        for axis in summary["varied"]
    )
    empty = {"type": "scatter", "mode": "lines", "x": [None], "y": [None]}
    return [
        empty | {"name": name, "line": _style(index, 0), "legendgroup": str(index)}
        for index, name in enumerate(colours)
    ] + [
        empty | {"name": name, "line": _style(0, index) | {"color": GREYS[0]}}
        for index, name in enumerate(dashes)
    ]


def _line(findings: Findings, name: str) -> Trace:
    curve = findings["curves"][name]
    return {
        "name": as_text(findings["label"]),
        "mode": "lines" if sum(map(bool, curve["seeds"])) > 1 else "markers",
        "x": curve["steps"],
        "y": curve["mean"],
        "customdata": curve["seeds"],
        "hovertemplate": "%{y:.4~g} at step %{x:,}<br>mean of %{customdata:,} seeds",
    }


def _band(curve: Curve, colour: str) -> Trace:
    points = [
        (step, mean - margin, mean + margin)
        for step, mean, margin in zip(curve["steps"], curve["mean"], curve["margin"], strict=True)
        if mean is not None and margin is not None
    ]
    steps, lows, highs = zip(*points, strict=True) if points else ((), (), ())
    red, green, blue = bytes.fromhex(colour[1:])
    return {
        "x": [*steps, *steps[::-1]],
        "y": [*highs, *lows[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": f"rgba({red},{green},{blue},0.2)",
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _best_possible(summary: Summary) -> list[Trace]:
    values = dict.fromkeys(each["optimal_value"] for each in summary["variants"])
    return [
        {
            "type": "scatter",
            "name": "Best possible",
            "mode": "lines",
            "x": [0, summary["steps"]],
            "y": [value, value],
            "line": {"color": GREYS[0], "dash": "dot", "width": 1.5},
            "legendgroup": "best",
            "showlegend": index == 0,
            "hovertemplate": "%{y:.4~g}",
        }
        for index, value in enumerate(value for value in values if value is not None)
    ]
