"""A damaged database is named, with a remedy, and no command changes a byte of it."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from benchmarks.harness import run
from citeweave.api.health import _damage, diagnose

PAGE = 4096


def overwrite(file, start, length):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(random.Random(0).randbytes(length))


def middle_pages(file):
    """A third of the file, and the first page of each table, since unused pages do no harm."""
    with closing(sqlite3.connect(file)) as database:
        roots = database.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'runs'"
        ).fetchall()
    third = file.stat().st_size // PAGE // 3 * PAGE
    overwrite(file, third, third)
    for (root,) in roots:
        overwrite(file, (root - 1) * PAGE, PAGE)


def garbled(table, column, value="""'{"title": "Ferns", ye'"""):
    def damage(file):
        with closing(sqlite3.connect(file)) as database, database:
            assert database.execute(f"UPDATE {table} SET {column} = {value}").rowcount

    return damage


EVIDENT = {
    "header": lambda file: overwrite(file, 0, 100),
    "truncated": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "emptied": lambda file: file.write_bytes(b""),
}
HIDDEN = {
    "middle pages": middle_pages,
    "papers": garbled("papers", "paper"),
    "not text": garbled("papers", "paper", "CAST(x'7bfffe' AS TEXT)"),
    "dossiers": garbled("dossiers", "dossier"),
    "bodies": garbled("bodies", "body"),
    "notes": garbled("notes", "note"),
}
OF_RUNS = EVIDENT | {"middle pages": middle_pages, "result": garbled("runs", "result")}


def assert_named(command, library):
    assert command.status == 1, command
    said = json.dumps(command.result)
    assert all(part in said for part in (str(library), "damaged", "Restore a backup")), command


@pytest.mark.parametrize("damage", EVIDENT | HIDDEN)
def test_no_command_changes_a_damaged_library(course, library, tmp_path, damage):
    """One that only reads may never meet the damage, and then answers as usual."""
    file, query = library / "library.sqlite", course.queries[0]
    (EVIDENT | HIDDEN)[damage](file)
    content = file.read_bytes()
    (unrelated := tmp_path / "one.jsonl").write_text('{"doi": "10.1000/fern", "title": "Ferns"}')
    reading = [["info"], ["search", query], ["index"], ["embed"], ["export", tmp_path / "a.jsonl"]]
    for arguments in [*reading, ["ask", query], ["doctor"], ["add", unrelated]]:
        command = run(library, *arguments, status=None)
        if command.status or damage in EVIDENT or arguments[0] in ("doctor", "add"):
            assert_named(command, library)
        assert file.read_bytes() == content, command


@pytest.mark.parametrize("damage", OF_RUNS)
def test_damaged_runs_cost_no_answer(course, library, damage):
    question = "ask", course.queries[0], "--conversation", "mine"
    first = run(library, *question).result
    OF_RUNS[damage](file := library / "runs.sqlite")
    content = file.read_bytes()
    for arguments in (["runs"], ["runs", "remove", first["run_id"]], ["doctor"]):
        assert_named(run(library, *arguments, status=1), file)
    unsaved = run(library, *question).result
    assert unsaved["answer"] == first["answer"]
    assert f"{file} cannot be used" in unsaved["warnings"][0]
    assert file.read_bytes() == content
    file.rename(library / "damaged")
    assert run(library, *question).result["run_id"]


def test_a_damaged_checkpoint_is_named(course, library):
    step = course.steps_of("review")[0]
    run(library, *step.arguments, status=1, ctrl_c_at=len(step.undisturbed.reports) - 2)
    resume = step.again(library)
    garbled("checkpoints", "checkpoint", "x'c1c1c1'")(file := library / "runs.sqlite")
    content = file.read_bytes()
    assert_named(run(library, *resume, status=1), file)
    assert file.read_bytes() == content


def test_doctor_reads_a_large_database_through_only_when_asked(library, monkeypatch):
    def storage(**options):
        checks = diagnose(library, **options).checks
        return [check for check in checks if "library.sqlite" in check.detail]

    monkeypatch.setattr(_damage, "_MOST_BYTES_UNASKED", PAGE)
    HIDDEN["dossiers"](library / "library.sqlite")
    (quick,), (thorough,) = storage(), storage(thorough=True)
    assert (quick.status, "--thorough" in quick.remedy) == ("warn", True)
    assert (thorough.status, "is damaged" in thorough.detail) == ("fail", True)
