"""Warm lineage, against NetworkX finding the same chain on the same graph.

Timed for both: from two keys to the most cited chain of at most five citations, none of them of a
later paper. That is `--rule citations`, whose weights need no text. Timed for us alone: the whole
of `Library.lineage`, which also finds the papers by DOI, reads them and words the answer.
"""

import heapq
import sys
from functools import cache, partial
from math import inf
from pathlib import Path

import networkx as nx
import numpy as np

from benchmarks.generated import Field, open_library
from benchmarks.timing import median_seconds
from citeweave.core.questions import DEFAULT_HOPS
from citeweave.graph_store.graph import CitationGraph
from citeweave.retrieval.algorithms.corridors import corridor
from citeweave.retrieval.algorithms.paths import heaviest_path

_PAIRS = 100


def measure(field: Field, library: Path) -> str:
    with open_library(library) as opened:
        corpus = opened._corpus()
        graph = corpus.graph
        network = nx.DiGraph()
        network.add_edges_from(zip(*(ends.tolist() for ends in graph.cites.nonzero()), strict=True))
        peer = partial(with_networkx, network, graph.years.tolist())
        times, narrowed = [], 0
        for ends in pairs(graph, _PAIRS):
            # Where we bound the work, the peer is given the same bound.
            path, hops = ours(graph, *ends)
            narrowed += hops < DEFAULT_HOPS
            assert path == peer(*ends, hops), f"The chains between {ends} differ."
            ids = [paper.id for paper in corpus.papers(path)]
            whole = partial(opened.lineage, ids[0], ids[-1])
            assert [paper.id for paper in whole(rule="citations").papers] == ids
            searches = (partial(peer, *ends, hops), partial(ours, graph, *ends))
            times.append(
                median_seconds(*searches, partial(whole, rule="citations"), whole, rounds=3)
            )
    names = ["NetworkX", "Our search", "`Library.lineage`, by citations", "The same, by subject"]
    columns = 1000 * np.array(times).T
    return "\n".join(
        [
            f"| Lineage among {field.papers:,} papers | Mean | Median | 95th percentile "
            "| Times faster, by the mean |",
            "|---|---|---|---|---|",
            *(
                f"| {name} | {taken.mean():.1f} ms | {np.median(taken):.1f} ms "
                f"| {np.percentile(taken, 95):.1f} ms | {columns[0].mean() / taken.mean():.1f} |"
                for name, taken in zip(names, columns, strict=True)
            ),
            f"\nAll {len(times)} chains were equal; {narrowed} were narrowed to fewer citations.",
        ]
    )


def pairs(graph: CitationGraph, count: int) -> list[tuple[int, int]]:
    """A random paper, and as its origin the end of a random walk down two to five references."""
    rng = np.random.default_rng(0)
    found = []
    while len(found) < count:
        origin = result = int(rng.choice(np.flatnonzero(graph.imported)))
        for _ in range(rng.integers(2, DEFAULT_HOPS + 1)):
            cited = graph.references(origin)
            cited = cited[graph.imported[cited] & (graph.years[cited] <= graph.years[origin])]
            origin = int(rng.choice(cited)) if len(cited) else origin
        if origin != result:
            found.append((origin, result))
    return found


def ours(graph: CitationGraph, origin: int, result: int) -> tuple[list[int], int]:
    way = corridor(graph, origin, result, DEFAULT_HOPS, in_order=True)
    weights = graph.citation_counts[way.members].astype(np.float64)
    return heaviest_path(way, weights).papers, way.max_hops


def with_networkx(
    network: nx.DiGraph, years: list[int], origin: int, result: int, max_hops: int
) -> list[int]:
    """One breadth-first search along references, which is the cheap way, and then A*."""
    away = nx.single_source_shortest_path_length(network, result, max_hops - 1)

    def steps(paper: int, left: int) -> list[int]:
        near = (citer for citer in network.pred[paper] if away.get(citer, left) < left)
        return [citer for citer in near if years[citer] >= years[paper] and citer != origin]

    @cache
    def best_walk(paper: int, left: int) -> float:
        if paper == result:
            return network.in_degree(paper)
        onward = (best_walk(citer, left - 1) for citer in steps(paper, left))
        return network.in_degree(paper) + max(onward, default=-inf)

    # Among equals, the chain that ends soonest comes first, and then the lower key, as with us.
    waiting = [(0.0, [], [origin], 0)]
    while (entry := heapq.heappop(waiting))[2][-1] != result:
        _, order, path, weight = entry
        left = max_hops + 1 - len(path)
        for citer in set(steps(path[-1], left)) - set(path):
            bound = weight + best_walk(citer, left - 1)
            ties = [*order, -1 if citer == result else citer]
            heapq.heappush(
                waiting, (-bound, ties, [*path, citer], weight + network.in_degree(citer))
            )
    return entry[2]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: python -m benchmarks.lineage PAPERS LIBRARY")
    print(measure(Field(int(sys.argv[1])), Path(sys.argv[2])))
