import random
from math import inf

import numpy as np
import pandas as pd
import pytest

from citeweave.optimization.building._harness.frames import pack, unpack


def limits(axis):
    return {axis.label(at): (axis.lower[at], axis.upper[at]) for at in range(len(axis))}


def terms(model, row):
    dense = model.matrix[[row]].toarray()[0]
    return {model.variables.label(at): dense[at] for at in np.flatnonzero(dense)}


def test_domains_bounds_and_fixed_values(built):
    result = built("""
        m.top = pyo.Param(initialize=4, mutable=True)
        m.b = pyo.Var(domain=pyo.Binary, bounds=(-3, 9))
        m.n = pyo.Var(domain=pyo.PositiveIntegers, bounds=(None, 2 * m.top))
        m.r = pyo.Var(domain=pyo.NonPositiveReals)
        m.u = pyo.Var(domain=pyo.UnitInterval)
        m.s = pyo.Var([1, 2], domain=pyo.RangeSet(2, 5))
        m.s[2].domain = pyo.Reals
        m.f = pyo.Var([1, 2], bounds=(0, 3))
        m.f[1].fix(2)
        m.f[2].fix(7)
        m.top = 5
    """)
    assert limits(result.model.variables) == {
        "y": (-inf, inf),
        "b": (0, 1),
        "n": (1, 10),
        "r": (-inf, 0),
        "u": (0, 1),
        "s[1]": (2, 5),
        "s[2]": (-inf, inf),
        "f[1]": (2, 2),
        "f[2]": (7, 3),
    }
    assert np.flatnonzero(result.model.integer).tolist() == [1, 2, 5]
    assert "f[2] is fixed outside its bounds" in result.notes[0]


def test_rows_and_objective(built):
    model = built("""
        m.x, m.k = pyo.Var(), pyo.Var()
        m.k.fix(3)
        m.p = pyo.Param(initialize=2, mutable=True)
        m.e = pyo.Expression(expr=m.p * m.x + 1)
        m.ranged = pyo.Constraint(expr=(1, m.e + m.y, 5))
        m.both = pyo.Constraint(expr=m.x + 4 >= 2 * m.y - m.x)
        m.equal = pyo.Constraint(expr=6 == (m.x + m.k) / 2)
        m.product = pyo.Constraint(expr=m.k * m.x <= 9)
        m.cancelled = pyo.Constraint(expr=m.x + m.y - m.x <= m.p)
        m.old = pyo.Objective(expr=m.x)
        m.old.deactivate()
        m.goal = pyo.Objective(expr=10 - 2 * m.e, sense=pyo.maximize)
    """).model
    assert (model.sense, model.offset, model.cost.tolist()) == ("maximize", 8, [0, -4, 0])
    assert list(limits(model.rows).values()) == [(0, 4), (-inf, 4), (6, 6), (-inf, 9), (-inf, 2)]
    assert [terms(model, row) for row in range(5)] == [
        {"x": 2, "y": 1},
        {"x": -2, "y": 2},
        {"x": 0.5, "k": 0.5},
        {"x": 3},
        {"y": 1},
    ]
    assert model.matrix.has_canonical_format
    assert model.matrix.data.all()


def test_random_expressions_have_the_value_that_pyomo_gives(built):
    dice = random.Random(0)

    def expression(depth):
        if not depth:
            return dice.choice(["m.x[0]", "m.x[1]", "m.x[2]", "m.y", "m.e", "m.p", "3"])
        forms = ["({} + {})", "({} - {})", "(-{} + 2 * {})", "({} / 4 + m.p * {})", "sum([{}, {}])"]
        return dice.choice(forms).format(expression(depth - 1), expression(dice.randrange(depth)))

    sides = ", ".join(f"({expression(3)} + m.y, {expression(2)})" for _ in range(150))
    # Each row's lower limit is moved so that it is met exactly at the starting point.
    model = built(f"""
        m.x = pyo.Var(range(3), initialize={{0: 1.5, 1: -2, 2: 7}})
        m.y.value = 11
        m.p = pyo.Param(initialize=-1.25, mutable=True)
        m.e = pyo.Expression(expr=m.x[0] - 3 * m.x[2] + 5)
        m.c = pyo.ConstraintList()
        for left, right in [{sides}]:
            m.c.add(left == right + pyo.value(left - right))
    """).model
    assert model.matrix @ [11, 1.5, -2, 7] == pytest.approx(model.rows.lower)
    assert len(model.rows) == 150


