import base64

import numpy as np
import pytest

from tests.runs import begin


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["data"]), array["type"])


class Tab:
    """Keeps the board's layers from the changes alone, as the page does."""

    def __init__(self, client, url):
        self.client, self.url, self.token, self.layers = client, url, "", {}

    def send(self, path, body, method="POST"):
        reply = self.client.open(f"{self.url}{path}?since={self.token}", method=method, json=body)
        board = reply.json["board"]
        self.token = board["token"]
        layers = {name: unpacked(layer).copy() for name, layer in board["layers"].items()}
        if "world" in board:
            self.layers = layers
            return board
        for name, layer in layers.items():
            kept = self.layers[name].reshape(len(self.layers["best"]), -1)
            kept[unpacked(board["states"])] = layer.reshape(-1, kept.shape[1])
        return board

    def is_up_to_date(self):
        state = self.client.get(self.url).json
        return all(
            np.array_equal(self.layers[name], np.ravel(state[name])) for name in ("q", "visits")
        )


@pytest.mark.parametrize(
    "origin", [{}, {"settings": {"features": "landmarks"}}, {"world": "meadow"}]
)
def test_changes_add_up_to_the_whole_board(client, origin):
    tab = Tab(client, begin(client, **origin))
    for command in [
        ("/train", {"steps": 300}),
        ("/step", {}),
        ("/seek", {"moment": 100}),
        ("/settings", {"features": "radial", "buckets": 3}, "PATCH"),
        ("/train", {"steps": 300}),
        ("/reset", {"what": "learning"}),
        ("/undo", {}),
    ]:
        tab.send(*command)
        assert tab.is_up_to_date()
    fresh = Tab(client, tab.url)
    fresh.send("", None, "GET")
    assert np.array_equal(tab.layers["best"], fresh.layers["best"])


def test_a_step_sends_one_tile_and_an_edit_the_new_world(client):
    tab = Tab(client, begin(client))
    tab.send("", None, "GET")
    assert unpacked(tab.send("/step", {"action": "up"})["states"]).tolist() == [10]
    assert "world" in tab.send("/world", {"world": "cliff"})


def test_each_of_two_tabs_sees_the_others_moves(client):
    url = begin(client)
    tabs = [Tab(client, url), Tab(client, url)]
    for turn in (0, 0, 1, 0, 1, 1):
        tabs[turn].send("/train", {"steps": 50})
        assert tabs[turn].is_up_to_date()
