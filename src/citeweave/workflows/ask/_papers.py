"""Telling a file of papers from a table of data, by what is in it."""

import re
from itertools import islice
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.core.records import Record
from citeweave.ingest.files import csv_file, identifier_list, pdf, read_paths, table, xlsx_file
from citeweave.ingest.files.readers import reader_for
from citeweave.ingest.files.source import Source, UnreadableError

_ROWS_SAMPLED = 20
_MARKDOWN = (".md", ".markdown")
_NUMBERS_ALONE = re.compile(r"[\d\s.,;-]*")


def holds_papers(path: Path) -> bool:
    """Whether it would import, and is not just a table with a column that is called "title"."""
    with path.open("rb") as file:
        source = Source(str(path), file.read)
    try:
        reader = reader_for(source)
    except UnreadableError:
        # An archive of papers is known only by what comes out of it.
        return not source.is_text and bool(_sample(path))
    if reader is identifier_list.READER:
        # Bare numbers pass for PubMed's ids, but PubMed puts no heading over them.
        heading, _, rest = source.opening.partition("\n")
        return bool(_NUMBERS_ALONE.fullmatch(heading) or not _NUMBERS_ALONE.fullmatch(rest))
    if reader not in (csv_file.READER, xlsx_file.READER):
        return reader is pdf.READER or bool(_sample(path))
    records = _sample(path)
    if not records or path.suffix.lower() in _MARKDOWN:
        return False
    return any(map(_is_publication, records)) or not _has_figures(path)


def _sample(path: Path) -> list[Record]:
    items = islice(read_paths([path]), _ROWS_SAMPLED)
    return [item for item in items if isinstance(item, Record)]


def _is_publication(record: Record) -> bool:
    return bool(
        record.format != "table"
        or any(one.startswith(("doi:", "arxiv:", "pm", "openalex:")) for one in record.identifiers)
        or record.references
        or (record.authors and (record.year or record.venue or record.abstract))
    )


def _has_figures(path: Path) -> bool:
    """Whether it has numbers in a column that no export of papers has."""
    from citeweave.core.tables import read_tables

    try:
        frames = [one.frame for one in read_tables([path]).tables.values()]
    except InputError:
        return False
    for frame in frames:
        numeric = [str(name) for name in frame.select_dtypes("number") if frame[name].notna().any()]
        if any(_is_unknown(name) for name in numeric):
            return True
    return False


def _is_unknown(heading: str) -> bool:
    header = table.find_header([["title", heading]])
    return not header or len(header.columns) == 1
