"""The compiled outer loop: one seed after another through `advance`, with notes on the way."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honeygrid.arrays import Bools, Floats, Ints, Records
from honeygrid.compiled import hot_loop, inlined
from honeygrid.learning.episodes import start_episode
from honeygrid.learning.linear import Features
from honeygrid.learning.loop import ANY_EPISODES, advance
from honeygrid.learning.records import NO_ACTION, Memory, Rates, Record, Variant
from honeygrid.learning.table import table_values
from honeygrid.world.dynamics import Dynamics

Words = NDArray[np.uint64]

# Where the loop has got to, and the bear's totals at the point before.
CURSOR = np.dtype(
    [(name, "<i8") for name in ("seed", "point", "begun", "steps", "episodes")]
    + [(name, "<f8") for name in ("returns", "rewards")]
)


class Course(NamedTuple):
    """What every seed of a batch goes through."""

    first_seed: int
    marks: Ints  # [point]: the step at which it is noted
    checked: Bools  # [point]: what was learned by then is to be judged
    check_steps: int  # as much work as one check
    words: Words  # all of the bear's memory, in one piece
    blank_words: Words
    cursor: Records  # one CURSOR


class Notes(NamedTuple):
    returns: Floats  # [seed, point]
    rewards: Floats  # [seed, point]
    episodes: Ints  # [seed]
    diverged_at: Ints  # [seed]: the step, or 0


class Snapshots(NamedTuple):
    learned: Floats  # [snapshot, :]: the table, or the weights of features
    random: Words  # [snapshot]


@hot_loop
def train_seeds(
    world: Dynamics,
    memory: Memory,
    rates: Rates,
    variant: Variant | None,
    features: Features | None,
    course: Course,
    notes: Notes,
    snapshots: Snapshots,
    steps: int,
) -> int:
    """Go on for about `steps` steps' worth of work. Returns the number of snapshots taken."""
    now: Record = memory.now[0]
    at: Record = course.cursor[0]
    taken = 0
    while steps > 0 and at.seed < len(notes.episodes):
        if not at.begun:
            _begin(world, memory, features, course)
        if not now.diverged:
            due = min(course.marks[at.point] - now.steps, steps)
            steps -= advance(world, memory, rates, variant, features, due, ANY_EPISODES, NO_ACTION)
        if now.steps < course.marks[at.point] and not now.diverged:
            break
        _note(now, at, notes)
        if course.checked[at.point]:
            _snapshot(memory, variant, features, snapshots, taken)
            taken += 1
            steps -= course.check_steps
        at.point += 1
        if at.point == len(course.marks):
            notes.episodes[at.seed] = now.episodes
            notes.diverged_at[at.seed] = now.steps if now.diverged else 0
            at.seed, at.begun = at.seed + 1, False
    return taken


@inlined
def _begin(world: Dynamics, memory: Memory, features: Features | None, course: Course) -> None:
    at: Record = course.cursor[0]
    for word in range(len(course.words)):
        course.words[word] = course.blank_words[word]
    memory.now[0].random = course.first_seed + at.seed
    start_episode(world, memory, features)
    at.begun, at.point, at.steps, at.episodes, at.returns, at.rewards = True, 0, 0, 0, 0.0, 0.0


@inlined
def _note(now: Record, at: Record, notes: Notes) -> None:
    """Every seed has a number at every point, so that slow and diverged seeds count like any."""
    seed, point = at.seed, at.point
    if now.episodes > at.episodes:
        notes.returns[seed, point] = (now.total_return - at.returns) / (now.episodes - at.episodes)
    elif now.episodes:
        notes.returns[seed, point] = notes.returns[seed, point - 1]
    else:
        notes.returns[seed, point] = now.episode_return
    rewards = now.total_return + now.episode_return
    if now.steps > at.steps:
        notes.rewards[seed, point] = (rewards - at.rewards) / (now.steps - at.steps)
    else:
        notes.rewards[seed, point] = notes.rewards[seed, point - 1]
    at.steps, at.episodes = now.steps, now.episodes
    at.returns, at.rewards = now.total_return, rewards


@inlined
def _snapshot(
    memory: Memory, variant: Variant | None, features: Features | None, into: Snapshots, index: int
) -> None:
    into.random[index] = memory.now[0].random
    learned = into.learned[index]
    if features is not None:
        for weight in range(len(learned)):
            learned[weight] = memory.weights[weight]
    else:
        for state in range(len(memory.table)):
            up, right, down, left = table_values(memory, variant, state)
            learned[4 * state], learned[4 * state + 1] = up, right
            learned[4 * state + 2], learned[4 * state + 3] = down, left
