"""The passages that a question is put to: those of the papers named, or of the likeliest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citeweave.core.papers import Paper
from citeweave.core.records import Paragraph
from citeweave.core.sentences import Span, split
from citeweave.core.text import search_words
from citeweave.graph_store.protocol import Mask
from citeweave.graph_store.text_index import stems
from citeweave.retrieval.content._asked import Asked
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import match

ABSTRACT = "Abstract"
_PARAGRAPHS_SEARCHED = 200
_PAPERS_BY_ABSTRACT = 8
_ASIDE = re.compile(r"Fig|Table|Video|\d|[a-z]")
"""Opens a caption, a footnote or the rest of one."""
_POINTER = re.compile(
    r"\b(?:fig(?:ure)?s?|tables?|videos?|supplements?|sections?|equations?|experiments?|files?)"
    r"\.? S?\d[\w.]*(?: and \d\b)?|\bp ?[<=>] ?[\d.]+",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Passage:
    key: int
    paper: Paper
    paragraph: Paragraph

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(stems(search_words(self.paragraph.text)))

    @cached_property
    def heading_stems(self) -> frozenset[str]:
        return frozenset(stems(search_words(self.paragraph.section)))

    @cached_property
    def sentences(self) -> list[Span]:
        return split(self.paragraph.text, [mention.marker for mention in self.paragraph.mentions])

    def cites(self, span: Span) -> bool:
        return any(span[0] <= one.sentence[0] < span[1] for one in self.paragraph.mentions)

    def bare(self, span: Span) -> str:
        """A sentence without citations, p-values or "Figure 2", whose numbers answer nothing."""
        return _POINTER.sub("", self._without_citations[slice(*span)])

    @cached_property
    def _without_citations(self) -> str:
        letters = list(self.paragraph.text)
        for start, end in (mention.marker for mention in self.paragraph.mentions):
            letters[start:end] = " " * len(letters[start:end])
        return "".join(letters)


def passages_of(corpus: Corpus, keys: list[int]) -> list[Passage]:
    papers = dict(zip(keys, corpus.papers(keys), strict=True))
    found = [Passage(key, papers[key], text) for key, _, text in corpus.store.paragraphs_of(keys)]
    # A PDF's own abstract is better than the record's: it has a page.
    has_own = {one.key for one in found if one.paragraph.section == ABSTRACT and one.paragraph.page}
    abstracts = [
        Passage(key, paper, Paragraph(paper.abstract, ABSTRACT))
        for key, paper in papers.items()
        if paper.abstract and key not in has_own
    ]
    return abstracts + found


def likeliest_passages(corpus: Corpus, asked: Asked, allowed: Mask, papers: int) -> list[Passage]:
    """All of the papers whose abstracts match best, and the best paragraphs of any other."""
    depth = max(papers, _PAPERS_BY_ABSTRACT)
    closest = match(corpus, " ".join(asked.words), allowed, depth).keys.tolist()
    searchable = with_paragraphs(corpus)
    among = searchable & allowed if (searchable & ~allowed).any() else None
    places = corpus.passages.best_places(asked.words, _PARAGRAPHS_SEARCHED, among)
    elsewhere = {(key, position) for key, position in places if key not in closest}
    return passages_of(corpus, closest) + _at(corpus, elsewhere)


def with_paragraphs(corpus: Corpus) -> Mask:
    def make() -> Mask:
        return np.isin(np.arange(len(corpus.graph)), list(corpus.store.with_paragraphs()))

    return corpus.once("papers with paragraphs", make)


def _at(corpus: Corpus, places: set[tuple[int, int]]) -> list[Passage]:
    keys = sorted({key for key, _ in places})
    papers = dict(zip(keys, corpus.papers(keys), strict=True))
    return [
        Passage(key, papers[key], paragraph)
        for key, _, paragraph in corpus.store.paragraphs_at(places)
    ]


def is_full_text(passages: Iterable[Passage]) -> bool:
    """Services and excerpts give only paragraphs that cite; a whole paper has others too."""
    return any(not p.paragraph.mentions and p.paragraph.section != ABSTRACT for p in passages)
