"""The papers of a scope in order of a whole-graph score, without a sort for each question."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from citeweave.core.text import counted
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.retrieval import caveats
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import best_keys
from citeweave.retrieval.matching import Scores, ranking
from citeweave.retrieval.request import Request
from citeweave.retrieval.topics import Scope

_LEADERS = 5000


class Standing(NamedTuple):
    keys: Keys
    """Best first."""
    scores: Scores
    considered: int
    scored: int
    warnings: list[str]


class _Order:
    """The eligible keys by their values. The leaders, sorted once, answer most questions."""

    def __init__(self, values: Scores, eligible: Mask) -> None:
        self.values, self.eligible = values, eligible

    @cached_property
    def _leaders(self) -> Keys:
        return best_keys(self.values, self.eligible, _LEADERS)

    def best(self, allowed: Mask, top: int) -> Keys:
        keys = self._leaders[allowed[self._leaders]]
        if len(keys) >= top or len(self._leaders) < _LEADERS:
            return keys[:top]
        return best_keys(self.values, self.eligible & allowed, top)


class Standings:
    """`strengths` are NaN without a score. Papers that `lack` what it `needs` get a warning."""

    def __init__(self, corpus: Corpus, strengths: Scores, lack: Mask, needs: str) -> None:
        graph = corpus.graph
        scored = graph.imported & ~np.isnan(strengths)
        self._highest, self._lowest = _Order(strengths, scored), _Order(-strengths, scored)
        self._lacking = _Order(graph.citation_counts.astype(np.float64), graph.imported & lack)
        self._needs = needs

    def of(self, corpus: Corpus, scope: Scope, request: Request) -> Standing:
        order = self._lowest if request.order == "lowest" else self._highest
        masks = (corpus.graph.imported, order.eligible, self._lacking.eligible)
        if scope.listed is None:
            considered, scored, lacking = (int(np.count_nonzero(scope.allowed & m)) for m in masks)
            keys = order.best(scope.allowed, request.limit)
            scores = order.values[keys]
            missed = self._lacking.best(scope.allowed, 1)
        else:
            imported, keys, left_out = (scope.listed[mask[scope.listed]] for mask in masks)
            considered, scored, lacking = len(imported), len(keys), len(left_out)
            scores = order.values[keys]
            scores = np.where(scores > 0, scores * scope.fit_of(keys), scores)
            best = ranking(keys, scores, request.limit)
            keys, scores = keys[best], scores[best]
            missed = best_keys(self._lacking.values, left_out, 1)
        warnings = [self._unscored(corpus, int(lacking), int(considered), key) for key in missed]
        return Standing(keys, scores, int(considered), int(scored), warnings)

    def _unscored(self, corpus: Corpus, lacking: int, considered: int, most_cited: int) -> str:
        note = (
            f"{lacking:,} of the {considered:,} papers considered could not be scored: "
            f"a score needs {self._needs}."
        )
        if (citers := corpus.graph.citation_counts[most_cited]) >= caveats.WELL_CITED:
            label = corpus.paper(most_cited).label
            note += f" The most cited is {label}, with {counted(citers, 'citer')}."
        return note


def has_papers(corpus: Corpus, scope: Scope) -> bool:
    imported = corpus.graph.imported
    return bool(
        (imported & scope.allowed if scope.listed is None else imported[scope.listed]).any()
    )
