import csv
import json

import numpy as np
import pandas as pd
import pytest

import honeygrid as hg
from honeygrid.experiments.figures import figures
from honeygrid.experiments.questions import questions

MARKUP = "=1+<b>$x$</b>"


@pytest.fixture(scope="module")
def grid():
    return hg.experiment(seeds=10, steps=800, alpha=[0.2, 1], epsilon=[0.1, 0.3, 0.6, 0.9])


def test_pandas_takes_the_records(grid):
    seeds, curves = pd.DataFrame(grid.records()), pd.DataFrame(grid.records("curves"))
    means = seeds.groupby(["alpha", "epsilon"])["value"].mean().to_numpy()
    assert means == pytest.approx(grid.values[..., -1].mean(axis=1))
    last = curves.query("curve == 'value' and step == 800")
    assert last["mean"].to_numpy() == pytest.approx(means)
    assert (last["low"] <= last["mean"]).all()
    assert pd.DataFrame(grid.records("variants"))["value"].to_numpy() == pytest.approx(means)


def test_the_heat_map_has_the_first_setting_down_and_the_second_across(grid):
    figure = grid.figure("heat: the die")
    assert np.array(figure.data[0].z) == pytest.approx(
        (grid.ends == "the die").mean(axis=1).reshape(2, 4)
    )
    assert figure.layout.yaxis.ticktext == ("0.2", "1")


def test_curves_show_the_means(grid):
    lines = [trace for trace in grid.figure("return").data if trace.customdata]
    assert np.array([line.y for line in lines]) == pytest.approx(grid.returns.mean(axis=1))
    with pytest.raises(hg.InputError, match="ends, return"):
        grid.figure("loss")


def test_names_stay_text_everywhere(tmp_path):
    world = hg.World(name=MARKUP, grid="S G", tiles={"G": {"reward": 1, "label": MARKUP}})
    result = hg.experiment(world, seeds=2, steps=50)
    assert result.figure("ends").data[0].name == "=1+&lt;b&gt;&#36;x&#36;&lt;/b&gt;"
    result.to_csv(tmp_path / "seeds.csv")
    with (tmp_path / "seeds.csv").open(encoding="utf-8", newline="") as file:
        assert {row["end"] for row in csv.DictReader(file)} == {f"'{MARKUP}"}
    result.to_html(tmp_path / "report.html")
    assert MARKUP not in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert MARKUP not in result._repr_html_()


def test_like_terminals_are_told_apart():
    result = hg.experiment(hg.World(grid="honey . S . honey"), seeds=30, steps=50, epsilon=0.1)
    assert {"the honey at [0, 0]", "the honey at [0, 4]"} <= set(result.summary["ends"])


@pytest.mark.parametrize("name", questions())
def test_each_ready_question_has_its_figure(name):
    question = questions()[name]
    spec = question["spec"]
    summary = hg.experiment(spec["world"], seeds=1, steps=500, **spec["settings"]).summary
    made = figures(summary)
    assert question["lead"] in made
    json.dumps([summary, made], allow_nan=False)


def test_a_dreadful_start_does_not_flatten_the_return_curve(grid):
    result = hg.experiment("cliff", seeds=20, steps=15_000)
    means = result.returns[0].mean(axis=0)
    low, high = result.figure("return").layout.yaxis.range
    assert means[0] < low < means[5:].min() < means.max() < high
    assert grid.figure("return").layout.yaxis.range is None
