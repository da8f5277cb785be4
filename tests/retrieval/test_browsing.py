import pytest

import citeweave
from tests.support.papers import names, paper, random_papers

PAPERS = [
    paper("a", ["stub"], 1990, title="Tides in bays", authors=["Ada Roe"]),
    paper("b", ["a", "stub"], 2000, title="Dunes", abstract="Wind, sand and a tide", venue="Shore"),
    paper("c", ["a", "b"], 2010, title="Reefs", authors=["Ada Roe"]),
    paper("d", ["b", "c"], None, title="Cliffs"),
    paper("e", ["b"], 2005, title="Marshes"),
]


@pytest.fixture
def library(library_of):
    return library_of(PAPERS)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, "bacde"),
        ({"order": "latest"}, "cebad"),
        ({"order": "earliest"}, "abecd"),
        ({"text": "tides"}, "ba"),
        ({"text": "tides", "order": "relevance"}, "ab"),
        ({"text": "roe tides"}, "a"),
        ({"text": "shore"}, "b"),
        ({"text": "id:c"}, "c"),
        ({"text": "  ", "author": "Roe", "year_from": 2000}, "c"),
        ({"text": "glaciers"}, ""),
    ],
)
def test_orders_words_and_filters(library, arguments, expected):
    page = library.browse(**arguments)
    assert ("".join(names(page)), page.total, page.warnings) == (expected, len(expected), [])


def test_near_misses_are_explained(library):
    page = library.browse("reefs glaciers")
    assert (names(page), "nearest" in page.warnings[0]) == (["c"], True)
    assert "Ada Roe" in library.browse(author="Ada Row").warnings[0]
    assert "no word" in library.browse("the").warnings[0]


@pytest.mark.parametrize("order", ["most_cited", "latest", "earliest", "relevance"])
def test_pages_join_up_and_only_their_papers_are_read(library_of, monkeypatch, order):
    library = library_of(random_papers(1))
    whole = library.browse("paper", order=order, limit=100)
    read, papers = [], library._store.papers
    monkeypatch.setattr(library._store, "papers", lambda keys: read.extend(keys) or papers(keys))
    pages = [library.browse("paper", order=order, offset=n, limit=25) for n in range(0, 100, 25)]
    assert [name for page in pages for name in names(page)] == names(whole)
    assert len(read) == whole.total == 60


def test_an_empty_library_gives_an_empty_page(tmp_path):
    with citeweave.open(tmp_path / "new") as library:
        page = library.browse("tides")
    assert (page.total, "citeweave add" in page.warnings[0]) == (0, True)


def test_a_map_has_the_links_among_its_papers_and_their_best_neighbours(library):
    library.correct_stance("c", "a", "contrasting")
    assert library.citation_map(["id:c", "id:a", "Reefs"]).links == [
        ("id:c", "id:a", "contrasting")
    ]
    wider = library.citation_map(["id:c", "id:a"], neighbours=10)
    assert (names(wider), wider.neighbours) == (list("cabd"), ["id:b", "id:d"])
    assert len(wider.links) == 5
    assert library.citation_map([]).papers == []


def test_a_maps_stances_agree_with_the_answer(sample):
    answer = sample.citing("ScorchTally")
    subject = answer.subjects[0].id
    found = sample.citation_map([subject, *(citer.id for citer in answer.papers)])
    stances = {link.citing: link.stance for link in found.links if link.cited == subject}
    assert stances == {citer.id: citer.evidence[0].stance for citer in answer.papers}
    assert {None, "neutral"} <= set(stances.values())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda library: library.browse(order="best"), "most_cited"),
        (lambda library: library.browse(offset=-1), "0 or more"),
        (lambda library: library.browse(limit=501), "at most 500"),
        (lambda library: library.browse(colour="red"), "filter colour"),
        (lambda library: library.citation_map(["id:a"], neighbours=200), "at most 200"),
        (lambda library: library.citation_map(["10.5555/none"]), "not in the library"),
    ],
)
def test_bad_arguments(library, call, message):
    with pytest.raises(citeweave.CiteweaveError, match=message):
        call(library)
