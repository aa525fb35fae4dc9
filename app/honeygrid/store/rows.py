"""A run as rows. Each save writes only what the last command added."""

import json
import sqlite3
import time
from dataclasses import dataclass, field

from honeygrid.run import Run
from honeygrid.run.timeline import Checkpoint, Entry, Line, Timeline


@dataclass
class Saved:
    """How much of a run the database holds, and what else is kept with it."""

    revision: int = 0  # 0 for a draft, of which it holds nothing
    name: str = ""
    receipts: bytes = b""  # of the latest requests, so that a retry is not applied twice
    worlds: int = 0
    entries: list[int] = field(default_factory=list)  # how many, for each line
    checkpoints: list[set[int]] = field(default_factory=list)


def revision_of(connection: sqlite3.Connection, run_id: str) -> int:
    row = connection.execute("SELECT revision FROM runs WHERE id = ?", (run_id,)).fetchone()
    return int(row[0]) if row else 0


def read_run(connection: sqlite3.Connection, run_id: str) -> tuple[Timeline, int, int, Saved]:
    def select(columns: str, table: str, order: str) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM {table} WHERE run = ? ORDER BY {order}"
        return connection.execute(query, (run_id,))

    revision, name, receipts, line, moment = connection.execute(
        "SELECT revision, name, receipts, line, moment FROM runs WHERE id = ?", (run_id,)
    ).fetchone()
    worlds = [toml for (toml,) in select("toml", "worlds", "number")]
    lines = [Line(*row) for row in select("parent, fork", "lines", "number")]
    entries = select("line, start, length, kind, argument, joined", "entries", "line, start")
    for number, start, length, kind, argument, joined in entries:
        lines[number].entries.append(Entry(start, length, kind, json.loads(argument), bool(joined)))
    for number, at, effort, data in select(
        "line, moment, effort, data", "checkpoints", "line, moment"
    ):
        lines[number].checkpoints[at] = Checkpoint(effort, data)
    counts, moments = (
        [len(each.entries) for each in lines],
        [set(each.checkpoints) for each in lines],
    )
    saved = Saved(revision, name, receipts, len(worlds), counts, moments)
    return Timeline(worlds, lines), line, moment, saved


def write_run(
    connection: sqlite3.Connection, run_id: str, run: Run, saved: Saved, owner: str
) -> bool:
    """False, with nothing written, if another server on this folder has changed the run since."""
    head = (
        saved.name,
        run.world.name,
        run.steps,
        time.time(),
        run.line,
        run.moment,
        saved.receipts,
    )
    if not saved.revision:
        connection.execute(
            """INSERT INTO runs
            (name, world, steps, updated, line, moment, receipts, id, owner, revision)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1)""",
            (*head, run_id, owner),
        )
    elif not connection.execute(
        """UPDATE runs SET name = ?, world = ?, steps = ?, updated = ?, line = ?, moment = ?,
        receipts = ?, revision = revision + 1 WHERE id = ? AND revision = ?""",
        (*head, run_id, saved.revision),
    ).rowcount:
        return False
    saved.revision += 1

    worlds, lines = run.timeline.worlds, run.timeline.lines
    for number in range(saved.worlds, len(worlds)):
        connection.execute("INSERT INTO worlds VALUES (?, ?, ?)", (run_id, number, worlds[number]))
    saved.worlds = len(worlds)
    new_lines = range(len(saved.entries), len(lines))
    for number in new_lines:
        row = (run_id, number, lines[number].parent, lines[number].fork)
        connection.execute("INSERT INTO lines VALUES (?, ?, ?, ?)", row)
        saved.entries.append(0)
        saved.checkpoints.append(set())
    for number in {run.line, *new_lines}:
        _write_line(connection, (run_id, number), lines[number], saved)
    return True


def _write_line(
    connection: sqlite3.Connection, key: tuple[str, int], line: Line, saved: Saved
) -> None:
    number = key[1]
    fresh = line.entries[max(saved.entries[number] - 1, 0) :]  # the last saved one may have grown
    connection.executemany(
        "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*key, *entry[:3], json.dumps(entry.argument), entry.joined) for entry in fresh],
    )
    saved.entries[number] = len(line.entries)

    had, has = saved.checkpoints[number], set(line.checkpoints)
    for moment in had - has:
        query = "DELETE FROM checkpoints WHERE run = ? AND line = ? AND moment = ?"
        connection.execute(query, (*key, moment))
    for moment in has - had:
        row = (*key, moment, *line.checkpoints[moment])
        connection.execute("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)", row)
    saved.checkpoints[number] = has
