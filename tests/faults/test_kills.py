"""A handful of the benchmark's kills, and proof that its checks can fail."""

import sqlite3
from contextlib import ExitStack, closing

import psutil
import pytest

from benchmarks.harness import STAGES, Command, commands
from benchmarks.kills import kill_often


def test_a_library_survives_kills_in_every_stage(course, tmp_path):
    tally = kill_often(course, tmp_path, kills=8, seed=1)
    assert tally.landed == dict.fromkeys(STAGES, 2)


def test_a_child_that_lingers_is_noticed(course, tmp_path, monkeypatch):
    def kill_with_its_child_frozen(cleanup):
        with Command(tmp_path / "library", *course.steps[0].arguments) as command:
            command.wait_for(lambda report: report.done > 0)
            for child in psutil.Process(command.pid).children():
                child.suspend()
                cleanup.callback(child.kill)
            command.kill()

    monkeypatch.setattr(commands, "_SECONDS_FOR_CHILDREN_TO_GO", 0.2)
    with ExitStack() as cleanup, pytest.raises(AssertionError, match="outlived"):
        kill_with_its_child_frozen(cleanup)


def test_lost_work_is_noticed(built, library):
    with closing(sqlite3.connect(library / "library.sqlite")) as database, database:
        database.execute("DELETE FROM vectors WHERE key = (SELECT max(key) FROM vectors)")
    with pytest.raises(AssertionError, match="Earlier work was lost"):
        built.check_survivor(library, [], built.facts_before)
    with pytest.raises(AssertionError, match="differ"):
        built.check(library)


def test_progress_that_runs_ahead_of_the_store_is_noticed(course, tmp_path):
    importing, embedding = course.steps[:2]
    with pytest.raises(AssertionError, match="Reported work"):
        importing.finish(tmp_path / "library", importing.undisturbed.reports[:4])
    library = embedding.start_in(tmp_path / "library")
    with pytest.raises(AssertionError, match="Reported vectors"):
        embedding.check_survivor(library, embedding.undisturbed.reports, embedding.facts_before)
