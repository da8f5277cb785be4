"""Which papers are on a topic, by their own text and by the papers that cite them.

A ranking by novelty or disruption needs a set, not a list: one loose member with a high score
would head the answer. Citers count because founding papers predate their field's vocabulary.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from citeweave.core.encoder import Vectors
from citeweave.core.text import search_words
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import Scores, match, narrowing, ranking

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

# From this many keys, only candidates are judged: so many each by meaning, words and citations.
_LARGE_LIBRARY = 30_000
_CANDIDATES_PER_SOURCE = 2000
_SOME = 0.05


class Fits(NamedTuple):
    """How well some papers fit a topic. Any other paper's fit is 0."""

    keys: Keys
    """Ascending."""
    values: Scores
    is_cut_short: bool = False
    """Whether there are likely to be more members than the candidates that were judged."""

    def of(self, keys: Keys) -> Scores:
        if not len(self.keys):
            return np.zeros(len(keys))
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.values[at], 0.0)

    def at_least(self, fit: float) -> Keys:
        return self.keys[self.values >= fit]


def topic_fits(
    corpus: Corpus, topic: str, allowed: Mask | None = None, also: Keys | None = None
) -> Fits:
    """On a large library only a few thousand candidates have a fit; otherwise every key has.

    The candidates include the closest of those `allowed`, and all of `also`.
    """
    judge = _Judge(corpus, topic)
    if len(corpus.graph) < _LARGE_LIBRARY or judge.is_the_librarys_subject:
        return judge.of_every_key()
    narrowed = None if allowed is None else narrowing(corpus, allowed)
    return judge.of_candidates(narrowed, np.empty(0, np.int64) if also is None else also)