def test_groups_keep_keys_and_the_names_of_sets(built):
    model = built("""
        m.N = pyo.Set(initialize=["a", "b"])
        m.T = pyo.RangeSet(2)
        m.ARCS = pyo.Set(initialize=[("a", "b")], within=m.N * m.N)
        m.PAIRS = pyo.Set(initialize=[(np.int64(1), 2.5)])
        m.flow = pyo.Var(m.ARCS, m.T)
        m.z = pyo.Var(m.PAIRS)
        m.day = pyo.Var([pd.Timestamp("2024-03-01")])
        m.extra = pyo.VarList()
        m.extra.add()
        m.ragged = pyo.Var(pyo.Any, dense=False)
        m.cuts = pyo.ConstraintList()
        m.cuts.add(m.ragged[1, 2] + m.ragged[3] <= 1)
        m.none = pyo.Constraint(m.N, rule=lambda m, n: pyo.Constraint.Skip)
        m.some = pyo.Constraint(m.T, rule=lambda m, t: m.y <= t)
        m.some[1].deactivate()
        m.off = pyo.Constraint(expr=m.y <= 0)
        m.off.deactivate()
    """).model
    groups = [*model.variables.groups, *model.rows.groups]
    assert [(group.name, group.size, group.keys, group.indexes) for group in groups] == [
        ("y", 1, [], []),
        ("flow", 2, [["a", "a"], ["b", "b"], [1, 2]], ["N", "N", "T"]),
        ("z", 1, [[1], [2.5]], ["PAIRS_1", "PAIRS_2"]),
        ("day", 1, [["2024-03-01"]], []),
        ("extra", 1, [[1]], []),
        ("ragged", 2, [["1,2", "3"]], []),
        ("cuts", 1, [[1]], []),
        ("none", 0, [], ["N"]),
        ("some", 1, [[2]], ["T"]),
    ]


def test_blocks(built):
    model = built("""
        m.P = pyo.Set(initialize=["a", "b", "c"])
        m.plant = pyo.Block(m.P)
        for block in m.plant.values():
            block.make = pyo.Var([1])
            block.y = pyo.Var()
            block.cap = pyo.Constraint(expr=block.make[1] <= 4)
        m.plant["c"].deactivate()
        m.view = pyo.Reference(m.plant[:].y)
        m.idle, m.lent = pyo.Block(), pyo.Block()
        m.idle.v, m.lent.w = pyo.Var(), pyo.Var()
        m.idle.deactivate()
        m.lent.deactivate()
        m.link = pyo.Constraint(expr=m.lent.w + m.plant["c"].make[1] == m.view["a"])
    """).model
    assert [group.name for group in model.variables.groups] == ["y", "make", "plant.y", "w"]
    assert list(limits(model.rows)) == ["link", "cap[a]", "cap[b]"]
    assert terms(model, 0) == {"w": 1, "make[c,1]": 1, "plant.y[a]": -1}


def test_rows_without_variables_stay_in_their_family(built):
    result = built("""
        said = [True, np.float64(0) <= 1, pyo.Constraint.Feasible, 0 * m.y + 0.1 + 0.2 == 0.3]
        m.true = pyo.Constraint(range(4), rule=lambda m, i: said[i])
        m.false = pyo.ConstraintList()
        for relation in (sum([]) >= 5, pyo.Constraint.Infeasible, 0 * m.y >= 2):
            m.false.add(relation)
    """)
    rows = result.model.rows
    assert ((rows.lower <= 0) & (rows.upper >= 0)).tolist() == [True] * 4 + [False] * 3
    assert result.model.matrix.nnz == 0
    assert "No row of true has a variable" in result.notes[1]
    assert "false[1] has no variables and cannot hold, nor can 2 more" in result.notes[2]


def test_frames_keep_their_types(tmp_path):
    frame = pd.DataFrame(
        {
            "whole": [1, 2**60, 3],
            "real": [0.1, np.nan, np.inf],
            "flag": [True, False, True],
            "text": ["007", None, "Zürich"],
            "mixed": [1, "1", pd.Timestamp("2024-01-02")],
            "gaps": pd.array([1, None, 2**60 + 1], dtype="Int64"),
            "day": pd.to_datetime(["2024-01-01", None, "2024-01-03"]),
            2024: [1.0, 2.0, 3.0],
        }
    )
    for name, content in pack({"full": frame, "empty": frame[:0]}).items():
        (tmp_path / name).write_bytes(content)
    tables = unpack(tmp_path)
    pd.testing.assert_frame_equal(tables["full"], frame)
    pd.testing.assert_frame_equal(tables["empty"], frame[:0])


def test_what_pyomo_has_made_linear_is_taken(built):
    model = built("""
        m.x = pyo.Var(bounds=(0, 4))
        m.curve = pyo.Piecewise(
            m.y, m.x, pw_pts=[0, 1, 2, 4], f_rule=[0, 3, 1, 5], pw_constr_type="EQ", pw_repn="INC"
        )
        import pyomo.gdp as gdp
        m.either = gdp.Disjunction(expr=[[m.x <= 1], [m.x >= 3]])
        pyo.TransformationFactory("gdp.bigm").apply_to(m)
    """).model
    assert (model.integer.sum(), len(model.rows)) == (2 + 2, 6 + 3)
