"""The `paragraphs` of our own format: finding each citation's marker and sentence."""

from collections.abc import Sequence

from citeweave.core.records import Mention, Paragraph, Skipped, Work
from citeweave.core.sentences import Span, sentences_around
from citeweave.core.text import clean
from citeweave.ingest.files import fields, limits
from citeweave.ingest.files.fields import Fields
from citeweave.ingest.files.source import UnreadableError

Positions = dict[int | str, int]

_LAST_PAGE = 1_000_000


def read(
    value: object, cited: Sequence[Work | None], place: str
) -> tuple[tuple[Paragraph, ...], list[Skipped]]:
    """The paragraphs, and those that could not be used."""
    entries = fields.listed("paragraphs", value)
    positions = _positions(cited) if entries else {}
    paragraphs, skipped = [], []
    room = limits.MAX_MENTIONS
    for number, entry in enumerate(entries, 1):
        try:
            paragraph = _paragraph(fields.mapping("paragraphs", entry), positions, room)
        except UnreadableError as error:
            reason = f"{error} (the paper was read without this paragraph)"
            skipped.append(Skipped(place=f"{place}, paragraph {number}", reason=reason))
        else:
            room -= len(paragraph.mentions)
            paragraphs += [paragraph] if paragraph.text else []
    return tuple(paragraphs), skipped


def _positions(cited: Sequence[Work | None]) -> Positions:
    """From each way to name a reference to its position once placeholders are left out."""
    positions: Positions = {}
    kept = ((written, work) for written, work in enumerate(cited) if work)
    for position, (written, work) in enumerate(kept):
        positions[written] = position
        for identifier in work.identifiers:
            positions.setdefault(identifier, position)
    return positions


def _paragraph(entry: Fields, positions: Positions, room: int) -> Paragraph:
    entry = fields.folded(entry)
    written = fields.string("text", entry.get("text"))
    text = clean(written)
    listed = fields.listed("citations", entry.get("citations"))
    if len(listed) > room:
        raise UnreadableError(f"the paper has over {limits.MAX_MENTIONS:,} citations; split it")
    citations = [fields.folded(fields.mapping("citations", citation)) for citation in listed]
    references = [_reference(citation.get("reference"), positions) for citation in citations]
    markers = _markers(citations, references, written, text)
    mentions = map(Mention, references, markers, sentences_around(text, markers))
    section = clean(fields.string("section", entry.get("section")))
    return Paragraph(text, section, tuple(mentions), _page(entry.get("page")))


def _page(value: object) -> int | None:
    page = fields.whole_number("page", value)
    if page is not None and not 1 <= page <= _LAST_PAGE:
        raise fields.wrong("page", value, f"a page number from 1 to {_LAST_PAGE:,}")
    return page


def _reference(value: object, positions: Positions) -> int:
    read_key = fields.key if isinstance(value, str) else fields.whole_number
    key = read_key("reference", value)
    if key is None or key not in positions:
        raise fields.wrong(
            "reference", value, "an identifier of one of the `references`, or its position from 0"
        )
    return positions[key]


def _markers(citations: list[Fields], references: list[int], written: str, text: str) -> list[Span]:
    spans: list[Span] = []
    starts = [fields.whole_number("start", citation.get("start")) for citation in citations]
    moved = _moved({start for start in starts if start is not None}, written)
    last = (0, 0)
    sharing: set[int] = set()
    for citation, reference, given in zip(citations, references, starts, strict=True):
        marker = clean(fields.string("marker", citation.get("marker")))
        if not marker:
            raise fields.wrong("marker", citation.get("marker"), "the citation as the text has it")
        if given is not None:
            if not text.startswith(marker, start := moved[given]):
                raise fields.wrong(
                    "start", given, f"the character offset of {fields.shown(marker)}"
                )
        elif marker == text[last[0] : last[1]] and reference not in sharing:
            start = last[0]  # "[1-3]" is one marker for several references
        elif (start := _find(marker, text, last[1])) < 0:
            raise UnreadableError(
                f"the marker {fields.shown(marker)} is not in the text after the one before it; "
                "list the citations in order, or give each a `start`"
            )
        if (span := (start, start + len(marker))) != last:
            last, sharing = span, set()
        sharing.add(reference)
        spans.append(last)
    return spans


def _find(marker: str, text: str, start: int) -> int:
    """Where `marker` next stands, other than as a part of a longer number."""
    while (start := text.find(marker, start)) >= 0:
        end = start + len(marker)
        runs_back = marker[0].isdigit() and text[start - 1 : start].isdigit()
        runs_on = marker[-1].isdigit() and text[end : end + 1].isdigit()
        if not (runs_back or runs_on):
            break
        start += 1
    return start


def _moved(starts: set[int], written: str) -> dict[int, int]:
    """From offsets into the text as written to where cleaning puts them."""
    moved = {}
    last = length = 0
    for start in sorted(starts):
        # The bars keep the spaces at either end of a piece from being trimmed.
        opening = "|" if length else ""
        length += len(clean(f"{opening}{written[last:start]}|")) - len(opening) - 1
        moved[start], last = length, start
    return moved
