"""Two separate verdicts on a Q-table: is its policy optimal, and are its values right?"""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from typing_extensions import TypedDict

from honeygrid.arrays import Bools, Floats
from honeygrid.planning.endings import ending_chances
from honeygrid.planning.model import EVEN_SPLIT, Position, WorldSource, highest
from honeygrid.planning.policies import greedy, read_q
from honeygrid.planning.routes import Route, describe, find_route, tile_name
from honeygrid.planning.scoring import empty_walk, score_tables
from honeygrid.planning.truth import Truth, close_enough, truth_of
from honeygrid.planning.undiscounted import dawdling_tiles
from honeygrid.world import ACTIONS

MAX_ENDS = 20
_BEST_ROUTES: WeakKeyDictionary[Truth, Route] = WeakKeyDictionary()


class End(TypedDict):
    name: str
    position: Position | None
    probability: float


@dataclass(frozen=True, eq=False)
class Verdict:
    optimal_from_start: bool
    optimal_tiles: int
    tiles: int  # where the bear can stand
    wrong: Bools = field(repr=False)  # (rows, cols): some greedy action there is not optimal
    error: Floats = field(repr=False)  # (rows, cols, 4): Q − Q*
    max_error: float
    mean_error: float
    converged: bool
    greedy_value: float | None  # None when it is not finite
    optimal_value: float
    route: list[Position] = field(repr=False)
    ends: list[End] = field(repr=False)
    route_text: str
    spoiler_free_text: str = field(repr=False)
    policy_text: str
    values_text: str


def judge(world: WorldSource, q: Any, gamma: float | None = None) -> Verdict:
    """Compare a Q-table shaped (rows, cols, 4), and its greedy policy, with Q*."""
    truth = truth_of(world, gamma)
    model, optimal = truth.model, truth.optimum.q
    tables, walk = read_q(model, q), empty_walk(truth)
    (value,), (max_error,) = score_tables(truth, tables, walk)
    greedy_value = None if np.isnan(value) else float(value)
    optimal_value = float(highest(optimal)[model.table.starts].mean()) + 0.0

    wrong = _wrong_tiles(truth, tables[0])
    # At γ = 0 nothing after the first move counts.
    on_the_way = wrong[walk.factors.included[:-1] if truth.gamma else model.table.starts]
    optimal_from_start = greedy_value is not None and not on_the_way.any()
    tiles = int(model.standable.sum())
    optimal_tiles = tiles - int(wrong.sum())
    error = np.where(model.standable[:, np.newaxis], tables[0] - optimal, 0)
    mean_error = float((np.abs(error) / (4 * tiles)).sum())
    converged = bool(max_error <= close_enough(optimal))
    route = find_route(truth, tables[0])
    return Verdict(
        optimal_from_start=optimal_from_start,
        optimal_tiles=optimal_tiles,
        tiles=tiles,
        wrong=model.on_grid(wrong),
        error=model.on_grid(error),
        max_error=float(max_error),
        mean_error=mean_error,
        converged=converged,
        greedy_value=greedy_value,
        optimal_value=optimal_value,
        route=route.positions,
        ends=_ends(truth, tables[0]),
        route_text=_route_text(truth, route, greedy_value, optimal_value, optimal_from_start),
        spoiler_free_text=f"{describe(model, route)}.",
        policy_text=_policy_text(optimal_from_start, optimal_tiles, tiles),
        values_text=_values_text(truth, error, mean_error, converged),
    )


def _wrong_tiles(truth: Truth, q: Floats) -> Bools:
    model, optimum = truth.model, truth.optimum
    policy = greedy(q) * model.standable
    wrong: Bools = policy & ~model.tied(optimum.q, slack=2 * optimum.error) > 0
    if truth.gamma == 1:
        wrong |= dawdling_tiles(truth.graph, policy, optimum.ahead, excused=wrong)
    return wrong


def _ends(truth: Truth, q: Floats) -> list[End]:
    chances, never = ending_chances(truth, q)
    reached = np.flatnonzero(chances)
    likeliest, others = np.split(reached[np.argsort(-chances[reached], kind="stable")], [MAX_ENDS])
    ends = [
        (tile_name(truth.model, state), truth.model.position(state), chances[state])
        for state in likeliest
    ]
    rest = [("other tiles", None, chances[others].sum()), ("never ends", None, never)]
    return [
        End(name=name, position=position, probability=min(float(chance), 1.0))
        for name, position, chance in sorted([*ends, *rest], key=lambda end: -end[2])
        if chance > 0
    ]


def _route_text(
    truth: Truth, route: Route, value: float | None, optimal_value: float, is_optimal: bool
) -> str:
    told = describe(truth.model, route)
    if is_optimal:
        return f"{told}, worth {_figure(optimal_value)}; nothing is worth more."
    best = _best_route(truth)
    digits = 3
    while digits < 12 and _figure(value or 0, digits) == _figure(optimal_value, digits):
        digits += 1
    if value is None:
        told += ", so it has no finite value"
    elif route.end < 0:
        told += f". Following its arrows, with ties at random, is worth {_figure(value, digits)}"
    else:
        told += f", worth {_figure(value, digits)}"
    better = "the best policy"
    if best.end >= 0 and best.chance > 0.9995:
        better = tile_name(truth.model, best.end)
        if route.end >= 0 and better == tile_name(truth.model, route.end):
            better = "the best way there" if best.end == route.end else "the best policy"
    return f"{told}; {better} is worth {_figure(optimal_value, digits if value else 3)}."


def _best_route(truth: Truth) -> Route:
    if truth not in _BEST_ROUTES:
        one_best = EVEN_SPLIT[truth.optimum.best].argmax(axis=1)
        _BEST_ROUTES[truth] = find_route(truth, np.eye(4)[one_best])
    return _BEST_ROUTES[truth]


def _policy_text(from_start: bool, optimal_tiles: int, tiles: int) -> str:
    if optimal_tiles == tiles and from_start:
        return "The policy is optimal from the start, and on every tile."
    count = f"Its choice is right on {optimal_tiles:,} of {tiles:,} tiles."
    return f"The policy is {'' if from_start else 'not '}optimal from the start. {count}"


def _values_text(truth: Truth, error: Floats, mean_error: float, converged: bool) -> str:
    state, action = divmod(int(np.argmax(np.abs(error))), 4)
    if converged:
        bound = _figure(close_enough(truth.optimum.q))
        return f"The values have converged: every one is within {bound} of Q*."
    return (
        f"The values are off Q* by {_figure(mean_error)} on average, and by "
        f"{_figure(abs(error[state, action]))} at most "
        f"({ACTIONS[action]} at {truth.model.place(state)})."
    )


def _figure(value: float, digits: int = 3) -> str:
    return f"{float(f'{value:.{digits}g}') + 0.0:,.12g}".replace("-", "−")
