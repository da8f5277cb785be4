"""The papers that a name might mean, and those to suggest when it means none."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from citeweave.core.papers import Paper
from citeweave.core.text import content_words, search_words, words
from citeweave.graph_store.protocol import Keys
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import ranking
from citeweave.retrieval.naming import Fit, fit

PER_FIELD = 150
_NEAR_MISSES = 5
_WORDS_IN_A_LONG_TITLE = 5
_RIVALS_OF_A_LONG_TITLE = 25


class Candidate(NamedTuple):
    key: int
    paper: Paper
    fit: Fit
    citations: int
    """With those of its duplicates."""


def candidates(corpus: Corpus, name: str) -> list[Candidate]:
    """Each work once, the most cited first."""
    typed = content_words(name) or words(name)
    joined = ["".join(words(name)), "".join(typed)]
    with_every_word = _most_cited(corpus, corpus.names.having("title", typed), PER_FIELD)
    if len(typed) >= _WORDS_IN_A_LONG_TITLE:
        # Whatever could rival a long title shares most of its words, so the slow searches can wait.
        alike, _ = corpus.names.best("title", [*typed, *joined], _RIVALS_OF_A_LONG_TITLE)
        likeliest = _distinct(corpus, name, np.concatenate([alike, with_every_word]))
        if any(map(_is_a_long_title, likeliest)):
            return likeliest
    years = [int(word) for word in typed if re.fullmatch(r"[12][0-9]{3}", word)]
    among = reduce(np.logical_or, (corpus.graph.years == y for y in years)) if years else None
    found = [
        corpus.names.best("title", [*typed, *joined], PER_FIELD, typos=True)[0],
        with_every_word,
        corpus.texts.best("text", search_words(name), PER_FIELD)[0],
        corpus.names.best("authors", typed, PER_FIELD, among=among)[0],
    ]
    return _distinct(corpus, name, np.concatenate(found))


def near_misses(corpus: Corpus, name: str) -> list[Paper]:
    """Titles with all of its words, stubs too, and then the best partial matches."""
    typed = content_words(name)
    whole = _most_cited(corpus, corpus.names.having("title", typed), PER_FIELD)
    partial = [
        corpus.names.best("title", typed, _NEAR_MISSES)[0],
        corpus.texts.best("text", search_words(name), _NEAR_MISSES)[0],
    ]
    found = _distinct(corpus, name, np.concatenate([whole, *partial]))
    found.sort(key=lambda candidate: candidate.key not in whole)
    return [candidate.paper for candidate in found[:_NEAR_MISSES]]


def _is_a_long_title(one: Candidate) -> bool:
    is_long = len(content_words(one.paper.title)) >= _WORDS_IN_A_LONG_TITLE
    return is_long and one.fit in (Fit.TITLE, Fit.MISSPELT_TITLE)


def _most_cited(corpus: Corpus, keys: Keys, limit: int) -> Keys:
    return keys[ranking(keys, corpus.graph.citation_counts[keys].astype(np.float64), limit)]


def _distinct(corpus: Corpus, name: str, keys: Iterable[int]) -> list[Candidate]:
    counts = corpus.graph.citation_counts
    found = [
        Candidate(key, paper, fit(name, paper), int(counts[key]))
        for key, paper in corpus.store.papers({int(key) for key in keys}).items()
    ]
    found.sort(key=lambda one: (-one.fit, one.paper.stub, -one.citations, one.key))
    works: dict[tuple[str, int | None], Candidate] = {}
    for one in found:
        title = "".join(words(one.paper.title))
        first = works.setdefault((title, None), one)
        # A stub with the same title is the same work, cited under another identifier or none.
        if first is not one and one.paper.stub:
            works[title, None] = first._replace(citations=first.citations + one.citations)
        elif first is not one:
            works[title, one.key] = one
    return sorted(works.values(), key=lambda one: (-one.citations, one.key))
