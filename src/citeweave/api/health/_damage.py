"""Looking for damage in a library's databases, without changing them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from citeweave.api.health._setup import Findings
from citeweave.core.workers import interruptibly
from citeweave.graph_store import sqlite_file
from citeweave.workflows.runs import Ledger, ledger_file

# About three seconds' reading.
_MOST_BYTES_UNASKED = 256 * 2**20


def database(folder: Path, is_thorough: bool) -> Findings:
    file = folder / sqlite_file.FILE_NAME
    if not file.is_file():
        return
    if not is_thorough and (size := file.stat().st_size) > _MOST_BYTES_UNASKED:
        yield (
            "warn",
            f"{file} opens, but its {size / 1e6:,.0f} MB were not all checked for damage.",
            "Run `citeweave doctor --thorough` if you suspect any.",
        )
        return
    try:
        interruptibly(lambda: _check(file))
    except (sqlite3.Error, OSError) as error:
        raise sqlite_file.explain(error, file) from error
    yield "ok", f"{file} is sound."


def saved_runs(location: str) -> Findings:
    ledger = Ledger(ledger_file(location))
    if ledger.listed(conversation=None, limit=1):
        yield "ok", f"The saved runs in {ledger.file} can be read."


def _check(file: Path) -> None:
    with closing(sqlite_file.connect(file)) as connection:
        sqlite_file.check_whole(connection, file)
