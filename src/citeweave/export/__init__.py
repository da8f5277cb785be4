"""Writing a library out. Each format is a function from entries to pieces of text."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from citeweave.core.errors import InputError
from citeweave.export import bibliographies, graphml, jsonl, neo4j, table
from citeweave.export.entries import Selection
from citeweave.export.files import write_file

ExportFormat = Literal["bibtex", "ris", "csl-json", "csv", "graphml", "jsonl", "neo4j"]

_WRITERS: dict[ExportFormat, Callable[[Selection], Iterator[str]]] = {
    "bibtex": lambda selection: bibliographies.bibtex(selection.papers()),
    "ris": lambda selection: bibliographies.ris(selection.papers()),
    "csl-json": lambda selection: bibliographies.csl_json(selection.papers()),
    "csv": table.csv_rows,
    "graphml": graphml.graphml,
    "jsonl": jsonl.json_lines,
}
_ENDINGS: dict[str, ExportFormat] = {
    ".bib": "bibtex",
    ".ris": "ris",
    ".json": "csl-json",
    ".csv": "csv",
    ".graphml": "graphml",
    ".jsonl": "jsonl",
}


def format_of(file: Path) -> ExportFormat:
    ending = Path(file.name.lower().removesuffix(".gz")).suffix
    if ending not in _ENDINGS:
        raise InputError(
            f"The name {file.name} does not say which format to write. End it with one of "
            f"{', '.join(_ENDINGS)}, or name the format."
        )
    return _ENDINGS[ending]


def write(selection: Selection, file: Path, chosen: ExportFormat, encoder: str) -> list[str]:
    """Returns notes for the user. Only Neo4j's format, which is a folder, holds vectors."""
    if chosen == "neo4j":
        return neo4j.write(selection, file, encoder)
    write_file(file, _WRITERS[chosen](selection))
    return []
