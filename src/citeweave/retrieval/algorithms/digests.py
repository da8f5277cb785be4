"""64-bit digests of what each paper's score depends on, which tell which scores are out of date.

A set's digest is the sum of its members' scrambled values, so it can be built up year by year.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from citeweave.graph_store.graph import CitationGraph
from citeweave.graph_store.protocol import Keys
from citeweave.retrieval.algorithms.tiles import by_year, row_sums

Digests = NDArray[np.uint64]


def scrambled(values: NDArray[Any]) -> Digests:
    """SplitMix64."""
    mixed: Digests = values.astype(np.uint64)
    mixed += np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return mixed


def year_by_year(
    graph: CitationGraph, keys: Keys, values: NDArray[Any], totals: NDArray[Any], *, step: int = 1
) -> Iterator[tuple[Keys, csr_array]]:
    """Each year's papers among `keys` and their references; the latest first if `step` is -1.

    Once a year has been yielded, each paper's value is added to the totals of its references.
    """
    keys = by_year(graph, keys)
    for papers in np.split(keys, np.flatnonzero(np.diff(graph.years[keys])) + 1)[::step]:
        cites = graph.cites[papers]
        yield papers, cites
        np.add.at(totals, cites.indices, np.repeat(values[papers], np.diff(cites.indptr)))


def of_references(
    graph: CitationGraph, keys: Keys, citers: Digests, works: Digests, *, step: int
) -> Digests:
    """For each of `keys`, a digest of its references and of who cited them in the years before.

    `citers` and `works` stand for each key in either role. A `step` of -1 takes the years after.
    """
    digests, totals = np.zeros(len(graph), dtype=np.uint64), works.copy()
    for papers, cites in year_by_year(graph, keys, citers, totals, step=step):
        digests[papers] = row_sums(cites, scrambled(totals[cites.indices]))
    return digests
