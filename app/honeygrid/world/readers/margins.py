"""The empty cells around a map."""

from honeygrid.world.readers.sketch import Rows


def trimmed(rows: Rows) -> Rows:
    """Without empty rows, and without the columns at either side that are empty in every row."""
    rows = [row for row in rows if any(row)]
    left = min((_blanks_before(row) for row in rows), default=0)
    right = max((len(row) - _blanks_before(row[::-1]) for row in rows), default=0)
    return [row[left:right] for row in rows]


def padded(rows: Rows) -> Rows:
    """With short rows filled up: editors and spreadsheets drop the blanks at the end of a line."""
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _blanks_before(row: list[str]) -> int:
    return next(index for index, cell in enumerate(row) if cell)
