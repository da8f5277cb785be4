"""After any change, the graph and scores equal fresh ones, and few scores were worked out anew."""

import random
import shutil
from dataclasses import replace

import numpy as np
import pytest

import citeweave
from citeweave.graph_store.graph import CitationGraph
from citeweave.retrieval import standings
from citeweave.retrieval.algorithms import disruption, novelty
from citeweave.retrieval.stored_scores import stored_scores
from tests.support.graphs import assert_same_arrays, random_graphs
from tests.support.papers import names, paper, random_papers, write_papers

SCORES = {
    "disruption": (disruption.digests, disruption.citer_counts),
    "novelty": (novelty.digests, novelty.novelties),
}
SIZE = 600


def neighbourly(number, rng, name=None):
    """It cites papers of its own twentieth of the library, so a change has few neighbours."""
    pool = [f"p{earlier}" for earlier in range(number % 20, number + 20, 20)]
    pool += [f"stub{number % 20}-{n}" for n in range(4)]
    return paper(name or f"p{number}", rng.sample(pool, 5), 1990 + number // 60)


@pytest.fixture
def renewed(monkeypatch):
    """Checks stored scores against fresh ones. Gives how many were worked out since last asked."""
    counts = {name: [] for name in SCORES}

    def counting(name):
        def score(graph, wanted, *rest):
            counts[name].append(wanted.sum())
            return SCORES[name][1](graph, wanted, *rest)

        return score

    # An import may renew the scores before a test asks for them.
    monkeypatch.setattr(disruption, "citer_counts", counting("disruption"))
    monkeypatch.setattr(novelty, "novelties", counting("novelty"))

    def check(corpus, name):
        digests, score = SCORES[name]
        stored = stored_scores(corpus, name, digests, counting(name))
        assert_same_arrays(stored.values(), score(corpus.graph))
        total, counts[name] = sum(counts[name]), []
        return total

    return check


def arrays_of(graph):
    links = [getattr(x, a) for x in (graph.cites, graph.cited_by) for a in ("indices", "indptr")]
    return [*links, graph.years, graph.imported, graph.references_known, graph.fingerprints]


class Uncached:
    index_folder = None

    def __init__(self, store):
        self._store = store

    def __getattr__(self, name):
        return getattr(self._store, name)


def test_random_changes(library_of, tmp_path, monkeypatch, renewed):
    monkeypatch.setattr(novelty, "HISTORY_TO_ROUND", 1)
    rng = random.Random(0)
    library = library_of([neighbourly(number, rng) for number in range(SIZE)])
    for name in SCORES:
        renewed(library._corpus(), name)
    numbers = iter(rng.sample(range(SIZE), 60))
    store, reads = library._store, []
    citations = store.citations
    monkeypatch.setattr(store, "citations", lambda *keys: reads.append(keys) or citations(*keys))

    def add(number):
        library.add(write_papers(tmp_path / "new.jsonl", [neighbourly(number, rng, f"n{number}")]))

    def add_and_remove(number):
        add(number)
        library._corpus()
        library.remove(f"id:n{number}")

    changes = [
        add,
        add_and_remove,
        lambda number: library.remove(f"id:p{number}"),
        lambda number: library.join(f"id:p{number}", f"id:p{next(numbers)}"),
        lambda number: library.correct(f"id:p{number}", year=rng.randrange(1989, 2001)),
        lambda number: library.correct(f"id:stub{number % 20}-0", title="Now known"),
    ]
    counts = {name: [] for name in SCORES}
    for change in changes * 2:
        change(next(numbers))
        corpus = library._corpus()
        assert all(reads), "The whole graph was read again."
        assert_same_arrays(
            arrays_of(corpus.graph), arrays_of(CitationGraph.load(Uncached(store), ""))
        )
        reads.clear()
        for name in SCORES:
            counts[name].append(renewed(corpus, name))
    assert 0 < max(counts["disruption"]) < SIZE / 8
    # In so small a library, one paper often moves even the rounded chance of the years after it.
    assert sum(0 < count < SIZE / 8 for count in counts["novelty"]) >= 4


@pytest.mark.parametrize("name", SCORES)
def test_no_score_changes_without_its_digest(name, monkeypatch):
    monkeypatch.setattr(novelty, "HISTORY_TO_ROUND", 1)
    digests, score = SCORES[name]
    (graph, _), rng = random_graphs(0, size=80), np.random.default_rng(0)
    before, scores_before, moved = digests(graph), score(graph), 0
    for turn in range(100):
        key, field = (
            rng.integers(80),
            ["years", "references_known", "fingerprints", "cites"][turn % 4],
        )
        if field == "cites":  # A list of the same length leaves every year's chance as it was.
            values = graph.cites.toarray()
            values[key] = np.insert(rng.permutation(np.delete(values[key], key)), key, 0)
            values = type(graph.cites)(values)
        else:
            values = getattr(graph, field).copy()
            values[key] = rng.choice(graph.years) if field == "years" else not values[key]
        changed = replace(graph, **{field: values})
        kept = digests(changed) == before
        assert_same_arrays(
            (new[kept] for new in score(changed)), (old[kept] for old in scores_before)
        )
        moved += not kept.all()
    assert moved > 50


def test_scores_after_a_backup_is_restored(library_of, tmp_path, renewed):
    folder = tmp_path / "library"
    library_of(random_papers(0)).close()
    shutil.copy(folder / "library.sqlite", tmp_path / "backup")
    for cited in (["p3", "p9", "p20", "p30"], ["p4", "p9", "p21", "p31"]):
        shutil.copy(tmp_path / "backup", folder / "library.sqlite")
        # The same new key is a different paper each time.
        with library_of([paper("new", cited, 1999)]) as library:
            for name in SCORES:
                assert renewed(library._corpus(), name)


def test_an_older_view_leaves_newer_scores_on_disk(library_of, renewed):
    older = library_of(random_papers(0))._corpus()
    newer = library_of([paper("new", ["p3", "p9", "p20"], 1999)])._corpus()
    renewed(newer, "disruption")
    assert renewed(older, "disruption")
    assert renewed(newer, "disruption") == 0


@pytest.mark.parametrize("question", ["novel", "disruptive"])
def test_rankings_reach_past_the_leaders(library_of, tmp_path, monkeypatch, question):
    def answers(library):
        ask = getattr(library, question)
        return [ask(top=top, year_from=year) for top in (2, 9) for year in (None, 1996, 2000)]

    expected = answers(library_of(random_papers(0)))
    assert len(names(expected[3])) == 9
    monkeypatch.setattr(standings, "_LEADERS", 3)
    with citeweave.open(tmp_path / "library") as library:
        assert answers(library) == expected
