import json
from textwrap import indent

import pytest

from citeweave.optimization.building import BuildError, build
from citeweave.sandbox import Sandbox

IMPORT = "import pyomo.environ as pyo\n"
MODEL = """\
cost = dict(zip(foods["food"], foods["cost"]))
model = pyo.ConcreteModel()
model.x = pyo.Var(list(cost), bounds=(0, math.inf))
model.enough = pyo.Constraint(expr=sum(model.x.values()) >= need)
model.spend = pyo.Objective(expr=sum(cost[f] * model.x[f] for f in cost))
"""
BODY = 'foods, need = tables["foods"], parameters["need"]\n' + MODEL
SOLVE = """\
solver = pyo.SolverFactory("gurobi")
solver.options["TimeLimit"] = 5
result = solver.solve(model, tee=True)
shown = {}
shown[model.spend.name] = pyo.value(model.spend)
print(shown)
"""


def function(body, header="build(tables, parameters)", ending="return model\n"):
    return f"def {header}:\n{indent(body + ending, '    ')}"


def reading(expression):
    return BODY.replace('tables["foods"]', expression)


MAIN = 'if __name__ == "__main__":\n'
MAKE = function('foods = tables["foods"]\n' + MODEL, "make(least=1)").replace("need", "least")
STANDING_ALONE = {
    "no imports": function(BODY),
    "fenced": f"```python\n{function(BODY)}```\nThat is all.",
    "indented, from Windows": indent(function(BODY), "  ").replace("\n", "\r\n"),
    "a script": IMPORT + BODY + SOLVE,
    "a script with a global": "n = 0\nfrom pyomo.environ import *\n"
    + function("global n\nn += 1\n", "count()", "")
    + 'count()\ntext = """a\nb"""\nassert text == "a\\nb"\n'
    + BODY.replace("pyo.", ""),
    "another name": function(BODY, "create_model(tables, parameters)"),
    "named inputs": function(MODEL, "build(need, foods)"),
    "swapped inputs": function(BODY, "build(parameters, tables)"),
    "no inputs": function(BODY, "build()"),
    "called with its inputs": function(MODEL, "make(foods, need, unused)")
    + 'model = make(tables["foods"], parameters["need"], 0)\n'
    + SOLVE,
    "prints a solution": function(BODY + SOLVE, "run()", "return model, result\n")
    + "model, result = run()\nprint(pyo.value(model.spend))\n",
    "no return": function(BODY, ending=""),
    "solves": function(BODY + SOLVE, ending="return result\n"),
    "a trial run": function(BODY) + 'tables = open("x")\nmodel = build(tables, {})\n' + SOLVE,
    "a main block": function(BODY + SOLVE, "main()", "")
    + 'if __name__ == "__main__":\n    1 / 0\n',
    "a main block with samples": function(BODY, "make(tables, parameters, big=9)")
    + MAIN
    + "  model = make({}, {}, 5)\n",
    "all in a main block": MAIN + indent(BODY + SOLVE, "  "),
    "a main block that gives a number": MAKE + MAIN + indent("model = make(5)\n" + SOLVE, "\t"),
    "a main function that does": MAKE
    + function("model = make(least=5)\n" + SOLVE, "main()", "")
    + MAIN.rstrip()
    + " main()\n",
    "a call of build that does": MAKE.replace("make", "build") + "model = build(5)\n" + SOLVE,
    "a main block that adds a row": function(BODY.replace("model.enough =", "_ ="), "make()")
    + MAIN
    + "  model = make()\n  model.enough = pyo.Constraint(expr=sum(model.x.values()) >= 5)\n",
    "reads a file in its own way": function(
        reading('pd.read_csv("foods.csv", thousands=".", index_col=0).reset_index()')
    ),
    "needless imports": "import gurobipy\nimport pyomo as pyo\n" + function(BODY),
    "the bare package": "import pyomo\n" + function(BODY.replace("pyo.", "pyomo.")),
    "reads a file": function(reading('pd.read_csv("data/foods.csv")')),
    "a reserved name": function(BODY.replace("model.x", "model.load")),
    "an empty sum": function(BODY + "model.none = pyo.Constraint(expr=sum([]) <= 1)\n"),
}
OTHERS = {
    "reads from a folder": 'foods = pd.read_csv(Path("/in") / "Foods.csv", usecols=[0, 1])\n'
    + function('need = parameters["need"]\n' + MODEL),
    "opens a file": function(reading('pd.read_csv(open("data/foods.csv"))')),
    "solves in a helper": function(SOLVE, "run(model)", "") + function(BODY + "run(model)\n"),
    "returns more": function(BODY, ending="return model, cost\n"),
}


@pytest.mark.parametrize("shape", [*STANDING_ALONE, *OTHERS])
def test_each_shape_gives_the_same_model(warm, foods, shape):
    built = build({**STANDING_ALONE, **OTHERS}[shape], foods, {"need": 5}, warm)
    assert (built.model.cost.tolist(), built.model.rows.lower[0]) == ([1.5, 2], 5)
    assert built.model.variables.groups[0].name in ("x", "load")
    assert built.used_columns == {"foods": ["food", "cost"]}
    assert build(built.program, foods, {"need": 5}, warm).program == built.program


def test_mended_programs_run_with_pyomo_alone(warm, foods):
    mended = [build(each, foods, {"need": 5}, warm).program for each in STANDING_ALONE.values()]
    script = """
import importlib, pandas as pd
tables = {"foods": pd.DataFrame({"food": ["a", "b"], "cost": [1, 2]})}
for name in NAMES:
    print(importlib.import_module(name).build(tables, {"need": 5}).nvariables())
"""
    inputs = {f"kept{number}.py": text.encode() for number, text in enumerate(mended)}
    names = json.dumps([name.removesuffix(".py") for name in inputs])
    with Sandbox().run(script.replace("NAMES", names), inputs=inputs) as outcome:
        assert outcome.stdout.split() == ["2"] * len(mended), outcome.stderr


def test_a_sound_program_is_kept_as_it_is(foods):
    program = "import math\n" + IMPORT + function(BODY + "print('x' * 2_000_000)\n")
    built = build(program, foods, {"need": 5}, Sandbox())
    assert (built.program, built.notes) == (program, [])


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (BODY + "model.z[1]\n" + SOLVE, r"^Line 7: model.z\[1\]\n"),
        (function(BODY + SOLVE + "model.x.fix(0)\n"), "solves a model and then changes it"),
        (function(BODY + SOLVE + BODY), "or builds another"),
        (
            function(SOLVE, "run(model)", "")
            + function(BODY + "for cut in (1, 2):\n    cuts.add(x <= cut)\n    run(model)\n"),
            r"Line 17: run\(model\)",
        ),
        (function(reading('pd.read_csv("foods.csv", skiprows=1)')), "rows cannot be skipped"),
        (function(MODEL, "make(prices)"), "takes `prices`"),
        ("", "builds no Pyomo model"),
        ("x = " + "1 + " * 50_000 + "1", "nested too deeply"),
        ("#" * 600_000, "longer than"),
    ],
    ids=range(9),
)
def test_what_cannot_be_mended(warm, foods, program, message):
    with pytest.raises(BuildError, match=message):
        build(program, foods, {"need": 5}, warm)
