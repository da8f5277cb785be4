"""How likely a survey of a topic would be to cite each paper."""

from collections import Counter

import numpy as np

from citeweave.core.papers import Paper
from citeweave.core.text import search_words
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.graph_store.text_index import stems
from citeweave.retrieval import related
from citeweave.retrieval.algorithms.spreading import links_to
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import Scores, ranking
from citeweave.retrieval.topic_fits import Fits

# They give log-odds. scripts/fit_review.py fits them.
WEIGHTS = {
    "cited_by_seeds": 0.4,
    "cited_with_seeds": 0.09,
    "cites_seeds": 0.27,
    "age": -0.54,
    "recent_citations": 0.31,
    "meaning": 0.25,
    "fit": 0.55,
    "title": 0.46,
    "cited_by_shortlist": 0.33,
    "cites_shortlist": 0.24,
    "author_on_shortlist": 0.28,
    "like_best": 3.35,
}
WEIGHTS_WITH_WORDS_ALONE = {
    "text": 0.38,
    "cited_by_seeds": 0.53,
    "cited_with_seeds": 0.43,
    "cites_seeds": 0.27,
    "age": -0.44,
    "recent_citations": 0.26,
    "fit": 0.31,
    "title": 1.48,
    "cited_by_shortlist": 0.1,
    "cites_shortlist": 0.38,
    "author_on_shortlist": 0.26,
}

_HIGHEST_FIT = 1.5
_EXEMPLARS = 10
_SHORTLIST = 40


def scored(
    corpus: Corpus, text: str, fits: Fits, allowed: Mask, named: list[int]
) -> tuple[Keys, Scores]:
    keys, found = features(corpus, text, fits, allowed, named)
    return keys, _weighed(found, WEIGHTS if corpus.vectors else WEIGHTS_WITH_WORDS_ALONE)


def features(
    corpus: Corpus, text: str, fits: Fits, allowed: Mask, named: list[int]
) -> tuple[Keys, dict[str, Scores]]:
    """The candidates for related work, with how each stands to the topic and to the best."""
    graph = corpus.graph
    keys, found, seeds = related.candidates(corpus, text, allowed, named)
    first = _weighed(found, related.WEIGHTS if corpus.vectors else related.WEIGHTS_WITH_WORDS_ALONE)
    shortlist = keys[ranking(keys, first, _SHORTLIST)]
    papers = corpus.papers(keys)
    found |= {
        "fit": fits.of(keys).clip(0, _HIGHEST_FIT),
        "title": _in_title(corpus, text, papers),
        "cited_by_shortlist": np.log1p(links_to(graph.cites, shortlist).of(keys)),
        "cites_shortlist": np.log1p(links_to(graph.cited_by, shortlist).of(keys)),
        "author_on_shortlist": np.log1p(_by_same_author(papers, np.isin(keys, shortlist))),
    }
    if vectors := corpus.vectors:
        # Likeness to the best matches serves better, since they supply what the topic leaves out.
        del found["text"]
        direction = (vectors.vectors_of(seeds[:_EXEMPLARS]) - vectors.mean).sum(axis=0)
        along = vectors.cosines(direction, keys) - vectors.mean @ direction
        likeness = along / max(float(np.linalg.norm(direction)), 1e-9)
        found["like_best"] = np.where(graph.imported[keys], likeness, found["meaning"] / 2)
    return keys, found


def _weighed(found: dict[str, Scores], weights: dict[str, float]) -> Scores:
    total: Scores = np.sum([weight * found[name] for name, weight in weights.items()], axis=0)
    return total


def _in_title(corpus: Corpus, text: str, papers: list[Paper]) -> Scores:
    """The share of the text's words in each title, rare words counting more."""
    wanted = search_words(text)
    rarities = dict(
        zip(stems(wanted), (corpus.texts.rarity("text", w) for w in wanted), strict=True)
    )
    titles = (set(stems(search_words(paper.title))) for paper in papers)
    held = [sum(rarity for stem, rarity in rarities.items() if stem in title) for title in titles]
    return np.array(held, dtype=np.float64) / max(sum(rarities.values()), 1e-9)


def _by_same_author(papers: list[Paper], is_listed: Mask) -> list[int]:
    """For each paper, the most other listed papers that any one of its authors wrote."""
    pairs = list(zip(papers, is_listed.tolist(), strict=True))
    written = Counter(name for paper, listed in pairs if listed for name in set(paper.authors))
    return [
        max((written[name] - listed for name in paper.authors), default=0)
        for paper, listed in pairs
    ]
