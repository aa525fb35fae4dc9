"""An experiment for reading: a table of its variants, and a page that stands alone."""

import math
from html import escape
from typing import Any

from honeygrid.experiments.figures import curve_words, figures
from honeygrid.experiments.plotting import Figure, as_text
from honeygrid.experiments.summary import Curve, Findings, Summary

COLUMNS = {"return": "Return", "value": "Greedy value", "error": "Mean error"}
NOTHING = "–"
MOST_DECIMALS = 6
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif }}
table {{ border-collapse: collapse; font-size: 0.875rem }}
td {{ white-space: nowrap }}
th, td {{ padding: 0.3rem 0.7rem; border-bottom: 1px solid #ddd; text-align: right }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def headline(summary: Summary) -> str:
    counts = (len(summary["variants"]), "variant"), (summary["seeds"], "seed")
    sizes = (f"{n:,} {noun}{'s' * (n != 1)}" for n, noun in (*counts, (summary["steps"], "step")))
    return f"{summary['world']}: {' × '.join(sizes)}"


def overview(summary: Summary) -> list[list[str]]:
    """A header, and a row for each variant as it stands at the last step."""
    curves = {name: title for name, title in COLUMNS.items() if name in curve_words(summary)}
    if "value" in curves and not summary["exact"]:
        curves["value"] = "Test return"
    has_optimum = "error" in curves
    decimals = {name: _decimals(summary, name) for name in curves}

    def row(findings: Findings) -> list[str]:
        return [
            findings["label"],
            *(
                _last(findings["curves"][name], findings["seeds"], decimals[name])
                for name in curves
            ),
            *[_share(findings["optimal_share"])] * has_optimum,
            *map(_share, findings["ends"].values()),
        ]

    ends = (end[:1].upper() + end[1:] for end in summary["ends"])
    header = ["Variant", *curves.values(), *["Optimal"] * has_optimum, *ends]
    return [header, *map(row, summary["variants"])]


def overview_html(summary: Summary) -> str:
    rows = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for index, row in enumerate(overview(summary))
        for tag in ["td" if index else "th"]
    )
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    remarks = "".join(f"<p>{escape(remark)}</p>" for remark in summary["remarks"])
    return f"<table><caption>{escape(headline(summary))}</caption>{table}</table>{remarks}"


def plotly_figure(figure: Figure) -> Any:
    from plotly.graph_objects import Figure as PlotlyFigure

    title = {"text": as_text(figure["title"]), "subtitle": {"text": figure["about"]}}
    layout = {"title": title, "template": "plotly_white", "legend": {"tracegroupgap": 0}}
    return PlotlyFigure(figure["data"], figure["layout"] | layout)


def report(summary: Summary) -> str:
    charts = (
        plotly_figure(figure).to_html(
            full_html=False,
            include_plotlyjs=index == 0,
            default_height="28rem",
            div_id=f"figure-{index}",
            config={"displaylogo": False},
        )
        for index, figure in enumerate(figures(summary).values())
    )
    body = "\n".join([overview_html(summary), *charts])
    return PAGE.format(title=escape(f"Experiment on {summary['world']}"), body=body)


def _decimals(summary: Summary, name: str) -> int:
    """Two, or enough for three digits of the largest mean."""
    largest = max(abs(each["curves"][name]["mean"][-1] or 0) for each in summary["variants"])
    return min(max(2, 2 - math.floor(math.log10(largest or 1))), MOST_DECIMALS)


def _last(curve: Curve, seeds: int, decimals: int) -> str:
    mean, margin, count = curve["mean"][-1], curve["margin"][-1], curve["seeds"][-1]
    if mean is None:
        return NOTHING
    form = f"z,.{decimals if abs(mean) < 1000 else 0}f"
    text = f"{mean:{form}}".replace("-", "−") + ("" if margin is None else f" ± {margin:{form}}")
    return text if count == seeds else f"{text} ({count:,} of {seeds:,})"


def _share(share: float | None) -> str:
    return NOTHING if share is None else f"{share:.1%}"
