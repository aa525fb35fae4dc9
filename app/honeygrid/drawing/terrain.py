"""What the world decides about a tile: its ground, its drawing and its corner signs."""

from functools import lru_cache

from honeygrid.drawing.colours import colour
from honeygrid.drawing.markup import art, caption, label_ground, square, tag
from honeygrid.world.picture import colour_scale
from honeygrid.world.tiles import FLOOR, START, WALL, Tile
from honeygrid.world.world import World


@lru_cache(maxsize=8)
def drawings(world: World) -> dict[str, str | None]:
    """For each word of the grid, its file in static/art, which also names its colours."""
    tiles = {word: tile for word, tile in world.legend.items() if tile}
    ends = [tile.mean_reward for tile in tiles.values() if tile.kind == "terminal"]
    # Where every step costs, the goal pays nothing or costs a step like any other.
    goal = max(ends) if ends and -max(ends) <= colour_scale(world) / 10 else None
    plain = {FLOOR: None, WALL: "wall", START: "start"}
    return {
        word: _drawing(tiles[word], goal) if word in tiles else plain[word] for word in world.legend
    }


def floor_colour(world: World) -> str:
    return "ice" if world.slip else "zero"


def portrait(world: World, word: str, *, thumbnail: bool) -> str:
    """A tile that shows no values."""
    name, tile = drawings(world)[word], world.legend[word]
    washed = word == WALL or (tile and tile.kind != "floor")
    ground = square(fill=colour(f"wash-{name}" if washed else floor_colour(world)))
    if name is None:
        return ground
    if tile is None or thumbnail:
        return ground + art(name, 0, 0, {WALL: 94, START: 40}.get(word, 80))
    size = 42 if tile.kind == "floor" else 58
    return ground + art(name, 0, -11, size) + caption(_title(word, tile), 0, 32, 17)


def emblem(world: World, word: str) -> str:
    """Says what a tile is while leaving room for its values."""
    name, tile = drawings(world)[word], world.legend[word]
    if name is None or tile is None:
        return art(name, -35, 35, 15) if name else ""
    title = _title(word, tile)
    return (
        square(fill="none", stroke=colour(f"solid-{name}"), stroke_width=3)
        + (art(name, -34, 34, 21) if tile.kind == "floor" else art(name, 0, -4, 30))
        + label_ground(0, 19.5, min(56, 9 + 6.5 * len(title)), 13)
        + caption(title, 0, 19.5, 10.5, 50)
    )


def signs(world: World, row: int, col: int) -> str:
    """Ice, wind, and the teleports that lead here."""
    parts = [art("ice", 36, -36, 13)] if world.slip else []
    if gust := world.wind and world.wind[col]:
        turn = f"translate(30.5 37.5) rotate({0 if gust > 0 else 180})"
        arrow = tag("g", art("wind", 0, 0, 13), transform=turn)
        parts += [label_ground(34.5, 37.5, 22, 17), arrow, caption(str(abs(gust)), 40, 37.5, 12, 9)]
    arriving = (word for word, tile in world.legend.items() if tile and tile.to == (row, col))
    if letters := "".join(map(_initials, arriving)):
        disc = tag("circle", cx=-36, cy=-36, r=9, fill=colour("solid-teleport"))
        parts += [disc, tag("g", caption(letters, -36, -36, 11, 15), fill="#fff")]
    return "".join(parts)


def _drawing(tile: Tile, goal: float | None) -> str:
    if tile.look or tile.kind in ("cliff", "teleport"):
        return tile.look or tile.kind
    if tile.mean_reward > 0:
        return "good"
    return "flag" if tile.kind == "terminal" and tile.mean_reward == goal else "bad"


def _title(word: str, tile: Tile) -> str:
    return f"{_initials(word)} {tile.caption}" if tile.to else tile.caption


def _initials(word: str) -> str:
    return word[0] + word[-1] if len(word) > 2 else word
