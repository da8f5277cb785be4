import pytest

from citeweave.sandbox import Limits, ResultError

ADDS_UP = """
import json, sys, time
def handle(total):
    for line in sys.stdin:
        asked = json.loads(line)
        if asked == "sleep":
            time.sleep(60)
        total += asked
        yield total
"""


@pytest.fixture(scope="module")
def worker(isolated):
    with isolated.warm(ADDS_UP) as worker:
        yield worker


def test_a_job_keeps_its_state_between_questions_and_the_next_starts_afresh(worker):
    for _ in range(2):
        with worker.converse(10) as dialogue:
            assert [dialogue.ask(number) for number in (1, 2, 3)] == [11, 13, 16]
            assert dialogue.finish().status == "ok"


def test_questions_and_answers_may_be_larger_than_a_pipe(worker):
    with worker.converse("") as dialogue:
        assert dialogue.ask("x" * 400_000) == "x" * 400_000


@pytest.mark.parametrize(("question", "status"), [(None, "error"), ("sleep", "time")])
def test_a_job_that_does_not_answer_is_explained(worker, question, status):
    with worker.converse(0, limits=Limits(wall_seconds=1)) as dialogue:
        with pytest.raises(ResultError):
            dialogue.ask(question)
        assert dialogue.finish().status == status


def test_the_worker_outlives_an_abandoned_dialogue(worker):
    with worker.converse(0) as dialogue:
        dialogue.ask(1)
    assert worker.run(5, stdin=b"2\n").values == [7]


def test_a_hidden_folder_is_closed_and_the_rest_of_its_package_is_not(isolated):
    script = """
import numpy
print(numpy.ones(2).sum())
print(len(open(numpy.__path__[0] + "/polynomial/legendre.py").read()) > 0)
"""
    with isolated.hiding("numpy/polynomial", "not/installed").run(script) as outcome:
        assert (outcome.stdout, outcome.status) == ("2.0\n", "error")
    with isolated.run(script) as outcome:
        assert outcome.stdout == "2.0\nTrue\n"
