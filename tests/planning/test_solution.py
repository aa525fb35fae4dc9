from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given

from honeygrid import InputError, World
from honeygrid.planning import chain, evaluate, judge, optimal, solution, solve
from honeygrid.world import preset_names
from tests.planning.oracle import worlds

TILED = [name for name in preset_names() if not World.load(name).continuous]


def jumps(there, back, grid="S A # B"):
    return World(
        grid=grid,
        gamma=1.0,
        tiles={
            "A": {"kind": "teleport", "to": [0, 3], "reward": there},
            "B": {"kind": "teleport", "to": [0, 0], "reward": back},
        },
    )


def large(**rules):
    words = np.random.default_rng(1).choice([".", "hole", "C"], (60, 60), p=[0.94, 0.05, 0.01])
    words[0, :2], words[-1, -1] = "S", "10"
    return World(grid=words.tolist(), tiles={"C": {"kind": "cliff", "reward": -3}}, **rules)


@pytest.mark.parametrize("gamma", [0.99, 0.999999, 0.999999999])
def test_the_tolerance_bounds_the_error_and_not_the_last_change(gamma):
    v = solve(World(grid="S", bump_reward=1), gamma, tolerance=0.01).v
    assert v[0, 0] == pytest.approx(1 / (1 - gamma), abs=1e-6)


@pytest.mark.parametrize("tolerance", [0.1, 1e-6])
@pytest.mark.parametrize(
    "rules",
    [
        {"gamma": 0.99, "slip": 2 / 3},
        {"gamma": 0.9, "slip": 1.0, "slip_to": "any", "step_reward": 0.1},
        {"gamma": 1.0, "slip": 0.2, "step_reward": -0.1},
        {"gamma": 1.0, "slip": 0.4},
        {"gamma": 1.0, "step_reward": -0.1, "wind": [0, 1, 0] * 20},
    ],
)
def test_a_large_world_stops_early_but_within_the_tolerance(rules, tolerance, monkeypatch):
    world = large(**rules)
    early = solve(world, tolerance=tolerance)
    monkeypatch.setattr(optimal, "ALWAYS_EXACT", 10**6)
    assert np.abs(early.q - solve(world).q).max() <= tolerance


def test_a_large_policy_is_evaluated_within_the_tolerance(monkeypatch):
    world = large(gamma=0.6, step_reward=10)
    early = evaluate(world, "random", tolerance=0.001)
    monkeypatch.setattr(solution, "ALWAYS_EXACT", 10**6)
    assert 0 < np.abs(early.v - evaluate(world, "random").v).max() <= 0.001


def test_a_tiny_gain_per_lap_adds_up_near_gamma_1():
    gamma, more = 0.999999, 1 + 1e-9
    tiles = {"a": {"kind": "floor", "reward": 1}, "b": {"kind": "floor", "reward": more}}
    best = solve(World(grid="a S . b", tiles=tiles), gamma)
    exact = Fraction(more) / (1 - Fraction(gamma) ** 2)
    assert best.v[0, 2] == pytest.approx(float(exact), abs=1e-9)
    tiles["b"]["reward"] = 1 + 1e-5
    assert solve(World(grid="a S . b", tiles=tiles), gamma).best[0, 1] == 0b0010


def test_gamma_0_is_the_immediate_reward():
    best = solve("bear", 0)
    assert best.q[1, 1].tolist() == [0, -10, 0, 0]
    assert best.best[1, 1] == 0b1101


@pytest.mark.parametrize("name", [name for name in TILED if name != "teleports"])
def test_at_gamma_1_any_choice_among_the_arrows_collects_the_value(name):
    best = solve(name, 1)
    shown = best.best[..., None] >> np.arange(4) & 1
    for choice in (shown.argmax(axis=2), 3 - shown[..., ::-1].argmax(axis=2)):
        assert evaluate(name, choice, 1).v == pytest.approx(best.v, abs=1e-9)


@pytest.mark.parametrize("slip", [0.2, 0.4, 2 / 3])
def test_at_gamma_1_acting_greedily_on_the_optimum_is_optimal(slip):
    world = World.load("frozen-lake-8x8").replace(slip=slip, gamma=1.0)
    verdict = judge(world, solve(world).q)
    assert verdict.optimal_from_start
    assert not verdict.wrong.any()


def test_the_answer_is_right_where_plain_sweeps_settle_on_a_wrong_one():
    assert solve(jumps(1, -2), sweeps=100).v[0, 0] == 1
    assert solve(jumps(1, -2)).v.tolist() == [[0, -1, 0, -2]]


