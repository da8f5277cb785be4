import csv
import json

import pytest

from tests.services.chat_server import Fault
from tests.support.cli import run_json

WORDS = "A kiln fires whole pots, and earns as much as it can. The clay must not run out."
STATED = {
    "variables": [{"name": "pots", "meaning": "Pots", "sentences": [1], "domain": "integer"}],
    "objective": {"sense": "maximize", "meaning": "Earnings", "sentences": [1]},
    "constraints": [{"name": "clay", "meaning": "The clay suffices", "sentences": [1]}],
}


def program(price):
    return f"""```python
import pyomo.environ as pyo

def build(tables, parameters):
    m = pyo.ConcreteModel()
    m.pots = pyo.Var(domain=pyo.NonNegativeIntegers)
    m.earned = pyo.Objective(expr={price} * m.pots, sense=pyo.maximize)
    m.clay = pyo.Constraint(expr=2 * m.pots <= 7)
    return m
```"""


def write_instance(folder, optimum, words=WORDS):
    folder.mkdir(parents=True)
    instance = {"abstract_problem": words, "parameters": {}, "files": {}, "optimal_value": optimum}
    (folder / "instance.json").write_text(json.dumps(instance))
    (folder / "model.md").write_text("The secret formulation.")


def write_questions(file, *rows):
    file.parent.mkdir(exist_ok=True)
    with file.open("w", newline="") as lines:
        csv.writer(lines).writerows([("question", "answer"), *rows])


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def evaluate(data, tmp_path, chat_server, monkeypatch):
    for name, value in chat_server.env.items():
        monkeypatch.setenv(name, value)
    return lambda suite, *more, status=0: run_json(
        "eval", suite, "--data", data, "--out", tmp_path / "out", *more, status=status
    )


def test_a_disputed_optimum_is_scored_against_both_values_and_neither_reaches_the_model(
    data, evaluate, chat_server
):
    write_instance(data / "kiln", "86421.5")
    (data / "miplib_nl_vs_official.csv").write_text(
        "name,official_tag,official,verdict\nkiln,=opt=,97533,differs\n"
    )
    chat_server.script(STATED, program("32511"))
    metrics = evaluate("miplib-nl")["metrics"]
    assert metrics["pass@1"] == metrics["differing/pass@1"] == 0
    assert metrics["differing/official_pass@1"] == metrics["verified_but_wrong"] == 1
    sent = json.dumps(chat_server.requests)
    assert "kiln fires" in sent
    assert not any(secret in sent for secret in ("86421", "97533", "secret formulation"))
    assert {request["temperature"] for request in chat_server.requests} == {0}


def test_a_server_that_goes_down_stops_the_run_and_finished_samples_are_kept(
    data, evaluate, chat_server, tmp_path
):
    write_questions(data / "optimind_cleaned_classified_pots.csv", (WORDS, "[8642.67]"))
    chat_server.script(STATED, program("8642.666 / 3"), Fault(503))
    assert "not scored" in evaluate("optimind", "--samples", 2, status=1)["error"]
    assert not (tmp_path / "out" / "results.jsonl").read_text()

    chat_server.script("I would rather not.")
    metrics = evaluate("optimind", "--samples", 2)["metrics"]
    assert (metrics["pass@1"], metrics["pots/pass@2"], metrics["failed_reply"]) == (0.5, 1, 0.5)
    assert all(request["temperature"] for request in chat_server.requests)
    assert "8642.67" not in json.dumps(chat_server.requests)
    assert "another number of samples" in evaluate("optimind", status=1)["error"]


def test_the_shortest_problems_can_go_first(data, evaluate, chat_server, tmp_path):
    lengths = [5, 3, 6, 1, 4, 2]
    write_questions(data / "set.csv", *((WORDS * n, 1) for n in lengths), ("Unknown.", ""))
    chat_server.script("No.")
    warnings = evaluate("optimind", "--shortest-first", "--limit", 3)["warnings"]
    lines = (tmp_path / "out" / "results.jsonl").read_text().splitlines()
    assert [json.loads(line)["case"] for line in lines] == ["set-4", "set-6", "set-2"]
    assert "set-7" in warnings[0]
    assert "the shortest of its 6" in warnings[-1]


def test_a_problem_that_the_model_cannot_take_does_not_stop_the_run(data, evaluate, chat_server):
    write_questions(data / "set.csv", (f"{WORDS} " * 900, 1), (WORDS, 1))
    chat_server.script(
        lambda request: Fault(413) if "kiln" in json.dumps(request["messages"]) else "OK"
    )
    metrics = evaluate("optimind")["metrics"]
    assert (metrics["failed_input"], metrics["failed_reply"]) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("optimum", "options", "said"),
    [
        (3, ["--split", "train"], "no training split"),
        (3, ["--time-limit", "0"], "seconds above 0"),
        ("unknown", [], "kiln/instance.json is not an instance"),
    ],
)
def test_what_cannot_be_run_is_refused_before_any_request(
    data, evaluate, chat_server, optimum, options, said
):
    write_instance(data / "kiln", optimum)
    assert said in evaluate("miplib-nl", *options, status=1)["error"]
    assert not chat_server.requests


def test_with_no_model_the_error_says_how_to_set_one(data, evaluate, monkeypatch, tmp_path):
    write_instance(data / "kiln", 3)
    monkeypatch.delenv("CITEWEAVE_MODEL")
    assert "CITEWEAVE_MODEL" in evaluate("miplib-nl", status=1)["error"]
    assert not (tmp_path / "out").exists()
