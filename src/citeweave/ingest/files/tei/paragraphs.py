"""The passages of a TEI document, with their sections, pages and citations."""

import re
from collections.abc import Iterator, Mapping

from citeweave.core.records import Mention, Paragraph
from citeweave.core.sentences import Span, sentences_around
from citeweave.core.text import clean
from citeweave.ingest.files import limits
from citeweave.ingest.files.source import UnreadableError
from citeweave.ingest.files.xml_tree import Element, raw_text, text_of

_PAGE = re.compile(r"(\d{1,5}),")


def read(root: Element, positions: Mapping[str, int]) -> tuple[Paragraph, ...]:
    """`positions` gives each reference's place in the list by its XML id."""
    if sum(1 for _ in root.iter("ref")) > limits.MAX_MENTIONS:
        raise UnreadableError(
            f"has over {limits.MAX_MENTIONS:,} in-text citations; check that this is one paper"
        )
    found = []
    for block, section in _blocks(root):
        text, cited = _flatten(block, positions)
        markers = [marker for _, marker in cited]
        mentions = map(Mention, (at for at, _ in cited), markers, sentences_around(text, markers))
        if text:
            found.append(Paragraph(text, section, tuple(mentions), _page(block)))
    return tuple(found)


def _blocks(root: Element) -> Iterator[tuple[Element, str]]:
    yield from ((block, "Abstract") for block in root.iterfind("teiHeader//abstract//p"))
    for part in root.iterfind("text/*"):
        # GROBID's sections lie side by side, and only their numbers show which holds which.
        headings: list[tuple[str, str]] = []
        for element in part.iter("head", "p", "figDesc", "note"):
            parent = element.getparent()
            holder = "" if parent is None else parent.tag
            if element.tag == "head" and holder == "div":
                number = element.get("n", "").rstrip(".")
                headings = [above for above in headings if number.startswith(f"{above[0]}.")]
                headings.append((number, text_of(element)))
            elif element.tag != "head" and element.find(".//p") is None:
                is_aside = element.tag != "p" or holder == "note"
                if element.tag != "note" or element.get("place") == "foot":
                    section = " > ".join(name for _, name in headings if name)
                    yield element, "" if is_aside else section[:500]


def _flatten(block: Element, positions: Mapping[str, int]) -> tuple[str, list[tuple[int, Span]]]:
    text, cited, is_spaced = "", [], False
    for piece, targets in _pieces(block):
        if words := clean(piece):
            text += " " * bool(text and (is_spaced or piece[0].isspace())) + words
            names = dict.fromkeys(target.lstrip("#") for target in targets.split())
            marker = (len(text) - len(words), len(text))
            cited += [(positions[name], marker) for name in names if name in positions]
        is_spaced = piece[-1:].isspace() or (is_spaced and not words)
    return text, cited


def _pieces(element: Element) -> Iterator[tuple[str, str]]:
    """Each run of text, with the references that it points to."""
    if element.tag == "ref" and element.get("type") == "bibr":
        yield raw_text(element), element.get("target", "")
        return
    yield element.text or "", ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or "", ""


def _page(block: Element) -> int | None:
    """Coordinates are `page,x,y,width,height`. Older servers give them only for parts."""
    holders = (*block.iter(), *block.iterancestors("figure", "note"))
    pages = (_PAGE.match(element.get("coords", "")) for element in holders)
    return next((int(page[1]) for page in pages if page), None)
