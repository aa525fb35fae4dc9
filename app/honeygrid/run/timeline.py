"""A run's history: a tree of lines, each a log of commands with checkpoints along it.

A moment counts every step and every other change. Acting from the past starts a new line there, so
no future is ever overwritten.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from honeygrid.errors import InputError
from honeygrid.world import World

Kind = Literal["step", "train", "episode", "forget", "settings", "place", "world", "table"]

CHECKPOINT_BYTES = 4_000_000
ALWAYS_KEPT = 16


class Entry(NamedTuple):
    start: int  # the moment before it
    length: int  # steps, or 1 for any other change
    kind: Kind
    argument: Any = None
    joined: bool = False  # undone together with the entry before

    @property
    def end(self) -> int:
        return self.start + self.length


class Checkpoint(NamedTuple):
    effort: int  # what replaying from the very start would cost, in plain steps
    data: bytes


@dataclass
class Line:
    parent: int | None
    fork: int
    entries: list[Entry] = field(default_factory=list)
    checkpoints: dict[int, Checkpoint] = field(default_factory=dict)  # by moment, in order

    @property
    def end(self) -> int:
        return self.entries[-1].end if self.entries else self.fork

    @property
    def checkpoint_bytes(self) -> int:
        return sum(len(checkpoint.data) for checkpoint in self.checkpoints.values())

    @property
    def size(self) -> int:
        return self.checkpoint_bytes + 200 * len(self.entries)


@dataclass
class Timeline:
    worlds: list[str]  # as TOML; entries and checkpoints name them by index
    lines: list[Line]

    @property
    def commands(self) -> int:
        return sum(len(line.entries) for line in self.lines)

    @property
    def size(self) -> int:
        """Roughly, in bytes of memory."""
        return sum(map(len, self.worlds)) + sum(line.size for line in self.lines)

    def world(self, index: Any) -> World:
        if not isinstance(index, int) or not 0 <= index < len(self.worlds):
            raise InputError("The run is damaged: it names a world that it does not hold.")
        return _parse_world(self.worlds[index])

    def owner(self, line: int, moment: int) -> int:
        """The line, this one or an ancestor, whose own entries lead up to the moment."""
        while (parent := self.lines[line].parent) is not None and moment <= self.lines[line].fork:
            line = parent
        return line

    def entry_after(self, line: int, moment: int) -> Entry:
        entries = self.lines[self.owner(line, moment + 1)].entries
        return entries[bisect_right(entries, moment, key=lambda entry: entry.start) - 1]

    def between(self, line: int, start: int, end: int) -> Iterator[Entry]:
        """The entries from one moment to another, cut to fit."""
        stretches = []
        for owner, last in self._ancestry(line, end):
            stretches.append((owner, last))
            if self.lines[owner].fork <= start:
                break
        for owner, last in reversed(stretches):
            while start < last:
                entry = self.entry_after(owner, start)
                yield entry._replace(start=start, length=min(entry.end, last) - start)
                start = min(entry.end, last)

    def checkpoint_before(self, line: int, moment: int) -> tuple[int, Checkpoint]:
        """The latest one that is not past the moment. The first line always has one at 0."""
        for owner, last in self._ancestry(line, moment):
            checkpoints = self.lines[owner].checkpoints
            for at in reversed(checkpoints):
                if at <= last:
                    return at, checkpoints[at]
        raise InputError("The run is damaged: it has no first checkpoint.")

    def append(self, line: int, entry: Entry) -> int:
        """Log an entry, on a new line if its moment is in the past. Returns its line."""
        if entry.start < self.lines[line].end:
            self.lines.append(Line(self.owner(line, entry.start), entry.start))
            line = len(self.lines) - 1
        entries = self.lines[line].entries
        if entries and entry.kind == "step" and entries[-1][2:4] == entry[2:4]:
            entries[-1] = entries[-1]._replace(length=entries[-1].length + entry.length)
        else:
            entries.append(entry)
        return line

    def join_last(self, line: int) -> None:
        entries = self.lines[line].entries
        if len(entries) > 1 and entries[-2].kind == entries[-1].kind == "train":
            last = entries.pop()
            entries[-1] = entries[-1]._replace(length=entries[-1].length + last.length)
        elif len(entries) > 1 and entries[-2].kind == entries[-1].kind == "settings":
            entries[-1] = entries[-1]._replace(joined=True)

    def undo_stop(self, line: int, moment: int) -> int:
        while moment > 0:
            entry = self.entry_after(line, moment - 1)
            moment = moment - 1 if entry.kind == "step" else entry.start
            if not entry.joined:
                break
        return moment

    def redo_stop(self, line: int, moment: int) -> int:
        end = self.lines[line].end
        while moment < end:
            entry = next(self.between(line, moment, end))
            moment = moment + 1 if entry.kind == "step" else entry.end
            if moment == end or not self.entry_after(line, moment).joined:
                break
        return moment

    def thin(self, line: int, widest_gap: int) -> None:
        """Drop the most crowded checkpoints of a line until they fit their budget."""
        kept = self.lines[line].checkpoints
        while len(kept) > ALWAYS_KEPT and self.lines[line].checkpoint_bytes > CHECKPOINT_BYTES:
            moments, efforts = list(kept), [checkpoint.effort for checkpoint in kept.values()]
            gap, crowded = min(
                (efforts[i + 1] - efforts[i - 1], i) for i in range(1, len(kept) - 1)
            )
            if gap > widest_gap:
                return
            del kept[moments[crowded]]

    def _ancestry(self, line: int, moment: int) -> Iterator[tuple[int, int]]:
        """Each line on the way back from a moment, with the last moment that it contributes."""
        owner: int | None = self.owner(line, moment)
        while owner is not None:
            yield owner, moment
            moment = self.lines[owner].fork
            owner = self.lines[owner].parent


@lru_cache(maxsize=32)
def _parse_world(text: str) -> World:
    return World.from_toml(text)
