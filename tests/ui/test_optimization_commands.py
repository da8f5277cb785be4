import pytest

from citeweave.optimization.formats import write_model
from tests.support import bakery
from tests.support.cli import run, run_json
from tests.support.linear_models import market_split


@pytest.fixture
def problem(tmp_path, chat_server, monkeypatch):
    for name, value in chat_server.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    bakery.write_tables(tmp_path / "tables")
    (tmp_path / "problem.md").write_text(bakery.WORDS)
    return "problem.md", "--data", "tables"


def test_a_planner_solves_changes_and_describes(problem, chat_server):
    chat_server.script(bakery.SPECIFICATION, bakery.reply())
    first = run_json("optimize", *problem, "-o", "plan")
    assert (first["status"], first["verified"]) == ("optimal", True)
    assert first["objective"] == pytest.approx(bakery.BEST)

    tight = run_json("optimize", "plan", "--set", "oven_hours=5", "--model", "none")
    assert (tight["status"], tight["objective"], tight["verified"]) == ("infeasible", None, False)

    assert run_json("describe-model", "plan/model.mps", "-o", "described")["rebuilt"]
    again = run_json("optimize", "described/model.py", "--model", "none")
    assert again["objective"] == pytest.approx(bakery.BEST)


def test_no_answer_exits_1_with_the_same_fields(problem, chat_server):
    chat_server.script("I cannot.")
    result = run_json("optimize", *problem, status=1)
    assert (result["status"], result["objective"], result["verified"]) == ("failed", None, False)
    assert result["error"]


def test_a_change_without_a_value_is_wrong_usage():
    assert run("optimize", "plan", "--set", "budget").exit_code == 2


def test_a_description_goes_in_a_new_folder_named_after_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "split").mkdir()
    write_model(market_split(slack=True), "split.mps.gz")
    found = run_json("describe-model", "split.mps.gz", "--time-limit", "0.2")
    assert (found["folder"], found["optimal_value"]) == (str(tmp_path / "split-2"), None)
    assert "time limit" in found["warnings"][0]
