"""Taking turns at a library on Neo4j.

Neo4j has no snapshots: a reader sees each commit as it lands. So a writer locks the library's node,
and so does a reader that needs one revision for several statements.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import neo4j
from neo4j.exceptions import ClientError

from citeweave.core.errors import LibraryError
from citeweave.graph_store import cypher, cypher_writes
from citeweave.graph_store.neo4j_connection import Connection
from citeweave.graph_store.protocol import FORMAT_VERSION, Revision, check_format


class _ThisThread(threading.local):
    writer: neo4j.Transaction | None = None
    pinned: Revision | None = None


_NO_LIBRARY = Revision("", "")


class Transactions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._thread = _ThisThread()
        self._has_constraints = False
        # The threads of one process share a reader's lock, so that they never wait for each other.
        self._readers = 0
        self._counting = threading.Lock()
        self._readers_lock = ExitStack()

    def rows(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        def attempt() -> list[neo4j.Record]:
            with self._connection.session(neo4j.READ_ACCESS) as session:
                return list(session.run(query, parameters))

        with self._connection.explained():
            if self._thread.writer:
                return list(self._thread.writer.run(query, parameters))
            if self._thread.pinned == _NO_LIBRARY:  # There was no node to lock.
                return []
            return self._connection.patiently(attempt)

    def write(self, query: str, **parameters: Any) -> None:
        assert self._thread.writer, "every write happens inside writing()"
        self._thread.writer.run(query, parameters).consume()

    def library(self) -> dict[str, Any]:
        """The library's own node, or nothing if the server holds no library yet."""
        found: list[dict[str, Any]] = [record[0] for record in self.rows(cypher.LIBRARY)]
        if found:
            check_format(found[0]["format"], self._connection.location)
        return found[0] if found else {}

    def revision(self) -> Revision:
        library = self.library()
        return Revision(library.get("graph_revision", ""), library.get("vector_revision", ""))

    def upgrade(self) -> None:
        """Make a library of an earlier format, or one that was bulk-imported, ready for use."""
        library = self.library()
        self._has_constraints = library.get("constrained", False)
        if library and (library["format"] < FORMAT_VERSION or not self._has_constraints):
            with self._connection.explained(), _unless_read_only(), self._writing():
                pass

    @contextmanager
    def writing(self) -> Iterator[None]:
        assert not self._thread.pinned, "a write inside reading() would wait for itself"
        with self._connection.explained(), self._writing():
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        if self._thread.writer or self._thread.pinned:
            yield
            return
        with self._holding_still():
            revision = self._thread.pinned = self.revision()
            try:
                yield
                # The lock is lost in a restart, and a login that may only read never had it.
                if self.revision() != revision:
                    raise LibraryError("The library changed while it was being read. Try again.")
            finally:
                self._thread.pinned = None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if not self._has_constraints:
            self._connection.patiently(self._create_constraints)
            self._has_constraints = True
        with self._locked(cypher_writes.LOCK) as (transaction, (found,)):
            check_format(found[0], self._connection.location)
            self._thread.writer = transaction
            try:
                yield
            finally:
                self._thread.writer = None
            transaction.commit()

    @contextmanager
    def _holding_still(self) -> Iterator[None]:
        with self._counting:
            if not self._readers:
                with self._connection.explained(), _unless_read_only():
                    self._readers_lock.enter_context(self._locked(cypher_writes.HOLD_STILL))
            self._readers += 1
        try:
            yield
        finally:
            with self._counting:
                self._readers -= 1
                if not self._readers:
                    self._readers_lock.close()

    @contextmanager
    def _locked(self, lock: str) -> Iterator[tuple[neo4j.Transaction, list[neo4j.Record]]]:
        """A transaction that has run `lock`. It is rolled back unless the caller commits it."""

        def begin() -> tuple[ExitStack, neo4j.Transaction, list[neo4j.Record]]:
            with ExitStack() as stack:
                session = stack.enter_context(self._connection.session(neo4j.WRITE_ACCESS))
                transaction = session.begin_transaction()
                found = list(transaction.run(lock, format=FORMAT_VERSION))
                return stack.pop_all(), transaction, found

        stack, transaction, found = self._connection.patiently(begin)
        with stack:
            yield transaction, found

    def _create_constraints(self) -> None:
        with self._connection.session(neo4j.WRITE_ACCESS) as session:
            for constraint in cypher_writes.CONSTRAINTS:
                session.run(constraint).consume()


@contextmanager
def _unless_read_only() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        if not any(word in (error.code or "") for word in ("Forbidden", "ReadOnly")):
            raise
