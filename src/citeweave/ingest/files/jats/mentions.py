"""From the markers in a paragraph to the references they stand for, with ranges expanded."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeweave.core.records import Mention
from citeweave.core.sentences import Span, sentences_around
from citeweave.ingest.files import limits
from citeweave.ingest.files.jats.bibliography import Bibliography
from citeweave.ingest.files.source import UnreadableError

_DASH = r" ?[-‐‑‒–—−]{1,2} ?"
_NUMBERS = re.compile(rf"(?:[Rr]efs?\.? )?[\[(]?\d{{1,5}}(?:(?:{_DASH}|[,;] ?)\d{{1,5}})*[\])]?")
_RUN = re.compile(rf"(\d+)(?:{_DASH}(\d+))?")
_RANGE_GAP = re.compile(rf"[\])]?{_DASH}[\[(]?")


class Marker(NamedTuple):
    span: Span
    ids: list[str]
    raised: bool


def find(text: str, markers: list[Marker], cited: Bibliography, room: int) -> tuple[Mention, ...]:
    """The paragraph's mentions, of which the paper has `room` for so many more."""
    found: dict[tuple[int, Span], None] = {}
    for count, pair in enumerate(_cited(text, markers, cited), 1):
        if count > 2 * room or len(found) >= room:
            raise UnreadableError(
                f"has over {limits.MAX_MENTIONS:,} in-text citations; check that this is one paper"
            )
        found[pair] = None
    spans = [span for _, span in found]
    sentences = sentences_around(text, spans, [marker.span for marker in markers if marker.raised])
    return tuple(map(Mention, (reference for reference, _ in found), spans, sentences))


def _cited(text: str, markers: list[Marker], cited: Bibliography) -> Iterator[tuple[int, Span]]:
    last: tuple[Span, int] | None = None
    for span, ids, _ in markers:
        named = [position for name in ids for position in cited.by_id.get(name, ())]
        if not (named and _NUMBERS.fullmatch(text, *span)):
            last = None
            yield from ((position, span) for position in named)
            continue
        runs = _runs(text[span[0] : span[1]])
        # Only trust numbers that are the linked reference's own: "2009-2011" may be years.
        if not any(cited.numbers[named[0]] in run for run in runs):
            runs = []
        if runs and last and _RANGE_GAP.fullmatch(text, last[0][1], span[0]):
            between = range(last[1] + 1, runs[0].start)
            yield from ((at, (last[0][0], span[1])) for at in _numbered(between, cited))
        yield from ((position, span) for position in named)
        if len(runs) > 1 or (runs and len(runs[0]) > 1):
            yield from ((at, span) for run in runs for at in _numbered(run, cited))
        last = (span, runs[-1].stop - 1) if runs else None


def _runs(marker: str) -> list[range]:
    """`1–3, 7` as ranges. `112–5` is short for `112–115`."""
    runs = []
    for first, final in _RUN.findall(marker):
        final = first[: max(len(first) - len(final), 0)] + final
        runs.append(range(int(first), max(int(first), int(final)) + 1))
    return runs


def _numbered(run: range, cited: Bibliography) -> Iterator[int]:
    for number in run:
        if not (positions := cited.by_number.get(number)):
            return
        yield from positions
