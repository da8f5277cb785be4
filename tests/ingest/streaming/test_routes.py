"""However the input is cut, and wherever it is parsed, the result is that of reading it whole."""

import gzip
import json
import os
import tarfile
import threading
import tracemalloc
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import citeweave
from citeweave import sample
from citeweave.core import reports
from citeweave.core.records import Record, Skipped
from citeweave.core.workers import LOCAL
from citeweave.ingest.catalogue.prepared import prepare
from citeweave.ingest.files import limits, native, read_paths
from citeweave.ingest.streaming import cutting, parsing
from citeweave.ingest.streaming.cutting import Position, pieces
from citeweave.ingest.streaming.task import Parsed
from citeweave.ingest.streaming.units import Lines
from citeweave.ingest.streaming.wanted import Wanted
from tests.support.snapshot import snapshot
from tests.support.works import lines, work

pytestmark = pytest.mark.usefixtures("small_pieces")

WORKS = lines(map(work, range(60)))
RIS = "".join(f"TY  - JOUR\nTI  - Tagged {n}\nDO  - 10.5555/t{n}\nER  - \n" for n in range(90))
ODD = [
    "\n",
    "oops\n",
    '{"title": "cut sho\n',
    '{"title": "open", "references": [\n',
    '{"title": "Café", "year": NaN}\n',
    '{"title": "a"} {"title": "b"}\n',
    '[{"title": "in a list"}]\n',
    '{"results": [{"title": "in a page"}]}\n',
    json.dumps({"title": "Spread out", "references": [{"title": "Cited"}]}, indent=1) + "\n",
]


def in_pieces(*paths):
    whole = Parsed()
    cut = pieces(list(paths), Wanted(), Position())
    for _, parsed in parsing.parsed_pieces(cut, Wanted(), LOCAL, 0):
        whole.add(parsed)
    return whole.items, whole.skipped


def at_once(*paths):
    items = list(read_paths(paths))
    prepared = [prepare(item) for item in items if isinstance(item, Record)]
    return prepared, [item for item in items if isinstance(item, Skipped)]


def blocks(path):
    units = (unit for piece in pieces([path], Wanted(), Position()) for unit in piece.units)
    return sum(isinstance(unit, Lines) for unit in units)


@pytest.fixture
def mixed(tmp_path):
    folder = tmp_path / "input"
    folder.mkdir()
    (folder / "a.jsonl.gz").write_bytes(gzip.compress((WORKS + "".join(ODD) + WORKS).encode()))
    (folder / "b.ris").write_text(RIS)
    (folder / "c.json").write_text(json.dumps([work(n) for n in range(70, 100)], indent=1))
    (folder / "d.gz").write_bytes(gzip.compress(lines(map(work, range(100, 400))).encode())[:-200])
    (folder / "é.txt").write_text("")
    with zipfile.ZipFile(folder / "f.zip", "w") as archive:
        for number in range(400, 410):
            archive.writestr(f"{number}.json", json.dumps(work(number)))
    with tarfile.open(folder / "g.tgz", "w:gz") as archive:
        archive.add(sample.PAPERS, "papers.jsonl")
    return folder


def test_every_kind_of_file_gives_the_same_in_pieces(mixed):
    assert in_pieces(mixed) == at_once(mixed)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_blocks_keep_the_encoding_and_the_line_numbers(tmp_path, encoding, ending):
    file = tmp_path / "f"
    file.write_text(WORKS + ODD[4] + ODD[1] + WORKS, encoding, newline=ending)
    records, (skipped,) = in_pieces(file)
    assert (records[60].head.title, skipped.place) == ("Café", f"{file}, line 62")
    assert (records, [skipped]) == at_once(file)
    assert blocks(file) > 5


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*ODD, *[lines([work(1)]) * n for n in (1, 2, 3, 9)]]), min_size=25)
)
def test_no_cut_changes_how_odd_lines_are_read(tmp_path, parts):
    file = tmp_path / "f"
    file.write_text(lines([work(0)]) + "".join(parts))
    assert in_pieces(file) == at_once(file)


def test_children_and_a_cluster_make_the_same_library(mixed, tmp_path, monkeypatch, dask_cluster):
    def imported(name, **options):
        with citeweave.open(tmp_path / name, **options) as library:
            return library.add(mixed.name, year_to=2015, embed=False), snapshot(library._store)

    monkeypatch.setattr(cutting, "PIECE_BYTES", 8000)
    monkeypatch.setattr("citeweave.Library.index", lambda self: None)
    monkeypatch.chdir(tmp_path)  # The workers are elsewhere, and would not find it.
    here = imported("here")
    assert all([here[0].read, here[0].skipped, here[0].left_out])
    assert imported("cluster", cluster=dask_cluster.address) == here
    assert sum(dask_cluster.on_workers(lambda dask_worker: dask_worker.state.executed_count)) > 5
    monkeypatch.setattr(parsing, "LEAST_BYTES_FOR_CHILDREN", 1)
    monkeypatch.setattr(parsing, "usable_cores", lambda: 2)
    assert imported("children") == here


def test_only_large_inputs_start_a_process(library, started, monkeypatch, tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    small = library.add(sample.PAPERS, embed=False)
    assert started == []
    monkeypatch.setattr(parsing, "LEAST_BYTES_FOR_CHILDREN", 1)
    monkeypatch.setattr(native, "read", None)  # In this process alone.
    assert library.add(sample.PAPERS, embed=False).read >= small.read - 2
    assert started
    assert all(child.poll() is not None for child in started)


def test_a_fault_in_a_reader_costs_one_record(library, tmp_path, monkeypatch):
    (file := tmp_path / "f").write_text(WORKS + '{"title": "Ours"}\n' + WORKS)
    monkeypatch.setattr(native, "read", lambda *_: 1 / 0)
    report = library.add(file, embed=False)
    assert (report.read, [skip.place for skip in report.skipped]) == (120, [f"{file}, line 61"])
    assert "ZeroDivisionError" in report.skipped[0].reason


@pytest.mark.parametrize(("start", "between"), [("", "\n"), ("[", ",")])
def test_memory_does_not_grow_with_the_file(tmp_path, start, between):
    file = tmp_path / "f"
    file.write_text(start + (json.dumps({"title": "x " * 5000}) + between) * 1000)
    tracemalloc.start()
    count = sum(len(piece.units) for piece in pieces([file], Wanted(), Position()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count > 300
    assert peak < 2 * limits.MIB


def test_faults_beyond_the_first_are_only_counted(library, tmp_path):
    (file := tmp_path / "f").write_text(WORKS + '{"year": 1}\n' * 2500)
    report = library.add(file, embed=False)
    assert (report.read, len(report.skipped), report.more_skipped) == (60, 1000, 1500)
    assert report.skipped[-1].place == f"{file}, line 1060"
    assert "Skipped 2,500." in report.to_markdown()
    assert "and 2,480 more" in report.to_markdown()


def test_warnings_beyond_the_first_are_only_counted(library, tmp_path, monkeypatch):
    monkeypatch.setattr(reports, "MOST_LISTED", 3)
    rivals = (work(number, title="Quite another matter") for number in range(10))
    (file := tmp_path / "f").write_text(WORKS + lines(rivals))
    report = library.add(file, embed=False)
    assert (len(report.warnings), report.more_warnings) == (3, 7)
    assert "7 more warnings" in report.to_markdown()


def test_a_pipe_is_not_taken_for_a_bomb(library, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 100)
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[gzip.compress(WORKS.encode())]).start()
    report = library.add(pipe, embed=False)
    assert (report.read, report.skipped) == (60, [])
