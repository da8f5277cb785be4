import json
from dataclasses import replace

import numpy as np
import pytest

from citeweave.optimization.building import BUILD_LIMITS, BuildError, build
from citeweave.sandbox import Sandbox

F = 'f = tables["foods"]\n'
X = "m.x = pyo.Var([1, 2])\n"
RULE = "m.c = pyo.Constraint([1, 2], rule=lambda m, i: {})"


@pytest.mark.parametrize(
    ("body", "kind", "phrases"),
    [
        ("m.x = pyo.Var(]", "syntax", ["Line 5: m.x = pyo.Var(]"]),
        ("break", "syntax", ["Line 5: break", "outside loop"]),
        ("import gurobipy as gp\ngp.Model()", "import", ["Line 5", "Pyomo alone"]),
        ("import absent\nabsent.go()", "import", ["'absent'", "standard library"]),
        ('tables["food"]', "lookup", ["The closest to 'food' is 'foods'"]),
        ('parameters["Need"]', "lookup", ["`parameters`: 'need'", "is 'need'"]),
        ("print(need)", "lookup", ["parameters['need']"]),
        (F + 'f["costs"]', "lookup", ['Line 6: f["costs"]', "'protein'", "is 'cost'"]),
        (F + 'f[["food", "costs"]]', "lookup", ["is 'cost'"]),
        (F + "f.costs", "lookup", ["is 'cost'"]),
        (F + 'f.set_index("Food")', "lookup", ["is 'food'"]),
        (F + 'f.groupby("food")["costs"]', "lookup", ["is 'cost'"]),
        (F + "[row.costs for row in f.itertuples()]", "lookup", ["is 'cost'"]),
        (F + '[row["costs"] for _, row in f.iterrows()]', "lookup", ["'code'", "is 'cost'"]),
        (F + 'f.loc["oats", "cost"]', "lookup", ["set_index"]),
        (F + 'g = f.set_index("code")\ng.at["7", "cost"]', "lookup", ["7 (int)", "'7' (str)"]),
        ('d = {(1, "a"): 0}\nd["1", "a"]', "lookup", ["(int, str)", "(str, str)"]),
        ('d = {(1, "a"): 0}\nd["a", 1]', "lookup", ["order"]),
        ("a = [1, 2]\na[2]", "lookup", ["2 entries"]),
        (X + 'm.x["1"]', "lookup", ["1 (int)", "'1' (str)"]),
        (X + RULE.format("m.x[i + 1] <= 1"), "lookup", ["x: 1, 2.", "c at the index 2"]),
        (X + "m.X", "lookup", ["'y', 'x'", "is 'x'"]),
        ("m.p = pyo.Param([1, 2], initialize={1: 5})\nm.p[2]", "lookup", ["default=0"]),
        ("pyo.NonNegativeReal", "lookup", ["is 'NonNegativeReals'"]),
        ('pd.read_csv("prices.csv")', "lookup", ["foods ('food', 'cost'"]),
        (X + RULE.format("m.x[i] < 1"), "runtime", ["Line 6", "<= b - 1"]),
        (X + RULE.format("0 <= m.x[i] <= 1"), "runtime", ["pyo.inequality"]),
        (X + RULE.format("None"), "runtime", ["Constraint.Skip` where"]),
        (X + "m.c = pyo.Constraint([1], rule=lambda i: i)", "runtime", ["model first"]),
        ("math.sqrt(m.y)", "runtime", ["has no value while"]),
        ("raise SystemExit(3)", "runtime", ["Do not exit"]),
        ("for i in (1, 2):\n    m.c = pyo.Constraint(expr=m.y <= i)", "replaced", ["Line 6"]),
        (X + RULE.format("m.x[i] * m.y <= 1"), "nonlinear", ["Line 6", "c[1]", "x[1]*y"]),
        ("m.o = pyo.Objective(expr=abs(m.y))", "nonlinear", ["abs(y)"]),
        (X + "m.s = pyo.SOSConstraint(var=m.x, sos=1)", "unsupported", ["SOS"]),
        (
            "import pyomo.gdp as gdp\nm.d = gdp.Disjunction(expr=[[m.y <= 1], [m.y >= 2]])",
            "unsupported",
            ["disjunction"],
        ),
        ("m.v = pyo.Var(domain=pyo.Set(initialize=[0, 5, 7]))", "unsupported", ["domain"]),
        (X + RULE.format("(m.x[i], m.y, 3)"), "unsupported", ["two constraints"]),
        (X + RULE.format("m.x[i] <= 1") + "\ndel m.x", "unsupported", ["c[1]", "deleted"]),
        ("m.o = pyo.Objective([1, 2], rule=lambda m, i: m.y)", "objective", ["o[1], o[2]"]),
        ("m.o = pyo.Objective(expr=m.y <= 1)", "runtime", ["is a sum"]),
        ("m.o = pyo.Objective(expr=m.y)\nm.o.deactivate()", "objective", ["no active"]),
        (X + RULE.format("np.nan * m.x[i] <= 1"), "number", ["c[1]", "nan on x[1]", "empty cell"]),
        (X + RULE.format("m.x[i] <= [0, 1, np.nan][i]"), "number", ["c[2] has the limit nan"]),
        ("m.o = pyo.Objective(expr=np.inf * m.y)", "number", ["inf on y", "finite"]),
        ("m.o = pyo.Objective()", "objective", ["pyo.Objective(expr="]),
        ("m.y.setub(np.nan)", "number", ["y has the bounds"]),
        ("m.y.fixed = True", "number", ["no value"]),
        ("m.v = pyo.Var([1, np.nan])", "number", ["dropna"]),
        ("int(np.nan)", "number", ["fillna"]),
        ("return 4", "no_model", ["return model"]),
    ],
)
def test_an_error_says_where_why_and_what_to_do(refused, foods, body, kind, phrases):
    error = refused(body, foods, {"need": 5})
    assert [phrase for phrase in phrases if phrase not in str(error)] == [], str(error)
    assert error.kind == kind
    assert not any(word in str(error) for word in ("building", "Traceback", "/tmp", "Tracked"))


