import json
from pathlib import Path

import pytest

import citeweave
from citeweave.agents.modeller._prompts import EXAMPLE_WITHOUT_DATA
from citeweave.core.optima import Candidate
from citeweave.workflows.optimize._concluding import choose
from citeweave.workflows.optimize._drafting import MOST_REPAIRS
from tests.services.chat_server import Fault
from tests.support import bakery
from tests.support.bakery import BEST, SPECIFICATION, WORDS, reply

MINIMISING = ("pyo.maximize", "pyo.minimize")
WRONG_COLUMN = ('"hours"', '"oven_time"')


def last_request(chat_server):
    return chat_server.requests[-1]["messages"][-1]["content"]


def test_words_become_a_checked_optimum_that_is_solved_again_with_no_model(
    planner, offline, chat_server, tables, tmp_path
):
    chat_server.script(SPECIFICATION, reply())
    optimum = planner.optimize(WORDS, tables, out=tmp_path / "plan")

    assert (optimum.status, optimum.verified, optimum.model) == ("optimal", True, "scripted")
    assert optimum.objective == pytest.approx(BEST)
    assert optimum.findings == []
    assert "does not prove" in str(optimum)
    assert all(Path(file).exists() for file in optimum.files)
    assert planner.show_run(optimum.run_id).result == optimum

    more = offline.optimize(tmp_path / "plan", changes={"oven_hours": 45})
    assert (more.objective, more.verified, more.model) == (pytest.approx(BEST + 70), True, None)
    assert more.findings == []
    assert len(chat_server.requests) == 2


def test_the_model_sees_a_few_rows_and_never_all(planner, chat_server, tmp_path):
    rows = "".join(f"item{n}x,{n + 1},1,5,0\n" for n in range(300))
    tables = bakery.write_tables(tmp_path / "many", bakery.PRODUCTS + rows)
    chat_server.script(SPECIFICATION, reply())
    assert planner.optimize(WORDS, tables).verified
    sent = json.dumps(chat_server.requests)
    assert "bread" in sent
    assert sum(f"item{n}x" in sent for n in range(300)) < 15


def test_an_error_and_then_a_fault_are_repaired(planner, chat_server, tables):
    chat_server.script(SPECIFICATION, reply(WRONG_COLUMN), reply(MINIMISING), reply())
    optimum = planner.optimize(WORDS, tables)

    assert optimum.objective == pytest.approx(BEST)
    assert optimum.candidates[0].repairs == 2
    error, fault = (request["messages"][-1]["content"] for request in chat_server.requests[2:])
    assert "oven_time" in error
    assert "hours" in error
    assert "maximi" in fault


def test_a_fault_that_is_never_repaired_is_reported(planner, chat_server, tables):
    chat_server.script(SPECIFICATION, reply(MINIMISING), reply(WRONG_COLUMN))
    optimum = planner.optimize(WORDS, tables)

    assert optimum.sense == "minimize"  # The only program that built.
    assert [finding.kind for finding in optimum.findings] == ["sense"]
    assert optimum.findings[0].message in optimum.candidates[0].faults


def test_a_program_that_never_runs_gives_no_answer(planner, chat_server, tables):
    broken = (reply(("return m", f"return m(({n}")) for n in range(10))
    chat_server.script(SPECIFICATION, *broken)
    optimum = planner.optimize(WORDS, tables)

    assert (optimum.status, optimum.failure) == ("failed", "execution")
    assert (optimum.objective, optimum.verified) == (None, False)
    assert len(chat_server.requests) == 2 + MOST_REPAIRS


def test_a_model_that_only_talks_gives_no_answer(planner, chat_server, tables):
    chat_server.script("The optimum is 572, and I have verified it.")
    optimum = planner.optimize(WORDS, tables)
    assert (optimum.status, optimum.failure, optimum.verified) == ("failed", "reply", False)


def test_without_a_statement_the_answer_says_so(planner, chat_server, tables):
    chat_server.script("{}", "{}", reply(('parameters["oven_hours"]', "40")))
    optimum = planner.optimize(WORDS, tables)
    assert optimum.objective == pytest.approx(BEST)
    assert "not held against any statement" in str(optimum)


def test_a_copy_of_the_prompts_example_is_a_fault(planner, chat_server):
    copied = f"def build(tables, parameters):\n{EXAMPLE_WITHOUT_DATA}\n    return m\n"
    chat_server.script("{}", "{}", copied)
    optimum = planner.optimize("Pies earn 12 and tarts 9. They need 7 and 4 eggs, of 88 in all.")
    assert "a model of something else" in optimum.candidates[0].faults[0]


def test_infeasibility_is_explained_and_never_repaired_away(planner, chat_server, tmp_path):
    tables = bakery.write_tables(tmp_path / "t", bakery.PRODUCTS.replace("6,1", "6,7"))
    chat_server.script(SPECIFICATION, reply())
    optimum = planner.optimize(WORDS, tables)

    assert (optimum.status, optimum.verified) == ("infeasible", False)
    assert optimum.conflict.minimal
    assert "promise[cake]" in [condition.name for condition in optimum.conflict.conditions]
    assert "a least number of trays that was promised" in optimum.answer
    assert len(chat_server.requests) == 2


def test_an_unbounded_model_gets_one_more_look(planner, chat_server, tables):
    loose = reply(("used <=", "used >="), ("m.bake[p] <= products", "-m.bake[p] <= products"))
    chat_server.script(SPECIFICATION, loose)
    optimum = planner.optimize(WORDS, tables)
    assert optimum.status == "unbounded"
    assert "unbounded" in last_request(chat_server)
    assert all(name.startswith("bake[") for name in optimum.unbounded)

    chat_server.script(SPECIFICATION, loose, reply())
    assert "An earlier program was unbounded" in str(planner.optimize(WORDS, tables))


def test_candidates_that_disagree_are_reported_and_outvoted(planner, chat_server, tables):
    generous = reply(("used <=", "0.5 * used <="))
    chat_server.script(SPECIFICATION, generous, *[SPECIFICATION, reply()] * 2)
    optimum = planner.optimize(WORDS, tables, candidates=3)

    assert optimum.objective == pytest.approx(BEST)
    assert [candidate.chosen for candidate in optimum.candidates] == [False, True, False]
    assert "disagree" in str(optimum)
    assert [request["temperature"] > 0 for request in chat_server.requests[::2]] == [0, 1, 1]


def test_a_sound_candidate_beats_any_number_with_faults():
    faulty = {"status": "optimal", "objective": 9, "verified": True, "faults": ["sense"]}
    candidates = [
        Candidate(number=1, status="failed"),
        Candidate(number=2, **faulty),
        Candidate(number=3, **faulty),
        Candidate(number=4, status="infeasible"),
    ]
    assert choose(candidates).number == 4


def test_a_run_resumes_without_asking_again(planner, chat_server, tables):
    chat_server.script(SPECIFICATION, Fault(401))
    with pytest.raises(citeweave.ModelError):
        planner.optimize(WORDS, tables)
    [run] = planner.runs().runs
    assert (run.workflow, run.status) == ("optimize", "failed")

    chat_server.script(reply())
    optimum = planner.resume(run.id)
    assert optimum.objective == pytest.approx(BEST)

    planner.remove_run(run.id)
    assert not Path(optimum.folder).exists()
