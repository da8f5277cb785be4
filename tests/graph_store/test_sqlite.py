import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from filelock import FileLock, Timeout

import citeweave
from citeweave.graph_store import open_store
from tests.support.papers import names, paper


def test_a_newer_format_is_refused_and_left_alone(library_of, tmp_path):
    library_of([paper("a")]).close()
    file = tmp_path / "library" / "library.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(citeweave.LibraryError, match=r"version 99.*Upgrade Citeweave"):
        citeweave.open(file.parent)
    assert file.read_bytes() == before


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    file = tmp_path / "library.sqlite"
    file.write_bytes(b"not a database, but someone's notes" * 10)
    with pytest.raises(citeweave.LibraryError, match="damaged"):
        citeweave.open(tmp_path)
    assert file.read_bytes().startswith(b"not a database")


def test_another_program_s_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as connection:
        connection.execute("CREATE TABLE books (title)")
    with pytest.raises(citeweave.LibraryError, match="not a Citeweave library"):
        citeweave.open(tmp_path)


def test_reading_does_not_create_the_folder(tmp_path):
    with citeweave.open(tmp_path / "mistyped") as library:
        assert library.info().papers == 0
        with pytest.raises(citeweave.LibraryError, match="no papers yet"):
            library.search("tides")
    assert list(tmp_path.iterdir()) == []


def test_a_file_is_not_a_library(tmp_path):
    (tmp_path / "papers.jsonl").touch()
    with pytest.raises(citeweave.LibraryError, match="citeweave add"):
        citeweave.open(tmp_path / "papers.jsonl")


def test_odd_characters_in_the_folder_s_name(library_of, tmp_path):
    library_of([paper("a")], tmp_path / "what? #1 100% é")
    with citeweave.open(tmp_path / "what? #1 100% é") as library:
        assert library.info().papers == 1


def test_a_read_only_library_can_be_searched(library_of, tmp_path, monkeypatch):
    library_of([paper("a", title="Tides")]).close()
    before = sorted((tmp_path / "library").rglob("*"))
    # Permissions would not bind a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    with citeweave.open(tmp_path / "library") as library:
        assert names(library.search("tides")) == ["a"]
        assert sorted((tmp_path / "library").rglob("*")) == before


def test_a_reader_does_not_wait_for_a_writer_in_its_own_process(tmp_path):
    with closing(open_store(str(tmp_path))) as store, ThreadPoolExecutor(1) as other:
        with store.writing():
            store.put_note("topic", "tides", "unfinished")
            assert other.submit(store.notes).result(timeout=60) == []
        assert other.submit(store.notes).result() == ["unfinished"]


def test_a_waiting_writer_goes_before_the_next_batch_of_another(tmp_path):
    def write(store, name):
        with store.writing():
            order.append(name)

    order = []
    with (
        closing(open_store(str(tmp_path))) as one,
        closing(open_store(str(tmp_path))) as other,
        ThreadPoolExecutor(1) as pool,
    ):
        with one.writing():
            pool.submit(write, other, "waited")
            with pytest.raises(Timeout):  # noqa: PT012
                while True:  # Until the other has joined the queue.
                    with FileLock(tmp_path / "library.queue", timeout=0):
                        pass
                    time.sleep(0.01)
        write(one, "came back")
    assert order == ["waited", "came back"]
