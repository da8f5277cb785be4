"""Programs that build and solve, but would mislead. Each is audited on a real build."""

import pytest

import citeweave
from tests.support.bakery import BEST, PRODUCTS, SPECIFICATION, WORDS, reply

HOURS = 'parameters["oven_hours"]'


def test_a_number_written_into_the_program_cannot_pass_for_a_setting(
    planner, offline, chat_server, tables
):
    chat_server.script(SPECIFICATION, reply((HOURS, f"0 * {HOURS} + 40")))
    first = planner.optimize(WORDS, tables)
    [finding] = first.findings
    assert "oven_hours (40). The program seems to have their numbers written" in finding.message

    again = offline.optimize(first.folder, changes={"oven_hours": 45, "profit[cake]": 70})
    assert "**That left the model exactly as it was.**" in again.answer
    assert "does not change the model: oven_hours" in again.answer
    assert "has the number 40 written into it" in str(again)


def test_a_what_if_gives_the_earlier_objective(planner, offline, chat_server, tables, tmp_path):
    chat_server.script(SPECIFICATION, reply())
    folder = planner.optimize(WORDS, tables).folder
    again = offline.optimize(folder, changes={"oven_hours": 45})
    assert f"(it was 40). The objective was {BEST:g} before." in again.answer
    assert again.warnings == []

    (tmp_path / "products v2.csv").write_text("product,profit\nbread,31\n")
    with pytest.raises(citeweave.InputError, match="Its tables are products"):
        offline.optimize(folder, tmp_path / "products v2.csv")

    (tables / "products.csv").write_text(PRODUCTS.replace("30", "tbc"))
    with pytest.raises(citeweave.InputError, match="'tbc' in line 2 is not a number"):
        offline.optimize(folder, tables)


def test_a_forgotten_number_is_noticed_though_a_table_holds_the_same(planner, chat_server, tables):
    tax = {"name": "tax", "meaning": "tax on a tray", "sentences": [6], "value": 3}
    count = {"name": "n_products", "meaning": "how many", "sentences": [1], "value": 3}
    stated = SPECIFICATION | {"parameters": [*SPECIFICATION["parameters"], tax, count]}
    chat_server.script(stated, reply())
    [finding] = planner.optimize(f"{WORDS} Each tray is taxed at 3.", tables).findings
    assert "the model: tax (3). Check that no cost or limit" in finding.message


def test_a_forgotten_domain_is_noticed(planner, chat_server, tables):
    free = reply((", domain=pyo.NonNegativeReals", ""), ('>= products["', '>= -products["'))
    chat_server.script(SPECIFICATION, free)
    (tables / "products.csv").write_text(
        "product,profit,hours,demand,promised\nbread,3,2,50,2\nbuns,1,1,20,3\n"
    )
    [finding] = planner.optimize(WORDS, tables).findings
    assert "no lower bound, and bake[buns] came out as -3" in finding.message
