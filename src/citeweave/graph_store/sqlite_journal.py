"""Which keys each of the latest writes touched, so that indexes need redo only those."""

import sqlite3
from collections.abc import Iterable
from typing import Literal

import numpy as np

from citeweave.graph_store.protocol import WRITES_REMEMBERED, Keys
from citeweave.graph_store.sqlite_lists import PACKED_KEY, packed


def record(
    database: sqlite3.Connection, kind: Literal["graph", "vector"], keys: Iterable[int]
) -> None:
    """Note a write, and give the library a new revision of that kind."""
    database.execute(
        f"INSERT INTO journal SELECT NULL, ?, {kind}_revision, ? FROM library",
        [kind, packed(set(keys))],
    )
    database.execute(f"UPDATE library SET {kind}_revision = hex(randomblob(16))")
    database.execute(
        """DELETE FROM journal WHERE number IN (
               SELECT number FROM journal WHERE kind = ? ORDER BY number DESC LIMIT -1 OFFSET ?)""",
        [kind, WRITES_REMEMBERED],
    )


def changed_since(database: sqlite3.Connection, token: str) -> Keys | None:
    if token in database.execute("SELECT graph_revision, vector_revision FROM library").fetchone():
        return np.zeros(0, dtype=np.int64)
    writes = database.execute(
        """SELECT later.keys FROM journal AS first JOIN journal AS later USING (kind)
           WHERE first.replaced_revision = ? AND later.number >= first.number""",
        [token],
    ).fetchall()
    if not writes:
        return None
    keys = np.frombuffer(b"".join(keys for (keys,) in writes), dtype=PACKED_KEY)
    return np.unique(keys).astype(np.int64)
