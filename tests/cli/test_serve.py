import os
import signal
import socket
import subprocess
import threading
from contextlib import suppress

import pytest
import requests

from honeygrid import Run
from tests.serving import HONEYGRID, serve_command


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def refusal(tmp_path, *arguments):
    command = [*HONEYGRID, "serve", "--no-browser", f"--data-dir={tmp_path}", *arguments]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode
    assert "Traceback" not in ended.stderr
    return ended.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal for Ctrl-C")
def test_it_moves_off_a_busy_port_and_stops_cleanly_on_ctrl_c(tmp_path, busy_port):
    with serve_command(tmp_path, f"--port={busy_port}", stderr=subprocess.PIPE) as server:
        assert f"Port {busy_port} is busy" in server.said
        assert server.address.startswith("http://127.0.0.1:")
        assert requests.post(f"{server.address}/api/runs", json={}).status_code == 201
        server.send_signal(signal.SIGINT)
        assert server.communicate() == ("Stopped. Your runs are saved.\n", "")
        assert server.returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["honeygrid.sqlite"]


def test_every_acknowledged_command_survives_a_kill(tmp_path):
    with serve_command(tmp_path) as server, requests.Session() as session:
        path = (
            "/api/runs/" + session.post(f"{server.address}/api/runs", json={"seed": 1}).json()["id"]
        )
        with suppress(requests.RequestException):
            for turn in range(10_000):
                if turn == 20:
                    threading.Timer(0.02, server.kill).start()  # in the middle of some request
                retried = {"json": {"steps": 100}, "headers": {"Idempotency-Key": str(turn)}}
                session.post(f"{server.address}{path}/train", **retried).raise_for_status()
    assert turn >= 20
    with serve_command(tmp_path) as server:
        state = requests.post(f"{server.address}{path}/train", **retried).json()
    expected = Run(seed=1)
    expected.train(steps=100 * (turn + 1))
    assert (state["steps"], state["q"]) == (expected.steps, expected.q.tolist())


def test_a_public_address_is_printed_with_a_qr_code(tmp_path):
    environment = os.environ | {"PYTHONUTF8": "1"}
    with serve_command(
        tmp_path, "--public-url=https://class.example/bear/", env=environment
    ) as server:
        assert "Students open https://class.example/bear/\n" in server.said
        assert server.said.count("█") > 100
        assert requests.get(f"{server.address}/", headers={"Host": "class.example"}).ok


def test_behind_a_proxy_a_busy_port_is_an_error(tmp_path, busy_port):
    said = refusal(tmp_path, f"--port={busy_port}", "--public-url=https://class.example")
    assert str(busy_port) in said


def test_a_damaged_database_is_explained(tmp_path):
    (tmp_path / "honeygrid.sqlite").write_text("a shopping list " * 99)
    assert "The database is damaged" in refusal(tmp_path, "--port=0")
