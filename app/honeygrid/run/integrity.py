"""Checking a timeline that comes from a file or the database, before anything walks along it."""

from honeygrid.errors import InputError
from honeygrid.run.timeline import Line, Timeline

LAST_MOMENT = 2**53


def checked_timeline(worlds: list[str], lines: list[Line], line: int, moment: int) -> Timeline:
    """Its shape is judged here. A command's argument and a checkpoint's bytes are when used."""
    for number in range(len(lines)):
        _check_fork(lines, number)
        _check_contents(lines[number])
    require(0 <= line < len(lines), "its current line is missing")
    require(0 <= moment <= lines[line].end, "its current moment has not happened")
    return Timeline(worlds, lines)


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise InputError(f"The run is damaged: {fault}.")


def _check_fork(lines: list[Line], number: int) -> None:
    parent, fork = lines[number].parent, lines[number].fork
    if parent is None:
        require(number == fork == 0, "a line has no parent")
    else:
        require(0 <= parent < number, "a line comes before its parent")
        require(lines[parent].fork <= fork <= lines[parent].end, "a line forks outside its parent")


def _check_contents(line: Line) -> None:
    end = line.fork
    for start, length, kind, _, _ in line.entries:
        is_whole = length == 1 or (length > 1 and kind in ("step", "train"))
        require(start == end and is_whole, "a command is missing or cut")
        end += length
    require(end <= LAST_MOMENT, "it is too long")
    require(
        all(line.fork <= moment <= end for moment in line.checkpoints),
        "a checkpoint lies outside its line",
    )
