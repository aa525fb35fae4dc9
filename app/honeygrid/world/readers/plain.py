"""Plain text: finding the map between its titles, and telling a table from a drawing."""

import re
from collections.abc import Collection

from honeygrid.errors import InputError
from honeygrid.world.grid import MAX_SIDE, TOO_LARGE
from honeygrid.world.readers.drawings import read_drawing
from honeygrid.world.readers.sketch import Sketch
from honeygrid.world.readers.symbols import is_known, tidy_symbol
from honeygrid.world.readers.tables import read_table, separator_of

MAX_LINE = 48 * MAX_SIDE
MAX_TITLES = 20
MAP_LETTERS = "SFHGXOABE"
CAPTION = re.compile(r"\W*(\d+ ?[x×] ?\d+|sep=.)\W*", re.I)


def read_plain(text: str, symbols: Collection[str]) -> Sketch:
    """`symbols` are those of the user's legend: a line of them is no title."""
    lines = [line for line in text.split("\n") if line]
    if sum(map(bool, map(_filled, lines[: 4 * MAX_SIDE]))) > MAX_SIDE + 2 * MAX_TITLES:
        raise InputError(TOO_LARGE)
    if len(lines) > 4 * MAX_SIDE or max(map(len, lines), default=0) > MAX_LINE:
        raise InputError(TOO_LARGE)
    body, titles = _without_titles(lines, symbols)
    if not any(map(_filled, body)):
        raise InputError("No map was found: the text is empty, or has no rows of tiles.")
    separator = separator_of(body)
    sketch = read_table(body, separator) if separator else read_drawing(body)
    sketch.notes += [
        f"The line {_filled(title)[:60]!r} is not part of the map." for title in titles
    ]
    return sketch


def _without_titles(lines: list[str], symbols: Collection[str]) -> tuple[list[str], list[str]]:
    filled = [number for number, line in enumerate(lines) if _filled(line)]
    sample = _sample_row([lines[number] for number in filled])
    start, end, titles = 0, len(lines), []
    for number in filled[:MAX_TITLES]:
        if not _is_title(lines[number], sample, symbols):
            break
        start = number + 1
        titles.append(lines[number])
    for number in reversed(filled[-MAX_TITLES:]):
        if number < start or not _is_title(lines[number], sample, symbols):
            break
        end = number
        titles.append(lines[number])
    return lines[start:end], titles


def _sample_row(lines: list[str]) -> str:
    """A line that is surely part of the map, if any is: the one most made of known symbols."""
    near_middle = lines[max(0, len(lines) // 2 - 3) :][:7]

    def likeness(line: str) -> tuple[bool, int]:
        known = sum(map(is_known, filter(None, _cells(line)[:50])))
        return not _has_prose(line, MAP_LETTERS), known

    return max(near_middle, key=likeness, default="")


def _is_title(line: str, sample: str, symbols: Collection[str]) -> bool:
    """Prose is a title, unless it could be a row with a misspelt tile: that must be reported."""
    if CAPTION.fullmatch(line[:200]):
        return True
    letters = MAP_LETTERS + "".join(symbol for symbol in symbols if len(symbol) == 1)
    if not _has_prose(line, letters + (sample.upper() if len(_cells(sample)) == 1 else "")):
        return False
    cells, usual = _cells(line), _cells(sample)
    filled = [cell for cell in cells if cell]
    seen = {*symbols, *map(tidy_symbol, usual if line != sample else [])}
    known = sum(is_known(cell) or tidy_symbol(cell) in seen for cell in filled)
    if len(cells) == len(usual) and 2 * known >= len(filled):
        return False
    return not (known == len(filled) > 1 or "." in cells or "_" in cells)


def _has_prose(line: str, map_letters: str) -> bool:
    def is_prose(word: str) -> bool:
        foreign = sum(letter not in map_letters for letter in word.upper())
        return len(set(word.upper())) > 1 and foreign > (0 if word.istitle() else 1)

    return any(map(is_prose, set(re.findall(r"[^\W\d_]{2,}", line))))


def _cells(line: str) -> list[str]:
    return [cell.strip(' "') for cell in line.split(separator_of([line]))]


def _filled(line: str) -> str:
    return line.strip(' \t,;"').strip()
