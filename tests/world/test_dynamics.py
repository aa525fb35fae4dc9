import pytest

from honeygrid import World
from honeygrid.world import ACTIONS
from honeygrid.world.outcomes import outcomes


def results(world, position, action):
    state = position[0] * world.cols + position[1]
    return {
        (divmod(each.next_state, world.cols), each.reward, each.terminated): pytest.approx(
            each.probability
        )
        for each in outcomes(world.dynamics, state, ACTIONS.index(action))
    }


def test_the_die_has_six_equal_faces():
    expected = {((0, 0), face, True): 1 / 6 for face in range(1, 7)}
    assert results(World.load("bear"), (1, 0), "up") == expected


@pytest.mark.parametrize(("rules", "reward"), [({}, -1), ({"bump_reward": -5}, -5)])
@pytest.mark.parametrize("action", ["up", "right"])
def test_walls_and_edges_pay_the_bump_reward(rules, reward, action):
    world = World(grid="S # 1", step_reward=-1, **rules)
    assert results(world, (0, 0), action) == {((0, 0), reward, False): 1}


@pytest.mark.parametrize(
    ("payout", "entering"),
    [("entry", (5, True)), ("entry_plus_step", (4, True)), ("exit", (-1, False))],
)
def test_payouts(payout, entering):
    world = World(grid="S 5", step_reward=-1, payout=payout)
    assert results(world, (0, 0), "right") == {((0, 1), *entering): 1}
    assert world.dynamics.standable[1] == (payout == "exit")


def test_an_exit_pays_for_any_action():
    world = World(grid="S 5", step_reward=-1, payout="exit", slip=0.2)
    assert all(results(world, (0, 1), action) == {((0, 1), 5, True): 1} for action in ACTIONS)


@pytest.mark.parametrize(
    ("slip_to", "chances"),
    [
        ("sides", {(0, 1): 0.8, (1, 0): 0.1, (1, 2): 0.1}),
        ("any", {(0, 1): 0.85, (1, 0): 0.05, (1, 2): 0.05, (2, 1): 0.05}),
    ],
)
def test_slips(slip_to, chances):
    world = World(grid=". . .\n. S .\n. . .", slip=0.2, slip_to=slip_to)
    assert results(world, (1, 1), "up") == {(to, 0, False): p for to, p in chances.items()}


@pytest.mark.parametrize(
    ("position", "action", "to"),
    [
        ((3, 0), "right", (2, 1)),  # the wall stops the second row of wind
        ((3, 0), "down", (2, 0)),  # added before clamping
        ((1, 0), "up", (0, 0)),
        ((3, 1), "left", (3, 0)),  # only the column that is left counts
    ],
)
def test_wind(position, action, to):
    world = World(grid=". .\n. #\n. .\nS .", wind=[2, 0])
    assert results(world, position, action) == {(to, 0, False): 1}


def test_a_cliff_returns_to_any_start_and_goes_on():
    world = World(grid="S C S", tiles={"C": {"kind": "cliff", "reward": -100}})
    expected = {((0, 0), -100, False): 0.5, ((0, 2), -100, False): 0.5}
    assert results(world, (0, 0), "right") == expected


def test_a_teleport_pays_on_leaving():
    world = World(grid="S A .", tiles={"A": {"kind": "teleport", "reward": 3, "to": [0, 0]}})
    assert results(world, (0, 0), "right") == {((0, 1), 0, False): 1}
    assert results(world, (0, 1), "right") == {((0, 0), 3, False): 1}


def test_a_paying_floor_pays_on_entry_and_not_for_staying():
    world = World(grid="S mud", tiles={"mud": {"kind": "floor", "reward": -2}})
    assert results(world, (0, 0), "right") == {((0, 1), -2, False): 1}
    assert results(world, (0, 1), "right") == {((0, 1), 0, False): 1}


def test_without_a_start_any_floor_tile_starts():
    assert World(grid=". # . honey").dynamics.starts.tolist() == [0, 2]
