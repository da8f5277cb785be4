"""The CD index of every paper, against plain NetworkX, cdindex and pySciSci.

Each starts from its own form of the graph, whose making is not timed. A peer that would take too
long is timed on a seeded sample of the papers, and the time is scaled up.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

import networkx as nx
import numpy as np

from benchmarks.generated import Field
from benchmarks.timing import median_seconds
from citeweave.core.settings import usable_cores
from citeweave.graph_store.graph import CitationGraph
from citeweave.retrieval.algorithms.disruption import CiterCounts, citer_counts

_PILOT = 500
_MOST_SECONDS = 90
_SECONDS_FOR_A_SAMPLE = 20


class Peer(NamedTuple):
    score: Callable[[list[int]], object]
    check: Callable[[np.ndarray, object, CiterCounts], int]
    """Fails unless its scores of those papers equal ours, and says how many it compared."""


def measure(field: Field, library: Path | None = None) -> str:
    graph = field.graph()
    counts = citer_counts(graph)  # Loads the compiled kernel.
    papers = np.random.default_rng(0).permutation(field.papers)
    rows = [
        f"| Disruption of {field.papers:,} papers | Peer | Ours, on {usable_cores()} cores "
        "| Times faster | Scores found equal |",
        "|---|---|---|---|---|",
    ]
    for name, make in {"NetworkX": networkx, "cdindex": cdindex, "pySciSci": pyscisci}.items():
        try:
            peer = make(graph)
        except ImportError:
            rows.append(f"| {name} | not installed | | | |")
            continue
        estimate, _ = _timed(peer, papers[:_PILOT], len(papers))
        share = 1 if estimate <= _MOST_SECONDS else _SECONDS_FOR_A_SAMPLE / estimate
        sample = papers[: max(_PILOT, int(share * len(papers)))]
        theirs, scores = _timed(peer, sample, len(papers))
        equal = peer.check(sample, scores, counts)
        assert equal, f"No score of {name} could be compared."
        started = process_time()
        (ours,) = median_seconds(lambda: citer_counts(graph), rounds=3)
        busy = (process_time() - started) / 3
        how = "" if len(sample) == len(papers) else f", extrapolated from {len(sample):,} papers"
        rows.append(
            f"| {name} | {theirs:,.1f} s{how} | {ours:.2f} s ({busy:.2f} s of CPU) "
            f"| {theirs / ours:,.0f} | {equal:,} |"
        )
    return "\n".join(rows)


def _timed(peer: Peer, sample: np.ndarray, papers: int) -> tuple[float, object]:
    """The seconds for all papers, less whatever a call costs however few it is given."""
    (fixed,) = median_seconds(lambda: peer.score(sample[:1].tolist()), rounds=3)
    started = perf_counter()
    scores = peer.score(sample.tolist())
    return (perf_counter() - started - fixed) * papers / len(sample), scores


def networkx(graph: CitationGraph) -> Peer:
    """The same three counts as ours."""
    network = nx.DiGraph()
    network.add_nodes_from(range(len(graph)))
    network.add_edges_from(_citations(graph))
    years = graph.years.tolist()

    def counts_of(paper: int) -> tuple[int, int, int]:
        citers = set(network.pred[paper])
        sharing = set().union(*(network.pred[cited] for cited in network.succ[paper]))
        nj, year = len(citers & sharing), years[paper]
        return len(citers) - nj, nj, sum(years[other] > year for other in sharing - citers)

    def check(papers: np.ndarray, scores: object, counts: CiterCounts) -> int:
        np.testing.assert_array_equal(scores, np.column_stack(counts)[papers])
        return len(papers)

    return Peer(lambda papers: [counts_of(paper) for paper in papers], check)


def cdindex(graph: CitationGraph) -> Peer:
    """It ignores citers from a paper's own year or before, so only papers without any compare."""
    from cdindex import Graph

    network = Graph()
    for key, year in enumerate(graph.years.tolist()):
        network.add_vertex(key, year)
    for citing, cited in _citations(graph):
        network.add_edge(citing, cited)
    all_time = int(graph.years.max())

    def check(papers: np.ndarray, scores: object, counts: CiterCounts) -> int:
        ni, nj, nk = np.array(counts)[:, papers]
        agree = [(graph.years[graph.citers(key)] > graph.years[key]).all() for key in papers]
        agree &= ni + nj + nk > 0
        theirs = np.array(scores, dtype=float)[agree]
        np.testing.assert_allclose(theirs, (ni - nj)[agree] / (ni + nj + nk)[agree], atol=1e-12)
        return len(theirs)

    return Peer(lambda papers: [network.cdindex(paper, all_time) for paper in papers], check)


def pyscisci(graph: CitationGraph) -> Peer:
    """Its Nk also takes in the paper itself and those no later, so the check adds them to ours.

    It skips papers that lack citers or references.
    """
    import pandas as pd
    from pyscisci.methods.disruption import disruption_index

    citing, cited = graph.cites.nonzero()
    table = pd.DataFrame({"CitingPublicationId": citing, "CitedPublicationId": cited})

    def no_later(key: int) -> int:
        sharing = np.setdiff1d(graph.cited_by[graph.references(key)].indices, graph.citers(key))
        return np.count_nonzero(graph.years[sharing] <= graph.years[key])

    def check(papers: np.ndarray, scores: pd.DataFrame, counts: CiterCounts) -> int:
        keys = papers[(graph.citation_counts[papers] > 0) & (graph.reference_counts[papers] > 0)]
        ni, nj, nk = np.array(counts)[:, keys]
        ours = (ni - nj) / (ni + nj + nk + [no_later(key) for key in keys])
        theirs = scores.set_index("PublicationId")["DisruptionIndex"][keys]
        np.testing.assert_allclose(theirs, ours, atol=1e-12)
        return len(keys)

    return Peer(lambda papers: disruption_index(table, focus_pub_ids=papers), check)


def _citations(graph: CitationGraph) -> "zip[tuple[int, int]]":
    return zip(*(ends.tolist() for ends in graph.cites.nonzero()), strict=True)


if __name__ == "__main__":
    print(measure(Field(int(sys.argv[1]) if sys.argv[1:] else 100_000)))
