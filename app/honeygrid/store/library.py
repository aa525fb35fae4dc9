"""All the runs of one server: a bounded cache over the database, with one lock for each run."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from honeygrid.errors import InputError
from honeygrid.run import Run
from honeygrid.store.database import Database
from honeygrid.store.rows import Saved, read_run, revision_of, write_run

CACHE_BYTES = 120_000_000
MAX_CACHED = 1000
RECEIPT_BYTES = 6
RECEIPTS_KEPT = 256
MAX_LISTED = 500


class NotFoundError(InputError):
    pass


class ConflictError(InputError):
    pass


class Listed(NamedTuple):
    id: str
    name: str
    world: str
    steps: int
    updated: float


@dataclass
class Held:
    """A run in memory. Use it only inside `Library.open`."""

    id: str
    run: Run
    saved: Saved
    scratch: dict[str, Any] = field(default_factory=dict)  # for caches that may vanish at any time

    def has_seen(self, request_key: str) -> bool:
        receipts = self.saved.receipts
        kept = (receipts[at : at + RECEIPT_BYTES] for at in range(0, len(receipts), RECEIPT_BYTES))
        return bool(request_key) and _receipt(request_key) in kept


@dataclass
class Slot:
    held: Held | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)
    users: int = 0
    size: int = 0


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._slots: OrderedDict[str, Slot] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def draft(self, run: Run) -> str:
        """Hold a run in memory only. It is stored when it is first saved."""
        run_id = secrets.token_hex(12)
        with self._slot(run_id) as slot:
            slot.held = Held(run_id, run, Saved())
        return run_id

    @contextmanager
    def open(self, run_id: str) -> Iterator[Held]:
        with self._slot(run_id) as slot:
            with self.database.reading() as connection:
                revision = revision_of(connection, run_id)
            if slot.held is None or slot.held.saved.revision != revision:
                slot.held = None
                slot.held = self._read(run_id)
            try:
                yield slot.held
            except InputError:
                raise  # it changed nothing
            except BaseException:
                slot.held = None  # memory may be ahead of the database, which is the truth
                raise

    def save(self, held: Held, owner: str, request_key: str = "") -> None:
        if request_key:
            receipts = held.saved.receipts + _receipt(request_key)
            held.saved.receipts = receipts[-RECEIPT_BYTES * RECEIPTS_KEPT :]
        with self.database.transaction() as connection:
            if not write_run(connection, held.id, held.run, held.saved, owner):
                raise ConflictError(
                    "Another server on this data folder changed the run. Try again."
                )

    def delete(self, run_id: str) -> None:
        with self._slot(run_id) as slot, self.database.transaction() as connection:
            deleted = connection.execute("DELETE FROM runs WHERE id = ?", (run_id,)).rowcount
            if not deleted and slot.held is None:
                raise _no_such_run()
            slot.held = None

    def runs_of(self, owner: str) -> list[Listed]:
        query = """SELECT id, name, world, steps, updated FROM runs WHERE owner = ?
            ORDER BY updated DESC LIMIT ?"""
        with self.database.reading() as connection:
            return [Listed(*row) for row in connection.execute(query, (owner, MAX_LISTED))]

    def share(self, file: bytes) -> str:
        """Keep a run file for ever. The same file always gets the same token."""
        token = hashlib.sha256(file).hexdigest()[:24]
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO shares VALUES (?, ?)", (token, file))
        return token

    def shared(self, token: str) -> bytes:
        with self.database.reading() as connection:
            row = connection.execute("SELECT file FROM shares WHERE token = ?", (token,)).fetchone()
        if row is None:
            raise NotFoundError(
                "This server has no such shared run. Check the link and its server."
            )
        return bytes(row[0])

    def _read(self, run_id: str) -> Held:
        with self.database.reading() as connection, connection:
            connection.execute("BEGIN")
            if not revision_of(connection, run_id):
                raise _no_such_run()
            timeline, line, moment, saved = read_run(connection, run_id)
        return Held(run_id, Run.resume(timeline, line, moment), saved)

    @contextmanager
    def _slot(self, run_id: str) -> Iterator[Slot]:
        with self._lock:
            slot = self._slots.setdefault(run_id, Slot())
            self._slots.move_to_end(run_id)
            slot.users += 1
        size = slot.size
        try:
            with slot.lock:
                try:
                    yield slot
                finally:
                    size = _size_of(slot.held.run) if slot.held else 0
        finally:
            with self._lock:
                slot.users -= 1
                self._size += size - slot.size
                slot.size = size
                self._evict(run_id)

    def _evict(self, latest: str) -> None:
        def drop_if_idle(run_id: str) -> None:
            if not self._slots[run_id].users:
                self._size -= self._slots.pop(run_id).size

        def is_full() -> bool:
            return self._size > CACHE_BYTES or len(self._slots) > MAX_CACHED

        if self._slots[latest].held is None:
            drop_if_idle(latest)
        for run_id in list(self._slots) if is_full() else ():
            if is_full() and run_id != latest:
                drop_if_idle(run_id)


def _size_of(run: Run) -> int:
    """Roughly, in bytes. The arrays count twice, for what was last sent to the page."""
    return 2 * sum(array.nbytes for array in run.bear.memory) + run.timeline.size


def _receipt(request_key: str) -> bytes:
    return hashlib.blake2b(request_key.encode(), digest_size=RECEIPT_BYTES).digest()


def _no_such_run() -> NotFoundError:
    return NotFoundError("There is no such run on this server. It may have been deleted.")
