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
_JSON_COLUMNS = {"papers": "paper", "dossiers": "dossier", "bodies": "body", "notes": "note"}
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "Another process is writing to it. Try again when that has finished.",
    sqlite3.SQLITE_FULL: "Free some disk space and run the command again; earlier work is kept.",
}


class Cramped(sqlite3.Connection):
    """For reading on a full disk. While one is open, no connection of this process can write."""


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
    try:
        return _opened(file, "immutable=1" if frozen else "mode=rw", checked)
    except sqlite3.OperationalError as error:
        if checked or getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_IOERR_SHMSIZE:
            raise
    # There is no room for the log's index, so SQLite is to keep that in memory.
    return _opened(file, "mode=ro&readonly_shm=1", checked, Cramped)


def _opened(
    file: Path, mode: str, checked: bool, kind: type[sqlite3.Connection] = sqlite3.Connection
) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{file.resolve().as_uri()}?{mode}",
        uri=True,
        factory=kind,
        isolation_level=None,
        check_same_thread=False,
        timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
    )
    try:
        if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise LibraryError(f"{file} is not a Citeweave library. Choose another folder.")
        check_format(version(connection), str(file.parent))
        is_old = version(connection) < FORMAT_VERSION
        if (checked or is_old) and file.stat().st_size <= _MOST_BYTES_CHECKED:
            check_whole(connection, file)
        if is_old:
            is_read_only = mode != "mode=rw" or not os.access(file, os.W_OK)
            if is_read_only:
                connection = _temporary_copy(connection)
            upgrade(connection, _schema())
            # What was written to the copy would be lost.
            connection.execute(f"PRAGMA query_only = {is_read_only}")
    except BaseException:
        connection.close()
        raise
    return connection


def _temporary_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    with closing(original):
        original.backup(copy)
    return copy


def check_whole(connection: sqlite3.Connection, file: Path) -> None:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(str(file), verdict.splitlines()[-1])
    for table, column in _JSON_COLUMNS.items():
        garbled = f"SELECT 1 FROM {table} WHERE NOT json_valid({column}) LIMIT 1"
        if connection.execute(garbled).fetchone():
            raise damaged(str(file), f"a stored {column} cannot be read")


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
