"""Programs are only read here, never run."""

import re
import textwrap

import pytest

from citeweave.optimization.reporting.formulation._formulas import formulas
from citeweave.optimization.reporting.formulation._maths import Maths
from citeweave.optimization.reporting.formulation._tracing import trace

START = """
import pyomo.environ as pyo
from collections import defaultdict

def build(tables, parameters):
    df = tables["df"]
    c = dict(zip(df.a, df.b))
    A = list(zip(df.a, df.b))
    n = parameters["n"]
    m = pyo.ConcreteModel()
    m.I = pyo.Set(initialize=df.a)
    m.J = pyo.RangeSet(n)
    m.x = pyo.Var(m.I, m.J)
    m.y = pyo.Var(m.I)
"""
LIST = "m.f = pyo.ConstraintList()\n"


def shown(code, family="f", variables=()):
    """The formulas without their spacing and fonts."""
    traced = trace(START + textwrap.indent(code, "    ") + "\n    return m\n")
    found = formulas(Maths(), traced.get(family, []), set(variables))
    text = " ; ".join(f"{each.body} {each.conditions}" for each in found)
    text = re.sub(r"\\(?:text\w*|operatorname|substack)\{([^{}]*)\}", r"\1", text)
    text = re.sub(
        r"\\allowbreak|\\penalty\d+|\\Big[lr]|\\[, ](?<!\\\\ )|\{\}", " ", text.replace("\\\\", ",")
    )
    return "".join(text.replace("\\substack", "").split())


def rule(body, over="m.I", names="i"):
    return f"m.f = pyo.Constraint({over}, rule=lambda m, {names}: {body})"


