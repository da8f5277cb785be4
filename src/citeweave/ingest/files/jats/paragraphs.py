"""The paragraphs of a JATS article, with each citation's marker and sentence.

Each citation is bracketed in the tree with characters that Unicode reserves for a program's own
use. libxml2 can then flatten a paragraph in one call, and the brackets survive the cleaning.
"""

from itertools import accumulate
from unicodedata import normalize

from citeweave.core.records import Paragraph
from citeweave.core.sentences import Span
from citeweave.core.text import clean
from citeweave.ingest.files import limits, xml_tree
from citeweave.ingest.files.jats import mentions
from citeweave.ingest.files.jats.bibliography import Bibliography
from citeweave.ingest.files.source import UnreadableError
from citeweave.ingest.files.xml_tree import Element, raw_text, text_of

_EDGE = "\ufdd0"
_NESTED = (
    *("title", "tr", "attrib", "term", "sec", "body", "abstract"),
    *("p", "list", "def-list", "disp-quote", "boxed-text", "statement", "fn", "table-wrap"),
    *("table-wrap-group", "array", "fig", "fig-group", "media", "supplementary-material"),
)
_BLOCKS = frozenset(_NESTED)
_SECTIONS = frozenset(("sec", "app", "ack", "boxed-text", "abstract", "fn-group"))
_UNTITLED = {"abstract": "Abstract", "ack": "Acknowledgements"}
_ABOUT_THE_AUTHORS = ("con", "equal", "present-address", "current-aff")
# Anything shorter is a label, or a figure's DOI.
_FEWEST_WORDS = 3


def read(article: Element, cited: Bibliography) -> tuple[Paragraph, ...]:
    xml_tree.remove(article, "ref-list", "permissions")
    links: dict[Element, list[Element]] = {}
    for link in article.iter("xref"):
        rid = link.get("rid", "")
        if rid and (rid in cited.by_id or any(name in cited.by_id for name in rid.split())):
            links.setdefault(_block_of(link), []).append(link)
    prose = _prose(article)
    blocks = [one for one in article.iter(article.tag, *_NESTED) if one in prose or one in links]
    headings: dict[Element, str] = {}
    sections = {block: _section(block.getparent(), headings) for block in blocks}
    found = _funders(article)
    room = limits.MAX_MENTIONS
    # Last first, since reading a block discards the blocks inside it.
    for block in reversed(blocks):
        if block in links:
            text, markers = _flatten(block, links[block], cited)
            cites = mentions.find(text, markers, cited, room)
            room -= len(cites)
        else:
            _drop_nested(block)
            text, cites = text_of(block), ()
        if cites or text.count(" ") >= _FEWEST_WORDS - 1:
            found.append(Paragraph(text, sections[block], cites))
    return tuple(reversed(found))


def _prose(article: Element) -> set[Element]:
    """What is kept even if it cites nothing. The abstract is not, since the record has it."""
    found: set[Element] = set()
    for part in article.iterchildren("body", "back", "floats-group"):
        found.update(part.iter("p"))
        for caption in part.iter("caption"):
            found.update(caption.iterchildren("title"))
        for note in part.iter("fn"):
            if note.get("fn-type") in _ABOUT_THE_AUTHORS:
                found.difference_update(note.iter("p"))
    if len(found) > limits.MAX_PARAGRAPHS:
        raise UnreadableError(
            f"has over {limits.MAX_PARAGRAPHS:,} paragraphs; check that this is one paper"
        )
    return found


def _funders(article: Element) -> list[Paragraph]:
    """Some journals name funders only in the front matter."""
    sources = article.iterfind("front/article-meta/funding-group//funding-source")
    names = (text_of(next(source.iter("institution"), source)) for source in sources)
    listed = "; ".join(dict.fromkeys(filter(None, names)))
    return [Paragraph(listed, "Funding")] if listed else []


def _block_of(link: Element) -> Element:
    block = link
    while (parent := block.getparent()) is not None:
        block = parent
        if block.tag in _BLOCKS:
            break
    return block


def _section(element: Element | None, headings: dict[Element, str]) -> str:
    """The titles above `element`, outermost first: `Results > Growth`."""
    if element is None:
        return ""
    if element not in headings:
        titles = [_section(element.getparent(), headings)]
        if element.tag in _SECTIONS:
            titles.append(text_of(element.find("title")) or _UNTITLED.get(element.tag, ""))
        headings[element] = " > ".join(filter(None, titles))[:500]
    return headings[element]


def _flatten(
    block: Element, links: list[Element], cited: Bibliography
) -> tuple[str, list[mentions.Marker]]:
    links = [link for link in links if not len(link) or link.find(".//xref") is None]
    pointers = [(_targets(link), _is_raised(link)) for link in links]
    for link, (ids, _) in zip(links, pointers, strict=True):
        _bracket(link, ids, cited)
    _drop_nested(block)
    pieces = _cleaned(raw_text(block)).split(_EDGE)
    if len(pieces) != 2 * len(links) + 1:
        raise UnreadableError("the text holds the reserved character U+FDD0; remove it")
    text, spans = _spans(pieces)
    return text, [
        mentions.Marker(span, ids, raised)
        for span, (ids, raised) in zip(spans, pointers, strict=True)
    ]


def _cleaned(text: str) -> str:
    """`clean`, which the brackets alone would send down its slow path for control characters."""
    text = " ".join(text.split())
    return normalize("NFC", text) if text.replace(_EDGE, "").isprintable() else clean(text)


def _targets(link: Element) -> list[str]:
    ids = link.get("rid", "").split()
    return ids if len(ids) == 1 else list(dict.fromkeys(ids))


def _is_raised(link: Element) -> bool:
    parent = link.getparent()
    return (parent is not None and parent.tag == "sup") or (len(link) > 0 and link[0].tag == "sup")


def _bracket(link: Element, ids: list[str], cited: Bibliography) -> None:
    written = raw_text(link)
    if not (marker := clean(written)):
        # Some publishers leave it to a style sheet to print the number.
        numbers = (cited.numbers[at] for name in ids for at in cited.by_id.get(name, ())[:1])
        marker = f"[{','.join(map(str, numbers))}]"
    before, after = " " * written[:1].isspace(), " " * written[-1:].isspace()
    if len(link):
        del link[:]
    link.text = f"{before}{_EDGE}{marker}{_EDGE}{after}"


def _drop_nested(block: Element) -> None:
    if not len(block):
        return
    if block.tag == "tr":
        for cell in list(block)[:-1]:
            cell.tail = " | "
    nested = list(block.iterdescendants(*_NESTED, "disp-formula"))
    for element in nested:
        element.tail = f" {element.tail or ''}"
        if element.tag == "disp-formula":
            element.text = f" {element.text or ''}"
            xml_tree.remove(element, "label")
    if nested:
        xml_tree.remove(block, *_NESTED)


def _spans(pieces: list[str]) -> tuple[str, list[Span]]:
    """The text, and where in it every second piece lies."""
    edges = list(accumulate(map(len, pieces)))
    return "".join(pieces), list(zip(edges[:-1:2], edges[1::2], strict=True))
