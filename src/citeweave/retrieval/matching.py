"""How well papers match a text: BM25 and vector similarity, fused by normalised score."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeweave.core.text import search_words
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.retrieval.corpus import Corpus

Scores = NDArray[np.float64]

_LEAST_DEPTH = 200
_SHORT_LIST = 200
# Chosen on SciFact's training queries.
_SHARE_OF_MEANING = 0.5
# Some vector is always nearest. With no word in common, a match must be at least this close.
_LEAST_COSINE_WITHOUT_WORDS = 0.3


class Matches(NamedTuple):
    """Best first."""

    keys: Keys
    scores: Scores
    """From 0 to 1, relative to the other matches."""
    cosines: Scores | None
    """None when only words were used."""


def match(corpus: Corpus, text: str, allowed: Mask, limit: int) -> Matches:
    """The best of the imported papers that are `allowed`."""
    depth = max(limit, _LEAST_DEPTH)
    among = narrowing(corpus, allowed)
    keys, bm25 = corpus.texts.best("text", search_words(text), depth, among=among)
    scores = bm25 / bm25.max(initial=1e-9)
    cosines = None
    if vectors := corpus.vectors:
        query = corpus.encode(text)
        near, nearness = vectors.nearest_with_cosines(query, depth, among)
        is_added = nearness >= _LEAST_COSINE_WITHOUT_WORDS
        is_added &= np.isin(near, keys, assume_unique=True, invert=True, kind="sort")
        cosines = np.concatenate([vectors.cosines(query, keys), nearness[is_added]])
        by_words = scores * (1 - _SHARE_OF_MEANING)
        scores = _SHARE_OF_MEANING * cosines.clip(0) / cosines.max(initial=1e-9)
        scores[: len(keys)] += by_words
        keys = np.concatenate([keys, near[is_added]])
    order = ranking(keys, scores)[:limit]
    return Matches(keys[order], scores[order], None if cosines is None else cosines[order])


def narrowing(corpus: Corpus, allowed: Mask) -> Mask | None:
    """None if every imported paper is allowed, which spares the indexes a filter."""
    imported = corpus.graph.imported
    return None if allowed is imported or not (imported > allowed).any() else allowed & imported


def ranking(keys: Keys, scores: Scores, top: int | None = None) -> Keys:
    """Positions from the highest score down; ties go to the paper that was stored first.

    With `top`, only that many are selected and sorted, which is far quicker on a long list.
    """
    costs = -scores
    if top and len(keys) > max(top, _SHORT_LIST):
        last = np.partition(costs, top - 1)[top - 1]
        if not np.isnan(last):
            ahead, tied = np.flatnonzero(costs < last), np.flatnonzero(costs == last)
            places = top - len(ahead)
            kept = np.concatenate([ahead, tied[np.argpartition(keys[tied], places - 1)[:places]]])
            return kept[np.lexsort((keys[kept], costs[kept]))]
    return np.lexsort((keys, costs))[:top]


def likeness(corpus: Corpus, text: str, keys: Keys) -> Scores:
    """How close some papers are to the subject of a long text, on the scale of a cosine."""
    if vectors := corpus.vectors:
        query = corpus.encode(text)
        cosines = vectors.cosines(query, keys)
        for at in np.flatnonzero(~corpus.graph.imported[keys]):
            if title := corpus.paper(keys[at]).title:
                cosines[at] = corpus.encode(title) @ query
        return cosines
    wanted = list(dict.fromkeys(search_words(text)))
    found, bm25 = corpus.texts.best("text", wanted, len(keys), among=keys)
    # A paper with every word once scores the sum of their rarities.
    whole = sum(corpus.texts.rarity("text", word) for word in wanted)
    shares = dict(zip(found.tolist(), bm25 / max(whole, 1e-9), strict=True))
    return np.sqrt([min(shares.get(key, 0.0), 1.0) for key in keys.tolist()])
