"""Which papers are on a topic, by their own text and by the papers that cite them.

A ranking by novelty or disruption needs a set, not a list: one loose member with a high score
would head the answer. Citers count because founding papers predate their field's vocabulary.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from citeweave.core.text import search_words
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.graph_store.vector_index import VectorIndex
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.filters import passing
from citeweave.retrieval.matching import Scores, match
from citeweave.retrieval.request import Request
from citeweave.retrieval.vocabulary import absence_warnings

# Exemplars are the best matches, provided that they match in absolute terms too.
_EXEMPLARS = 20
_EXEMPLAR_SHARE_OF_BEST = 0.7
_EXEMPLAR_COVERAGE = 0.75
_EXEMPLAR_COSINE = 0.5
# Below this a shared word is a coincidence, as "cooking" is with "Thomas and Cook".
_LEAST_COSINE = 0.15
# A broad topic is close to no one paper, but fairly close to several.
_GROUP_COSINE = 0.29
_GROUP_SIZE = 5

# A text fit of 1 is a typical exemplar's.
_SHARE_OF_COVERAGE = 0.3
_FIT_OF_A_CITER = 0.6
_WEIGHT_OF_CITERS = 2
_PRIOR_CITERS = 5
FIT_OF_A_MEMBER = 0.7

# With this share of papers using all its words, the topic is the library's own subject.
_SHARE_OF_A_WHOLE_LIBRARY = 0.4
_DEPTH_BY_WORDS = 5000


class Fits(NamedTuple):
    """How well some papers fit a topic. Any other paper's fit is 0."""

    keys: Keys
    """Ascending."""
    values: Scores

    def of(self, keys: Keys) -> Scores:
        if not len(self.keys):
            return np.zeros(len(keys))
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.values[at], 0.0)

    def at_least(self, fit: float) -> Keys:
        return self.keys[self.values >= fit]

    def for_every_key(self, size: int) -> Scores:
        fit = np.zeros(size)
        fit[self.keys] = self.values
        return fit


@dataclass
class Scope:
    """The papers that a request's topic and filters leave, stubs included.

    To stay quick on a large library, start from `listed` if there is one and otherwise from your
    own candidates, and use `has` and `fit_of`. `members` and `fit` make an array of every key.
    """

    allowed: Mask
    """What the filters alone leave. Shared and read-only."""
    listed: Keys | None
    """The members, ascending, if a topic or another paper bounds them; else all `allowed` are."""
    fits: Fits | None
    """None without a topic."""
    warnings: list[str]

    def has(self, keys: Keys) -> Mask:
        return self.allowed[keys] if self.listed is None else np.isin(keys, self.listed)

    def fit_of(self, keys: Keys) -> Scores:
        """From 0 to 1."""
        return np.ones(len(keys)) if self.fits is None else self.fits.of(keys).clip(0, 1)

    @cached_property
    def keys(self) -> Keys:
        """The members, ascending."""
        return np.flatnonzero(self.allowed) if self.listed is None else self.listed

    @cached_property
    def members(self) -> Mask:
        """Read-only."""
        if self.listed is None:
            return self.allowed
        members = np.zeros(len(self.allowed), dtype=bool)
        members[self.listed] = True
        return members

    @cached_property
    def fit(self) -> Scores:
        """`fit_of` every key. Read-only."""
        if self.fits is None:
            return np.broadcast_to(1.0, len(self.allowed))
        return self.fits.for_every_key(len(self.allowed)).clip(0, 1)


