"""Works as the OpenAlex API and its snapshots give them."""

import re
from collections.abc import Mapping
from typing import Any

from citeweave.core.records import Record, Work
from citeweave.core.text import clean
from citeweave.ingest.files import fields, limits, publication
from citeweave.ingest.files.fields import Fields
from citeweave.ingest.files.source import UnreadableError

Label = tuple[str, str]
"""The id and name of a subject."""

_ENTITY = re.compile(r"https?://openalex\.org/(\w)", re.IGNORECASE)
_THEIR_KEYS = {"authorships", "referenced_works", "abstract_inverted_index", "publication_year"}
_OUR_KEYS = {"authors", "references", "year", "venue", "paragraphs", "format"}


def accepts(value: Fields) -> bool:
    """`select=` can leave out any field, and our own records can have an OpenAlex `id`."""
    if _entity(value) and not _THEIR_KEYS.isdisjoint(value) and "references" not in value:
        return True
    theirs = not _THEIR_KEYS.isdisjoint(value) or (_entity(value) and "abstract" not in value)
    return bool(theirs) and _OUR_KEYS.isdisjoint(key.lower() for key in value)


def _entity(value: Fields) -> str:
    """The letter for the kind of thing: W for a work, A for an author, and so on."""
    address = value.get("id")
    return (
        match[1].upper() if isinstance(address, str) and (match := _ENTITY.match(address)) else ""
    )


def read(work: Fields, place: str, origin: str = "") -> Record:
    if _entity(work) not in ("W", ""):
        raise UnreadableError("an OpenAlex record that is not a work; download from /works instead")
    ids = fields.mapping("ids", work.get("ids"))
    identifiers = fields.distinct(
        fields.identifier("openalex", work.get("id")),
        fields.identifier("doi", work.get("doi")),
        *(fields.identifier(name, ids.get(name)) for name in ("doi", "openalex", "pmid", "pmcid")),
    )
    types = _types(work)
    title, retracted = publication.retraction(
        fields.prose("title", work.get("title") or work.get("display_name")), types
    )
    if not (title or identifiers):
        raise UnreadableError("has neither a title nor an identifier; download it with its `id`")
    biblio = fields.mapping("biblio", work.get("biblio"))
    volume, issue, first_page, last_page = (
        clean(fields.string(name, biblio.get(name)))
        for name in ("volume", "issue", "first_page", "last_page")
    )
    venue = _venue(work)
    return Record(
        place=place,
        origin=origin,
        format="openalex",
        identifiers=identifiers,
        title=title,
        year=year(work),
        authors=fields.authors(
            [_author(entry) for entry in fields.listed("authorships", work.get("authorships"))]
        ),
        venue=venue,
        kind=publication.kind(types, venue),
        volume=volume,
        issue=issue,
        pages=publication.pages(first_page, last_page),
        abstract=fields.prose("abstract", _abstract(work) or work.get("abstract")),
        references=_references(work),
        # OpenAlex marks a notice of retraction as retracted too.
        retracted=retracted or (work.get("is_retracted") is True and "retraction" not in types),
        world_citations=fields.whole_number("cited_by_count", work.get("cited_by_count")),
    )


def year(work: Fields) -> int | None:
    published = work.get("publication_year") or work.get("publication_date")
    return fields.year("publication_year", published)


def labels(work: Fields) -> set[Label]:
    """Its topics, with their subfields, fields and domains, and its concepts."""
    topics = _objects(work.get("topics")) + _objects(work.get("primary_topic"))
    wider = [topic.get(level) for topic in topics for level in ("subfield", "field", "domain")]
    found = {
        (str(each.get("id") or ""), str(each.get("display_name") or ""))
        for each in topics + _objects(wider) + _objects(work.get("concepts"))
    }
    return found - {("", "")}


def _objects(value: object) -> list[Fields]:
    """A file that was cut down or flattened may give only a label's name, or only its id."""
    return [
        each if type(each) is dict else {"id": each, "display_name": each}
        for each in (value if type(value) is list else [value])
        if type(each) in (dict, str)
    ]


def _types(work: Fields) -> list[str]:
    """OpenAlex calls a conference paper an article, so then the publisher's word comes first."""
    location = fields.mapping("primary_location", work.get("primary_location"))
    own = work.get("type")
    exact = (work.get("type_crossref"), location.get("raw_type")) if own == "article" else ()
    return [name for name in (*exact, own) if isinstance(name, str)]


def _author(entry: object) -> object:
    authorship = fields.mapping("authorships", entry)
    author = fields.mapping("author", authorship.get("author"))
    return author.get("display_name") or authorship.get("raw_author_name")


def _venue(work: Fields) -> str:
    location = fields.mapping("primary_location", work.get("primary_location"))
    # Snapshots from before 2023 have `host_venue` instead.
    source = fields.mapping("source", location.get("source") or work.get("host_venue"))
    name = source.get("display_name") or location.get("raw_source_name")
    return clean(fields.string("display_name", name))


def _abstract(work: Fields) -> str:
    name = "abstract_inverted_index"
    index = fields.mapping(name, work.get(name))
    if (text := _gapless(index)) is not None:
        return text
    words = []
    for word, places in index.items():
        if not isinstance(places, list):
            raise fields.wrong(name, {word: places}, "a list of positions for each word")
        words += [(at if type(at) is int else _position(name, at), word) for at in places]
    if sum(len(word) for _, word in words) > limits.MAX_LINE_CHARS:
        raise UnreadableError(f"`{name}` expands far beyond any abstract; remove it")
    return " ".join(word for _, word in sorted(words))


def _gapless(index: Mapping[str, Any]) -> str | None:
    """The text, if one word stands at each position from 0, as is usual. This needs no sorting."""
    try:
        words: list[Any] = [None] * sum(map(list.__len__, index.values()))
        for word, places in index.items():
            for at in places:
                if type(at) is not int or at < 0:
                    return None
                words[at] = word
        return " ".join(words) if sum(map(len, words)) <= limits.MAX_LINE_CHARS else None
    except (TypeError, IndexError):
        return None


def _position(name: str, value: object) -> int:
    if (position := fields.whole_number(name, value)) is None:
        raise fields.wrong(name, value, "a list of positions for each word")
    return position


def _references(work: Fields) -> tuple[Work, ...] | None:
    """An empty list is taken as unknown: OpenAlex gives it whenever it has no reference data.

    Nearly every paper cites something, and one wrongly held to cite nothing would look
    perfectly disruptive.
    """
    entries = fields.listed("referenced_works", work.get("referenced_works"))
    fields.check_reference_count(entries)
    if usual := fields.usual_references(entries):
        return usual
    # Read as a work's own `id` is, so that a short one such as W1 finds it.
    keys = (fields.identifier("openalex", fields.string("referenced_works", e)) for e in entries)
    return tuple(Work(identifiers=(key,)) for key in keys if key) or None
