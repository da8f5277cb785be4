"""bm25s and FAISS used bare, on a library's own words and vectors."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import bm25s
import faiss
import numpy as np

from citeweave.core.text import search_words
from citeweave.graph_store.text_index import stems
from citeweave.graph_store.vector_building import read_vectors
from citeweave.retrieval.corpus import Corpus

DEPTH = 200
TOP = 10
_BATCH = 20_000


def stored_vectors(corpus: Corpus, encoder: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Keys and vectors from the store itself, in full precision."""
    stored = corpus.store.vectors(encoder)
    while batch := list(islice(stored, _BATCH)):
        yield read_vectors(batch)


def exact_neighbours(corpus: Corpus, encoder: str, queries: np.ndarray) -> np.ndarray:
    best = faiss.ResultHeap(len(queries), DEPTH, keep_max=True)
    for keys, vectors in stored_vectors(corpus, encoder):
        scores, rows = faiss.knn(queries, vectors, DEPTH, faiss.METRIC_INNER_PRODUCT)
        best.add_result(scores, keys[rows])
    best.finalize()
    return best.I


@contextmanager
def one_thread() -> Iterator[None]:
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(threads)


def overlap(found, wanted) -> float:
    """The mean share of each wanted top ten that is in the top ten found."""
    pairs = zip(found, wanted, strict=True)
    return float(np.mean([np.isin(true[:TOP], ours[:TOP]).mean() for ours, true in pairs]))


class Words:
    """bm25s with tantivy's parameters, on its quickest backend."""

    def __init__(self, corpus: Corpus, keys: np.ndarray) -> None:
        self._keys, self._numbers = keys, {}
        number = self._numbers.setdefault
        documents = [
            [number(stem, len(self._numbers)) for stem in stems(search_words(paper.text))]
            for start in range(0, len(keys), _BATCH)
            for paper in corpus.papers(keys[start : start + _BATCH])
        ]
        self._index = bm25s.BM25(k1=1.2, b=0.75, method="lucene", backend="numba")
        self._index.index((documents, self._numbers), show_progress=False)

    def best(self, query: str) -> tuple[np.ndarray, np.ndarray]:
        rows, scores = self._index.retrieve(
            [stems(search_words(query))], k=DEPTH, show_progress=False
        )
        return self._keys[rows[0][scores[0] > 0]], scores[0][scores[0] > 0]


class Meanings:
    """A flat index, and the same kind of approximate index as ours, which reranks from it."""

    def __init__(self, corpus: Corpus, encoder: str, keys: np.ndarray) -> None:
        self._keys = keys
        vectors = np.concatenate([part for _, part in stored_vectors(corpus, encoder)])
        count, dimensions = vectors.shape
        self._lists = int(2 * count**0.5)
        self.approximate = faiss.index_factory(
            dimensions,
            f"IVF{self._lists},PQ{dimensions // 2}x4fs,RFlat",
            faiss.METRIC_INNER_PRODUCT,
        )
        self.approximate.k_factor = 1.5
        sample = np.random.default_rng(0).permutation(count)[: 40 * self._lists]
        self.approximate.train(vectors[sample])
        self.approximate.add(vectors)
        self.flat = self.approximate.refine_index

    def nearest(self, index: faiss.Index, query: np.ndarray) -> np.ndarray:
        rows = index.search(query[np.newaxis], DEPTH)[1][0]
        return self._keys[rows[rows >= 0]]

    def probe_for(self, recall: float, queries: np.ndarray, exact: np.ndarray) -> float:
        """Set the fewest probes that reach a recall on these very queries, and return theirs."""
        lists = faiss.extract_index_ivf(self.approximate)

        def recall_with(probes: int) -> float:
            lists.nprobe = probes
            return overlap([self.nearest(self.approximate, query) for query in queries], exact)

        low, high = 1, self._lists
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if recall_with(middle) >= recall else (middle + 1, high)
        return recall_with(low)
