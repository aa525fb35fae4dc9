"""Maps that name no format, but whose symbols give it away."""

from honeygrid.world.readers.sketch import Sketch
from honeygrid.world.readers.symbols import BLANK, is_number
from honeygrid.world.tiles import FLOOR, START, WALL

LAKE_LEGEND = {"S": START, "F": FLOOR, "H": "water", "G": "goal"}
LAKE_SLIP = 2 / 3
LAKE_NOTE = (
    "The rules are Gymnasium's defaults: the goal pays +1, a hole in the ice ends the episode "
    "with 0, and two moves in three slip sideways. For firm ice, set slip to 0."
)
BERKELEY_NOTE = (
    "As at Berkeley, a number pays when the bear leaves its tile. The map gives no noise, "
    "discount or living reward."
)


def with_conventions(sketch: Sketch) -> Sketch:
    """Add the meanings and rules that go with the symbols, if they are a known family's."""
    symbols = sketch.counts.keys()
    others = {symbol for symbol in symbols if not is_number(symbol)}
    if symbols <= LAKE_LEGEND.keys() and symbols & {"F", "H"}:
        sketch.format, sketch.legend = "a FrozenLake map", LAKE_LEGEND
        sketch.rules = {"slip": LAKE_SLIP, "gamma": 0.99}
        sketch.notes.append(LAKE_NOTE)
    elif others < symbols and others - {START, WALL} == _berkeley_floor(sketch):
        sketch.format, sketch.rules = "a Berkeley grid", {"payout": "exit"}
        sketch.notes.append(BERKELEY_NOTE)
    elif "+" in symbols or "|" in symbols:
        sketch.legend = {"-": WALL}
    return sketch


def _berkeley_floor(sketch: Sketch) -> set[str]:
    """Berkeley's files write floor as _, and its Python lists as ' '."""
    return {BLANK} if sketch.format == "a list" and BLANK in sketch.counts else {"_"}
