"""Whole-graph scores against the oracle: compiled or not, in parts, and on a cluster."""

import copy
import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from citeweave.graph_store.graph import CitationGraph
from citeweave.retrieval.algorithms import (
    compiling,
    disruption,
    disruption_kernel,
    novelty,
    novelty_kernel,
    tiles,
)
from tests.support import oracle
from tests.support.graphs import assert_same_arrays, random_graphs

SCORES = [disruption.citer_counts, novelty.novelties]


@pytest.fixture(params=["python", "compiled"])
def small_parts(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(compiling, "_compiled", {})
    else:
        monkeypatch.setattr(compiling, "MOST_UNCOMPILED_STEPS", -1)
    monkeypatch.setattr(disruption_kernel, "LEAST_CITERS_OF_A_HUB", 12)
    monkeypatch.setattr(disruption_kernel, "STEPS_PER_PART", 3000)
    monkeypatch.setattr(novelty_kernel, "STEPS_PER_PART", 300)
    monkeypatch.setattr(novelty, "PAIRS_PER_ROUND", 900)
    monkeypatch.setattr(novelty, "PAIRS_PER_SUMMARY", 200)


@pytest.mark.parametrize("seed", range(3))
def test_disruption(small_parts, seed):
    graph, network = random_graphs(seed)
    assert graph.citation_counts.max() > 12
    found = np.column_stack(disruption.citer_counts(graph)).tolist()
    assert found == [list(oracle.disruption(network, key)) for key in range(len(graph))]


@pytest.mark.parametrize("seed", range(3))
def test_novelty(small_parts, seed, monkeypatch):
    monkeypatch.setattr(novelty, "HISTORY_TO_ROUND", 80)
    graph, network = random_graphs(seed)
    expected = np.array([oracle.novelty(network, key, 80) for key in range(len(graph))], float)
    assert np.count_nonzero(~np.isnan(expected)) > 50
    np.testing.assert_allclose(novelty.novelties(graph).z, expected, rtol=1e-12)


def test_the_pairs_shown_are_the_lowest_and_those_with_titles_come_first(small_parts):
    graph, _ = random_graphs(0)
    scores = novelty.novelties(graph)
    for key in np.flatnonzero(scores.pairs):
        earlier = set(np.flatnonzero((graph.years > 0) & (graph.years < graph.years[key])))
        citers = {work: earlier & set(graph.citers(work)) for work in graph.references(key)}
        pairs = []
        for one, other in combinations([work for work in citers if citers[work]], 2):
            counts = [len(citers[one]), len(citers[other]), len(citers[one] & citers[other])]
            expected = counts[0] * counts[1] * scores.chance[key]
            if (z := (counts[2] - expected) / np.sqrt(expected)) < 0:
                pairs.append((not graph.fingerprints[[one, other]].all(), z, [one, other, *counts]))
        shown = [pair for pair in scores.unusual[key].tolist() if any(pair)]
        assert shown == [pair for *_, pair in sorted(pairs)[:2]]
    assert scores.unusual[:, 1].any()


class FakeCluster:
    """Runs each task twice on copies, and notes how many citations and works it was sent."""

    is_remote = True

    def __init__(self):
        self.citations, self.works = [], []

    def map(self, task, parts):
        for part in parts:
            self.citations.append(part.targets.cites.nnz + part.others.cites.nnz)
            self.works.append(part.targets.cites.shape[1])
            task(sent := copy.deepcopy(part))
            yield copy.deepcopy(task(sent))


@pytest.mark.parametrize("score", SCORES)
def test_a_cluster_is_sent_small_slices_and_gives_the_same_scores(score, monkeypatch):
    monkeypatch.setattr(tiles, "CITATIONS_PER_BLOCK", 60)
    monkeypatch.setattr(novelty, "PAIRS_PER_TILE", 700)
    (graph, _), cluster = random_graphs(1), FakeCluster()
    assert_same_arrays(score(graph, None, cluster), score(graph))
    assert max(cluster.citations) <= 2 * (60 + graph.reference_counts.max()) < graph.cites.nnz / 4
    assert max(cluster.works) < len(graph) / 2


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("workers", [novelty.LOCAL, FakeCluster()])
@pytest.mark.parametrize("size", [0, 1, 3])
def test_graphs_without_citations(score, workers, size):
    keys = np.arange(size)
    graph = CitationGraph(csr_array((size, size), dtype=np.int32), keys, keys > 0, keys > 0, keys)
    assert not score(graph, None, workers)[1].any()
    assert len(disruption.digests(graph)) == len(novelty.digests(graph)) == size


@pytest.mark.parametrize("score", SCORES)
def test_progress_runs_to_the_end_and_can_stop_the_work(small_parts, score):
    (graph, _), reports = random_graphs(0), []
    score(graph, progress=lambda _, done, total: reports.append(done / total))
    assert len(set(reports)) > 3
    assert reports == sorted(reports)
    assert reports[-1] == 1

    def interrupt(stage, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score(graph, progress=interrupt)


def test_a_bibliography_gets_no_novelty_but_counts_as_history(monkeypatch):
    graph, _ = random_graphs(0)
    whole = novelty.novelties(graph)
    monkeypatch.setattr(novelty, "MAX_REFERENCES", 6)
    is_long = whole.pairs > 15
    assert is_long.any()
    np.testing.assert_array_equal(novelty.novelties(graph).z, np.where(is_long, np.nan, whole.z))


KERNEL = """
import numpy as np
from citeweave.retrieval.algorithms.compiling import run

def fill(values):
    values[0] = 7

run(fill, 1e9, values := np.zeros(1))
print(values[0])
"""


def test_kernels_run_when_their_cache_is_damaged_or_cannot_be_written(tmp_path):
    (script := tmp_path / "kernel.py").write_text(KERNEL)
    cache = tmp_path / "__pycache__"
    # No folder can be made inside a file, even by an administrator.
    nowhere = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(script / "no"))

    def output():
        return subprocess.check_output([sys.executable, script], env=os.environ | nowhere).strip()

    assert output() == b"7.0"
    (index,) = cache.glob("*.nbi")
    index.write_bytes(b"rubbish")
    assert output() == b"7.0"
    assert index.read_bytes() != b"rubbish"
    cache.rename(tmp_path / "moved")
    cache.touch()
    assert output() == b"7.0"


def test_the_sample_is_scored_without_numba(tmp_path):
    code = """
import sys, citeweave
library = citeweave.open("sample")
assert library.novel().papers and library.disruptive().papers and "numba" not in sys.modules
"""
    fresh = os.environ | {"CITEWEAVE_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=fresh, check=True)
