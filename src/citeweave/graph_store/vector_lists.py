"""Approximate search: FAISS's inverted lists of 4-bit product codes, made from plain arrays.

A short query lies far from every paper, so a good part of the lists must be probed whatever the
codes. These are scanned several times as fast as 8-bit scalar codes, in a quarter of the memory.
No serialised FAISS index is ever loaded.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from citeweave.core.encoder import Vectors
from citeweave.core.progress import Progress
from citeweave.graph_store.array_cache import Arrays
from citeweave.graph_store.protocol import Keys, Mask

Rows = NDArray[Any]
"""Unit vectors: float32, or on a large library int16, in which 1 is `_ONE`."""

_ONE = 2**15 - 1
_ROWS_AT_ONCE = 4096
_BITS = 4
_LISTS_PER_ROOT = 2
_TRAINING_ROWS_PER_LIST = 40
_TRAINING_ROWS_FOR_CODES = 4096
_ROUNDS = 8
_GROWTH_BEFORE_RETRAINING = 2
# Above the 0.95 that is promised, since users' queries differ from those it is calibrated on.
_RECALL_AIMED_AT = 0.985
NEIGHBOURS = 10
STAGE = "Indexing vectors"


def compact(vectors: Vectors) -> Rows:
    """Half the size. A cosine changes by about 0.00001."""
    return np.asarray(np.rint(vectors.clip(-1, 1) * _ONE), dtype=np.int16)


def widened(rows: Rows) -> Vectors:
    return np.multiply(rows, 1 / _ONE, dtype=np.float32) if rows.dtype == np.int16 else rows


def blocks(rows: Rows) -> Iterator[tuple[int, Vectors]]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        yield start, widened(rows[start : start + _ROWS_AT_ONCE])


class Lists:
    def __init__(self, arrays: Arrays, keys: Keys, current: Mask) -> None:
        """`keys` and `current` are for each row; only current rows are found."""
        import faiss

        centroids, codebook = arrays["centroids"], arrays["codebook"]
        self.count, dimensions = centroids.shape
        self._coarse = faiss.IndexFlatIP(dimensions)
        self._coarse.add(centroids)
        plain: Any = faiss.IndexIVFPQ(
            self._coarse, dimensions, self.count, len(codebook), _BITS, faiss.METRIC_INNER_PRODUCT
        )
        plain.by_residual, plain.is_trained = False, True
        faiss.copy_array_to_vector(codebook.ravel(), plain.pq.centroids)
        order = np.argsort(arrays["assignments"], kind="stable")
        order = order[current[order]]
        ends = np.cumsum(np.bincount(arrays["assignments"][order], minlength=self.count))
        for number, rows in enumerate(np.split(order, ends[:-1])):
            if len(rows):
                ids, codes = keys[rows], arrays["codes"].take(rows, axis=0)
                pointers = faiss.swig_ptr(ids), faiss.swig_ptr(codes)
                plain.invlists.add_entries(number, len(rows), *pointers)
        plain.ntotal = len(order)
        self._index = faiss.IndexIVFPQFastScan(plain)
        self._index.orig_invlists = None  # They go with `plain`.

    def candidates(self, query: Vectors, count: int, probes: int, allowed: Mask | None) -> Keys:
        """The keys that seem nearest by their codes."""
        import faiss

        settings = faiss.SearchParametersIVF()
        settings.nprobe = min(probes, self.count)
        if allowed is not None:
            # The selector borrows `bits`, which must outlive the search.
            bits = np.packbits(allowed, bitorder="little")
            selector = faiss.IDSelectorBitmap(len(bits), faiss.swig_ptr(bits))
            settings.sel = selector
        keys: Keys = self._index.search(query[np.newaxis], count, params=settings)[1][0]
        return keys[keys >= 0]


def encoded(rows: Rows, earlier: Arrays | None, progress: Progress) -> Arrays:
    """Each row's list and code. The `earlier` training is kept unless the library outgrew it."""
    import faiss

    if earlier and _still_fits(earlier, rows):
        training = {name: earlier[name] for name in ("centroids", "codebook", "trained_on")}
    else:
        training = _trained(rows, progress)
    coder = _coder(rows.shape[1])
    faiss.copy_array_to_vector(training["codebook"].ravel(), coder.centroids)
    assignments = np.empty(len(rows), dtype=np.uint16)
    codes = np.empty((len(rows), coder.code_size), dtype=np.uint8)
    for start, block in blocks(rows):
        progress(STAGE, start, len(rows))
        place = slice(start, start + len(block))
        assignments[place] = (block @ training["centroids"].T).argmax(axis=1)
        codes[place] = coder.compute_codes(block)
    return training | {"assignments": assignments, "codes": codes}


def true_neighbours(rows: Rows, queries: Vectors) -> Keys:
    """For each query its nearest rows, by exact search."""
    import faiss

    best = faiss.ResultHeap(len(queries), min(NEIGHBOURS, len(rows)), keep_max=True)
    for start, block in blocks(rows):
        numbers = np.arange(start, start + len(block))
        best.add_result(queries @ block.T, np.tile(numbers, (len(queries), 1)))
    best.finalize()
    nearest: Keys = best.I
    return nearest


def probes_needed(arrays: Arrays, queries: Vectors, neighbours: Keys) -> int:
    """How many lists must be probed to meet nearly all of the queries' true neighbours."""
    turns = np.argsort(np.argsort(-(queries @ arrays["centroids"].T), axis=1), axis=1)
    met_at = np.take_along_axis(turns, arrays["assignments"][neighbours], axis=1)
    return int(np.quantile(met_at, _RECALL_AIMED_AT, method="higher")) + 1


def _still_fits(earlier: Arrays, rows: Rows) -> bool:
    if "centroids" not in earlier or earlier["centroids"].shape[1] != rows.shape[1]:
        return False
    smaller, larger = sorted([len(rows), int(earlier["trained_on"])])
    return larger < smaller * _GROWTH_BEFORE_RETRAINING


def _trained(rows: Rows, progress: Progress) -> Arrays:
    """Spherical k-means, in steps that are short enough to interrupt."""
    import faiss

    count = min(len(rows), int(_LISTS_PER_ROOT * len(rows) ** 0.5))
    size = min(len(rows), max(count * _TRAINING_ROWS_PER_LIST, _TRAINING_ROWS_FOR_CODES))
    sample = widened(rows[np.random.default_rng(0).choice(len(rows), size, replace=False)])
    centroids = sample[:count].copy()
    for done in range(_ROUNDS):
        progress("Training the vector index", done, _ROUNDS)
        nearest = np.concatenate(
            [(part @ centroids.T).argmax(axis=1) for _, part in blocks(sample)]
        )
        members = csr_array((np.ones(size, np.float32), (nearest, np.arange(size))), (count, size))
        sums = members @ sample
        lengths = np.linalg.norm(sums, axis=1, keepdims=True)
        np.divide(sums, lengths, out=centroids, where=lengths > 0)
    coder = _coder(rows.shape[1])
    coder.cp.min_points_per_centroid, coder.cp.niter = 1, _ROUNDS
    coder.train(sample[:_TRAINING_ROWS_FOR_CODES])
    codebook = faiss.vector_to_array(coder.centroids).reshape(coder.M, coder.ksub, coder.dsub)
    return {"centroids": centroids, "codebook": codebook, "trained_on": np.array(len(rows))}


def _coder(dimensions: int) -> Any:
    import faiss

    parts = dimensions if dimensions % 2 else dimensions // 2
    return faiss.ProductQuantizer(dimensions, parts, _BITS)
