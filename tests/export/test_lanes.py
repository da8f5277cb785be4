import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from citeweave.export.labels import shortened, wrapped
from citeweave.export.lanes import _packed, lay_out, oldest_first

ROWS = 10
links = st.lists(st.tuples(*[st.integers(0, ROWS - 1)] * 2), max_size=25)


@given(links)
def test_only_implied_links_go_and_no_line_runs_through_a_dot(links):
    lanes = lay_out(ROWS, links)
    downward = nx.DiGraph([link for link in links if link[0] < link[1]])
    assert set(lanes.links) == set(nx.transitive_reduction(downward).edges)
    for above, below in lanes.links:
        assert lanes.lane[above] not in lanes.lane[above + 1 : below]


def test_lanes_are_reordered_to_avoid_crossings():
    links = [(0, 2), (1, 3), (0, 4)]
    assert (_packed(5, links).crossings(), lay_out(5, links).crossings()) == (1, 0)


def test_a_paper_follows_what_it_cites_and_rings_end():
    years = {"undated": None, "b": 2001, "a": 2001, "first": 1990}
    assert oldest_first(years, [("a", "b")]) == ["first", "a", "b", "undated"]
    assert set(oldest_first(years, [("a", "b"), ("b", "a"), ("a", "a")])) == set(years)


def test_labels_are_cut_between_words_and_wide_characters_count_twice():
    assert wrapped("Tides in the shallow bays of Norway", 14, 2) == [
        "Tides in the",
        "shallow bays…",
    ]
    assert shortened("世界" * 10, 7) == "世界世…"
