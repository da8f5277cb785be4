import json
from dataclasses import fields

import pytest

import citeweave
from citeweave.coding.contest import Contest
from citeweave.coding.running import Runner
from citeweave.coding.task import Example, Task
from citeweave.evals.selection import Pool, blinded
from citeweave.evals.selection._choosing import by_agreement
from citeweave.evals.suite import Setup
from citeweave.evals.suites.pools import Pools
from citeweave.sandbox import Sandbox, Worker

PROMPT = 'def size(x: int) -> int:\n    """The distance of x from zero."""\n'
RIGHT = ["    return abs(x)\n", "    return max(x, -x)\n", "    return x if x > 0 else -x\n"]
PSEUDO, WRONG = "    return {3: 3, -2: 2}[x]\n", "    return 0\n"
CODET = "pool_codet/m_code_solution.jsonl"
SECRETS = {"test": "SECRET test", "canonical_solution": "SECRET solution", "is_solved": "SECRET"}


def write(folder, files):
    for name, rows in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(map(json.dumps, rows)))
    return folder


def pools(folder, levels=(3, 3, 1, 0, 3)):
    prompts = {f"HumanEval/{n}": PROMPT + "\n" * n for n in (0, 1, 15)}
    tasks = [{"task_id": name, "prompt": prompt, **SECRETS} for name, prompt in prompts.items()]
    samples = [RIGHT[0] + "\nprint('SECRET tail')", RIGHT[1], PSEUDO, WRONG]
    places = [(CODET, index) for index in range(4)] + [("pool_ldb/SECRET_model.jsonl", 0)]
    public = ["assert size(3) == 3", "assert size(-2) == 2"]
    files = {
        "pool_ldb/humaneval_public_tests.jsonl": [task | {"given_tests": public} for task in tasks],
        "pool_ldb/SECRET_model.jsonl": [task | {"solution": RIGHT[2]} for task in tasks],
        "pool_codet/HumanEval_for_code_generation.jsonl": tasks,
        "pool_codet/HumanEval_for_test_case_generation.jsonl": tasks,
        CODET: [task | {"samples": samples} for task in tasks],
        "pool_codet/m_test_case.jsonl": [
            task | {"samples": ["size(-4) == 4\nassert size(", "\n"]} for task in tasks
        ],
        "pool_labels/humaneval_pool_labels.jsonl": [
            {"task_id": name, "file": file, "index": index, "level": level}
            for name in prompts
            for (file, index), level in zip(places, levels, strict=True)
        ],
    }
    return write(folder, files)


@pytest.fixture
def evaluate(tmp_path):
    library = citeweave.open(tmp_path / "library", encoder="none", model="none")

    def evaluate(suite, data, out="out", **options):
        metrics = library.evaluate(suite, data, tmp_path / out, **options).metrics
        lines = (tmp_path / out / "results.jsonl").read_text().splitlines()
        return metrics, {row["case"]: row["details"] for row in map(json.loads, lines)}

    return evaluate


@pytest.fixture
def seen(monkeypatch):
    """All that any contest is told."""
    calls = []

    def record(name):
        method = getattr(Contest, name)

        def recording(self, *given, **options):
            calls.append((name, [each for each in given if not isinstance(each, Runner)], options))
            return method(self, *given, **options)

        monkeypatch.setattr(Contest, name, recording)

    for name in ("__init__", "enter", "suggest", "label", "propose", "reject_input"):
        record(name)
    return calls


def test_pools_are_marked_by_labels_that_selection_never_sees(evaluate, seen, tmp_path):
    metrics, details = evaluate("pools", pools(tmp_path / "true") / "pool_ldb")
    assert list(details) == ["HumanEval/1"]
    expected = {"solved": 1, "solved_by_random_passer": 0.75, "solved_by_codet": 1}
    expected |= {"pseudo_correct_rejected": 1, "correct_rejected": 0, "correct_programs": 3}
    assert {name: metrics[name] for name in expected} == expected
    assert not details["HumanEval/1"]["unlike_label"]
    assert "SECRET" not in repr(seen)
    assert {name for name, _, _ in seen} == {"__init__", "enter"}

    before = repr(seen)
    seen.clear()
    metrics, _ = evaluate("pools", pools(tmp_path / "false", (1, 2, 3, 0, 1)), "other")
    assert repr(seen) == before
    assert (metrics["solved"], metrics["correct_rejected"]) == (0, 1)


def test_only_the_run_apart_is_given_written_tests(evaluate, seen, tmp_path):
    _, details = evaluate("pools-codet", pools(tmp_path / "data"), split="train")
    assert list(details) == ["HumanEval/0"]
    assert [given for name, given, _ in seen if name == "suggest"] == [[(-4,), 4]]


def test_a_pool_does_not_show_where_its_programs_came_from():
    task, programs = Task("t", "words", "stdin"), [(f"print({n})", n) for n in range(9)]
    pool, secrets = blinded(task, programs)
    assert blinded(task, reversed(programs)) == (pool, secrets)
    assert list(secrets.values()) != sorted(secrets.values())
    assert all(pool.programs[name] == f"print({n})" for name, n in secrets.items())
    assert [field.name for field in fields(Pool)] == ["task", "programs"]


def test_codet_scores_tests_by_the_root_of_the_group_and_keeps_ties():
    programs = {f"zero{n}": "def f(x): return 0" for n in range(4)} | {"one": "def f(x): return 1"}
    pool = Pool(Task("f", "", "function", "f"), programs)
    with Runner(Sandbox(), workers=1) as runner:
        best = [
            by_agreement(pool, runner, [Example((0,), 0)] + [Example((0,), 1)] * repeats)
            for repeats in (1, 2, 3)
        ]
    assert best == [list(programs)[:4], list(programs), ["one"]]


def test_apps_is_labelled_by_hidden_tests_once(evaluate, seen, monkeypatch, tmp_path):
    problem = {
        "id": 7,
        "description": "Print the distance of an integer from zero.",
        "sample_io": [{"input": "3", "output": [3]}],
        "test_list": [{"input": "-70707\n", "output": ["70707\n"]}],
    }
    sources = {"a": ["print(abs(int(input())))", "print(input())"], "b": ["print(0)", "("]}
    files = {
        f"candidates/{name}.jsonl": [problem | {"source_codes": [each]} for each in programs]
        for name, programs in sources.items()
    }
    data = write(tmp_path / "data", files | {"selected150.jsonl": [problem, problem]})
    metrics, details = evaluate("apps", data)
    levels = sorted(details["7"]["levels"].values())
    assert levels == ["correct", "failing", "failing", "pseudo_correct"]
    assert metrics["solved_by_random_passer"] == 0.5
    assert "70707" not in repr(seen)
    monkeypatch.delattr(Worker, "run")
    assert evaluate("apps", data)[0] == metrics


def test_the_recorded_pools_give_the_known_baselines(shared_data, tmp_path):
    def levels(split):
        setup = Setup(shared_data / "pool_labels", tmp_path, split, None, None, None, None)
        cases = Pools(setup).cases.values()
        return [[each for each in case.levels.values() if each != "failing"] for case in cases]

    odd, even = levels("test"), levels("train")
    assert round(sum(each.count("correct") / (len(each) or 1) for each in odd) / 81, 3) == 0.738
    assert round(sum("correct" in each for each in odd) / len(odd), 3) == 0.963
    passers = [level for each in odd + even for level in each]
    assert (len(passers), passers.count("pseudo_correct")) == (6122, 1272)
