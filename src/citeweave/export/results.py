"""Any answer as a file: to read, for a spreadsheet, or for a reference manager."""

import os
from collections.abc import Callable
from pathlib import Path

from citeweave.core.answers import Answer
from citeweave.export import bibliographies, table
from citeweave.export.files import checked_target, stamped, write_file


def as_json(answer: Answer) -> str:
    return answer.model_dump_json(indent=2) + "\n"


def bibliography(answer: Answer) -> str:
    return stamped("".join(bibliographies.bibtex(answer.papers)))


_WRITERS: dict[str, Callable[[Answer], str]] = {
    ".md": lambda answer: answer.to_markdown() + "\n",
    ".json": as_json,
    ".csv": lambda answer: "".join(table.ranked_rows(answer.papers)),
    ".bib": bibliography,
    ".ris": lambda answer: "".join(bibliographies.ris(answer.papers)),
}
ENDINGS = tuple(_WRITERS)


def save(answer: Answer, path: str | os.PathLike[str]) -> list[Path]:
    """Write the format that the ending names, and return the file written."""
    file = checked_target(path, ENDINGS)
    write_file(file, [_WRITERS[file.suffix.lower()](answer)])
    return [file]
