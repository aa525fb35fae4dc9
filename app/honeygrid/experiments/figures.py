"""An experiment's figures, the same for the page, a notebook and a file."""

from honeygrid.experiments.curve_figures import curve_figure
from honeygrid.experiments.labels import DIVERGED, OTHER_ENDS
from honeygrid.experiments.plotting import COLOURS, GREYS, Figure, as_text, layout_with
from honeygrid.experiments.summary import Summary

ALARM = "#c4281c"
HEAT = [[0, "#fbf0d5"], [0.5, "#86b7ee"], [1, "#123f8c"]]


def figures(summary: Summary) -> dict[str, Figure]:
    """By name: ends, return, value, error, reward, and for two settings `heat: MEASURE`."""
    words = curve_words(summary)
    made = {"ends": _ends(summary)} | {
        name: curve_figure(summary, name, *words[name]) for name in words
    }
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
        "error": ("Mean error against Q*", "Over every move on every tile"),
        "reward": ("Reward per step", "While learning, however long the episodes are"),
    }
    if not summary["exact"]:
        words["value"] = "Return in test episodes", "Greedy play, with learning frozen"
    return {
        name: said
        for name, said in words.items()
        if any(any(each["curves"][name]["seeds"]) for each in summary["variants"])
    }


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
    layout = layout_with(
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
    return Figure(title=title, about=about, data=[trace], layout=layout_with(x, y))
