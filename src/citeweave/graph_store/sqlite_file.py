"""Opening a library's SQLite file, and explaining what goes wrong with it."""

import os
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from filelock import FileLock

from citeweave.core.errors import LibraryError
from citeweave.graph_store.protocol import FORMAT_VERSION, check_format

FILE_NAME = "library.sqlite"

_APPLICATION_ID = int.from_bytes(b"CWEA")
_SECONDS_TO_WAIT_FOR_A_WRITER = 120
_DAMAGED = "It is damaged and was left as it is. Restore a backup, or import into a new folder."
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "Another process is writing to it. Try again when that has finished.",
    sqlite3.SQLITE_FULL: "Free some disk space and run the command again; earlier work is kept.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def connect_empty() -> sqlite3.Connection:
    """A library with nothing in it, which stands in for one not created yet."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    connection.executescript(_schema())
    return connection


def create(file: Path) -> None:
    """Make an empty library, so that it appears whole or not at all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".new")
    with FileLock(file.with_suffix(".lock")):
        if file.exists():
            return
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.executescript(f"BEGIN; {_schema()} COMMIT; PRAGMA journal_mode = WAL;")
        draft.replace(file)


def connect(file: Path) -> sqlite3.Connection:
    # Write-ahead logging needs side files, which a read-only folder cannot take.
    frozen = not os.access(file.parent, os.W_OK) and not Path(f"{file}-wal").exists()
    connection = sqlite3.connect(
        f"{file.resolve().as_uri()}?{'immutable=1' if frozen else 'mode=rw'}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        timeout=_SECONDS_TO_WAIT_FOR_A_WRITER,
    )
    try:
        if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise LibraryError(f"{file} is not a Citeweave library. Choose another folder.")
        check_format(_version(connection), str(file.parent))
        if _version(connection) == 1:
            _add_page_turns(connection, may_write=not frozen and os.access(file, os.W_OK))
        connection.execute("PRAGMA cache_size = -65536")
    except BaseException:
        connection.close()
        raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _add_page_turns(connection: sqlite3.Connection, *, may_write: bool) -> None:
    """From format 1 to 2. A file that cannot be changed is only made to look so."""
    if not may_write:
        connection.execute(
            "CREATE TEMP VIEW paragraphs AS SELECT *, NULL AS turns FROM main.paragraphs"
        )
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if _version(connection) == 1:  # Another process may have got there first.
            connection.execute("ALTER TABLE paragraphs ADD COLUMN turns TEXT")
            connection.execute("PRAGMA user_version = 2")


def explain(error: sqlite3.Error | OSError, folder: Path) -> LibraryError:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    remedy = _REMEDIES.get(primary_code, "Check the folder's permissions and the disk's space.")
    return LibraryError(f"The library at {folder} cannot be used: {error}. {remedy}")


def _schema() -> str:
    tables = resources.files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
    return (
        f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        + tables
    )