def scope_of(corpus: Corpus, request: Request, among: Keys | None = None) -> Scope:
    """Give `among` when only those keys can be answers, such as a paper's citers.

    On a large library they are then judged against the topic however far from its centre they lie.
    """
    allowed = passing(corpus, request.filters)
    listed = None if among is None else np.unique(among)
    if request.among:
        neighbours = corpus.graph.citers if request.among == "citers" else corpus.graph.references
        linked = neighbours(request.subjects[0])
        listed = np.intersect1d(linked, linked if listed is None else listed)
    if listed is not None:
        listed = listed[allowed[listed]]
    if not request.topic:
        return Scope(allowed, listed, None, [])
    fits = topic_fits(corpus, request.topic)
    members = fits.at_least(FIT_OF_A_MEMBER)
    members = members[allowed[members] if listed is None else np.isin(members, listed)]
    warnings = corpus.words_only_warnings() + absence_warnings(corpus, request.topic)
    return Scope(allowed, members, fits, warnings)


def topic_fits(corpus: Corpus, topic: str) -> Fits:
    """On a large library only a few thousand candidates have a fit; otherwise every key has."""
    return Fits(np.arange(len(corpus.graph)), topic_fit(corpus, topic))


def topic_fit(corpus: Corpus, topic: str) -> Scores:
    """A fit for every key. `topic_fits` is quicker on a large library."""
    graph = corpus.graph
    coverage = _coverage(corpus, topic)
    exemplars = _exemplars(corpus, topic, coverage)
    if not len(exemplars):
        return np.zeros(len(graph))
    if vectors := corpus.vectors:
        closeness = _closeness_in_meaning(corpus, vectors, topic, exemplars)
    else:
        closeness = np.zeros(len(graph))
        keys, bm25 = corpus.texts.best("text", search_words(topic), _DEPTH_BY_WORDS)
        closeness[keys] = bm25 * coverage[keys]
    closeness /= max(float(np.median(closeness[exemplars])), 1e-9)
    by_text = (1 - _SHARE_OF_COVERAGE) * closeness + _SHARE_OF_COVERAGE * coverage

    has_every_word = np.isclose(coverage, 1)
    if has_every_word[graph.imported].mean() >= _SHARE_OF_A_WHOLE_LIBRARY:
        by_text[has_every_word] = 1
    citers_on_topic = graph.cited_by @ (by_text >= _FIT_OF_A_CITER).astype(np.int32)
    by_citers = citers_on_topic / (graph.citation_counts + _PRIOR_CITERS)
    fit: Scores = by_text + _WEIGHT_OF_CITERS * by_citers
    return fit


def _coverage(corpus: Corpus, topic: str) -> Scores:
    """For every key, the share of the topic's words that it uses, rare words counting more."""
    rarities = {word: corpus.texts.rarity("text", word) for word in search_words(topic)}
    coverage = np.zeros(len(corpus.graph))
    for word, rarity in rarities.items():
        coverage[corpus.texts.having("text", [word])] += rarity / sum(rarities.values())
    return coverage


def _exemplars(corpus: Corpus, topic: str, coverage: Scores) -> Keys:
    keys, scores, cosines = match(corpus, topic, corpus.graph.imported, _EXEMPLARS)
    convincing = coverage[keys] >= _EXEMPLAR_COVERAGE
    if cosines is not None:
        is_broad = np.count_nonzero(cosines >= _GROUP_COSINE) >= _GROUP_SIZE
        convincing |= cosines >= (_GROUP_COSINE if is_broad else _EXEMPLAR_COSINE)
        convincing &= cosines >= _LEAST_COSINE
    best = scores[convincing].max(initial=0)
    return keys.compress(convincing & (scores >= _EXEMPLAR_SHARE_OF_BEST * best))


def _closeness_in_meaning(
    corpus: Corpus, vectors: VectorIndex, topic: str, exemplars: Keys
) -> Scores:
    # What the whole library shares is taken out: among visualization papers, "text
    # visualization" is about text.
    mean, query = vectors.mean, corpus.encode(topic)
    distinctive = query - mean * (query @ mean) / (mean @ mean)
    direction = vectors.vectors_of(exemplars).mean(axis=0) - mean + distinctive / 2
    closeness = np.zeros(len(corpus.graph))
    closeness[vectors.keys] = vectors.projections(direction.astype(np.float32))
    return closeness
