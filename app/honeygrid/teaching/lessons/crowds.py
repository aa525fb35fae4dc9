"""Facts about many bears, where one run would be an anecdote. A whole class shares each result."""

from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

from honeygrid import planning
from honeygrid.arrays import Floats
from honeygrid.errors import InputError
from honeygrid.experiments import experiment
from honeygrid.experiments.design import Design, Limits
from honeygrid.experiments.summary import Findings
from honeygrid.teaching.lessons.scene import Scene
from honeygrid.world import World, action_index

LIMITS = Limits(variants=1, runs=10_000, effort=300_000_000)  # a few seconds
ONE_AT_A_TIME = Lock()


class Crowd(NamedTuple):
    findings: Findings
    mean_miss: Floats | None  # |Q − Q*| of each wedge, averaged over the seeds


def share(scene: Scene, end: str, *, seeds: int, steps: int, **settings: Any) -> float:
    """Of the bears whose greedy route ends there."""
    return _crowd(scene, seeds, steps, settings).findings["ends"].get(end, 0.0)


def average(scene: Scene, curve: str, *, seeds: int, steps: int, **settings: Any) -> float:
    """The last point of one of an experiment's curves."""
    curves = _crowd(scene, seeds, steps, settings).findings["curves"]
    found = curves[curve]["mean"][-1] if curve in curves else None
    if found is None:
        raise InputError(f"There is no last {curve!r} here. The curves: {', '.join(curves)}.")
    return found


def miss(
    scene: Scene, row: int, col: int, move: str, *, seeds: int, steps: int, **settings: Any
) -> float:
    """How far a wedge ends from Q*, on average."""
    misses = _crowd(scene, seeds, steps, settings).mean_miss
    if misses is None:
        raise InputError("A continuous world has no Q* to miss.")
    return float(misses[row, col, action_index(move)])


def _crowd(scene: Scene, seeds: int, steps: int, settings: dict[str, Any]) -> Crowd:
    with ONE_AT_A_TIME:
        return _train(scene.run.world, seeds, steps, tuple(sorted(settings.items())))


@lru_cache(maxsize=256)
def _train(world: World, seeds: int, steps: int, settings: tuple[tuple[str, Any], ...]) -> Crowd:
    Design(world, seeds, steps, dict(settings), LIMITS)
    result = experiment(world, seeds=seeds, steps=steps, workers=1, **dict(settings))
    (findings,) = result.summary["variants"]
    if findings["optimal_value"] is None:
        return Crowd(findings, None)
    best = planning.solve(world, result.settings[0].gamma)
    return Crowd(findings, abs(result.tables[0] - best.q).mean(axis=0))
