import pytest
from hypothesis import given
from hypothesis import strategies as st

from honeygrid import InputError, Run
from honeygrid.world.advice import reachable
from honeygrid.world.generate import lake, maze

SIDES = st.integers(2, 16)


@given(st.sampled_from([maze, lake]), SIDES, SIDES, st.integers(0, 2**53 - 1))
def test_the_goal_can_be_reached(generate, rows, cols, seed):
    world = generate(rows, cols, seed)
    assert world.shape == (rows, cols)
    assert world.tile_at(rows - 1, cols - 1).mean_reward > 0
    assert reachable(world)[-1]


@given(SIDES, SIDES, st.integers(0, 99))
def test_a_maze_has_one_route_between_any_two_tiles(rows, cols, seed):
    world = maze(rows, cols, seed)
    free = ~world.where("#").reshape(world.shape)
    joins = (free[1:] & free[:-1]).sum() + (free[:, 1:] & free[:, :-1]).sum()
    assert joins == free.sum() - 1


def test_a_seed_keeps_its_world():
    def initials(world):
        return " ".join("".join(word[0] for word in row) for row in world.grid)

    assert initials(maze(5, 5, 1)) == "S..#. ##.#. ...#. .###. ....h"
    assert initials(lake(4, 4, 1)) == "S... .... ww.. .w.g"
    assert maze(9, 9, 1).grid != maze(9, 9, 2).grid


@pytest.mark.parametrize("recipe", [(1, 5, 0), (5, 1025, 0), (5, 5, -1)])
def test_a_bad_recipe_is_refused(recipe):
    with pytest.raises(InputError, match="should be"):
        maze(*recipe)


def test_a_large_maze_is_learned_with_the_settings_that_it_suggests():
    run = Run(maze(65, 65, seed=1), seed=1)
    run.train(steps=10_000_000)
    assert run.test(1).ends == {"the honey": 1}
