"""What is kept about each paper: every description of it, exactly as it was read."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from citeweave.core.records import Paragraph, Record, Work
from citeweave.core.text import surname, words
from citeweave.graph_store.protocol import GraphStore, damaged

Name = TypeVar("Name")
Stored = TypeVar("Stored")

WORDS_IN_A_DISTINCTIVE_TITLE = 4


@dataclass(frozen=True, slots=True)
class Body:
    """The bulky part of a record, which is loaded only to work out a paper's citations."""

    references: tuple[Work, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """One imported record."""

    name: str
    """A digest of all of it, under which its body is stored."""
    head: Record
    """Its references are () when known and None when not; the list itself is in the body."""
    has_text: bool = False
    imports: tuple[str, ...] = ()
    run: str = ""
    """Tells a duplicate within one import from an outdated copy out of an earlier one.

    In a snapshot it ends in `@` and the date of the record's partition.
    """
    read_identifiers: tuple[str, ...] | None = None
    """What the head's were, if the user has corrected its DOI."""

    @property
    def has_loose_sentences(self) -> bool:
        """Whether its paragraphs are a service's pick of citing sentences, not the paper's text."""
        return self.head.partial or self.head.format == "semanticscholar"

    @property
    def edition(self) -> str:
        return self.run.partition("@")[2]

    def as_read(self) -> Self:
        if self.read_identifiers is None:
            return self
        head = replace(self.head, identifiers=self.read_identifiers)
        return replace(self, head=head, read_identifiers=None)

    def record(self, body: Body) -> Record:
        references = None if self.head.references is None else body.references
        return replace(self.as_read().head, references=references, paragraphs=body.paragraphs)

    def supersedes(self, older: "Source", *, is_fresh: bool) -> bool:
        """Whether this is a later copy from the same place, with nothing missing from it.

        The later is the one that has just been read. But a snapshot's partitions are dated, and
        the latest says all that still holds of a work.
        """
        new, old = self.head, older.head
        if not new.origin or new.origin != old.origin:
            return False
        if self.edition and older.edition and self.edition != older.edition:
            return self.edition > older.edition
        is_later_copy = is_fresh and self.run != older.run
        loses_something = (
            (old.references is not None and new.references is None)
            or (older.has_text and (older.has_loose_sentences or not self.has_text))
            or any(getattr(old, name) and not getattr(new, name) for name in _KEPT_FIELDS)
        )
        return is_later_copy and not (new.partial or old.partial or loses_something)


_KEPT_FIELDS = ("identifiers", "title", "abstract", "year", "authors", "venue")


@dataclass(frozen=True, slots=True)
class Dossier:
    sources: tuple[Source, ...] = ()
    cited_as: tuple[Work, ...] = ()
    """Each distinct way in which other records' references describe the paper."""
    names: tuple[str, ...] = ()
    clues: tuple[str, ...] = ()
    """With `names`, what the paper is indexed under."""

    @property
    def descriptions(self) -> list[Work]:
        return [*(source.head for source in self.sources), *self.cited_as]

    def to_json(self) -> str:
        return _DOSSIER.dump_json(self, exclude_defaults=True).decode()


_RECORD = TypeAdapter(Record)
_BODY = TypeAdapter(Body)
_DOSSIER = TypeAdapter(Dossier)


def head_json(head: Record) -> bytes:
    return _RECORD.dump_json(head, exclude_defaults=True)


def body_json(body: Body) -> bytes:
    return _BODY.dump_json(body, exclude_defaults=True)


def body_from(text: str) -> Body:
    return _BODY.validate_json(text)


def load_dossiers(store: GraphStore, keys: Iterable[int]) -> dict[int, Dossier]:
    return _parsed(store, _DOSSIER, store.dossiers(keys))


def load_bodies(store: GraphStore, names: Iterable[str]) -> dict[str, Body]:
    return _parsed(store, _BODY, store.bodies(names))


def _parsed(
    store: GraphStore, adapter: TypeAdapter[Stored], texts: dict[Name, str]
) -> dict[Name, Stored]:
    try:
        return {name: adapter.validate_json(text) for name, text in texts.items()}
    except ValidationError as error:
        raise damaged(store.location, "a stored record cannot be read") from error


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=10).hexdigest()


def signature(work: Work) -> str:
    """A name made from a description, which small changes to the rest of it leave alone."""
    title = words(work.title)
    parts = [*title, str(work.year), *map(surname, work.authors[:1])]
    if len(title) < WORDS_IN_A_DISTINCTIVE_TITLE:
        parts += [work.venue, work.volume, work.pages, work.text]
    return f"text:{digest(' '.join(parts).encode())}"


def unique_name(work: Work) -> str:
    """A name made from all of a description, for one whose identifiers name other papers."""
    said = replace(work, origin="") if isinstance(work, Record) else work
    return f"text:{digest(repr(said).encode())}"


def finder(work: Work) -> str:
    """A clue that always leads to the paper holding this description."""
    return work.identifiers[0] if work.identifiers else signature(work)
