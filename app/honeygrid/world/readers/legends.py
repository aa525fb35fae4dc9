"""Deciding what each symbol of a map means, and asking where the map does not say."""

from collections import Counter

from honeygrid.errors import InputError
from honeygrid.world.readers.sketch import Sketch
from honeygrid.world.readers.symbols import (
    BLANK,
    CERTAIN,
    DOUBTFUL,
    FLOOR_MARKS,
    USUAL,
    is_number,
    spell_legend,
)
from honeygrid.world.tiles import FLOOR, START, WALL

MAX_QUESTIONS = 24


class AmbiguousMapError(InputError):
    """The map does not say what `symbols` mean. `suggestion` is a likely legend, whole."""

    def __init__(self, sketch: Sketch, symbols: list[str], suggestion: dict[str, str]) -> None:
        self.format, self.symbols, self.suggestion = sketch.format, symbols, suggestion
        places = [f"{symbol[:40]!r} (first at {sketch.place_of(symbol)})" for symbol in symbols[:4]]
        more = f" and {len(symbols) - 4} more" if len(symbols) > 4 else ""
        doubt = " A number could be a wall, floor or a reward." * any(map(is_number, symbols))
        example = spell_legend({symbol: suggestion[symbol] for symbol in symbols})
        super().__init__(
            f"The map is ambiguous: it does not say what is meant by {' and '.join(places)}{more}."
            f'{doubt} Give a legend, such as --legend "{example}" (in Python, legend="{example}").'
        )


def settle_legend(sketch: Sketch, given: dict[str, str]) -> dict[str, str]:
    """A word for each symbol of the map. The user's legend comes first, then the format's."""
    fixed = CERTAIN | sketch.legend | given
    legend = {symbol: fixed.get(symbol) or _guess(symbol, sketch) for symbol in sketch.counts}
    claims = Counter(legend[symbol] for symbol in legend if symbol in fixed or symbol in USUAL)
    codes = [] if sketch.legend else _number_codes(sketch.counts)

    def is_open(symbol: str) -> bool:
        if is_number(symbol):
            return symbol in codes
        if symbol == "F":  # the finish, or frozen floor
            return claims[legend[symbol]] > 0 or legend[symbol] == FLOOR
        return symbol not in USUAL or claims[legend[symbol]] > 1

    questions = [symbol for symbol in legend if symbol not in fixed and is_open(symbol)]
    if len(questions) > MAX_QUESTIONS:
        raise InputError(
            f"This does not look like a map: it has {len(questions):,} unknown symbols, the first "
            f"being {questions[0][:40]!r} at {sketch.place_of(questions[0])}."
        )
    if questions:
        guesses = {code: _guess_code(code, sketch.counts) for code in codes if code not in fixed}
        raise AmbiguousMapError(sketch, questions, legend | guesses)
    return legend


def _guess(symbol: str, sketch: Sketch) -> str:
    if is_number(symbol):
        return symbol
    if symbol == "F":
        return "honey" if sketch.counts[symbol] == 1 else FLOOR
    return USUAL.get(symbol) or DOUBTFUL.get(symbol, FLOOR)


def _number_codes(counts: Counter[str]) -> list[str]:
    """The numbers that may stand for walls and floor, rather than for rewards."""
    if counts.keys() & FLOOR_MARKS:
        return []
    numbers = list(filter(is_number, counts))
    if BLANK in counts:
        return [number for number in numbers if number in ("0", "1") and counts[number] > 1]
    repeated = [number for number in numbers if counts[number] > 1]
    if repeated or "0" in counts or START not in counts:
        return [number for number in numbers if number in repeated or len(number) == 1]
    return []


def _guess_code(code: str, counts: Counter[str]) -> str:
    commonest = max(filter(is_number, counts), key=counts.__getitem__)
    floor = BLANK if BLANK in counts else "0" if "0" in counts else commonest
    if code == floor:
        return FLOOR
    return WALL if code in ("0", "1") else code
