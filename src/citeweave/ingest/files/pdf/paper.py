"""The built-in reader: one PDF as a record, and a report of any pages that were lost."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from citeweave.core.records import Paragraph, Record, Skipped, Work
from citeweave.ingest.files import fields
from citeweave.ingest.files.pdf import (
    abstracts,
    citations,
    front,
    glyphs,
    imprint,
    passages,
    reference_list,
)
from citeweave.ingest.files.pdf.entries import without_label
from citeweave.ingest.files.pdf.joining import Joiner
from citeweave.ingest.files.pdf.layout import Layout, arrange
from citeweave.ingest.files.pdf.lines import UNMARKED, Line, pieces
from citeweave.ingest.files.pdf.numbered import key_of
from citeweave.ingest.files.pdf.passages import Measures, Passage
from citeweave.ingest.files.pdf.reference_list import ReferenceList
from citeweave.ingest.files.source import UnreadableError
from citeweave.ingest.references import parse_reference

MAX_CHARS = 5_000_000

_OCR = "run it through OCR, for example with ocrmypdf, and add the result"
_FAULTS = {
    "scanned": f"a scan with no text, so left out; if it matters, {_OCR}",
    "damaged": "damaged or blank, so left out; if it should have text, download the PDF again",
}
_SAME_AUTHORS = re.compile(r"[—–_-]{2,}|—|(?=[,.] )")


def read(data: bytes, place: str) -> Iterator[Record | Skipped]:
    pages, faults, size = [], {}, 0
    with glyphs.opened(data) as document:
        stated_title = glyphs.metadata(document, "Title")
        for number in range(1, len(document) + 1):
            page = glyphs.read_page(document, number - 1)
            if (size := size + len(page.glyphs)) > MAX_CHARS:
                raise UnreadableError(
                    f"the PDF has over {MAX_CHARS:,} characters; split it into its papers"
                )
            pages.append(pieces(page.glyphs, number))
            if page.fault:
                faults[number] = page.fault
    _check_text(pages, list(faults.values()), data)
    yield _record(arrange(pages), stated_title, place)
    for fault, reason in _FAULTS.items():
        if numbers := [str(number) for number in faults if faults[number] == fault]:
            listed = f"page{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
            yield Skipped(place=f"{place}, {listed}", reason=reason)
    if glyphs.is_cut_short(data):
        yield Skipped(place=place, reason="the PDF is cut short; download it again to get the rest")


def _check_text(pages: list[list[Line]], faults: list[str], data: bytes) -> None:
    text = "".join(piece.text for page in pages for piece in page)
    # An archive's cover sheet or stamp may be the only text in a scan.
    if faults.count("scanned") > 0.6 * len(pages) and len(text) < 2000 + 200 * len(pages):
        raise UnreadableError(f"the PDF is a scan with no text; {_OCR}")
    if not text and glyphs.is_cut_short(data):
        raise UnreadableError("the PDF is cut short; download or copy it again")
    if not text:
        raise UnreadableError(
            f"the PDF has no text, being a scan, blank or damaged; download it again, or {_OCR}"
        )
    if sum(map(str.isalpha, text)) < 0.25 * len(text):
        raise UnreadableError(f"the PDF's text is not words, as when fonts lack Unicode; {_OCR}")


def _record(layout: Layout, stated_title: str, place: str) -> Record:
    lines = layout.lines or layout.margins
    usual, joiner = Measures(lines), Joiner(lines)
    first_page = [line for line in lines if line.page == lines[0].page]
    heading = front.title(first_page, layout.margins, stated_title, usual)
    bylines = front.author_lines(first_page, heading) if heading else []
    title = front.plain_title(joiner.marked(heading))
    unwanted = {*heading, *bylines, *_previous_paper(first_page, heading, usual)}
    lines = [line for line in lines if line not in unwanted]
    lists = reference_list.find(lines, usual)
    references = _references(lists, joiner)
    listed = {line for found in lists for entry in found.entries for line in entry.lines}
    text = [line for line in lines if line not in listed and not reference_list.is_heading(line)]
    blocks = passages.blocks(text, usual)
    opening = [block for block in blocks if block.first.page <= first_page[0].page + 2]
    abstract, summary = abstracts.find(opening, usual, joiner)
    cover = [block for block in opening if block.first.page == first_page[0].page]
    cited = {identifier for work in references for identifier in work.identifiers}
    own = imprint.own_identifiers(cover, layout.margins, title, cited, joiner)
    if not (title or own):
        raise UnreadableError("no title was found on the first page; remove any cover sheet")
    notes = [line for block in cover if not _is_body(block, usual) for line in block.lines]
    body = _body(blocks, summary, usual)
    return Record(
        place=place,
        format="pdf",
        identifiers=own,
        title=title,
        year=imprint.year(own, notes, layout.margins),
        authors=front.authors(bylines),
        abstract=abstract,
        references=tuple(references) or None,
        paragraphs=_linked(body, lines, lists, references, joiner),
    )


def _previous_paper(page: list[Line], heading: list[Line], usual: Measures) -> list[Line]:
    """In some journals a paper starts halfway down, under the references and DOI of another."""
    if not heading or heading[0].size < 1.3 * usual.size:
        return []
    above = [line for line in page if line.y < heading[0].y - 3 * heading[0].size]
    return above if sum(len(line.text) > 30 for line in above) > 15 else []


def _is_body(block: Passage, usual: Measures) -> bool:
    return len(block.lines) > 2 and block.first.is_sized(usual.size)


def _body(blocks: list[Passage], abstract: list[Line], usual: Measures) -> list[Passage]:
    """The abstract and the rest, less the addresses, whose superscripts are not citations."""
    left_out = set(abstract)
    if abstract:
        top = abstract[0]
        for block in takewhile(lambda block: top not in block.lines, blocks):
            if block.first.page == top.page and block.lines[-1].y < top.y:
                left_out.update(block.lines)
    rest = (replace(b, lines=[line for line in b.lines if line not in left_out]) for b in blocks)
    found = passages.paragraphs([block for block in rest if block.lines], usual)
    worded = [line for line in abstract if not abstracts.LABEL.fullmatch(line.text)]
    return [Passage(worded, "Abstract"), *found] if worded else found


def _references(lists: list[ReferenceList], joiner: Joiner) -> list[Work]:
    entries = [entry for found in lists for entry in found.entries]
    fields.check_reference_count(entries)
    works: list[Work] = []
    for entry in entries:
        text = without_label(entry, joiner.marked(entry.lines)).translate(UNMARKED)
        # A rule stands for the authors of the entry before.
        if works and works[-1].authors and (rule := _SAME_AUTHORS.match(text)):
            work = parse_reference(f"Doe, J.{text[rule.end() :].removeprefix('.')}")
            works.append(replace(work, authors=works[-1].authors + work.authors[1:], text=text))
        else:
            works.append(replace(parse_reference(text), text=text))
    return works


def _linked(
    body: list[Passage],
    lines: list[Line],
    lists: list[ReferenceList],
    references: list[Work],
    joiner: Joiner,
) -> tuple[Paragraph, ...]:
    # Where numbering starts afresh, as in a supplement, a passage uses the next list after it.
    labels: list[dict[str, int]] = []
    count = 0
    for found in lists:
        labels.append({key_of(e.label): at for at, e in enumerate(found.entries, count) if e.label})
        count += len(found.entries)
    every = {label: at for own in labels for label, at in own.items()}
    scopes = [(found.start, every | own) for found, own in zip(lists, labels, strict=True)]
    order = {line: at for at, line in enumerate(lines)}
    drafts = [
        citations.draft(
            joiner.marked(passage.lines),
            passage.section,
            passage.first.page,
            next((scope for start, scope in scopes if start > order[passage.first]), every),
        )._replace(turns=_turns(passage.lines, joiner))
        for passage in body
    ]
    # What has hardly a word is a formula, or a label in a figure.
    return tuple(
        paragraph
        for paragraph in citations.link(drafts, references)
        if paragraph.mentions or len(re.findall(r"[^\W\d_]{3,}", paragraph.text)) > 3
    )


def _turns(lines: list[Line], joiner: Joiner) -> tuple[tuple[int, int], ...]:
    return tuple(
        (len(citations.draft(joiner.marked(lines[:at]), "", line.page, {}).text), line.page)
        for at, line in enumerate(lines)
        if at and line.page != lines[at - 1].page
    )
