"""The search from both ends, and how it bounds its work."""

import networkx as nx
import numpy as np
import pytest

from citeweave.retrieval.algorithms import corridors
from tests.support.graphs import random_graphs
from tests.support.papers import names, paper


def lengths_between(network, origin, result):
    """Each paper's shortest chain from one end to the other."""
    ahead = nx.single_source_shortest_path_length(network, result)
    behind = nx.single_source_shortest_path_length(network.reverse(copy=False), origin)
    return {key: ahead[key] + behind[key] for key in ahead.keys() & behind.keys()}


@pytest.mark.parametrize("bound", [None, "MOST_MEMBERS", "MOST_LINKS_FOLLOWED"])
def test_a_corridor_holds_every_chain_as_long_as_it_says(bound, monkeypatch):
    if bound:
        monkeypatch.setattr(corridors, bound, 15)
    (graph, network), rng, narrowed = random_graphs(0), np.random.default_rng(0), 0
    for _ in range(200):
        origin, result = rng.choice(len(graph), 2, replace=False).tolist()
        limit, lengths = int(rng.integers(1, 11)), lengths_between(network, origin, result)
        way = corridors.corridor(graph, origin, result, limit, in_order=False)
        fewest = lengths[origin] if lengths.get(origin, np.inf) <= limit else None
        assert corridors.fewest_hops(graph, origin, result, limit) == fewest
        assert (way and way.fewest_hops()) == fewest
        if way:
            assert way.members.tolist() == sorted(k for k in lengths if lengths[k] <= way.max_hops)
            narrowed += way.max_hops < limit
            if bound == "MOST_MEMBERS" and way.max_hops > fewest:
                assert len(way.members) <= 15
    assert bool(narrowed) == bool(bound)


def test_a_narrowed_search_says_so_and_still_prefers_a_chain_in_order(library_of, monkeypatch):
    library = library_of(
        [
            paper("a", [], 2000),
            paper("late", ["a"], 2020),
            *(paper(name, [cited], 2001) for cited, name in zip("abcd", "bcde", strict=True)),
            paper("z", ["late", "c", "e"], 2010),
        ]
    )
    whole = library.lineage("id:a", "id:z", rule="citations")
    assert (names(whole), whole.warnings) == (list("abcdez"), [])
    monkeypatch.setattr(corridors, "MOST_MEMBERS", 3)
    narrowed = library.lineage("id:a", "id:z", rule="citations")
    assert names(narrowed) == list("abcz")
    assert "only chains of at most 3 citations" in narrowed.warnings[0]
