"""Adding the imports that were forgotten, and dropping or refusing those of other libraries."""

import ast
import re
import sys

from citeweave.optimization.building._mending.draft import Draft, first_line
from citeweave.optimization.building._mending.syntax import (
    COMPONENTS,
    bound_by,
    is_starred,
    names,
    words,
)

_OFFERED = {"numpy", "pandas", "pyomo", *sys.stdlib_module_names}
_OTHER_MODELLERS = words(
    "amplpy cplex cvxopt cvxpy docplex gekko gurobipy highspy linopy mip mosek ortools pulp "
    "pyscipopt xpress"
)
_FROM_PYOMO = COMPONENTS | words(
    "AbstractModel Any Binary Boolean ConcreteModel Integers NonNegativeIntegers NonNegativeReals "
    "NonPositiveReals PositiveIntegers PositiveReals Reals SolverFactory Suffix UnitInterval "
    "inequality maximize minimize quicksum sum_product summation value"
)
_USUAL = {
    **{name: f"import pyomo.environ as {name}" for name in ("pyo", "pe", "pyomo")},
    **{name: f"import {name}" for name in words("collections csv itertools json math os re")},
    **{name: f"from itertools import {name}" for name in ("combinations", "product")},
    **{name: f"from math import {name}" for name in ("ceil", "floor", "inf")},
    **{name: f"from pyomo.environ import {name}" for name in _FROM_PYOMO},
    "defaultdict": "from collections import defaultdict",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "Path": "from pathlib import Path",
}


def refuse_other_modellers(draft: Draft) -> None:
    tree = draft.tree()
    read, _ = names(tree)
    for statement in _imports(tree):
        for library in _libraries(statement) & _OTHER_MODELLERS:
            if _is_needed(statement, read):
                message = (
                    f"{library} cannot be used here. Write the model with Pyomo alone (`import "
                    "pyomo.environ as pyo`) and return it from `build`. It is solved afterwards."
                )
                raise draft.error("import", message, statement.lineno)


def mend_imports(draft: Draft) -> None:
    is_taken_for_environ = any(re.search(r"\bpyomo\.[A-Z]", line) for line in draft.lines)
    for number, line in enumerate(draft.lines):
        if is_taken_for_environ:
            line = re.sub(r"^(\s*import pyomo)(?=\s*$)", r"\1 as pyomo", line)
        draft.lines[number] = re.sub(r"^(\s*import pyomo)(?= as \w+\s*$)", r"\1.environ", line)
    tree = draft.tree()
    read, bound = names(tree)
    for statement in sorted(_imports(tree), key=lambda statement: -statement.lineno):
        if _libraries(statement) - _OFFERED and not _is_needed(statement, read):
            draft.replace([statement], [] if statement in tree.body else ["pass"])
    starred = {_libraries(each).pop() for each in _imports(tree) if is_starred(each)}
    known = bound | (_FROM_PYOMO if "pyomo" in starred else set())
    if missing := sorted(_USUAL[name] for name in (read - known) & _USUAL.keys()):
        tree = draft.tree()
        body = tree.body[1:] if ast.get_docstring(tree) is not None else tree.body
        first = next(each for each in body if getattr(each, "module", "") != "__future__")
        gap = [] if isinstance(first, ast.Import | ast.ImportFrom) else ["", ""]
        draft.insert(first_line(first), [*missing, *gap])
        draft.mends.append("missing imports were added")


def _imports(tree: ast.Module) -> list[ast.Import | ast.ImportFrom]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


def _libraries(statement: ast.Import | ast.ImportFrom) -> set[str]:
    if isinstance(statement, ast.ImportFrom):
        return {(statement.module or "").partition(".")[0]}
    return {alias.name.partition(".")[0] for alias in statement.names}


def _is_needed(statement: ast.Import | ast.ImportFrom, read: set[str]) -> bool:
    return any(alias.name == "*" or bound_by(alias) in read for alias in statement.names)
