"""The Experiments page, and starting, watching and cancelling an experiment."""

import json
from importlib.metadata import version
from importlib.resources import files
from typing import Annotated

from flask import Blueprint, Response, current_app, g, render_template, request, send_file
from pydantic import Field
from typing_extensions import TypedDict

from honeygrid.errors import Input
from honeygrid.experiments.documents import headline, overview
from honeygrid.experiments.figures import figures
from honeygrid.experiments.plotting import Figure
from honeygrid.experiments.questions import questions
from honeygrid.experiments.summary import Summary, summarise
from honeygrid.experiments.tables import Table, as_csv
from honeygrid.store.library import NotFoundError
from honeygrid.web.context import link
from honeygrid.web.endpoint import download, endpoint
from honeygrid.web.experiment_jobs import Job, Jobs, Status
from honeygrid.web.experiment_links import Spec, link_query, spec_in_link
from honeygrid.web.worlds_api import presets

blueprint = Blueprint("experiments", __name__)
blueprint.record_once(lambda setup: setup.app.extensions.update(experiments=Jobs()))

YEAR = 365 * 24 * 3600


class Wanted(Input):
    partial: Annotated[bool, Field(description="Send the results so far of a running job")] = True
    charts: Annotated[bool, Field(description="Send Plotly figures and a table of text too")] = (
        False
    )


class WantedTable(Input):
    table: Table = "seeds"


class Charts(TypedDict):
    headline: str
    overview: list[list[str]]
    figures: dict[str, Figure]


class Report(TypedDict):
    id: str
    status: Status
    progress: float
    link: str | None  # the query of a link to the Experiments page
    summary: Summary | None
    charts: Charts | None


@blueprint.get("/experiments")
def page() -> str:
    linked = spec_in_link(request.args)
    if linked:
        linked.design()  # so that a bad link gets an error page
    g.extra_policy = "style-src 'self' 'unsafe-inline'"  # Plotly writes its own style sheets
    return render_template(
        "experiments.html",
        # Jinja's `tojson` would sort the settings, whose order is that of the axes.
        start=json.dumps({"linked": linked and linked.model_dump(), "questions": questions()}),
        address=link("/experiments"),
        questions=questions(),
        worlds=presets(),
        plotly_version=version("plotly"),
    )


@blueprint.get("/plotly.js")
def plotly() -> Response:
    """The bundle in Plotly's Python package. The page's address for it holds the version."""
    bundle = files("plotly") / "package_data" / "plotly.min.js"
    return send_file(str(bundle), "text/javascript", max_age=YEAR)


@endpoint(blueprint, "POST", "/api/experiments", status=201)
def start(body: Spec) -> Report:
    """Start an experiment. It is cancelled if nobody asks about it for 90 seconds."""
    design = body.design()
    job = Job(design, link_query(design))
    _jobs().start(job)
    return _report(job, Wanted(partial=False))


@endpoint(blueprint, "GET", "/api/experiments/<job_id>")
def watch(job_id: str, query: Wanted) -> Report:
    """An experiment's progress and results."""
    return _report(_job(job_id), query)


@endpoint(blueprint, "DELETE", "/api/experiments/<job_id>")
def cancel(job_id: str, query: Wanted) -> Report:
    """Stop an experiment. The seeds that have finished can still be read."""
    job = _job(job_id)
    job.cancel()
    return _report(job, query)


@endpoint(blueprint, "GET", "/api/experiments/<job_id>/results.csv", media_type="text/csv")
def results(job_id: str, query: WantedTable) -> Response:
    """A row per seed, per point of the curves, or per variant."""
    tally = _job(job_id).tally_so_far()
    return download(as_csv(tally, query.table), "text/csv", f"experiment-{query.table}.csv")


def _jobs() -> Jobs:
    found: Jobs = current_app.extensions["experiments"]
    return found


def _job(job_id: str) -> Job:
    if job := _jobs().find(job_id):
        return job
    raise NotFoundError("This experiment is no longer kept. Start it again: it comes out the same.")


def _report(job: Job, wanted: Wanted) -> Report:
    status, summary, charts = job.status, None, None
    if wanted.partial or status != "running":
        summary = summarise(job.tally_so_far())
    if summary and wanted.charts:
        charts = Charts(
            headline=headline(summary), overview=overview(summary), figures=figures(summary)
        )
    progress = 1.0 if status == "done" else job.progress
    return Report(
        id=job.id, status=status, progress=progress, link=job.link, summary=summary, charts=charts
    )
