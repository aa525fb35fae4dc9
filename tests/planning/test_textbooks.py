"""Published figures. Each entry of textbook_values.json names its source; null is not compared."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from honeygrid import Run, World
from honeygrid.planning import evaluate, judge, solve

EXPECTED = json.loads((Path(__file__).parent / "textbook_values.json").read_text(encoding="utf-8"))
COMPUTE = {
    "v": lambda name: solve(name).v,
    "v_start": lambda name: solve(name).start_value,
    "v_of_random_policy": lambda name: evaluate(name, "random").v,
    "v_after_sweeps": lambda name, count: solve(name, sweeps=int(count)).v,
    "v_start_after_sweeps": lambda name, count: solve(name, sweeps=int(count)).start_value,
}


@pytest.mark.parametrize(
    ("name", "figure"),
    [(name, key) for name in EXPECTED for key in EXPECTED[name] if key.startswith("v")],
)
def test_a_published_figure(name, figure):
    entry = EXPECTED[name]
    by_sweeps = entry[figure] if figure.endswith("sweeps") else {None: entry[figure]}
    for count, published in by_sweeps.items():
        ours = np.array(COMPUTE[figure](name, count) if count else COMPUTE[figure](name))
        expected = np.array(published, float)
        compared = ~np.isnan(expected)
        within = pytest.approx(expected[compared], abs=entry["tolerance"])
        assert ours[compared] == within, entry["source"]


def test_the_best_policy_changes_at_these_step_rewards_and_no_others():
    """Russell and Norvig's 4 × 3 world (4th edition); thresholds computed for this project."""
    world = World.load("russell-norvig-4e")
    thresholds = [-1.6497, -1.5643, -0.7311, -0.4526, -0.0850, -0.0448, -0.0274, -0.0221]
    sides = [reward + offset for reward in thresholds for offset in (-1e-4, 1e-4)]
    policies = [solve(world.replace(step_reward=r)).best.tolist() for r in [-3.0, *sides, -1e-3]]
    assert [a != b for a, b in pairwise(policies)] == [False, True] * 8 + [False]


def test_the_bears_start():
    best = solve("bear")
    assert best.q[2, 0] == pytest.approx([6.561, 6.561, 5.31441, 5.9049], abs=1e-12)
    assert best.best[2, 0] == 0b0011
    assert best.q[1, 0, 0] == 3.5


@pytest.mark.parametrize(("gamma", "end"), [(0.704, "the die"), (0.705, "the honey")])
def test_an_impatient_bear_is_right_to_take_the_die(gamma, end):
    verdict = judge("bear", solve("bear", gamma).q, gamma)
    assert [each["name"] for each in verdict.ends] == [end]


@pytest.mark.parametrize(
    ("algorithm", "mean_return"), [("q_learning", -50), ("sarsa", -28), ("expected_sarsa", -21)]
)
def test_settled_returns_on_the_cliff(algorithm, mean_return):
    """Sutton and Barto's example 6.6, at α = 0.5 and ε = 0.1; means computed for this project."""
    returns = []
    for seed in range(50):
        run = Run(World.load("cliff"), algorithm=algorithm, alpha=0.5, epsilon=0.1, seed=seed)
        run.train(episodes=500)
        returns.append(run.returns[-300:])
    assert np.mean(returns) == pytest.approx(mean_return, abs=2)
