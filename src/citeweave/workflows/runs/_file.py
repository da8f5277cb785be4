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


class RunsUnavailableError(LibraryError):
    """The file of runs cannot be read or written."""


def ledger_file(location: str) -> Path:
    """In the library's folder where it has one that can be written, so that they move together."""
    folder = Path(location)
    if folder.is_absolute() and os.access(folder, os.W_OK):
        return folder / "runs.sqlite"
    digest = hashlib.sha256(os.fsencode(location)).hexdigest()[:16]
    return settings.data_folder() / "runs" / f"{digest}.sqlite"


@contextmanager
def connected(file: Path) -> Iterator[sqlite3.Connection]:
    with explained(file):
        if not file.exists():
            _create(file)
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


def _unavailable(file: Path, error: Exception) -> RunsUnavailableError:
    return RunsUnavailableError(
        f"The saved runs in {file} cannot be used: {error}. Check the disk's space and the "
        "folder's permissions; if the file is damaged, move it away. It holds no papers."
    )


def _check(connection: sqlite3.Connection, file: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise RunsUnavailableError(f"{file} is not a file of Citeweave runs. Move it away.")
    if (found := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
        raise RunsUnavailableError(
            f"The saved runs in {file} have format version {found}, which is newer than this "
            f"Citeweave reads ({FORMAT_VERSION}). Upgrade Citeweave; the file was not changed."
        )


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
