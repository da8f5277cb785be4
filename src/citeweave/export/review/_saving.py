"""Choosing a review's format by the file's ending, and writing it."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from citeweave.core.reviews import Review
from citeweave.export import results
from citeweave.export.files import checked_target, holds_users_work, write_file
from citeweave.export.review._html import html
from citeweave.export.review._latex import latex
from citeweave.export.review._markdown import markdown_file
from citeweave.ingest.catalogue.dossier import digest

_WRITERS: dict[str, Callable[[Review], str]] = {
    ".md": markdown_file,
    ".html": html,
    ".bib": results.bibliography,
    ".json": results.as_json,
}
ENDINGS = (".md", ".html", ".tex", ".bib", ".json")


def check_target(path: str | os.PathLike[str]) -> list[Path]:
    """The files that `save` would write. It raises what `save` would, before any long work."""
    file = checked_target(path, ENDINGS)
    if file.suffix.lower() != ".tex":
        return [file]
    return [file, checked_target(_bibliography_beside(file), [".bib"])]


def save(review: Review, path: str | os.PathLike[str]) -> list[Path]:
    """Write the format that the ending names. A .tex file is followed by its .bib file."""
    file, *beside = written = check_target(path)
    if beside:
        bibliography = results.bibliography(review)
        article = latex(review, bibliography, beside[0].stem)
        write_file(beside[0], [bibliography])
        write_file(file, [article])
    else:
        write_file(file, [_WRITERS[file.suffix.lower()](review)])
    return written


def _bibliography_beside(article: Path) -> Path:
    """Of the same name, unless BibTeX cannot read that name or the user has such a file."""
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", article.stem).strip("-")
    if name != article.stem:
        name = f"{name or 'review'}-{digest(os.fsencode(article.stem))[:4]}"
    usual = article.with_name(f"{name}.bib")
    return article.with_name(f"{name}-citeweave.bib") if holds_users_work(usual) else usual
