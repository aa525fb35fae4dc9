import json

import pytest
from click.testing import CliRunner

from honeygrid import World
from honeygrid.cli import main


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave.csv").write_text("S,0\n1,0")
    return lambda *arguments: CliRunner().invoke(main, ["convert", *arguments])


def test_the_default_world_is_printed(convert):
    assert World.from_toml(convert().stdout) == World.load("bear")


def test_an_ambiguous_map_names_the_cause_and_the_cure(convert):
    result = convert("cave.csv")
    assert result.exit_code == 2
    assert "row 1, column 2" in result.stderr
    assert '--legend "0=.,1=#"' in result.stderr


def test_what_was_assumed_stays_out_of_the_file(convert):
    result = convert("cave.csv", "--legend", "0=.,1=#")
    assert World.from_toml(result.stdout) == World(name="cave", grid="S .\n# .")
    assert "1=#" in result.stderr
    assert "no goal" in result.stderr


def test_json_and_output(convert):
    reply = json.loads(convert("cave.csv", "--legend=0=.,1=5", "--json", "-o", "c.toml").stdout)
    assert reply["legend"] == {"S": "S", "0": ".", "1": "5"}
    assert World.load("c.toml").to_toml() == reply["world_toml"]
