import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import citeweave
from tests.support.papers import paper, write_papers

PAPERS = [paper("a", paragraphs=[{"text": "We tested 48 mice in total.", "page": 3}])]


def version(folder):
    with closing(sqlite3.connect(folder / "library.sqlite")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def quoted(library):
    (found,) = library.ask('How many mice did "Paper a" use?').papers[0].evidence
    return found.text, found.page


@pytest.fixture
def first_format(tmp_path):
    with citeweave.open(tmp_path / "old") as library:
        library.add(write_papers(tmp_path / "a.jsonl", PAPERS))
    with closing(sqlite3.connect(tmp_path / "old" / "library.sqlite")) as database:
        database.executescript("ALTER TABLE paragraphs DROP turns; PRAGMA user_version = 1;")
    return tmp_path / "old"


def test_format_1_is_upgraded_and_takes_more_papers(first_format, tmp_path):
    more = [paper("b", paragraphs=[{"text": "We counted 12 rats."}])]
    with citeweave.open(first_format) as library:
        assert library.add(write_papers(tmp_path / "b.jsonl", more)).added == 1
        assert quoted(library) == ("We tested 48 mice in total.", 3)
        assert "12 rats" in library.ask('How many rats did "Paper b" count?').answer
    assert version(first_format) == 2


def test_a_read_only_one_is_read_as_it_is(first_format, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: first_format.name not in Path(path).parts)
    with citeweave.open(first_format) as library:
        assert quoted(library) == ("We tested 48 mice in total.", 3)
    assert version(first_format) == 1
