"""Whole-graph scores kept on disk, of which a change to the library renews only those it affects.

Beside each score is a digest of all that it depends on. So it does not matter how the library came
to differ, even if by a restored backup: a score is kept exactly when its digest is the same.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from citeweave.core.progress import Progress
from citeweave.core.workers import Workers
from citeweave.graph_store.array_cache import Arrays, load_arrays, save_arrays
from citeweave.graph_store.graph import CitationGraph
from citeweave.graph_store.protocol import Mask
from citeweave.retrieval.algorithms.digests import Digests
from citeweave.retrieval.corpus import Corpus


class _Columns(Protocol):
    def _asdict(self) -> Arrays: ...


def stored_scores(
    corpus: Corpus,
    name: str,
    digests_of: Callable[[CitationGraph], Digests],
    score: Callable[[CitationGraph, Mask, Workers, Progress], _Columns],
) -> Arrays:
    """The fields of what `score` returns when it is asked for every paper."""
    graph, folder = corpus.graph, corpus.store.index_folder
    saved = load_arrays(folder, name)
    before = saved.arrays if saved else {}
    digests_before = before.pop("digests", np.empty(0, dtype=np.uint64))
    if saved and saved.revision == graph.revision:
        return before
    digests = digests_of(graph)
    in_both = min(len(digests), len(digests_before))
    kept = np.flatnonzero(digests[:in_both] == digests_before[:in_both])
    scores = score(graph, ~corpus.mask_of(kept), corpus.workers, corpus.progress)._asdict()
    for field, values in before.items():
        scores[field][kept] = values[kept]
    # If the library has moved on, what is on disk may be the newer.
    if saved is None or corpus.store.revision().graph == graph.revision:
        save_arrays(folder, name, graph.revision, scores | {"digests": digests})
    return scores
