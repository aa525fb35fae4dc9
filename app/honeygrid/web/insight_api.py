"""Questions about a run that change nothing: the truth, verdicts, tests and close looks."""

from types import SimpleNamespace
from typing import Annotated, Any, Literal

import numpy as np
from flask import Blueprint
from pydantic import Field, StrictFloat
from typing_extensions import TypedDict

from honeygrid import planning
from honeygrid.errors import Input, InputError
from honeygrid.learning.inspection import ActiveFeature, active_features, chances_of, rates_now
from honeygrid.learning.trial import Trial
from honeygrid.run import Run
from honeygrid.run.history import history
from honeygrid.web.changes import Layers, Packed, packed
from honeygrid.web.context import library
from honeygrid.web.endpoint import Items, endpoint
from honeygrid.world import ACTIONS, Action

blueprint = Blueprint("insight", __name__)

MAX_WEIGHTS_LISTED = 200
Policy = Literal["random", "greedy", "epsilon_greedy"]
Tile = tuple[int, int]


class Solving(Input):
    policy: Annotated[Policy | None, Field(description="Evaluate this instead of solving")] = None


class OwnPolicy(Input):
    policy: Annotated[
        Items[Items[Action]] | Items[Items[Items[StrictFloat]]],
        Field(description="For each tile, an action or four probabilities"),
    ]


class Watching(Input):
    method: planning.Method = "value_iteration"
    sweep: Annotated[int, Field(ge=0)] = 0
    in_place: bool = False
    policy: Policy = "random"
    row: int | None = None
    col: int = 0
    action: Action = "up"


class Judging(Input):
    tiles: Annotated[bool, Field(description="Add the error and verdict of every tile")] = False


class Cell(Input):
    row: Annotated[int, Field(ge=0)]
    col: Annotated[int, Field(ge=0)]


class Solved(TypedDict):
    gamma: float
    v: list[list[float]]
    q: list[list[list[float]]]
    best: list[list[int]]


class Planned(Solved):
    sweep: int
    sweep_limit: int
    done: bool
    caption: str
    sum: planning.BellmanSum | None


class Route(TypedDict):
    positions: list[Tile]
    text: str


class Past(TypedDict):
    steps: list[int]
    value: list[float | None]
    error: list[float]


class Judged(TypedDict):
    optimal_from_start: bool
    optimal_tiles: int
    tiles: int
    max_error: float
    mean_error: float
    converged: bool
    greedy_value: float | None
    optimal_value: float
    route: list[Tile]
    route_text: str
    policy_text: str
    values_text: str
    history: Past
    layers: dict[str, Packed]


class Move(TypedDict):
    action: Action
    q: float
    table_q: float
    visits: int
    chance: float
    features: list[ActiveFeature]


class Weights(TypedDict):
    """All of them, or the largest where there are many."""

    count: int
    weights: list[tuple[str, float]]


@endpoint(blueprint, "GET", "/api/runs/<run_id>/solution")
def solution(run_id: str, query: Solving) -> Solved:
    """The exact values of the run's world at the run's γ: optimal, or those of a policy."""
    with library().open(run_id) as held:
        world, gamma = held.run.world, held.run.settings.gamma
        policy = _policy(held.run, query.policy) if query.policy else None
    return _solved(
        planning.evaluate(world, gamma=gamma, **policy) if policy else planning.solve(world, gamma)
    )


@endpoint(blueprint, "POST", "/api/runs/<run_id>/evaluate", max_bytes=4_000_000)
def evaluate(run_id: str, body: OwnPolicy) -> Solved:
    """The exact values of your own policy in the run's world."""
    with library().open(run_id) as held:
        world, gamma = held.run.world, held.run.settings.gamma
    return _solved(planning.evaluate(world, body.policy, gamma))


@endpoint(blueprint, "GET", "/api/runs/<run_id>/plan")
def plan(run_id: str, query: Watching) -> Planned:
    """One sweep of a planning method, and with `row`, `col` and `action` a wedge's Bellman sum."""
    with library().open(run_id) as held:
        world, gamma = held.run.world, held.run.settings.gamma
        policy = _policy(held.run, query.policy)
    frame = planning.plan(
        world, query.method, gamma=gamma, sweep=query.sweep, in_place=query.in_place, **policy
    )
    return {
        **_solved(frame),
        "sweep": frame.sweep,
        "sweep_limit": planning.sweep_limit(world),
        "done": frame.done,
        "caption": frame.caption,
        "sum": None
        if query.row is None
        else planning.bellman_sum(frame, (query.row, query.col), query.action),
    }


