"""Random citation graphs as arrays, beside the same graph for the oracle."""

import networkx as nx
import numpy as np

from citeweave.graph_store.graph import CitationGraph
from tests.support import oracle


def random_graphs(seed, size=200):
    """With much cited works, cycles, citations forward in time, and unknown years and lists."""
    rng = np.random.default_rng(seed)
    years = np.where(rng.random(size) < 0.05, 0, 1990 + np.arange(size) * 12 // size)
    fame = rng.permutation(size) + 2.0
    papers = []
    for key, year in enumerate(years.tolist()):
        weights = np.where(np.arange(size) < key, 1, 0.1) / fame * (np.arange(size) != key)
        cited = rng.choice(size, rng.choice([0, 1, 3, 6, 14]), False, weights / weights.sum())
        papers.append((key, year, None if rng.random() < 0.1 else cited.tolist()))
    network = oracle.citation_graph(papers)
    cites = nx.to_scipy_sparse_array(network, nodelist=range(size), dtype=np.int32)
    cites.sort_indices()
    known = np.array([cited is not None for _, _, cited in papers])
    titled = (rng.random(size) < 0.5).astype(np.int64)
    return CitationGraph(cites, years.astype(np.int32), np.ones(size, bool), known, titled), network


def assert_same_arrays(found, expected):
    for one, other in zip(found, expected, strict=True):
        np.testing.assert_array_equal(one, other)
