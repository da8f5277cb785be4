"""A question keeps the view that it began with, whatever is imported before it ends."""

import pytest

import citeweave
from citeweave.graph_store import graph
from citeweave.ingest.pipeline import import_records
from tests.support.papers import names, paper, paragraph, record


def citer(name, *cited):
    return record(name, cites=cited, paragraphs=(paragraph("See these.", *range(len(cited))),))


def test_papers_that_arrive_meanwhile_are_left_out(tmp_path, monkeypatch):
    with citeweave.open(tmp_path) as library:
        import_records(library._store, [citer("id:a", "id:x", "id:y")])
        view = library._corpus()
        monkeypatch.setattr(library, "_corpus", lambda: view)
        import_records(library._store, [citer("id:b", "id:x", "id:new")])
        assert names(library.co_mentioned("id:x", same_paragraph=True)) == ["y"]
        assert names(library.citing("id:x")) == ["a"]
        with pytest.raises(citeweave.PaperNotFoundError):
            library.show("id:new")


def test_more_citations_than_the_arrays_hold_are_refused(library_of, monkeypatch):
    monkeypatch.setattr(graph, "MOST_CITATIONS", 2)
    with pytest.raises(citeweave.LibraryError, match=r"more than 2 citations.*add --topic"):
        library_of([paper("a", ["x", "y", "z"])]).citing("id:x")
