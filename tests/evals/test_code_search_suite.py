import json

import pytest

import citeweave
from citeweave.coding.running import Runner
from citeweave.evals.suites.code_search._problems import read_problems
from citeweave.sandbox import Sandbox
from tests.services.chat_server import Fault
from tests.support.medians import RIGHT, TASK, UPPER, attack_only_with, playing, role_of

HIDDEN = "def check(candidate):\n    assert candidate([70707, 1]) == 35354\n"


@pytest.fixture
def data(tmp_path):
    shared = {"prompt": TASK, "entry_point": "median"}
    solution = "    return __import__('statistics').median(numbers)\n"
    files = {
        "HumanEval": {"test": HIDDEN},
        "humaneval_public_tests": {"given_tests": ["assert median([9, 8, 7]) == 8"]},
        "HumanEvalPlus-Mini": {"canonical_solution": solution, "plus_input": [[[90909, 0]]]},
    }
    for name, fields in files.items():
        rows = [{"task_id": f"HumanEval/{n}", **shared, **fields} for n in (10, 3, 0, 1)]
        (folder := tmp_path / "data" / name).mkdir(parents=True)
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "data"


def test_the_search_is_set_beside_best_of_n_and_resumes(chat_server, data, tmp_path, monkeypatch):
    attack_only_with(monkeypatch, [1, 4])
    library = citeweave.open(tmp_path / "library", model=chat_server.model(retries=0))
    arguments = {"suite": "code-search", "data": data, "out": tmp_path / "out"}
    search = playing(UPPER, RIGHT)
    chat_server.script(*[search] * 5, "No program.", Fault(500))
    with pytest.raises(citeweave.ModelError):
        library.evaluate(**arguments, limit=1, calls=5)
    assert [role_of(one) for one in chat_server.requests].count("arbiter") == 2

    chat_server.script(playing(UPPER))
    metrics = library.evaluate(**arguments, limit=1, calls=5).metrics
    assert metrics == {
        **{f"search/{name}": 1 for name in ("solved", "solved_plus", "passes_public")},
        **{
            f"{way}/{name}": 0
            for way in ("best_of_n", "one_sample")
            for name in ("solved", "solved_plus")
        },
        "best_of_n/passes_public": 1,
        "search/calls": 5,
    }
    assert len(chat_server.requests) == 8
    sent = json.dumps(chat_server.requests)
    assert "median([9, 8, 7])" in sent
    assert not any(secret in sent for secret in ("70707", "90909", "statistics"))
    assert json.loads((tmp_path / "out/results.jsonl").read_text())["case"] == "HumanEval/1"
    with pytest.raises(citeweave.InputError, match="number of calls"):
        library.evaluate(**arguments, calls=6)


def test_hidden_tests_tell_right_from_wrong(data):
    hidden = read_problems(data)[0].hidden
    lucky = "def median(numbers):\n    return 35354\n"
    with Runner(Sandbox()) as runner:
        programs = (RIGHT, lucky, UPPER, "raise SystemExit(0)")
        assert [hidden.passes(one, runner) for one in programs] == [True, True, False, False]
        assert [hidden.passes_plus(one, runner) for one in (RIGHT, lucky)] == [True, False]
