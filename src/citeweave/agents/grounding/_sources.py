"""The papers that a model may cite, and the keys that it cites them by."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from citeweave.core import sentences
from citeweave.core.papers import Paper
from citeweave.core.text import clean, main_title, surname, words

KEY = re.compile(r"(?<![^\W_])k\d[0-9a-f]{5}(?![^\W_])", re.IGNORECASE)


def key_of(paper_id: str) -> str:
    """A short opaque key, which is all that a model may cite.

    Keys lie so far apart that a garbled one is refused, where a garbled number would be
    another paper's.
    """
    digest = hashlib.sha256(paper_id.encode(errors="replace")).hexdigest()
    return f"k{int(digest[:8], 16) % 10}{digest[8:13]}"


@dataclass
class Source:
    paper: Paper
    passages: list[str] = field(default_factory=list)
    """Beyond its title and abstract: quotations from it, and facts about it worded by code."""


def keys_of(sources: Sequence[Source]) -> list[str]:
    """A key for each source, distinct even if two share a digest."""
    keys: list[str] = []
    for source in sources:
        key = key_of(source.paper.id)
        while key in keys:
            key = key_of(key)
        keys.append(key)
    return keys


def imprint(paper: Paper, most_authors: int = 50) -> str:
    """Who wrote it, when and where, as a sentence that a claim can be checked against."""
    authors = ", ".join(paper.authors[:most_authors])
    others = " and others" if len(paper.authors) > most_authors else ""
    said = [
        f"by {authors}{others}" if authors else "",
        f"in {paper.year}" if paper.year else "",
        f"in {paper.venue}" if paper.venue else "",
    ]
    published = f"This paper was published {' '.join(filter(None, said))}." if any(said) else ""
    return clean(f"{published} It has been retracted." if paper.retracted else published)


def premises_of(source: Source) -> list[str]:
    """All that a claim about the source may rest on."""
    paper = source.paper
    texts = [paper.title, paper.abstract, *source.passages, imprint(paper)]
    return [text for text in map(clean, texts) if text]


def names(source: Source, other: Source) -> bool:
    """Whether the source's passages speak of the other, by title or first author."""
    said = f" {' '.join(words(' '.join(source.passages)))} "
    ways = [" ".join(words(main_title(other.paper.title))), *map(surname, other.paper.authors[:1])]
    return any(f" {way} " in said for way in ways if way and not way.isdigit())


def sentences_of(text: str) -> list[str]:
    text = clean(text)
    return [text[start:end] for start, end in sentences.split(text)]
