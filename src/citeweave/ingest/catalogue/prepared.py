"""All the work on a record that needs no store, so that other processes can do it."""

from dataclasses import dataclass, replace

from pydantic_core import to_json

from citeweave.core.records import Record, Work
from citeweave.core.text import words
from citeweave.ingest.catalogue.dossier import (
    WORDS_IN_A_DISTINCTIVE_TITLE,
    Body,
    Source,
    body_json,
    digest,
    finder,
    head_json,
)
from citeweave.ingest.matching import bare_name, clues


@dataclass(frozen=True, slots=True)
class Prepared:
    place: str
    name: str
    head: Record
    """As in `Source`."""
    clues: list[str]
    body: str
    """As it is stored."""
    cited_names: list[str] | None
    """The references, if each is one identifier and there are no paragraphs. Most databases give
    no more, and then the body need not be read again."""
    has_text: bool
    weight: int
    """The record, its references and its paragraphs, which is what a batch's memory follows."""

    def source(self, import_id: str, run: str) -> Source:
        return Source(
            name=self.name, head=self.head, has_text=self.has_text, imports=(import_id,), run=run
        )


def prepare(record: Record) -> Prepared:
    references = record.references or ()
    known = None if record.references is None else ()
    head = replace(record, place="", references=known, paragraphs=())
    names = [] if record.paragraphs else [name for w in references if (name := bare_name(w))]
    if names and len(names) == len(references):
        body, cited_names = to_json({"references": [{"identifiers": [n]} for n in names]}), names
    else:
        told_apart = tuple(_told_apart(work, head, at) for at, work in enumerate(references))
        body, cited_names = body_json(Body(told_apart, record.paragraphs)), None
    return Prepared(
        place=record.place,
        name=digest(head_json(head) + body),
        head=head,
        clues=clues(head),
        body=body.decode(),
        cited_names=cited_names,
        has_text=bool(record.paragraphs),
        weight=1 + len(references) + len(record.paragraphs),
    )


def _told_apart(work: Work, citing: Record, position: int) -> Work:
    """Two references that say only "Doe 2010" or "Ibid." need not be one work, so each is named."""
    if (
        work.identifiers
        or (work.volume and work.pages)
        or (work.title and work.year and work.authors)
        or len(words(work.title or work.text)) >= WORDS_IN_A_DISTINCTIVE_TITLE
    ):
        return work
    return replace(work, identifiers=(f"text:{digest(f'{finder(citing)} {position}'.encode())}",))
