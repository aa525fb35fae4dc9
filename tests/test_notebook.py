import nbformat
from nbclient import NotebookClient

from honeygrid.assets import ROOT


def test_the_tour_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert kinds.count("image/svg+xml") == 3  # a world, a solution and a run
    assert {"text/html", "application/vnd.plotly.v1+json"} <= set(kinds)
