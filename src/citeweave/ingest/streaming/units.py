"""The smallest parts of the input, and reading one. Nothing here touches a file."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from citeweave.core.records import Item, Skipped
from citeweave.core.text import clean
from citeweave.ingest.files import json_file, json_stream
from citeweave.ingest.files.containers import ExpansionError
from citeweave.ingest.files.readers import read_file, reader_for
from citeweave.ingest.files.source import Source, UnreadableError
from citeweave.ingest.streaming.wanted import Verdict, Wanted


@dataclass(frozen=True)
class WholeFile:
    place: str
    origin: str
    data: bytes


@dataclass(frozen=True)
class Lines:
    """Whole lines of a large JSON Lines file, decoded."""

    place: str
    origin: str
    text: str
    first_line: int

    @property
    def span(self) -> str:
        last = self.first_line + self.text.count("\n", 0, -1)
        return f"{self.place}, lines {self.first_line} to {last}"


Unit = WholeFile | Lines | Item | Verdict
"""Still to be read, or read already."""


def read(unit: Unit, wanted: Wanted) -> Iterator[Item | Verdict]:
    if not isinstance(unit, WholeFile | Lines):
        yield unit
        return
    try:
        if isinstance(unit, Lines):
            yield from read_lines(unit, wanted)
        else:
            source = Source(unit.place, io.BytesIO(unit.data).read, unit.origin)
            yield from read_whole(source, wanted)
    except UnreadableError as error:
        yield Skipped(place=unit.place, reason=str(error))


def read_whole(source: Source, wanted: Wanted) -> Iterator[Item | Verdict]:
    if wanted and reader_for(source) is json_file.READER:
        start = Lines(source.place, source.origin, "", first_line=1)
        return read_lines(start, wanted, then=source.text().read)
    items = _guarded(read_file(source))
    return wanted.sift(items) if wanted else items


def read_lines(
    lines: Lines, wanted: Wanted, then: Callable[[int], str] | None = None
) -> Iterator[Item | Verdict]:
    """`then` reads the rest of the file, when that could not be cut."""
    start = iter([lines.text])

    def more(size: int) -> str:
        return next(start, "") or (then(size) if then else "")

    # A block ends in good lines, so bad ones before those do not show that the file is wrong.
    values = json_stream.values(more, lines.first_line, is_patient=then is None)
    for place, value in json_file.placed(values, lines.place, may_be_empty=lines.first_line > 1):
        items = json_file.read_value(value, place, lines.origin)
        try:
            yield from wanted.sift_json(value, items) if wanted else items
        except UnreadableError as error:
            yield Skipped(place=place, reason=str(error))
        except Exception as error:
            yield Skipped(place=place, reason=_failure(error))


def _guarded(items: Iterator[Item]) -> Iterator[Item]:
    """A reader's own fault costs one file, and not an import of hours."""
    try:
        yield from items
    except (UnreadableError, ExpansionError):
        raise
    except Exception as error:
        raise UnreadableError(_failure(error)) from error


def _failure(error: Exception) -> str:
    cause = clean(f"{type(error).__name__}: {error}")
    return f"the reader failed ({cause:.200}); report this fault, and try another format"
