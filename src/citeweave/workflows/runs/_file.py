"""The SQLite file that holds a library's runs and their checkpoints."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from citeweave.core import settings
from citeweave.core.errors import LibraryError

FORMAT_VERSION = 1

_APPLICATION_ID = int.from_bytes(b"CWRU")
_SECONDS_TO_WAIT_FOR_A_WRITER = 30
# Checking a larger file would be felt in every command that asks a question.
_MOST_BYTES_CHECKED = 16 * 2**20
_GARBLED = """SELECT id FROM runs WHERE NOT (json_valid(inputs) AND json_valid(steps)
              AND json_valid(coalesce(turn, 0)) AND json_valid(coalesce(result, 0))) LIMIT 1"""
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    workflow TEXT NOT NULL,
    request TEXT NOT NULL,
    conversation TEXT,
    started TEXT NOT NULL,
    error TEXT,
    finished INTEGER NOT NULL DEFAULT 0,
    state_version INTEGER NOT NULL,
    inputs TEXT NOT NULL,  -- JSON, as are the rest
    steps TEXT NOT NULL DEFAULT '[]',
    turn TEXT,
    result TEXT
);
CREATE INDEX runs_by_conversation ON runs (conversation);
PRAGMA journal_mode = WAL;
"""

_found_sound: set[tuple[Path, int]] = set()


class RunsUnavailableError(LibraryError):
    """The file of runs cannot be read or written."""


def ledger_file(location: str) -> Path:
    """In the library's folder where it has one that can be written, so that they move together."""
    folder = Path(location)
    # An empty library has no folder yet, and its runs must still be found once it has papers.
    nearest = next(filter(os.path.exists, [folder, *folder.parents]), folder)
    if folder.is_absolute() and os.access(nearest, os.W_OK):
        return folder / "runs.sqlite"
    digest = hashlib.sha256(os.fsencode(location)).hexdigest()[:16]
    return settings.data_folder() / "runs" / f"{digest}.sqlite"


@contextmanager
def connected(file: Path) -> Iterator[sqlite3.Connection]:
    with explained(file):
        if not file.exists():
            _create(file)
        if not file.stat().st_size:  # SQLite would take it for a new database.
            raise damaged(file, "the file is empty")
        connection = sqlite3.connect(
            file, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER, check_same_thread=False
        )
    with closing(connection):
        try:
            _check(connection, file)
            connection.execute("PRAGMA synchronous = NORMAL")
            yield connection
            connection.commit()
        except sqlite3.Error as error:
            raise _unavailable(file, error) from error


@contextmanager
def explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise _unavailable(file, error) from error


def damaged(file: Path, cause: str) -> RunsUnavailableError:
    return RunsUnavailableError(
        f"The saved runs in {file} cannot be used: {cause}. The file is damaged and was left as "
        "it is. Restore a backup or move it away; it holds no papers."
    )


def _unavailable(file: Path, error: Exception) -> RunsUnavailableError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(file, str(error))
    if str(error).startswith("Could not decode"):  # It goes on to quote the text.
        return damaged(file, "some stored text is not text")
    return RunsUnavailableError(
        f"The saved runs in {file} cannot be used: {error}. Check the disk's space and the "
        "folder's permissions."
    )


def _check(connection: sqlite3.Connection, file: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise RunsUnavailableError(f"{file} is not a file of Citeweave runs. Move it away.")
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
        raise RunsUnavailableError(
            f"The saved runs in {file} have format version {version}, which is newer than this "
            f"Citeweave reads ({FORMAT_VERSION}). Upgrade Citeweave; the file was not changed."
        )
    found = file.stat()
    if found.st_size <= _MOST_BYTES_CHECKED and (file, found.st_ino) not in _found_sound:
        _check_whole(connection, file)
        _found_sound.add((file, found.st_ino))


def _check_whole(connection: sqlite3.Connection, file: Path) -> None:
    """Or a new run would be written beside damage that it never read."""
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(file, verdict.splitlines()[-1])
    if garbled := connection.execute(_GARBLED).fetchone():
        raise damaged(file, f"run {garbled[0]} cannot be read")


def _create(file: Path) -> None:
    """It appears whole or not at all, and only its owner can read the conversations in it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".new")
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as connection:
                connection.executescript(_SCHEMA)
            draft.replace(file)
