"""Plotly figures as plain dicts, the same for the page, a notebook and a file.

A trace's `meta` says what a click on it means: {"variant": index} or {"end": index}.
"""

import html
from typing import Any

from typing_extensions import TypedDict

from honeygrid.experiments.labels import DIVERGED, OTHER_ENDS
from honeygrid.experiments.summary import Curve, Findings, Summary

Trace = dict[str, Any]

# Mid-tones, which stand out from a light page and a dark one alike.
COLOURS = (
    *("#2f7de1", "#e0700f", "#12a077", "#cf4fa3", "#8a6be8"),
    *("#a88a00", "#1a9db8", "#dd4b4b", "#6f9a2e", "#a1745a"),
)
GREYS = ("#80858f", "#a9adb5", "#5f646e")
ALARM = "#c4281c"
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
HEAT = [[0, "#fbf0d5"], [0.5, "#86b7ee"], [1, "#123f8c"]]
WIDE_RANGE = 1000


class Figure(TypedDict):
    title: str
    about: str
    data: list[Trace]
    layout: dict[str, Any]


def figures(summary: Summary) -> dict[str, Figure]:
    """By name: ends, return, value, error, reward, and for two settings `heat: MEASURE`."""
    words = curve_words(summary)
    made = {"ends": _ends(summary)} | {name: _curves(summary, name, *words[name]) for name in words}
    if len(summary["varied"]) == 2:
        variants = summary["variants"]
        for name, (title, _) in words.items():
            finals = [each["curves"][name]["mean"][-1] for each in variants]
            made[f"heat: {name}"] = _heat(summary, f"{title} at the end", finals, ".3~g")
        for index, end in enumerate(summary["ends"]):
            shares = [each["ends"][end] if each["seeds"] else None for each in variants]
            name = f"heat: {end}" if end not in words else f"heat: end {index}"
            made[name] = _heat(summary, f"Share of seeds: {end}", shares, ".0%")
    return made


def curve_words(summary: Summary) -> dict[str, tuple[str, str]]:
    """The title and explanation of each curve that this experiment has."""
    words = {
        "return": ("Return per episode", "While learning, exploration included"),
        "value": ("True value of the greedy policy", "From the start, with no exploration"),
        "error": ("Largest error against Q*", "Over every move on every tile"),
        "reward": ("Reward per step", "While learning, however long the episodes are"),
    }
    if not summary["exact"]:
        words["value"] = "Return in test episodes", "Greedy play, with learning frozen"
    return {
        name: said
        for name, said in words.items()
        if any(any(each["curves"][name]["seeds"]) for each in summary["variants"])
    }


def as_text(text: str) -> str:
    """Plotly reads tags and entities in a label, and MathJax reads dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def _layout(x: dict[str, Any], y: dict[str, Any], **more: Any) -> dict[str, Any]:
    axis = {"automargin": True, "zeroline": False}
    return {
        "xaxis": axis | x,
        "yaxis": axis | y,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "hovermode": "closest",
        "hoverlabel": {"namelength": -1},
        **more,
    }


def _curves(summary: Summary, name: str, title: str, about: str) -> Figure:
    variants = summary["variants"]
    group = len(variants) // len(summary["varied"][0]["labels"]) if summary["varied"] else 1
    bands: list[Trace] = []
    lines: list[Trace] = []
    for index, findings in enumerate(variants):
        colour = COLOURS[index // group % len(COLOURS)]
        style = {"color": colour, "dash": DASHES[index % group % len(DASHES)], "width": 2}
        shared = {"type": "scatter", "legendgroup": str(index), "meta": {"variant": index}}
        bands.append(shared | _band(findings["curves"][name], colour))
        lines.append(shared | _line(findings, name) | {"line": style})
    means = [mean for line in lines for mean in line["y"] if mean is not None]
    is_wide = name == "error" and 0 < WIDE_RANGE * min(means) < max(means)
    y = {"type": "log" if is_wide else "linear", "exponentformat": "SI"}
    x = {"title": {"text": "Steps"}, "range": [0, summary["steps"]], "showgrid": False}
    layout = _layout(x, y | {"rangemode": "tozero" if name == "error" else "normal"})
    layout["showlegend"] = 1 < len(variants) <= len(COLOURS)
    data = [*bands, *lines, *(_best_possible(summary) if name == "value" else [])]
    return Figure(title=title, about=f"{about}. Bands: 95% intervals.", data=data, layout=layout)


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


def _ends(summary: Summary) -> Figure:
    variants = summary["variants"]
    rows = list(range(len(variants)))
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": as_text(end),
            "meta": {"end": index},
            "x": [each["ends"][end] for each in variants],
            "y": rows,
            "marker": {"color": _end_colour(end, index), "line": {"width": 0}},
            "texttemplate": "%{x:.0%}",
            "textposition": "inside",
            "textangle": 0,
            "insidetextanchor": "middle",
            "hovertemplate": "%{x:.1%} of seeds",
        }
        for index, end in enumerate(summary["ends"])
    ]
    labels = [as_text(each["label"]) for each in variants]
    layout = _layout(
        {"tickformat": ".0%", "range": [0, 1], "showgrid": False},
        {"tickvals": rows, "ticktext": labels, "autorange": "reversed", "ticklabelstandoff": 6},
        barmode="stack",
        bargap=0.25,
        showlegend=True,
        uniformtext={"minsize": 11, "mode": "hide"},
    )
    layout["legend"]["traceorder"], layout["yaxis"]["showgrid"] = "normal", False
    how = "greedy route most likely ends" if summary["exact"] else "test episodes mostly end"
    about = f"The share of seeds whose {how} at each place."
    return Figure(title="Where the routes end", about=about, data=bars, layout=layout)


def _end_colour(end: str, index: int) -> str:
    if end == OTHER_ENDS[DIVERGED]:
        return ALARM
    others = list(OTHER_ENDS.values())
    return GREYS[others.index(end) % len(GREYS)] if end in others else COLOURS[index % len(COLOURS)]


def _heat(summary: Summary, title: str, numbers: list[float | None], form: str) -> Figure:
    down, across = summary["varied"]
    width = len(across["labels"])
    trace = {
        "type": "heatmap",
        "z": [numbers[start : start + width] for start in range(0, len(numbers), width)],
        "colorscale": HEAT,
        "xgap": 3,
        "ygap": 3,
        "texttemplate": f"%{{z:{form}}}",
        "hovertemplate": f"%{{z:{form}}}<extra></extra>",
        "hoverongaps": False,
        "colorbar": {"thickness": 10, "outlinewidth": 0, "tickformat": form},
    }
    x, y = (
        {
            "title": {"text": axis["title"]},
            "tickvals": list(range(len(axis["labels"]))),
            "ticktext": [*map(as_text, axis["labels"])],
            "showgrid": False,
        }
        for axis in (across, down)
    )
    about = "One cell for each pair of values."
    return Figure(title=title, about=about, data=[trace], layout=_layout(x, y))
