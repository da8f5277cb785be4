"""Connections to one library file: a thread borrows its own, so readers never wait for a writer."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from citeweave.core.errors import LibraryError
from citeweave.graph_store import sqlite_file

_MOST_IDLE = 8
_WRITERS_CACHE_KIB = 512 * 1024
_READERS_CACHE_KIB = 8 * 1024
_SECONDS_TO_WAIT_FOR_A_WRITER = 600


class Connections:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._idle: list[sqlite3.Connection] = []
        self._writer: sqlite3.Connection | None = None
        self._transaction = threading.local()
        self._lock = threading.Lock()
        self._is_closed = False

    @contextmanager
    def borrowed(self) -> Iterator[sqlite3.Connection]:
        """The connection of this thread's transaction if it has one, and otherwise any."""
        with self._explained():
            if own := getattr(self._transaction, "connection", None):
                yield own
            elif idle := self._take():
                try:
                    yield idle
                finally:
                    self._give_back(idle)
            else:
                with closing(sqlite_file.connect_empty()) as empty:
                    yield empty

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self.borrowed() as connection:
            if connection.in_transaction:
                yield
            else:
                with self._begun(connection, "BEGIN"):
                    connection.execute("SELECT 1 FROM library").fetchall()  # Fixes the snapshot.
                    yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._explained():
            self._refuse_if_closed()
            if not self._file.exists():
                sqlite_file.create(self._file)
            with self._turn():
                if self._writer is None:
                    self._writer = self._connect(_WRITERS_CACHE_KIB, checked=True)
                with self._begun(self._writer, "BEGIN IMMEDIATE"):
                    yield

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            idle, self._idle = self._idle, []
        for connection in filter(None, [*idle, self._writer]):
            connection.close()

    @contextmanager
    def _begun(self, connection: sqlite3.Connection, statement: str) -> Iterator[None]:
        outer = getattr(self._transaction, "connection", None)
        self._transaction.connection = connection
        try:
            with connection:
                connection.execute(statement)
                yield
        finally:
            self._transaction.connection = outer

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite's own wait ignores Ctrl-C, and lets a long import starve every other writer.

        Whoever is next holds the queue's lock, so a writer that has just finished goes behind.
        """
        queue, turn = (
            FileLock(self._file.with_suffix(suffix), timeout=_SECONDS_TO_WAIT_FOR_A_WRITER)
            for suffix in (".queue", ".lock")
        )
        try:
            with queue:
                turn.acquire(poll_interval=0.01)
        except Timeout as error:
            raise LibraryError(
                f"Another process has been writing to the library at {self._file.parent} for "
                f"{_SECONDS_TO_WAIT_FOR_A_WRITER // 60} minutes. Try again when it has finished."
            ) from error
        try:
            yield
        finally:
            turn.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise sqlite_file.explain(error, self._file) from error

    def _take(self) -> sqlite3.Connection | None:
        """None while the library has not been created."""
        with self._lock:
            self._refuse_if_closed()
            if self._idle:
                return self._idle.pop()
        return self._connect(_READERS_CACHE_KIB) if self._file.exists() else None

    def _give_back(self, connection: sqlite3.Connection) -> None:
        is_lasting = not isinstance(connection, sqlite_file.Cramped)
        with self._lock:
            if is_lasting and not self._is_closed and len(self._idle) < _MOST_IDLE:
                self._idle.append(connection)
                return
        connection.close()

    def _connect(self, cache_kib: int, *, checked: bool = False) -> sqlite3.Connection:
        connection = sqlite_file.connect(self._file, checked=checked)
        connection.execute(f"PRAGMA cache_size = -{cache_kib}")
        return connection

    def _refuse_if_closed(self) -> None:
        if self._is_closed:
            raise LibraryError(f"The library at {self._file.parent} is closed. Open it again.")