@endpoint(blueprint, "GET", "/api/runs/<run_id>/route")
def route(run_id: str) -> Route:
    """Where the greedy route from the start ends. This gives nothing of Q* away."""
    with library().open(run_id) as held:
        world, q, gamma = held.run.world, held.run.q, held.run.settings.gamma
    positions, text = planning.route(world, q, gamma)
    return {"positions": positions, "text": text}


@endpoint(blueprint, "GET", "/api/runs/<run_id>/verdict")
def verdict(run_id: str, query: Judging) -> Judged:
    """The policy and the values against Q*, now and along the way."""
    with library().open(run_id) as held:
        run, scratch = held.run.copy(), held.scratch
    judged = planning.judge(run.world, run.q, run.settings.gamma)
    scores = scratch["scores"] = history(run.playhead, scratch.get("scores", {}))
    steps, values, errors = zip(*scores.values(), strict=True)
    layers: Layers = (
        {"error": abs(judged.error), "wrong": judged.wrong.view(np.uint8)} if query.tiles else {}
    )
    return {
        "optimal_from_start": judged.optimal_from_start,
        "optimal_tiles": judged.optimal_tiles,
        "tiles": judged.tiles,
        "max_error": judged.max_error,
        "mean_error": judged.mean_error,
        "converged": judged.converged,
        "greedy_value": judged.greedy_value,
        "optimal_value": judged.optimal_value,
        "route": judged.route,
        "route_text": judged.route_text,
        "policy_text": judged.policy_text,
        "values_text": judged.values_text,
        "history": {"steps": list(steps), "value": list(values), "error": list(errors)},
        "layers": {name: packed(layer) for name, layer in layers.items()},
    }


@endpoint(blueprint, "GET", "/api/runs/<run_id>/test")
def trial(run_id: str) -> Trial:
    """Play 100 episodes at ε = 0 with learning frozen. The run stays as it is."""
    return library().copy_of(run_id).test()


@endpoint(blueprint, "GET", "/api/runs/<run_id>/tile")
def tile(run_id: str, query: Cell) -> list[Move]:
    """The four moves of a tile, or of a bucket: exact values, visits, chances and features."""
    with library().open(run_id) as held:
        run, cell = held.run, (query.row, query.col)
        rows, cols = run.bear.shape
        if query.row >= rows or query.col >= cols:
            raise InputError(f"[{query.row}, {query.col}] is outside the {rows} × {cols} board.")
        if not run.world.continuous:
            run.bear.locate(cell)
        q, table_q, visits = (layer[cell].tolist() for layer in (run.q, run.table_q, run.visits))
        features = [
            active_features(run.bear, run.bear.centre_of(cell), action) for action in ACTIONS
        ]
        columns = zip(ACTIONS, q, table_q, visits, chances_of(run.bear, q), features, strict=True)
    return [
        {
            "action": action,
            "q": value,
            "table_q": table_value,
            "visits": count,
            "chance": chance,
            "features": active,
        }
        for action, value, table_value, count, chance, active in columns
    ]


@endpoint(blueprint, "GET", "/api/runs/<run_id>/weights")
def weights(run_id: str) -> Weights:
    """The weights of the run's features, by name."""
    with library().open(run_id) as held:
        values, feature_set = held.run.bear.memory.weights.copy(), held.run.bear.feature_set
    largest = sorted(np.argsort(-abs(values), kind="stable")[:MAX_WEIGHTS_LISTED].tolist())
    named = [(feature_set.name_of(k), float(values[k])) for k in largest] if feature_set else []
    return {"count": len(values), "weights": named}


def _policy(run: Run, name: Policy) -> dict[str, Any]:
    """Planning's arguments for a policy, copied so that the run need not stay locked."""
    if name == "random":
        return {"policy": "random"}
    epsilon = rates_now(run.bear)[1] if name == "epsilon_greedy" else 0.0
    return {"policy": SimpleNamespace(q=run.q), "epsilon": epsilon}


def _solved(found: planning.Solution) -> Solved:
    return {
        "gamma": found.gamma,
        "v": found.v.tolist(),
        "q": found.q.tolist(),
        "best": found.best.tolist(),
    }
