"""Indexes and stored scores are derived: never stale, and rebuilt when lost."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import citeweave
from citeweave.core.errors import LibraryError
from tests.support.papers import names, paper, write_papers

REFERENCES = ["r1", "r2", "r3"]


def test_a_reader_sees_what_another_writer_changed(library_of, location):
    reader = library_of([paper("a", REFERENCES, title="Tides"), paper("b", ["a"])], location)
    assert names(reader.search("tides")) == ["a"]
    assert reader.show("a").disruption.scinet == 1

    library_of(
        [paper("a", title="Tides", abstract="In pools."), paper("c", ["a", "r1"], title="Tides")],
        location,
    )
    assert names(reader.search("pools")) == ["a"]
    assert sorted(names(reader.search("tides"))) == ["a", "c"]
    assert reader.show("a").disruption.scinet == 0


@pytest.mark.parametrize("damage", [b"", b"rubbish" * 50, None])
@pytest.mark.parametrize("pattern", ["*.npz", "meta.json", "*.idx", "*.fast", "manifest.json"])
def test_damaged_index_files_are_rebuilt(library_of, tmp_path, pattern, damage):
    library_of([paper("a", REFERENCES, title="Tides"), paper("b", ["a"])]).show("a")
    files = list((tmp_path / "library" / "citeweave-index").rglob(pattern))
    assert files
    for file in files:
        file.unlink() if damage is None else file.write_bytes(damage)
    with citeweave.open(tmp_path / "library") as library:
        assert names(library.search("tides")) == ["a"]
        assert library.show("Tides").disruption.ni == 1


def test_a_restored_backup_does_not_use_the_newer_index(library_of, tmp_path):
    folder = tmp_path / "library"
    library_of([paper("a", title="Tides")]).close()
    shutil.copy(folder / "library.sqlite", tmp_path / "backup")
    library_of([paper("b", title="Tides again")]).close()
    shutil.copy(tmp_path / "backup", folder / "library.sqlite")
    with citeweave.open(folder) as library:
        assert names(library.search("tides")) == ["a"]
        library.add(write_papers(tmp_path / "more.jsonl", [paper("c", title="Dunes")]))
        assert names(library.search("dunes")) == ["c"]


@pytest.mark.parametrize("key", [-(2**30), 10**6])
def test_a_garbled_reference_list_is_named_as_damage(library_of, tmp_path, key):
    folder = tmp_path / "library"
    library_of([paper("a", REFERENCES)]).close()
    shutil.rmtree(folder / "citeweave-index")
    with closing(sqlite3.connect(folder / "library.sqlite")) as database, database:
        garbled = key.to_bytes(4, "little", signed=True)
        database.execute("UPDATE reference_lists SET cited = ?", [garbled])
    with citeweave.open(folder) as library, pytest.raises(LibraryError, match="damaged"):
        library.disruptive()
