"""Any commands, chunked any way, with restarts and seeks between, give the very same bits."""

import io
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from honeygrid import InputError, Run
from honeygrid.run.archive import pack, unpack
from honeygrid.settings import NEEDS_TILES
from honeygrid.store.database import Database
from honeygrid.store.library import Library
from tests.runs import ACTION, CHANGES, LEARNERS, POSITION, crowded_checkpoints, fingerprint
from tests.strategies import worlds


def command(name, **arguments):
    return st.tuples(st.just(name), st.fixed_dictionaries(arguments))


def commands(continuous):
    train = command("train", steps=st.integers(1, 400))
    return st.one_of(
        train,
        train,
        command("train", episodes=st.integers(1, 3), steps=st.just(400)),
        command("step", action=ACTION),
        command("reset", what=st.sampled_from(["episode", "learning"])),
        command("place", position=POSITION),
        command("edit", world=worlds(continuous=continuous)),
        command("use_table", q=st.just(None)),
        st.tuples(st.just("configure"), CHANGES),
    )


def obey(run, name, arguments):
    if name == "use_table":
        arguments = {"q": np.cos(np.arange(run.q.size)).reshape(run.q.shape)}
    with suppress(InputError):
        getattr(run, name)(**arguments)


class Interrupted:
    """A run whose trainings are cut up, and which is rewound, stored and reopened at any time."""

    def __init__(self, run, database, draw):
        self.run, self.database, self.draw = run, database, draw
        self.library = Library(database)
        self.act(lambda run: None)

    def act(self, action):
        with self.library.open("run", lambda: self.run) as held:
            action(held.run)
            self.library.save(held, "owner")
            self.run = held.run

    def obey(self, name, arguments, steps):
        if name != "train":
            self.act(lambda run: obey(run, name, arguments))
            self.interrupt()
        while name == "train" and steps:
            chunk = self.draw(st.integers(1, steps) | st.just(steps))
            self.act(lambda run, chunk=chunk: obey(run, "train", {"steps": chunk}))
            steps -= chunk
            self.interrupt()

    def interrupt(self):
        moment = self.run.moment
        for how in self.draw(st.lists(st.sampled_from(["restart", "seek", "branch"]), max_size=2)):
            if how == "restart":
                self.library = Library(self.database)
                continue
            line, past = self.run.line, self.draw(st.integers(0, moment))
            self.act(lambda run, past=past: run.seek(past))
            if how == "branch":
                self.act(lambda run: run.reset("episode"))
            self.act(lambda run, line=line: run.seek(moment, line))


@settings(max_examples=40)
@given(st.data(), worlds(continuous=None), st.integers(0, 2**53 - 1))
def test_interruptions_change_no_bit(tmp_path_factory, data, world, seed):
    suited = [
        each for each in LEARNERS if not (world.continuous and each["features"] in NEEDS_TILES)
    ]
    learner = data.draw(st.sampled_from(suited))
    plain, seen = Run(world, seed=seed, **learner), {}
    database = Database(tmp_path_factory.mktemp("data"))
    other = Interrupted(Run(world, seed=seed, **learner), database, data.draw)
    for name, arguments in data.draw(st.lists(commands(world.continuous), min_size=4, max_size=12)):
        before = plain.steps
        obey(plain, name, arguments)
        with crowded_checkpoints():
            other.obey(name, arguments, plain.steps - before)
        seen[plain.moment] = fingerprint(plain)
        assert fingerprint(other.run) == seen[plain.moment]
    with Library(database).open("run") as held:
        reopened = Run.resume(*unpack(io.BytesIO(pack(held.run.playhead))))
    database.close()
    for moment, expected in seen.items():
        reopened.seek(moment)
        assert fingerprint(reopened) == expected
