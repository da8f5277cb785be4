import ast

import pandas as pd
import pytest

from benchmarks import modelling, planted_faults
from benchmarks.planting import Planter
from citeweave.optimization.auditing import check_specification
from citeweave.optimization.problem import read_problem
from citeweave.optimization.specification import Specification
from citeweave.sandbox import Sandbox

REPLIES = {replies.name: replies for replies in modelling.all_replies()}
PROGRAM = """
def build(tables, parameters):
    price = tables["goods"].set_index("good")["price"]
    m.profit = pyo.Objective(expr=sum(price[g] * m.x[g] for g in price.index), sense=pyo.maximize)
    m.room = pyo.ConstraintList()
    for shelf in tables["shelves"].itertuples():
        m.room.add(sum(m.x[g] for g in price.index if price[g] >= 0) <= shelf.price)
"""


@pytest.fixture
def instances(shared_data):
    return shared_data / "miplib_nl"


def planted(way):
    part = {"meaning": "", "sentences": [1]}
    stated = Specification(
        variables=[part | {"name": "x", "domain": "integer"}],
        objective=part | {"sense": "maximize"},
        constraints=[part | {"name": "room"}],
    )
    tables = {
        "goods": pd.DataFrame({"good": [1, 2], "price": [5, 6]}),
        "shelves": pd.DataFrame({"shelf": ["top"], "price": [9]}),
    }
    return {plant.what: plant.program() for plant in way(Planter(PROGRAM, stated, tables))}


def test_a_column_is_swapped_only_for_another_of_its_own_table():
    swaps = ["good for price on line 3", "price for good on line 3", "shelf for price on line 7"]
    assert sorted(planted(Planter.swapped_columns)) == swaps


def test_an_ignored_table_keeps_its_keys_and_loses_its_values():
    program = planted(Planter.unopened_tables)["constants for goods"]
    assert "{'good': [1, 2], 'price': 5}" in program
    assert "goods" not in program


def test_a_family_is_dropped_whole_and_a_filter_is_never_flipped():
    assert "room" not in planted(Planter.dropped_families)["no room"]
    (flipped,) = planted(Planter.flipped_inequalities).values()
    assert "<=" not in flipped


def test_a_lost_bracket_is_a_syntax_error():
    for program in planted(Planter.unclosed_calls).values():
        with pytest.raises(SyntaxError):
            ast.parse(program)


def test_every_specification_fits_its_problem(instances):
    assert len(REPLIES) == 20
    for name, replies in REPLIES.items():
        check_specification(replies.specification, read_problem(instances / name))


def test_scripted_replies_reach_the_known_optimum(instances):
    report = modelling.measure(instances, [REPLIES["gr4x6"], REPLIES["neos-1425699"]])
    assert "2 of 2 reached the known optimum" in report
    assert "Faults raised: 0" in report


def test_a_flipped_sense_is_sent_back_and_a_flipped_inequality_is_not_seen(instances):
    subjects = [planted_faults.Subject(REPLIES["gr4x6"], instances, Sandbox())]
    (sense,) = planted_faults.trials(subjects, Planter.flipped_senses, 1)
    (inequality,) = planted_faults.trials(subjects, Planter.flipped_inequalities, 1)
    assert (sense.sent_back, inequality.caught) == (True, False)
