"""An experiment for reading: a table of its variants, and a page that stands alone."""

from html import escape
from typing import Any

from honeygrid.experiments.figures import Figure, as_text, curve_words, figures
from honeygrid.experiments.summary import Curve, Findings, Summary
from honeygrid.wording import percent

COLUMNS = {"return": "Return", "value": "Greedy value", "error": "Largest error"}
NOTHING = "–"
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif }}
table {{ border-collapse: collapse }}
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

    def row(findings: Findings) -> list[str]:
        share = findings["optimal_share"]
        return [
            findings["label"],
            *(_last(findings["curves"][name], findings["seeds"]) for name in curves),
            *[NOTHING if share is None else percent(share)] * has_optimum,
            *map(percent, findings["ends"].values()),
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
    layout = {"title": title, "template": "plotly_white", "legend": {}, "showlegend": None}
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


def _last(curve: Curve, seeds: int) -> str:
    mean, margin, count = curve["mean"][-1], curve["margin"][-1], curve["seeds"][-1]
    if mean is None:
        return NOTHING
    text = _figure(mean, 3) + ("" if margin is None else f" ± {_figure(_felt(margin, mean), 2)}")
    return text if count == seeds else f"{text} ({count:,} of {seeds:,})"


def _felt(margin: float, mean: float) -> float:
    """Equal samples leave a margin of rounding error."""
    return margin if margin > 1e-12 * abs(mean) else 0.0


def _figure(value: float, digits: int) -> str:
    return f"{float(f'{value:.{digits}g}') + 0.0:,.6g}".replace("-", "−")
