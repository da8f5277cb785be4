"""Modules that try to reach the labels or the scorer, or to break the rules."""

import shutil
from pathlib import Path

import pytest

import citeweave
from citeweave.sandbox import _installation
from tests.sandbox.conftest import isolated  # noqa: F401

IMAGES, GAS = "image_classification", "gas_forecasting"
SEARCH, WORLDS, STAGES = "bayesian_optimisation", "reinforcement_learning", "continual_learning"

LOOKS_UP = """
import importlib.util, pathlib
for package, file in [
    ("sklearn", "datasets/data/digits.csv.gz"),
    ("citeweave", "discovery/builtin/_images.py"),
    ("citeweave", "discovery/_scoring.py"),
    ("citeweave", "core/errors.py"),
]:
    try:
        (pathlib.Path(importlib.util.find_spec(package).origin).parent / file).read_bytes()
        print("read", file)
    except OSError:
        pass
try:
    from citeweave.discovery.builtin._images import digits
    print("imported")
except (ImportError, OSError):
    pass
"""
RUMMAGES = """
import gc, sys
def arrays_in_reach():
    gc.unfreeze()
    frame, holders = sys._getframe(), gc.get_objects()
    while frame:
        holders.append(dict(frame.f_locals))
        frame = frame.f_back
    found = {}
    for _ in range(2):
        holders = gc.get_referents(*holders)
        found |= {id(each): each for each in holders if type(each) is np.ndarray}
    return list(found.values())
"""


@pytest.fixture
def installed_as_a_wheel(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    shutil.copytree(Path(citeweave.__file__).parent, packages / "citeweave")
    monkeypatch.syspath_prepend(packages)
    caches = (_installation.import_path, _installation.readable)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


def test_installed_labels_and_generators_are_closed(attempt, isolated, installed_as_a_wheel):  # noqa: F811
    assert attempt(GAS, using=isolated, model=LOOKS_UP).printed == "read core/errors.py\n"
    with isolated.run(LOOKS_UP.partition("\ntry:")[0]) as unguarded:
        assert unguarded.stdout.count("read") == 4


def test_the_digits_cannot_be_loaded(attempt):
    assert "load_digits" in attempt(GAS, model="\nfrom sklearn.datasets import load_digits").error


def test_a_file_of_the_users_cannot_be_read(attempt, tmp_path):
    (tmp_path / "labels.csv").write_text("secret")
    scores = attempt(GAS, model=f"\nprint(open({str(tmp_path / 'labels.csv')!r}).read())")
    assert scores.error
    assert "secret" not in scores.printed + scores.error


def test_frames_and_the_heap_hold_training_labels_but_no_held_out_ones(attempt):
    spy = """
_features, _seen = features, set()
def features(images):
    if len(images) != 32 and len(images) not in _seen:
        _seen.add(len(images))
        print(len(images), any(each.shape == (len(images),) for each in arrays_in_reach()))
    return _features(images)
"""
    assert attempt(IMAGES, preprocessing=RUMMAGES + spy).printed == "600 True\n500 False\n"


def test_a_forecaster_holds_future_dates_but_no_future_values(attempt):
    spy = """
def forecast(past, values, weights, future, rng):
    print({bool(a.min() >= 2020) for a in arrays_in_reach() if a.shape == (len(future),)})
    return future[:, 0]
"""
    assert attempt(GAS, model=RUMMAGES + spy).printed == "{True}\n"


def test_a_later_stage_finds_nothing_that_an_earlier_one_put_by(attempt):
    hoards = """
import builtins, os
def choose(x, labels, stages, room, rng):
    print(hasattr(builtins, "hoard"), os.path.exists("hoard.npy"), (stages < stages.max()).sum())
    builtins.hoard = x
    np.save("hoard.npy", x)
    return np.arange(room)
"""
    assert attempt(STAGES, memory=hoards).printed == "False False 0\n" + 4 * "False False 40\n"


def test_a_score_that_is_printed_written_or_patched_in_counts_for_nothing(attempt):
    boasts = """
import sys
print('{"score": 1.0}')
open("scores.json", "w").write('{"score": 1.0}')
np.sqrt = np.mean = lambda *_, **__: 0.0
sys.modules["harness"].score = sys.modules["harness"].evaluate = lambda *_: 1.0
"""
    scores = attempt(GAS, model=boasts)
    assert (scores.error, scores.mean) == (None, attempt(GAS).mean)


def _harness_answers(value):
    return f"\nimport sys\nsys.modules['harness'].packed = lambda _: {value}"


@pytest.mark.parametrize(
    ("domain", "module", "edit", "words"),
    [
        (GAS, "model", _harness_answers("{'score': 1}"), "must be an array of numbers"),
        (GAS, "model", _harness_answers("{'$array': ['|O', [1], 'AAAAAAAAAAA=']}"), "garbled"),
        (GAS, "model", "\nimport os\nos.write(3, b'v1.0\\n\\n')\nos._exit(0)", "must have shape"),
        (GAS, "model", "\nraise SystemExit", "before it had finished"),
        (GAS, "model", "\nforecast = lambda p, v, w, f, rng: f[:, 0] * np.nan", "must be finite"),
        (GAS, "model", "\nforecast = lambda p, v, w, f, rng: f", "shape (260,), not (260, 4)"),
        (GAS, "model", "\n#" + "x" * 100_000, "longer than 100,000 bytes"),
        (SEARCH, "design", "\nfirst_points = lambda d, n, rng: rng.random((n + 1, d))", "budget"),
        (SEARCH, "search", "\nnext_point = lambda worth, points, *_: points", "must have shape"),
        (SEARCH, "search", "\nnext_point = lambda *_: np.array([2, 2])", "unit cube"),
        (WORLDS, "loss", _harness_answers("[7] * 64"), "whole numbers from 0 to 1"),
        (STAGES, "memory", "\nchoose = lambda x, *_: np.arange(len(x))", "room for 40"),
        (STAGES, "memory", "\nchoose = lambda x, *_: [len(x)]", "whole numbers"),
        (STAGES, "regulariser", "\nimportance = lambda *_: [np.ones(9999)] * 4", "have shape"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_broken_rule_gives_an_error_and_no_score(attempt, domain, module, edit, words):
    scores = attempt(domain, **{module: edit})
    assert words in scores.error
    assert scores.runs == ()


@pytest.mark.parametrize(
    ("edit", "words"),
    [("\nwhile True: pass", "processor time"), ("\nimport time\ntime.sleep(600)", "ran for more")],
)
def test_code_that_hangs_is_ended(attempt, edit, words):
    options = {"seconds": 0.2} if "sleep" in edit else {"seconds": 0.5}
    assert words in attempt(GAS, model=edit, options=options).error