def test_a_loop_that_cancels_is_harmless_when_leaving_it_pays():
    snack = {"snack": {"kind": "floor", "reward": 1}}
    assert solve(World(grid="S snack . honey", step_reward=-1, tiles=snack), 1).v[0, 0] == 10


@pytest.mark.parametrize(
    ("world", "gamma", "cause"),
    [
        ("teleports", 1, "unbounded.*collect rewards for ever"),
        (World(grid="S 1", bump_reward=1e-6), 1, "unbounded.*collect rewards for ever"),
        (World(grid="S 1 # .", step_reward=-1), 1, r"unbounded: from \[0, 3\].*costs pile up"),
        (jumps(1, -1), 1, "swings"),
        (World(grid="S . . . 0", step_reward=1, slip=1e-4, slip_to="any"), 1, "rounding hides"),
        ("meadow", None, "continuous"),
        ("bear", 1 - 1e-12, "rounding"),
        ("bear", 1.5, "gamma"),
        ("bear", float("nan"), "gamma"),
    ],
)
def test_a_refusal_names_its_cause(world, gamma, cause):
    with pytest.raises(InputError, match=cause):
        solve(world, gamma)


@pytest.mark.parametrize("options", [{"tolerance": 0}, {"sweeps": -1}, {"sweeps": 10**12}])
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        solve("bear", **options)


def test_work_is_bounded(monkeypatch):
    monkeypatch.setattr(chain, "MAX_WORK", 1000)
    with pytest.raises(InputError, match="too long"):
        solve("frozen-lake-8x8")


@given(worlds(shapes=[(3, 4)]))
def test_a_transposed_world_gives_transposed_values(world):
    jump = world.tiles["jump"]
    turned = world.replace(
        wind=(),
        grid=list(zip(*world.grid, strict=True)),
        tiles=world.tiles | {"jump": jump.model_copy(update={"to": jump.to[::-1]})},
    )
    assert solve(turned).q.transpose(1, 0, 2)[..., ::-1] == pytest.approx(
        solve(world.replace(wind=())).q
    )


def test_a_fall_can_lead_to_very_many_starts():
    world = World(grid=[["."] * 100] * 100 + [["C"] * 100], tiles={"C": {"kind": "cliff"}})
    assert evaluate(world.replace(step_reward=-1), "random").v[0, 0] == pytest.approx(-10, abs=0.01)


@pytest.mark.parametrize(
    "policy",
    [
        [["Right ", "→", None]],
        [[1, 1, -1]],
        np.array([[1.0, 1.0, np.nan]]),
        [[[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]],
        SimpleNamespace(q=np.array([[[0, 2, 0, 1]] * 3])),
    ],
)
def test_every_form_of_a_policy(policy):
    assert evaluate(World(grid="S . honey"), policy).v.tolist() == [[9, 10, 0]]


def test_exploration_draws_from_all_four_actions_and_only_exact_ties_are_split():
    world = World(grid="0 S 1", gamma=0.0)
    lone, tied = (SimpleNamespace(q=[[[0, 1, 0, left]] * 3]) for left in (1 - 1e-15, 1))
    assert evaluate(world, lone, epsilon=0.2).start_value == pytest.approx(0.85)
    assert evaluate(world, tied).start_value == 0.5


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("greedy", "Unknown policy"),
        (None, "shape"),
        ([["up"], []], "differ in length"),
        ([["up", "north", ""]], r"'north' at \[0, 1\]"),
        (np.full((1, 3, 4), 0.3), "add up to 1"),
        ([[[-1, 1, 1, 0]] * 3], "0 or more"),
    ],
)
def test_bad_policies(policy, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(World(grid="S . honey"), policy)


def test_a_looping_policy_has_no_value_only_if_the_loop_costs():
    assert not evaluate("bear", np.full((5, 5), "down"), 1).v[2:].any()
    with pytest.raises(InputError, match=r"no finite value at \[3, 0\].*at a cost"):
        evaluate("cliff", np.full((4, 12), "up"))


def test_values_far_below_the_tolerance_still_show_the_way():
    world = World(grid="S " + ". " * 400 + "honey")
    assert (solve(world).best[0, :-1] == 0b0010).all()
    assert judge(world, np.zeros((1, 402, 4))).optimal_tiles == 0
    slippery = World(grid=[["."] * 999 + ["honey"]] * 3, slip=0.1)
    assert judge(slippery, np.zeros((3, 1000, 4))).optimal_tiles == 0


def test_a_solution_draws_itself():
    assert "6.56" in solve("bear")._repr_svg_()
