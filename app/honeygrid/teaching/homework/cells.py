"""Text cut into rows of cells. A label such as (2,0) stays whole, quoted or not."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from honeygrid.errors import InputError

SEPARATORS = ("\t", "|", ";", ",", " ")
_RULE = re.compile(r"[\s|:+]*[-=]{2}[-=\s|:+]*|```\w*")  # Markdown's rules and fences
_WRAPPERS = "'`*$"  # quotes, Markdown and TeX


class Row(NamedTuple):
    number: int  # of the line, from 1
    cells: list[str]


def read_rows(lines: list[str], separator: str, first: int = 1) -> Iterator[Row]:
    """The rows that hold anything. `first` is the number of the first line."""
    reader = csv.reader(
        (_bare(line, separator) + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    number = first
    try:
        for pieces in reader:
            cells = [_unwrap(cell) for cell in _rejoin(pieces, separator)]
            if any(cells):
                yield Row(number, cells)
            number = first + reader.line_num
    except csv.Error:
        raise InputError(
            f'Row {number}: a cell that opens with a quote (") must end with one.'
        ) from None


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, or none if it cannot be read with this separator."""
    try:
        return next((row.cells for row in read_rows([line], separator)), [])
    except InputError:
        return []


def split_list(text: str, separators: str = ",;\n") -> list[str]:
    """The items of a typed list such as `A, (2,0)`."""
    pieces = re.split(f"[{separators}]", text)
    return [item for item in map(_unwrap, _rejoin(pieces, ",")) if item]


def is_unclosed(cell: str) -> bool:
    return _depth(cell) > 0


def _bare(line: str, separator: str) -> str:
    """The line without the frame of a Markdown row or the brackets of a tuple."""
    line = line.strip(" \xa0").translate({0x201C: '"', 0x201D: '"', 0xA0: " "})
    if _RULE.fullmatch(line):
        return ""
    if separator == "|":
        line = line.removeprefix("|")
    inside = line.removesuffix(",")
    if inside[:1] + inside[-1:] in ("()", "[]", "<>", "⟨⟩") and _stays_open(inside[1:-1]):
        line = inside[1:-1]
    return line if separator == " " else re.sub(f'" +(?=[{separator}])', '"', line)


def _stays_open(inside: str) -> bool:
    """False for the inside of `(0,0), up, 1, (0,1)`, whose first bracket closes early."""
    depth = 0
    for bracket in re.findall(r"[][()]", inside):
        depth += _depth(bracket)
        if depth < 0:
            return False
    return True


def _rejoin(pieces: Iterable[str], separator: str) -> Iterator[str]:
    held: list[str] = []
    depth = 0
    for piece in pieces:
        held.append(piece)
        depth += _depth(piece) if separator in ",; " else 0
        if depth <= 0:
            yield separator.join(held)
            held, depth = [], 0
    if held:
        yield separator.join(held)


def _depth(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _unwrap(cell: str) -> str:
    cell = cell.strip()
    for _ in range(3):
        if len(cell) > 2 and cell[0] == cell[-1] and cell[0] in _WRAPPERS:
            cell = cell[1:-1]
    return cell.strip()
