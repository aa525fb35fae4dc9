"""Value iteration made fast: in place, outwards from the rewards, with bumps solved exactly."""

from typing import NamedTuple

import numpy as np

from honeygrid.arrays import Bools, Floats
from honeygrid.compiled import hot_loop
from honeygrid.planning.graph import UNREACHED, Graph
from honeygrid.planning.model import ALL_ACTIONS, END, RESTART, Model, Nodes, Table, highest
from honeygrid.world.dynamics import mean_rewards

ROUNDING = 4 * np.finfo(np.float64).eps
LONG_HORIZON = 1e4  # beyond it, rounding errors add up to too much to trust settled sweeps


class Sweepable(NamedTuple):
    """A table with its states in sweeping order, and no action that stays in place."""

    table: Table
    stretch: Floats  # [state, action]: 1 / (1 − γ × the chance of staying)
    floor: Floats  # [state]: no value is lower


def sweep_values(
    graph: Graph, gamma: float, tolerance: float, resting: Bools, limit: int
) -> tuple[Floats, float | None]:
    """V after at most `limit` sweeps, and a bound on its error if that is within the tolerance."""
    model = graph.model
    order = _nearest_first(graph)
    rank = np.full(model.states + 2, len(order) + 1, np.int32)
    rank[order], rank[RESTART] = np.arange(len(order)), len(order)
    sweepable = _empty_sweepable(model, rank, np.where(resting[order], 0, -np.inf))
    _arrange(model.table, gamma, order, rank, sweepable)

    values = np.maximum(np.append(sweepable.floor, [0, 0]), _pessimistic(model, gamma))
    values[END] = 0
    proof = ErrorBound(model, gamma)
    error = None
    for _ in range(limit):
        change = _sweep(sweepable, gamma, values)
        error = proof.within(tolerance, change, values)
        if error is not None or not np.isfinite(change):
            break
    return values[rank[: model.states]], error


class ErrorBound:
    """The error is at most the last change times the horizon: the moves that still count."""

    def __init__(self, model: Model, gamma: float) -> None:
        self.model = model
        self.horizon = 1 / (1 - gamma) if gamma < 1 else np.inf
        self.cost = self.prize = 0.0
        if self.horizon > LONG_HORIZON:
            highs = mean_rewards(model.world.dynamics)
            goes_on = model.table.to <= model.states
            self.cost = -highs[goes_on].max(initial=-1e9)
            self.prize = max(highs.max(), 0)
        self.rounding = np.inf

    def within(self, tolerance: float, change: float, values: Floats) -> float | None:
        if change == 0 and self.model.deterministic:
            return 0.0
        horizon = self.horizon
        if self.cost > change:  # every move costs, so the values limit how many there can be
            horizon = min(horizon, (self.cost + self.prize - values.min()) / (self.cost - change))
        if horizon == np.inf or change > max(self.rounding, tolerance):
            return None
        self.rounding = ROUNDING * np.abs(values).max()
        error = horizon * max(change, self.rounding)
        settled = change <= self.rounding and horizon <= LONG_HORIZON
        return float(error) if error <= tolerance or settled else None


def _nearest_first(graph: Graph) -> Nodes:
    """The states where the bear can stand, by distance from the best rewards."""
    model = graph.model
    best_pay = np.where(model.standable, highest(model.table.pay), -np.inf)
    gainful = best_pay > max(best_pay.max() / 2, 0)
    anything = model.standable * np.uint8(ALL_ACTIONS)
    distance, order = graph.search(anything, gainful, or_end=not gainful.any())
    cut_off = np.flatnonzero(model.standable & (distance[: model.states] == UNREACHED))
    return np.append(order[order < model.states], cut_off).astype(np.int32)


def _pessimistic(model: Model, gamma: float) -> float:
    """A value to start from. From below, news of a reward crosses the grid in a single sweep."""
    if gamma < 1:
        return float(min(highest(model.table.pay).min(), 0) / (1 - gamma))
    return float(min(model.table.pay.min(), 0) * model.states)


def _empty_sweepable(model: Model, rank: Nodes, floor: Floats) -> Sweepable:
    shape = (len(floor), 4)
    starts = rank[model.table.starts].astype(np.int64)
    table = Table(np.empty(shape, np.int32), np.empty(shape), model.table.chances, starts)
    return Sweepable(table, np.empty(shape), floor)


@hot_loop
def _arrange(table: Table, gamma: float, order: Nodes, rank: Nodes, into: Sweepable) -> None:
    for index, state in enumerate(order):
        for heading in range(4):
            target = table.to[state, heading]
            into.table.to[index, heading] = rank[END if target == state else target]
        for action in range(4):
            leaves = 0.0
            for heading in range(4):
                leaves += table.chances[action, heading] * (table.to[state, heading] != state)
            pay, escape = table.pay[state, action], 1 - gamma + gamma * leaves
            into.table.pay[index, action] = pay / escape if pay else 0.0
            into.stretch[index, action] = gamma / escape if escape else 0.0


@hot_loop
def _sweep(sweepable: Sweepable, gamma: float, values: Floats) -> float:
    """Back up every state once, in place. Returns the largest change."""
    to, pay, chances, starts = sweepable.table
    stretch = sweepable.stretch
    ahead, side, back = chances[0, 0], chances[0, 1], chances[0, 2]
    total = 0.0
    for start in starts:
        total += values[start]
    values[RESTART] = total / len(starts)
    change = 0.0
    for state in range(len(to)):
        up, right = values[np.uint32(to[state, 0])], values[np.uint32(to[state, 1])]
        down, left = values[np.uint32(to[state, 2])], values[np.uint32(to[state, 3])]
        across, along = side * (left + right), side * (up + down)
        best = max(
            sweepable.floor[state],
            pay[state, 0] + stretch[state, 0] * (ahead * up + back * down + across),
            pay[state, 1] + stretch[state, 1] * (ahead * right + back * left + along),
            pay[state, 2] + stretch[state, 2] * (ahead * down + back * up + across),
            pay[state, 3] + stretch[state, 3] * (ahead * left + back * right + along),
        )
        change = max(change, abs(best - values[state]))
        values[state] = best
    return change
