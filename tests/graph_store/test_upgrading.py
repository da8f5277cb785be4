import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import citeweave
from citeweave.graph_store.protocol import FORMAT_VERSION
from tests.support.papers import names, paper, write_papers

PAPERS = [
    paper("a", ["x", "y"], paragraphs=[{"text": "We tested 48 mice in total.", "page": 3}]),
    paper("c", ["a", "x"]),
]
TO_FORMAT_2 = """
    CREATE TABLE citations (citing INTEGER NOT NULL, cited INTEGER NOT NULL,
        PRIMARY KEY (citing, cited)) WITHOUT ROWID;
    CREATE INDEX citations_by_cited ON citations (cited);
    INSERT INTO citations SELECT citing, cited FROM citers;
    DROP TABLE citers; DROP TABLE reference_lists; DROP TABLE journal;
    DROP INDEX outlines; DROP INDEX embedded;
    ALTER TABLE library DROP citations_written; ALTER TABLE clues DROP is_cited;
"""
TO_FORMAT = {2: TO_FORMAT_2, 1: f"{TO_FORMAT_2} ALTER TABLE paragraphs DROP turns;"}


def version(folder):
    with closing(sqlite3.connect(folder / "library.sqlite")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def quoted(library):
    (found,) = library.ask('How many mice did "Paper a" use?').papers[0].evidence
    return found.text, found.page


@pytest.fixture(params=TO_FORMAT)
def old(tmp_path, request):
    with citeweave.open(tmp_path / "old") as library:
        library.add(write_papers(tmp_path / "a.jsonl", PAPERS))
    with closing(sqlite3.connect(tmp_path / "old" / "library.sqlite")) as database:
        database.executescript(f"{TO_FORMAT[request.param]} PRAGMA user_version = {request.param};")
    return tmp_path / "old"


def test_an_old_format_is_upgraded_and_can_be_changed(old, tmp_path):
    more = [paper("b", ["x"], paragraphs=[{"text": "We counted 12 rats."}])]
    with citeweave.open(old) as library:
        assert library.info().citations == 4
        assert library.add(write_papers(tmp_path / "b.jsonl", more)).added == 1
        assert quoted(library) == ("We tested 48 mice in total.", 3)
        assert "12 rats" in library.ask('How many rats did "Paper b" count?').answer
        library.remove("id:c")
        assert sorted(names(library.citing("id:x"))) == ["a", "b"]
    assert version(old) == FORMAT_VERSION


def test_a_read_only_one_is_read_as_it_is(old, monkeypatch):
    before = version(old)
    monkeypatch.setattr(os, "access", lambda path, mode: old.name not in Path(path).parts)
    with citeweave.open(old) as library:
        assert quoted(library) == ("We tested 48 mice in total.", 3)
        assert library.info().citations == 4
    assert version(old) == before


def test_adding_to_a_read_only_one_is_refused(old, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "library.sqlite")
    with citeweave.open(old) as library, pytest.raises(citeweave.LibraryError, match="readonly"):
        library.add(write_papers(tmp_path / "b.jsonl", [paper("b")]), embed=False)
