"""A whole library as the CSV files that `neo4j-admin database import full` takes."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.core.settings import DEFAULT_ENCODER
from citeweave.export.entries import Selection
from citeweave.export.neo4j._command import SCRIPT, script
from citeweave.export.neo4j._rows import write_library
from citeweave.export.neo4j._tables import FILE_NAMES, open_tables

_DRAFT = ".unfinished"
_IMPORTERS_REPORT = "import.report"


def write(selection: Selection, folder: Path, encoder: str) -> list[str]:
    """An earlier export there is replaced once the new one is whole. Returns what to do next."""
    imported = selection.graph.imported
    if imported[selection.keys].sum() < imported.sum():
        raise InputError("Neo4j's importer takes a whole library. Leave out the choice of papers.")
    with _explained(folder):
        _refuse_if_taken(folder)
        _write_whole(selection, folder, {encoder, DEFAULT_ENCODER})
    return [
        f"The command that imports it is in {folder / SCRIPT}. Run that with sh on the Neo4j "
        "server's machine, while the server is stopped and before it holds any data."
    ]


def _refuse_if_taken(folder: Path) -> None:
    ours = {*FILE_NAMES, SCRIPT, _DRAFT, _IMPORTERS_REPORT}
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, but this format is a folder. Choose another name.")
    if folder.exists() and any(file.name not in ours for file in folder.iterdir()):
        raise InputError(f"{folder} holds other files. Choose a new or empty folder.")


def _write_whole(selection: Selection, folder: Path, encoders: set[str]) -> None:
    draft = folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        # Explained in here, or the store would take the folder's trouble for its own.
        with selection.store.reading(), _explained(folder), ExitStack() as stack:
            tables = open_tables(draft, stack)
            write_library(selection.store, encoders, tables, draft, selection.progress)
        (draft / SCRIPT).write_text(script(tables.values()), encoding="utf-8", newline="\n")
        # The script goes first and comes last, so that it never lies beside a mixture.
        (folder / SCRIPT).unlink(missing_ok=True)
        for name in (*FILE_NAMES, SCRIPT):
            (draft / name).replace(folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write {folder}: {cause}. Choose another place.") from error
