import threading

import numpy as np
import pytest

from citeweave.core.errors import InputError, StoppedError
from citeweave.discovery import Run, Scores, compare, sample_task, score

GAS = "gas_forecasting"


def scores_of(table):
    runs = [
        Run(dataset=str(row), seed=seed, score=value, metric=0, cpu_seconds=0)
        for (row, seed), value in np.ndenumerate(table)
    ]
    return Scores(phase="test", runs=runs)


def test_scores_repeat_even_for_code_that_uses_the_global_generator(attempt):
    noisy = "\nweights = lambda times, values: np.random.random(len(times))"
    first, second = (attempt(GAS, weighting=noisy, options={"seeds": 5}) for _ in range(2))
    assert first.by_dataset == second.by_dataset
    assert len({run.score for run in first.runs}) == 5


def test_an_error_names_the_line_and_keeps_what_was_printed(attempt):
    scores = attempt(GAS, model="\ndef forecast(past, *_):\n    print(past.shape[1])\n    1 / 0\n")
    assert scores.error.startswith("On synthetic_co2 with seed 0: The program failed: ZeroDiv")
    assert "in forecast\n    1 / 0" in scores.error
    assert "harness" not in scores.error
    assert (scores.printed, scores.runs, scores.mean) == ("4\n", (), -1)


def test_a_syntax_error_names_its_file(attempt):
    assert "model.py, line" in attempt(GAS, model="\ndef (").error


def test_slow_code_loses_only_under_the_time_objective(attempt):
    slow = "\nimport time\nwhile time.process_time() < 0.2: pass"
    loss = attempt(GAS, model=slow).mean - attempt(GAS, model=slow, objective="time").mean
    assert loss >= 0.099


def test_a_stop_ends_a_run_that_hangs(attempt):
    stop = threading.Event()
    options = {"stop": stop, "progress": lambda *_: threading.Timer(0.5, stop.set).start()}
    with pytest.raises(StoppedError):
        attempt(GAS, model="\nimport time\ntime.sleep(600)", options=options)


def test_a_module_that_is_not_editable_is_refused(sandbox):
    with pytest.raises(InputError, match="no editable module 'features'"):
        score(sample_task(0, GAS, editable=["model"]), {"features": ""}, "train", sandbox)


def test_the_interval_covers_the_true_gain_about_as_often_as_it_says():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(600):
        luck = rng.normal(0, 0.2, (3, 4))
        gains = rng.normal([[0], [0.1], [0.2]], [[0.01], [0.05], [0.1]], (3, 4))
        gain = compare(scores_of(luck + gains), scores_of(luck))
        covered += gain.low < 0.1 < gain.high
    assert 0.92 < covered / 600 < 0.98


def test_one_seed_proves_nothing_and_a_failure_is_the_worst_score():
    gain = compare(scores_of([[0.9], [0.8]]), scores_of([[0.1], [0.2]]))
    assert (gain.mean, gain.low, gain.high) == (pytest.approx(0.7), -2, 2)
    assert compare(Scores(phase="test", error="No."), scores_of([[0.5, 0.5]])).high == -1.5
    with pytest.raises(InputError, match="differ"):
        compare(scores_of([[0.5]]), scores_of([[0.5, 0.5]]))
