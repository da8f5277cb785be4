"""The audit of models that are given as arrays, so that no program has to run."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from citeweave.core.tables import Table
from citeweave.optimization.auditing import audit, check_specification, parameters_of
from citeweave.optimization.auditing._quantities import quantities
from citeweave.optimization.building import Built
from citeweave.optimization.linear import Axis, Group, LinearModel
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Specification

ITEMS = pd.DataFrame(
    {"item": list("abc"), "profit": [5, 7, 9], "most": [40, 50, 60], "the kind": list("xxy")}
)
SENTENCES = ["Maximise the profit on three items.", "Each has a limit.", "We have 1,500 hours."]
PROBLEM = Problem("p", "", SENTENCES, tables={"items": Table("items", ITEMS)})


def part(name, sentence=1, **rest):
    return {"name": name, "meaning": name, "sentences": [sentence], **rest}


def stated(*, items=(), limit=(), **changes):
    fields = {
        "sets": [part("ITEMS", table="items", columns=["item"]) | dict(items)],
        "parameters": [
            part("profit", table="items", columns=["item", "profit"]),
            part("most", 2, table="items", columns=["most"]),
            part("hours", 3, value=1500),
        ],
        "variables": [part("make", over=["ITEMS"], domain="integer")],
        "objective": {"sense": "maximize", "meaning": "profit", "sentences": [1]},
        "constraints": [part("limit", 2, over=["ITEMS"]) | dict(limit), part("time", 3)],
    }
    return Specification.model_validate(fields | changes)


def model(upper=np.inf, time=1500.0, **rows):
    groups = [Group(name, size) for name, size in (rows or {"limit": 3}).items()]
    groups.append(Group("time", 1))
    count = sum(group.size for group in groups)
    variables = Axis([Group("make", 3, [list("abc")])], np.zeros(3), np.zeros(3) + upper)
    limits = Axis(groups, np.full(count, -np.inf), np.full(count, time))
    matrix, cost = csr_array(np.arange(count)[:, None] + np.ones(3)), np.array([5.0, 7, 9])
    return LinearModel("m", "maximize", cost, 0, matrix, variables, limits, np.ones(3, bool))


def found(built, spec=None, program="", **usage):
    findings = audit(PROBLEM, spec or stated(), Built(built, **usage), program)
    return [f"{finding.severity} {finding.kind}" for finding in findings]


@pytest.mark.parametrize(
    ("built", "expected"),
    [
        (model(), []),
        (model(limit_first=1, Limit=2), []),
        (model(limit_low=3, limit_high=3), []),
        (model(limit=3, cut=2), ["warning extra_family"]),
        (model(cap=3), ["warning missing_family"]),
        (model([40, 50, 60], cut=2), ["warning missing_family", "warning extra_family"]),
        (model(999, cut=2), ["fault missing_family", "warning extra_family"]),
        (model(limit=2), ["fault row_count"]),
        (model(limit=6), ["fault row_count"]),
        (model(limit=0), ["fault empty_family"]),
        (replace(model(), sense="minimize"), ["fault sense"]),
        (replace(model(), cost=-model().cost), ["fault sense"]),
        (replace(model(), cost=np.array([2.0, -1, 3])), []),
        (replace(model(), integer=np.zeros(3, bool)), ["fault variables"]),
        (
            replace(model(), matrix=csr_array((1 + np.eye(4, 3)) * [1, 1, 0])),
            ["warning loose_variable"],
        ),
        (replace(model(), matrix=csr_array(np.ones((4, 3)))), ["warning row_count"]),
        (model(0), ["fault variables"]),
    ],
)
def test_a_model_is_held_against_its_specification(built, expected):
    assert found(built) == expected


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        ({"unused_tables": ["items"]}, ["fault unused_table"]),
        ({"unused_columns": {"items": ["most"]}}, ["fault unused_column"]),
        ({"unused_columns": {"items": ["the kind"]}}, ["warning unused_column"]),
        ({"unused_columns": {"items": ["item"]}}, []),
        ({"unused_parameters": ["hours"]}, ["warning unused_number"]),
    ],
)
def test_inputs_without_effect_are_reported_once(usage, expected):
    assert found(model(time=7.0), **usage) == expected


@pytest.mark.parametrize(("test", "severity"), [("not terms[i]", "warning"), ("i == 0", "fault")])
def test_only_rows_without_terms_may_be_skipped(test, severity):
    program = f"def rule(m, i):\n return Skip if {test} else x\nm.limit = Constraint(I, rule=rule)"
    assert found(model(limit=2), program=program) == [f"{severity} row_count"]


@pytest.mark.parametrize(
    ("changes", "rows"),
    [
        ({"items": {"where": "`the kind` = 'x' and most >= 50"}}, 1),
        ({"items": {"where": "item not in ['a'] or profit * 300 == hours"}}, 3),
        ({"items": {"columns": ["the kind"]}}, 2),
        ({"limit": {"rows": "len(ITEMS) * (ITEMS - 1) / 2 + hours // 500"}}, 6),
    ],
)
def test_expected_rows_come_from_the_data(changes, rows):
    check_specification(spec := stated(**changes), PROBLEM)
    assert found(model(limit=rows), spec) == []
    assert found(model(limit=rows + 4), spec) == ["fault row_count"]


@pytest.mark.parametrize("rows", ["open('x')", "ITEMS.real", "9**9**9", "ITEMS / 2", "1 / 0", "("])
def test_anything_but_arithmetic_is_refused(rows):
    with pytest.raises(ValueError, match="`rows` of limit"):
        check_specification(stated(limit={"rows": rows}), PROBLEM)


def test_every_objection_is_made_at_once():
    spec = stated(items={"columns": ["iten"]}, limit={"name": "load", "over": ["X"]})
    spec.objective.sentences = [9]
    with pytest.raises(ValueError, match=r"(?s)load is a name.*sentence 9.*mean 'item'.*not a set"):
        check_specification(spec, PROBLEM)


def test_whole_parameters_are_ints():
    assert repr(parameters_of(stated(), PROBLEM)) == "{'hours': 1500}"


@pytest.mark.parametrize(
    ("sentence", "values"),
    [
        ("Spend $2.5 million on 1,500 units, 5% of them in three sizes.", [2.5e6, 1500, 0.05, 3]),
        ("2. See Table 1-11 for week 3, part A7, x_2 and the 4th of Depot 9.", []),
        ("In weeks 1 to 4 each machine runs twenty-five hours, or 2/5 of a day.", [25, 0.4]),
    ],
)
def test_quantities_are_told_from_labels(sentence, values):
    assert [quantity.value for quantity in quantities(sentence)] == values


@pytest.mark.parametrize(("name", "expected"), [("rent", []), ("cost", ["fault sense"])])
def test_only_a_cost_must_not_be_rewarded(name, expected):
    spec = stated()
    spec.parameters[0].name = name
    wider = Axis([*model().variables.groups, Group("repairs", 1)], np.zeros(4), np.full(4, np.inf))
    built = replace(
        model(),
        variables=wider,
        cost=np.array([5.0, 7, 9, -2]),
        matrix=csr_array(1 + np.eye(4)),
        integer=np.ones(4, bool),
    )
    assert found(built, spec) == expected


def test_a_variable_that_leaves_members_out_is_noticed():
    spec = stated(limit={"rows": "3"}, items={"table": None, "members": list("abcd")})
    assert found(model(), spec) == ["warning variables"]


@pytest.mark.parametrize(
    ("over", "rows", "body", "is_equation", "severity"),
    [
        (1, 2, "x[i] - x[i - 1]", False, "warning"),
        (1, 2, "x[i] - x[i - 1]", True, "fault"),
        (1, 2, "x[i] - 1", False, "fault"),
        (2, 6, "x[i] + x[j]", False, "warning"),
        (2, 3, "x[i] + x[j]", False, "warning"),
        (2, 5, "x[i] + x[j]", False, "fault"),
    ],
)
def test_a_first_period_or_a_diagonal_may_be_skipped(over, rows, body, is_equation, severity):
    built, spec = model(limit=rows), stated(limit={"over": ["ITEMS"] * over})
    if is_equation:
        built.rows.lower[:] = built.rows.upper
    program = f"m.limit = Constraint(I, rule=lambda m, i: {body})"
    assert found(built, spec, program) == [f"{severity} row_count"]
