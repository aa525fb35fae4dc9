"""What a valid world may still lack."""

import numpy as np

from honeygrid.arrays import Bools
from honeygrid.world.dynamics import Effect
from honeygrid.world.tiles import Tile
from honeygrid.world.world import World

MAX_TILES_SEARCHED = 128 * 128


def lacks(world: World) -> list[str]:
    goals = _goals(world)
    if not goals.any():
        return ["This world has no goal: add honey, or another tile that pays or ends the episode."]
    if goals.size <= MAX_TILES_SEARCHED and not (goals & reachable(world)).any():
        return ["The bear cannot reach a goal from the start."]
    return []


def reachable(world: World) -> Bools:
    """A flat mask of the tiles that the bear can land on."""
    moves = world.dynamics.moves
    onward, effects = moves["to"].tolist(), moves["effect"].tolist()
    waiting = world.dynamics.starts.tolist()
    seen = set(waiting)
    while waiting:
        state = waiting.pop()
        for to, effect in zip(onward[state], effects[state], strict=True):
            if to not in seen and effect == Effect.NONE:
                waiting.append(to)
            seen.add(to)
    return np.isin(np.arange(len(moves)), list(seen))


def _goals(world: World) -> Bools:
    def is_goal(tile: Tile) -> bool:
        # Where steps cost, even an ending that pays nothing is worth heading for.
        relief = tile.kind == "terminal" and world.step_reward < 0 and tile.look != "hole"
        return relief or max(tile.reward) > 0

    return np.array([bool(tile and is_goal(tile)) for tile in world.legend.values()])[world.cells]