TRANSLATED = {
    "lambda": (
        rule("sum(c[j] * m.x[i, j] for j in m.J) <= n * m.y[i]"),
        r"\sum_{j \in J} c_{j} \cdot x_{i,j} \le n \cdot y_{i} \forall i \in I",
    ),
    "brackets": (
        rule("(sum(m.x[i, j] for j in m.J) - 1) * 2 - (m.y[i] - n) == -(n + 1) * m.y[i]"),
        r"(\sum_{j \in J} x_{i,j} - 1) \cdot 2 - (y_{i} - n) = -(n + 1) \cdot y_{i}"
        r" \forall i \in I",
    ),
    "a sum times a number": (
        rule("n * sum(m.y[k] for k in m.I) * c[i] >= 0"),
        r"(n \cdot \sum_{k \in I} y_{k}) \cdot c_{i} \ge 0 \forall i \in I",
    ),
    "decorator with a skip": (
        "@m.Constraint(m.I, m.J)\ndef f(m, i, j):\n"
        "    if j == 1 or c[i] < 0:\n        return pyo.Constraint.Skip\n"
        "    before = m.x[i, j - 1]\n    return m.x[i, j] >= before",
        r"x_{i,j} \ge x_{i,j - 1} \forall i \in I, j \in J with j \ne 1, c_{i} \ge 0",
    ),
    "two cases": (
        rule("m.y[i] == 0 if i == 1 else m.y[i] <= 2"),
        r"y_{i} = 0 \forall i \in I with i = 1 ; y_{i} \le 2 \forall i \in I with i \ne 1",
    ),
    "pairs and a range": (
        rule("(1, m.x[a, b], None)", "A", "a, b"),
        r"1 \le x_{a,b} \forall (a,b) \in A",
    ),
    "loops with a continue": (
        LIST + "for t in range(1, n + 1):\n    for r in df.itertuples():\n"
        "        if r.b > t:\n            continue\n        m.f.add(m.x[r.a, t] <= r.b)",
        r"x_{r.a,t} \le r.b \forall t \in \{1,\dots,n\}, r \in df with r.b \le t",
    ),
    "items": (
        LIST + "for k, most in c.items():\n    m.f.add(m.y[k] <= most)",
        r"y_{k} \le c_{k} \forall k \in c",
    ),
    "a running total": (
        "total = 0\nfor i in m.I:\n    if c[i] > 0:\n        total += c[i] * m.y[i]\n"
        "m.f = pyo.Constraint(expr=total <= 5)",
        r"\sum_{{i \in I, c_{i} > 0}} c_{i} \cdot y_{i} \le 5",
    ),
    "terms filed by key": (
        "out = defaultdict(list)\nfor a, b in A:\n    out[a].append(m.x[a, b])\n"
        + rule("sum(out[i]) <= 1"),
        r"\sum_{{(a,b) \in A, a = i}} x_{a,b} \le 1 \forall i \in I",
    ),
    "a helper whose index would be captured": (
        "def load(k):\n    return sum(m.x[k, j] for j in m.J)\n" + rule("load(j) <= 1", names="j"),
        r"\sum_{{j'} \in J} x_{j,{j'}} \le 1 \forall j \in I",
    ),
    "a named expression": (
        "m.e = pyo.Expression(m.I, rule=lambda m, k: m.y[k] + 1)\n" + rule("2 * m.e[i] <= n"),
        r"2 (y_{i} + 1) \le n \forall i \in I",
    ),
    "a selection that may be empty": (
        "def r(m, i):\n    ends = [b for a, b in A if a == i]\n    if not ends:\n"
        "        return pyo.Constraint.Skip\n    return sum(m.x[i, j] for j in ends) == 1\n"
        "m.f = pyo.Constraint(m.I, rule=r)",
        r"\sum_{{(a,j) \in A, a = i}} x_{i,j} = 1 \forall i \in I"
        r" with \{(a,b) \in A : a = i\} \ne \emptyset",
    ),
    "a helper that adds rows": (
        LIST + "def limit(model, k):\n    model.f.add(model.y[k] <= 1)\n"
        "for i in m.I:\n    limit(m, i)",
        r"y_{i} \le 1 \forall i \in I",
    ),
    "a name given a second value": (
        "early = n * m.y[1]\nn = n + 1\nm.f = pyo.Constraint(expr=early <= n)",
        r"{n'} \cdot y_{1} \le n",
    ),
    "a slice": (rule("sum(m.x[i, :]) == 1"), r"\sum_{k} x_{i,k} = 1 \forall i \in I"),
    "cells of a table": (
        LIST + "for k, row in df.iterrows():\n    m.f.add(row.b * m.y[k] <= df.at[k, 'a'])",
        r"df.b_{k} \cdot y_{k} \le df.a_{k} \forall k \in df",
    ),
    "two defaults": (
        rule("c.get(i, 0) * m.y[i] <= c.get(i, 9)"),
        r"c_{i} \cdot y_{i} \le c.get(i, 9) \forall i \in I",
    ),
    "data with no notation": (
        rule("m.y[i] <= df.b.iloc[i]"),
        r"y_{i} \le df.b.iloc[i] \forall i \in I",
    ),
}
REFUSED = {
    "a break": LIST + "for i in m.I:\n    m.f.add(m.y[i] <= 1)\n    if c[i]:\n        break",
    "a while": LIST + "m.f.add(m.y[1] <= 1)\nwhile n:\n    m.f.add(m.y[n] <= 2)\n    n -= 1",
    "a total used as it grows": LIST
    + "total = 0\nfor i in m.I:\n    total += m.y[i]\n    m.f.add(total <= 1)",
    "a value from the last pass": LIST
    + "last = 0\nfor i in m.I:\n    m.f.add(m.y[i] >= last)\n    last = m.y[i]",
    "rows that depend on those before": LIST + "seen = set()\nfor a, b in A:\n"
    "    if a in seen:\n        continue\n    seen.add(a)\n    m.f.add(m.y[a] <= b)",
    "a deactivated row": rule("m.y[i] <= 1") + "\nm.f[1].deactivate()",
    "rows added under another name": LIST + "m.f.add(m.y[1] <= 1)\ng = m.f\ng.add(m.y[2] <= 1)",
    "rows added by getattr": LIST + "m.f.add(m.y[1] <= 1)\ngetattr(m, 'f').add(m.y[2] <= 1)",
    "variables kept in a dictionary": "d = {}\nfor i in m.I:\n    d[i] = m.y[i] * 2\n"
    + rule("d[i] + m.y[i] <= 1"),
    "a list that a helper extends": "def more(terms):\n    terms.append(m.y[2])\n"
    "t = [m.y[1]]\nmore(t)\nm.f = pyo.Constraint(expr=sum(t) <= 1)",
    "a list with two names": "t = [m.y[1]]\nu = t\nu.append(m.y[2])\n"
    "m.f = pyo.Constraint(expr=sum(t) <= 1)",
    "an empty list with two names": "t = []\nu = t\nfor i in m.I:\n    u.append(m.y[i])\n"
    "m.f = pyo.Constraint(expr=sum(t) + m.y[1] <= 1)",
    "an expression changed later": "m.e = pyo.Expression(expr=m.y[1])\n"
    "m.f = pyo.Constraint(expr=m.e <= 1)\nm.e.expr = m.y[2]",
    "an index after its loop": "for i in m.I:\n    m.y[i].fix(0)\n"
    "m.f = pyo.Constraint(expr=m.y[i] <= 1)",
    "a tree that doubles": "e = m.y[1]\n"
    + "e = (e) * 1 + e\n" * 40
    + "m.f = pyo.Constraint(expr=e <= 1)",
    "recursion": "def g(k):\n    return g(k - 1) + m.y[k] if k else 0\n" + rule("g(i) <= 1"),
}


@pytest.mark.parametrize(("code", "expected"), TRANSLATED.values(), ids=TRANSLATED)
def test_it_translates(code, expected):
    assert shown(code) == "".join(expected.split())


@pytest.mark.parametrize("code", REFUSED.values(), ids=REFUSED)
def test_it_gives_no_formula_that_could_mislead(code):
    assert shown(code) == ""


def test_a_family_that_is_refused_leaves_the_others():
    code = REFUSED["a break"] + "\nm.g = pyo.Constraint(expr=m.y[1] <= n)"
    assert shown(code, "g") == r"y_{1}\len"


def test_a_formula_must_name_every_variable_in_the_built_rows():
    assert shown(rule("m.y[i] <= 1"), variables={"y"})
    assert not shown(rule("m.y[i] <= 1"), variables={"x", "y"})


def test_bounds_from_a_rule_and_fixed_members():
    code = "m.z = pyo.Var(m.I, bounds=lambda m, i: (0, c[i]))\nm.z[1].fix(n)"
    assert shown(code, "bounds of z") == r"0\lez_{i}\lec_{i}\foralli\inI;z_{1}=n"
    assert shown(code + "\nm.z[2].setub(9)", "bounds of z") == ""