class _Judge:
    def __init__(self, corpus: Corpus, topic: str) -> None:
        self._corpus, self._topic = corpus, topic
        self._graph, self._texts, self._vectors = corpus.graph, corpus.texts, corpus.vectors
        self._words = search_words(topic)
        rarities = {word: self._texts.rarity("text", word) for word in self._words}
        self._shares = {word: rarity / sum(rarities.values()) for word, rarity in rarities.items()}

    def of_every_key(self) -> Fits:
        graph, every = self._graph, np.arange(len(self._graph))
        if not len(self._exemplars):
            return Fits(every, np.zeros(len(graph)))
        coverage, closeness = np.zeros((2, len(graph)))
        for word, share in self._shares.items():
            coverage[self._texts.having("text", [word])] += share
        if self._vectors:
            closeness[self._vectors.keys] = self._vectors.projections(self._direction)
        else:
            keys, bm25 = self._texts.best("text", self._words, _DEPTH_BY_WORDS)
            closeness[keys] = bm25 * coverage[keys]
        by_text = _by_text(closeness, coverage, closeness[self._exemplars])
        if self.is_the_librarys_subject:
            by_text[np.isclose(coverage, 1)] = 1
        citers = graph.cited_by @ (by_text >= _FIT_OF_A_CITER).astype(np.int32)
        return self._with_citers(every, by_text, citers)

    def of_candidates(self, allowed: Mask | None, also: Keys) -> Fits:
        if not len(self._exemplars):
            return Fits(self._exemplars, np.zeros(0))
        sources = self._closest(allowed)
        # Papers that the filters leave out still count as citers.
        citing = [] if allowed is None else self._closest(None)
        keys = np.unique(np.concatenate([self._exemplars, also, *sources, *citing]))
        closeness, coverage = self._measured(keys)
        typical = closeness[np.searchsorted(keys, self._exemplars)]
        by_text = Fits(keys, _by_text(closeness, coverage, typical))
        # With members even at the far end of a source, more of them lie beyond it.
        is_cut_short = any(
            np.mean(by_text.of(found[-len(found) // 10 :]) >= FIT_OF_A_MEMBER) > _SOME
            for found in sources
            if len(found) >= _CANDIDATES_PER_SOURCE
        )
        cited = self._most_cited_by(by_text, allowed)
        values = np.concatenate([by_text.values, _by_text(*self._measured(cited), typical)])
        keys, order = np.unique(np.concatenate([keys, cited]), return_index=True)
        by_text = Fits(keys, values[order])
        fits = self._with_citers(keys, by_text.values, self._citers_on_topic(by_text).of(keys))
        return fits._replace(is_cut_short=is_cut_short)

    @cached_property
    def is_the_librarys_subject(self) -> bool:
        papers = self._corpus.once("papers", lambda: int(self._graph.imported.sum()))
        counts = (self._texts.frequency("text", word) for word in self._words)
        return (
            min(counts, default=0) / papers >= _SHARE_OF_A_WHOLE_LIBRARY
            and self._texts.count("text", self._words) / papers >= _SHARE_OF_A_WHOLE_LIBRARY
        )

    @cached_property
    def _exemplars(self) -> Keys:
        keys, scores, cosines = match(self._corpus, self._topic, self._graph.imported, _EXEMPLARS)
        ascending = np.sort(keys)
        coverage = self._coverage(ascending)[np.searchsorted(ascending, keys)]
        convincing = coverage >= _EXEMPLAR_COVERAGE
        if cosines is not None:
            is_broad = np.count_nonzero(cosines >= _GROUP_COSINE) >= _GROUP_SIZE
            convincing |= cosines >= (_GROUP_COSINE if is_broad else _EXEMPLAR_COSINE)
            convincing &= cosines >= _LEAST_COSINE
        best = scores[convincing].max(initial=0)
        return keys.compress(convincing & (scores >= _EXEMPLAR_SHARE_OF_BEST * best))

    @cached_property
    def _direction(self) -> Vectors:
        # What the whole library shares is taken out: among visualization papers, "text
        # visualization" is about text.
        assert self._vectors
        mean, query = self._vectors.mean, self._corpus.encode(self._topic)
        distinctive = query - mean * (query @ mean) / (mean @ mean)
        direction = self._vectors.vectors_of(self._exemplars).mean(axis=0) - mean + distinctive / 2
        return np.asarray(direction, dtype=np.float32)

    def _closest(self, among: Mask | None) -> list[Keys]:
        """By words and by meaning, each the closest first."""
        depth = _CANDIDATES_PER_SOURCE if self._vectors else _DEPTH_BY_WORDS
        sources = [self._texts.best("text", self._words, depth, among=among)[0]]
        if self._vectors:
            sources.append(self._vectors.nearest(self._direction, depth, among))
        return sources

    def _coverage(self, keys: Keys) -> Scores:
        """The share of the topic's words that each uses, rare words counting more."""
        return self._texts.weight_held("text", self._shares, keys)

    def _measured(self, keys: Keys) -> tuple[Scores, Scores]:
        """The closeness and the coverage of some ascending keys."""
        coverage = self._coverage(keys)
        if self._vectors:
            along = self._vectors.cosines(self._direction, keys)
            along -= self._vectors.mean @ self._direction
            return along * self._vectors.has(keys), coverage
        closeness = np.zeros(len(keys))
        found, bm25 = self._texts.best("text", self._words, len(keys), among=keys)
        closeness[np.searchsorted(keys, found)] = bm25
        return closeness * coverage, coverage

    def _citers_on_topic(self, by_text: Fits) -> Fits:
        """The works that papers on the topic cite, and how many of those cite each."""
        links = self._graph.cites[by_text.at_least(_FIT_OF_A_CITER)]
        cited, counts = np.unique(links.indices, return_counts=True)
        return Fits(cited.astype(np.int64), counts.astype(np.float64))

    def _most_cited_by(self, by_text: Fits, allowed: Mask | None) -> Keys:
        """More candidates: works that the topic cites often, and others seldom."""
        cited, citers, _ = self._citers_on_topic(by_text)
        is_new = ~np.isin(cited, by_text.keys)
        if allowed is not None:
            is_new &= allowed[cited] | ~self._graph.imported[cited]
        cited, citers = cited[is_new], citers[is_new]
        promise = citers**2 / (self._graph.citation_counts[cited] + _PRIOR_CITERS)
        return np.sort(cited[ranking(cited, promise, _CANDIDATES_PER_SOURCE)])

    def _with_citers(self, keys: Keys, by_text: Scores, citers: Scores) -> Fits:
        by_citers = citers / (self._graph.citation_counts[keys] + _PRIOR_CITERS)
        return Fits(keys, by_text + _WEIGHT_OF_CITERS * by_citers)


def _by_text(closeness: Scores, coverage: Scores, of_exemplars: Scores) -> Scores:
    closeness = closeness / max(float(np.median(of_exemplars)), 1e-9)
    return (1 - _SHARE_OF_COVERAGE) * closeness + _SHARE_OF_COVERAGE * coverage
