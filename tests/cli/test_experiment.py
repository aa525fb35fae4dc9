import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import honeygrid as hg
from honeygrid.cli import main

SMALL = ["--seeds", "5", "--steps", "300"]


def invoke(*arguments):
    return CliRunner().invoke(main, ["experiment", *map(str, arguments)])


def test_json_is_the_python_summary_with_settings_in_the_order_typed():
    printed = invoke("cliff", *SMALL, "--algorithm", "SARSA,q_learning", "--eta=0.1, 1", "--json")
    varied = {"algorithm": ["sarsa", "q_learning"], "alpha": [0.1, 1]}
    assert (
        json.loads(printed.stdout) == hg.experiment("cliff", seeds=5, steps=300, **varied).summary
    )


def test_it_prints_a_table_and_writes_files(tmp_path):
    files = ["--csv", tmp_path / "a.csv", "--table", "variants", "--html", tmp_path / "a.html"]
    printed = invoke(*SMALL, "--epsilon", "0.1,0.5", *files)
    assert "2 variants × 5 seeds × 300 steps" in printed.stdout
    assert "ε = 0.5" in printed.stdout
    assert len((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()) == 3
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Where the routes end" in page
    assert "<script src" not in page


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--epsilon", "0.1,x"], "'x' is not a valid float"),
        (["--epsilon", ","], "not a valid float"),
        (["--epsilon", "0.1,7"], "epsilon"),
        (["--seeds", "0"], "seeds"),
        (["--csv", "no/such/folder.csv"], "no folder"),
    ],
)
def test_bad_input_exits_with_2(arguments, words):
    printed = invoke(*arguments)
    assert (printed.exit_code, printed.stdout) == (2, "")
    assert words in printed.stderr


@pytest.mark.parametrize("command", ["train", "experiment"])
def test_help_loads_no_numerical_library(command):
    line = [sys.executable, "-X", "importtime", "-m", "honeygrid", command, "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True, encoding="utf-8")
    assert "--epsilon-schedule" in done.stdout
    assert "numpy" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_long_work_shows_a_bar_and_stops_at_ctrl_c():
    import os
    import pty

    screen, terminal = pty.openpty()
    line = [sys.executable, "-m", "honeygrid", "experiment", "--steps", str(10**11)]
    with subprocess.Popen(line, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"Training" not in shown:
                shown += os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
            os.close(screen)
