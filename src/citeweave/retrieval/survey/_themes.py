"""Papers grouped by what they say and by how they cite and are cited."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from citeweave.core.papers import Paper
from citeweave.core.text import search_words
from citeweave.graph_store.graph import Links
from citeweave.graph_store.protocol import Keys
from citeweave.graph_store.text_index import stems
from citeweave.retrieval.corpus import Corpus

Matrix = NDArray[np.float64]

_MOST_THEMES = 10
_SMALLEST_THEME = 3
_PAPERS_FOR_TWO_THEMES = 10
_TITLE_REPEATS = 3
_WEIGHT_OF_CITATIONS = 0.7


def groupings(corpus: Corpus, keys: Keys, papers: Sequence[Paper]) -> Iterator[list[list[int]]]:
    """Ever coarser ways to divide the positions in `keys`, by Ward's method."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(keys) < _PAPERS_FOR_TWO_THEMES:
        return
    points = _points(corpus, keys, papers)
    tree = linkage(points, "ward")
    for count in range(min(round(np.sqrt(len(keys) / 1.6)), _MOST_THEMES), 1, -1):
        if (groups := _groups(points, fcluster(tree, count, "maxclust")))[1:]:
            yield groups


def _groups(points: Matrix, labels: NDArray[np.int32]) -> list[list[int]]:
    """In the order of their middle members. Those of a tiny group join the nearest other."""
    groups = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    while groups[1:] and len(smallest := min(groups, key=len)) < _SMALLEST_THEME:
        groups.remove(smallest)
        for member in smallest:
            max(groups, key=lambda group: points[group].mean(axis=0) @ points[member]).append(
                member
            )
    return sorted(map(sorted, groups), key=lambda group: group[len(group) // 2])


def _points(corpus: Corpus, keys: Keys, papers: Sequence[Paper]) -> Matrix:
    graph = corpus.graph
    direct = graph.cites[keys][:, keys].toarray()
    linked = _overlap(graph.cites[keys]) + _overlap(graph.cited_by[keys]) + (direct + direct.T) / 4
    views = [_centred(_word_weights(papers)), _WEIGHT_OF_CITATIONS * _centred(linked)]
    if vectors := corpus.vectors:
        meaning = vectors.vectors_of(keys)
        for at in np.flatnonzero(~graph.imported[keys]).tolist():
            meaning[at] = corpus.encode(papers[at].title)
        views.append(_centred(meaning.astype(np.float64)))
    return np.hstack(views)


def _overlap(neighbours: Links) -> Matrix:
    shared = (neighbours @ neighbours.T).toarray().astype(np.float64)
    sizes = np.sqrt(shared.diagonal().clip(1))
    cosines: Matrix = shared / np.outer(sizes, sizes)
    np.fill_diagonal(cosines, 0.25)
    return cosines


def _word_weights(papers: Sequence[Paper]) -> Matrix:
    counts = [
        Counter(stems(search_words(f"{paper.title} " * _TITLE_REPEATS + paper.abstract)))
        for paper in papers
    ]
    holders = Counter(word for counted in counts for word in counted)
    shared = sorted(word for word, held in holders.items() if held > 1)
    weights = np.log1p([[counted[word] for word in shared] for counted in counts])
    rare: Matrix = weights * np.log([len(papers) / holders[word] for word in shared])
    return rare


def _centred(rows: Matrix) -> Matrix:
    """Unit rows, less what they all share, which is the topic itself."""
    rows = _unit(rows)
    return _unit(rows - rows.mean(axis=0))


def _unit(rows: Matrix) -> Matrix:
    unit: Matrix = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return unit
