from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import honeygrid as hg
from honeygrid.world import preset_names

GRIDS = [name for name in preset_names() if not hg.World.load(name).continuous]


def make(world="bear", **options):
    return gymnasium.make("honeygrid.gym:Honeygrid-v0", world=world, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("world", preset_names())
def test_every_world_passes_gymnasiums_checks(world):
    check_env(make(world).unwrapped)


@pytest.mark.parametrize("world", GRIDS)
def test_q_star_satisfies_the_bellman_equation_of_p(world):
    best, table = hg.solve(world, gamma=0.9), make(world).unwrapped.P
    v = best.v.ravel()
    q = [
        [sum(p * (r + 0.9 * v[to] * (not ends)) for p, to, r, ends in row[a]) for a in range(4)]
        for row in table.values()
    ]
    assert np.array(q) == pytest.approx(best.q.reshape(-1, 4), abs=1e-6)


def test_steps_are_drawn_as_p_says():
    env = make(hg.World(grid="die . \n S hole", slip=0.4)).unwrapped
    state, _ = env.reset(seed=0)
    seen = Counter()
    for _ in range(4000):
        seen[env.step(0)[:3]] += 1 / 4000
        env.reset()
    assert seen == pytest.approx({tuple(rest): p for p, *rest in env.P[state][0]}, abs=0.025)
    assert env.initial_state_distrib[state] == 1


def test_the_limit_truncates_but_a_goal_on_that_step_terminates():
    env = make(hg.World(grid="S . honey"), episode_limit=2)
    env.reset()
    assert [env.step(action)[:4] for action in (1, 0)][-1] == (1, 0, False, True)
    env.reset()
    assert [env.step(action)[:4] for action in (1, 1)][-1] == (2, 10, True, False)


def test_the_picture_follows_the_bear():
    env = make(render_mode="rgb_array")
    env.reset()
    before = env.render()
    env.step(1)
    assert (env.render() != before).any()
    env = make(hg.World(grid="S . honey"), render_mode="ansi")
    env.reset(options={"position": [0, 1]})
    assert env.render().split() == ["S", "[.]", "honey"]


def test_a_meadow_has_real_positions_and_no_table():
    env = make("meadow").unwrapped
    start, _ = env.reset(seed=1)
    assert 0.6 <= (env.step(1)[0] - start)[1] <= 1
    assert not hasattr(env, "P")


@pytest.mark.parametrize("action", [4, -1, "up", 1.5])
def test_a_bad_action_is_refused(action):
    env = make().unwrapped
    env.reset()
    with pytest.raises(hg.InputError, match="0 \\(up\\)"):
        env.step(action)
