"""Choosing a review's format by the file's ending, and writing it."""

import os
from collections.abc import Callable
from pathlib import Path

from citeweave.core.reviews import Review
from citeweave.export import results
from citeweave.export.files import checked_target, write_file
from citeweave.export.review._markdown import markdown_file

_WRITERS: dict[str, Callable[[Review], str]] = {
    ".md": markdown_file,
    ".bib": results.bibliography,
    ".json": results.as_json,
}


def check_target(path: str | os.PathLike[str]) -> list[Path]:
    """The files that `save` would write. It raises what `save` would, before any long work."""
    return [checked_target(path, _WRITERS)]


def save(review: Review, path: str | os.PathLike[str]) -> list[Path]:
    (file,) = check_target(path)
    write_file(file, [_WRITERS[file.suffix.lower()](review)])
    return [file]
