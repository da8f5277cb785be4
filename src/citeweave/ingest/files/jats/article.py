"""One JATS article: its front matter, joined to its references and paragraphs."""

import re

from citeweave.core import identifiers
from citeweave.core.records import Record
from citeweave.core.text import clean
from citeweave.ingest.files import fields, publication, xml_tree
from citeweave.ingest.files.jats import bibliography, paragraphs
from citeweave.ingest.files.source import UnreadableError
from citeweave.ingest.files.xml_tree import Element, raw_text, text_of

_NOT_THE_ABSTRACT = re.compile(
    "executive|digest|plain|lay|graphical|teaser|toc|highlights|key-?points|editor|video|precis"
)
_NOT_PUBLICATION = re.compile("release|update|correct|retract|received|accepted|submit")
_RETRACTION_MARKS = (
    "related-article[@related-article-type='retraction-forward']",
    "pub-date[@pub-type='retracted']",
    "pub-date[@date-type='retracted']",
)
_DOI_LINE = re.compile(r"DOI:? ?\S+", re.IGNORECASE)
_TEX_BODY = re.compile(r"\\begin\{document\}(.*)", re.DOTALL)
_EXPONENT = re.compile(r"[-−–+]?\d+")


def read(markup: str, line: int, place: str) -> Record:
    article = xml_tree.parse(markup, line)
    _tidy(article)
    meta = article.find("front/article-meta")
    if meta is None:
        raise UnreadableError("an <article> with no <article-meta> is not JATS; get the JATS XML")
    types = [article.get("article-type", "")]
    found = _identifiers(meta)
    title, retracted = publication.retraction(_title(meta), types)
    if not (found or title):
        raise UnreadableError("has neither a title nor an identifier; add an <article-title>")
    cited, journal = bibliography.read(article), _journal(article)
    return Record(
        place=place,
        format="jats",
        identifiers=found,
        title=title,
        year=_year(meta),
        authors=_authors(meta),
        venue=journal,
        kind=publication.kind(types, journal) or "article",
        volume=text_of(meta.find("volume")),
        issue=text_of(meta.find("issue")),
        pages=publication.pages(text_of(meta.find("fpage")), text_of(meta.find("lpage")))
        or text_of(meta.find("elocation-id")),
        retracted=retracted or any(meta.find(path) is not None for path in _RETRACTION_MARKS),
        abstract=_abstract(meta),
        references=tuple(cited.works) or None,
        # Last, because it takes the tree apart.
        paragraphs=paragraphs.read(article, cited),
    )


def _tidy(article: Element) -> None:
    """Leave only what reads as the paper's own text once the tags are gone."""
    xml_tree.remove(article, "sub-article", "response", "object-id", "{*}annotation", "alt-text")
    for element in article.iter("break", "sup", "tex-math"):
        if element.tag == "break":
            element.text = " "
        elif element.tag == "sup":
            _mark_exponent(element)
        elif any(str(other.tag).endswith("math") for other in _siblings(element)):
            element.text = ""
        elif body := _TEX_BODY.search(element.text or ""):
            element.text = body[1].replace(r"\end{document}", "")


def _siblings(element: Element) -> list[Element]:
    return [other for other in (element.getprevious(), element.getnext()) if other is not None]


def _mark_exponent(raised: Element) -> None:
    """Ten to the fifth must not read as 105."""
    if raised.text and not len(raised) and _EXPONENT.fullmatch(raised.text):
        previous, parent = raised.getprevious(), raised.getparent()
        before = previous.tail if previous is not None else parent is not None and parent.text
        if before and before[-1].isdigit():
            raised.text = f"^{raised.text}"


def _identifiers(meta: Element) -> tuple[str, ...]:
    return fields.distinct(
        *(
            bibliography.identifier(entry)
            for entry in meta.iterfind("article-id")
            if entry.get("specific-use") != "version"
        )
    )


def _title(meta: Element) -> str:
    group = meta.find("title-group")
    if group is None:
        return ""
    xml_tree.remove(group, "xref", "fn")
    parts = text_of(group.find("article-title")), text_of(group.find("subtitle"))
    return ": ".join(filter(None, parts))


def _year(meta: Element) -> int | None:
    """The first year of publication, in print or online."""
    years = (
        fields.year_in(date.findtext("year") or date.get("iso-8601-date") or raw_text(date))
        for date in meta.iterfind("pub-date")
        if not _NOT_PUBLICATION.search(f"{date.get('pub-type')} {date.get('date-type')}")
    )
    return min(filter(None, years), default=None)


def _authors(meta: Element) -> tuple[str, ...]:
    names = []
    for contributor in meta.iterfind("contrib-group/contrib"):
        if contributor.get("contrib-type", "author").lower() == "author":
            names += bibliography.names(contributor)[:1]
    return tuple(names)


def _journal(article: Element) -> str:
    tags = ("journal-title", "abbrev-journal-title", "journal-id[@journal-id-type='nlm-ta']")
    titles = (text_of(article.find(f"front/journal-meta//{tag}")) for tag in tags)
    return next(filter(None, titles), "")


def _abstract(meta: Element) -> str:
    kinds = [(entry.get("abstract-type", "").lower(), entry) for entry in meta.iterfind("abstract")]
    for kind, entry in sorted(kinds, key=lambda pair: bool(pair[0])):
        if not _NOT_THE_ABSTRACT.search(kind) and (text := clean(" ".join(_passages(entry)))):
            return text
    return ""


def _passages(element: Element) -> list[str]:
    if element.find("p") is None and element.find("sec") is None:
        return [raw_text(element)]
    passages = []
    for child in element:
        text = text_of(child)
        if child.tag == "sec":
            passages += _passages(child)
        elif child.tag == "title" and element.tag == "sec" and text:
            passages.append(f"{text.rstrip(':.')}:")
        elif child.tag in ("p", "list") and not _is_doi_line(text):
            for item in child.iter("list-item"):
                item.text = f" {item.text or ''}"
            passages.append(raw_text(child))
    return passages


def _is_doi_line(text: str) -> bool:
    return bool(_DOI_LINE.fullmatch(text) and identifiers.find_doi(text))
