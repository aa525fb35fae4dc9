"""Some seeds of one variant, worked through in short slices."""

from copy import deepcopy

import numpy as np

from honeygrid.arrays import Floats
from honeygrid.experiments.design import Design
from honeygrid.experiments.judges import ExactJudge, TrialJudge, q_tables
from honeygrid.experiments.loop import CURSOR, Course, Notes, Snapshots, Words, train_seeds
from honeygrid.learning.configure import rates_of, variant_of
from honeygrid.learning.memory import blank_memory
from honeygrid.learning.records import Memory

SLICE_EFFORT = 1_000_000  # about 10 ms


class Batch:
    """With `tables`, shaped (seeds, rows, cols, 4), each seed's last Q-table is written there."""

    def __init__(
        self, design: Design, variant: int, seeds: range, tables: Floats | None = None
    ) -> None:
        self.design, self.variant, self.seeds, self.tables = design, variant, seeds, tables
        self.setup = setup = design.setups[variant]
        world, count = design.world, len(seeds)
        # Features hold working room, which threads cannot share.
        self.features = deepcopy(setup.feature_set.features) if setup.feature_set else None
        self.memory, words = _in_one_piece(
            blank_memory(world, setup.settings, setup.feature_set, kept_episodes=1)
        )
        check_steps = max(setup.check_effort // setup.step_effort, 1)
        cursor = np.zeros(1, CURSOR)
        self.course = Course(
            seeds.start, design.marks, design.checked, check_steps, words, words.copy(), cursor
        )
        returns, rewards = np.empty((2, count, len(design.marks)))
        self.notes = Notes(returns, rewards, *np.zeros((2, count), np.int64))
        self.values, self.errors = np.empty((2, count, len(design.checks)))
        self.ends = np.empty(count, np.int64)
        self.judge = (
            TrialJudge(world, setup)
            if world.continuous
            else ExactJudge(world, setup, self.features)
        )
        self._judged = 0

    @property
    def done(self) -> bool:
        return self._judged == self.values.size

    @property
    def effort_spent(self) -> int:
        at = self.course.cursor[0]
        steps = int(at["seed"] * self.design.steps + at["begun"] * self.memory.now[0]["steps"])
        return steps * self.setup.step_effort + self._judged * self.setup.check_effort

    def work(self) -> None:
        """Do one slice."""
        world, settings, memory = self.design.world, self.setup.settings, self.memory
        steps = SLICE_EFFORT // self.setup.step_effort
        room = min(steps // self.course.check_steps + 1, self.values.size)
        size = memory.weights.size if self.features else memory.table.size
        snapshots = Snapshots(np.empty((room, size)), np.empty(room, np.uint64))
        rules = rates_of(world, settings), variant_of(settings), self.features
        taken = train_seeds(
            world.dynamics, memory, *rules, self.course, self.notes, snapshots, steps
        )
        if taken:
            self._mark(Snapshots(snapshots.learned[:taken], snapshots.random[:taken]))

    def _mark(self, snapshots: Snapshots) -> None:
        checks, start = len(self.design.checks), self._judged
        stop = self._judged = start + len(snapshots.random)
        finals = slice(checks - 1 - start % checks, None, checks)
        finished = slice(start // checks, stop // checks)
        marks = self.judge.mark(snapshots, finals)
        self.values.ravel()[start:stop], self.errors.ravel()[start:stop] = marks[:2]
        self.ends[finished] = marks.ends
        if self.tables is not None:
            learned = snapshots.learned[finals].copy()
            qs = q_tables(self.design.world, self.setup, self.features, learned)
            self.tables[self.seeds.start :][finished] = qs.reshape(-1, *self.setup.shape, 4)


def _in_one_piece(memory: Memory) -> tuple[Memory, Words]:
    """The same memory as views of one array, so that a single copy makes it blank again."""
    starts = np.cumsum([0, *(-(-part.nbytes // 8) for part in memory)]).tolist()
    words = np.zeros(starts[-1], np.uint64)
    views = []
    for part, start in zip(memory, starts, strict=False):
        views.append(np.ndarray(part.shape, part.dtype, words, 8 * start))
        views[-1][...] = part
    return Memory(*views), words