def test_an_error_shows_few_keys_of_the_data(refused):
    message = str(refused('d = {f"site{n}": n for n in range(500)}\nd["depot"]'))
    assert message.count("site") == 6


def test_a_limit_is_named():
    program = "def build(tables, parameters):\n    while True:\n        pass\n"
    with pytest.raises(BuildError, match=r"2 s of processor time.*never ends") as caught:
        build(program, {}, {}, Sandbox(), limits=replace(BUILD_LIMITS, cpu_seconds=2))
    assert caught.value.kind == "limit"


def _array(name, change):
    return lambda folder: np.save(folder / f"{name}.npy", change(np.load(folder / f"{name}.npy")))


def _json(name, /, **changes):
    def tamper(folder):
        (folder / name).write_text(json.dumps(json.loads((folder / name).read_text()) | changes))

    return tamper


@pytest.mark.parametrize(
    "tamper",
    [
        _array("columns", lambda columns: columns + 3),
        _array("columns", lambda columns: columns.astype(float)),
        _array("starts", lambda starts: starts[::-1]),
        _array("coefficients", lambda values: values * np.nan),
        _array("bounds", lambda bounds: bounds[:, 1:]),
        _array("row_limits", lambda limits: limits * np.nan),
        _array("keys", lambda keys: keys - 1),
        _json("model.json", sense="sideways"),
        _json("model.json", name="x" * 300),
        _json("model.json", rows=[{"name": "c", "size": 10**15, "keys": [], "indexes": []}]),
        _json("probed.json", unused_tables=["invented"]),
        lambda folder: (folder / "integer.npy").unlink(),
    ],
)
def test_what_comes_back_is_checked(refused, warm, tamper):
    warm.tamper = tamper
    assert refused(X + RULE.format("m.x[i] <= 1")).kind == "result"
