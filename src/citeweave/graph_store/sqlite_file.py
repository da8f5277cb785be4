"""Opening a library's SQLite file, and explaining what goes wrong with it."""

import os
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from filelock import FileLock

from citeweave.core.errors import LibraryError
from citeweave.graph_store.protocol import FORMAT_VERSION, check_format, damaged
from citeweave.graph_store.sqlite_upgrades import upgrade, version

FILE_NAME = "library.sqlite"

_APPLICATION_ID = int.from_bytes(b"CWEA")
_SECONDS_TO_WAIT_FOR_A_LOCK = 120
# Checking a larger file would delay each small change by more than a second or two.
_MOST_BYTES_CHECKED = 256 * 2**20
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "Another process is writing to it. Try again when that has finished.",
    sqlite3.SQLITE_FULL: "Free some disk space and run the command again; earlier work is kept.",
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


def connect(file: Path, *, checked: bool = False) -> sqlite3.Connection:
    """`checked` is for a writer, which could otherwise write beside damage that it never read."""
    if not file.stat().st_size:  # SQLite would take it for a new database.
        raise damaged(str(file), "the file is empty")
    # Write-ahead logging needs side files, which a read-only folder cannot take.
    frozen = not os.access(file.parent, os.W_OK) and not Path(f"{file}-wal").exists()
    connection = sqlite3.connect(
        f"{file.resolve().as_uri()}?{'immutable=1' if frozen else 'mode=rw'}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
    )
    try:
        if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise LibraryError(f"{file} is not a Citeweave library. Choose another folder.")
        check_format(version(connection), str(file.parent))
        is_old = version(connection) < FORMAT_VERSION
        if checked or is_old:
            _check_whole(connection, file)
        if is_old:
            if frozen or not os.access(file, os.W_OK):
                connection = _temporary_copy(connection)
            upgrade(connection, _schema())
    except BaseException:
        connection.close()
        raise
    return connection


def _temporary_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    with closing(original):
        original.backup(copy)
    return copy


def _check_whole(connection: sqlite3.Connection, file: Path) -> None:
    if file.stat().st_size <= _MOST_BYTES_CHECKED:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(str(file), verdict.splitlines()[-1])


def explain(error: sqlite3.Error | OSError, file: Path) -> LibraryError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(str(file), str(error))
    if str(error).startswith("Could not decode"):
        return damaged(str(file), "some stored text is not text")
    remedy = _REMEDIES.get(code, "Check the folder's permissions and the disk's space.")
    return LibraryError(f"The library at {file.parent} cannot be used: {error}. {remedy}")


def _schema() -> str:
    tables = resources.files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
    return (
        f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        + tables
    )
