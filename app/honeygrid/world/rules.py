"""The rules in force, in plain words."""

from honeygrid.wording import number, percent, signed
from honeygrid.world.tiles import START, Tile
from honeygrid.world.world import World

MAX_TILES_TOLD = 12


def rules_in_words(world: World) -> list[str]:
    tiles = [tile for tile in world.legend.values() if tile]
    told = list(dict.fromkeys(_tile_rule(world, tile) for tile in tiles[:MAX_TILES_TOLD]))
    if len(tiles) > MAX_TILES_TOLD:
        told.append(f"{len(tiles) - MAX_TILES_TOLD} more kinds of tile pay what they show.")
    rules = [_start(world), _moves(world), _slip(world), _wind(world), *told, _payout(world)]
    return [rule for rule in rules if rule]


def _start(world: World) -> str:
    starts = int(world.where(START).sum())
    if starts == 1:
        row, col = divmod(int(world.dynamics.starts[0]), world.cols)
        return f"Each episode starts at [{row}, {col}] (row, column, from 0 at the top left)."
    among = f"one of the {starts} start tiles" if starts else "any floor tile"
    return f"Each episode starts on {among}, at random."


def _moves(world: World) -> str:
    stride = ""
    if world.stride:
        stride = (
            f"The bear's position is a pair of real numbers. A move is a stride of "
            f"{number(world.stride)} tiles, off by up to {number(world.stride_noise)} each way. "
        )
    return (
        f"{stride}An ordinary move pays {signed(world.step_reward)}. A move into a wall or the "
        f"edge pays {signed(world.dynamics.bump_reward)}, and the bear stays where it is."
    )


def _slip(world: World) -> str:
    ahead, side, _, _ = world.dynamics.turn_chances
    if not world.slip:
        return "" if world.continuous or any(world.wind) else "Moves never slip."
    ways = "to each side" if world.slip_to == "sides" else "in each of the other three directions"
    return (
        f"A move goes as intended {percent(ahead)} of the time, and slips {percent(side)} {ways}."
    )


def _wind(world: World) -> str:
    if not any(world.wind):
        return ""
    return (
        "The wind of the column that the bear leaves is added to its move, in rows upwards: "
        f"{', '.join(map(number, world.wind[:30]))}{'…' * (world.cols > 30)}. "
        "Walls and edges stop it."
    )


def _tile_rule(world: World, tile: Tile) -> str:
    pays = f"pays {tile.caption}"
    if len(tile.reward) > 1:
        pays = f"pays one of {', '.join(map(signed, tile.reward[:12]))}"
        pays += f"{'…' * (len(tile.reward) > 12)}, all equally likely,"
    if tile.to:
        return f"Any move on {tile.name} {pays} and jumps to [{tile.to[0]}, {tile.to[1]}]."
    if tile.kind == "terminal" and world.payout == "exit":
        return (
            f"The bear can stand on {tile.name}: any move from there {pays} and ends the episode."
        )
    then = {
        "terminal": "ends the episode",
        "floor": "the episode goes on",
        "cliff": "sends the bear back to the start; the episode goes on",
    }
    return f"Entering {tile.name} {pays} and {then[tile.kind]}."


def _payout(world: World) -> str:
    if not world.step_reward:
        return ""
    verb = "comes on top of" if world.payout == "entry_plus_step" else "replaces"
    return f"A tile's reward {verb} the {signed(world.step_reward)} of an ordinary move."
