"""The files of a MIPLIB-NL instance, and ours beside them."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from citeweave.core.tables import write_table
from citeweave.optimization.describing._algebra import Algebra
from citeweave.optimization.describing._program import program
from citeweave.optimization.describing._structure import Key
from citeweave.optimization.describing._words import about, abstract_problem, model_page
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.solving import Solution

INSTANCE, PAGE, PROGRAM, NAMES = "instance.json", "model.md", "model.py", "names.json"
_NO_OPTIMUM = {
    "feasible": "A solution was found, but was not proved best within the time limit.",
    "time_limit": "No solution was found within the time limit.",
    "unbounded": "The model is unbounded.",
}


def write_instance(model: LinearModel, algebra: Algebra, folder: Path) -> None:
    """All but the optimum."""
    (folder / "data").mkdir()
    files = {}
    for sheet in algebra.data.sheets:
        path = f"data/{sheet.name}.csv"
        columns = dict(zip(sheet.indexes, zip(*sheet.keys, strict=True), strict=True))
        write_table(pd.DataFrame({**columns, **sheet.columns}, dtype=object), folder / path)
        files[sheet.name] = {"path": path, "description": about(sheet)}
    instance = {
        "abstract_problem": abstract_problem(model, algebra),
        "parameters": algebra.data.parameters,
        "files": files,
        "optimal_value": None,
    }
    variables, rows = labels(algebra)
    names = {
        "variables": {label: model.variables.label(at) for at, label in enumerate(variables)},
        "rows": {label: model.rows.label(at) for at, label in enumerate(rows)},
    }
    _write(folder / INSTANCE, json.dumps(instance, indent=1) + "\n")
    _write(folder / NAMES, json.dumps(names, indent=0) + "\n")
    _write(folder / PAGE, model_page(model, algebra))
    _write(folder / PROGRAM, program(model, algebra))


def write_optimum(solution: Solution, folder: Path) -> tuple[float | None, str | None]:
    """The optimum, or else a note on why there is none to give."""
    instance: dict[str, Any] = json.loads((folder / INSTANCE).read_bytes())
    value, note = None, None
    if solution.status == "infeasible":
        instance["optimal_value"] = "infeasible"
    elif solution.status == "optimal" and solution.verified:
        instance["optimal_value"] = value = solution.objective
    else:
        note = _NO_OPTIMUM.get(
            solution.status, "The solver gave no solution that passed the checks."
        )
        instance["optimal_value_note"] = note
    _write(folder / INSTANCE, json.dumps(instance, indent=1) + "\n")
    return value, note


def labels(algebra: Algebra) -> tuple[list[str], list[str]]:
    """What the variables and the rows are now called, in their original order."""
    return _in_order(algebra.variable_labels), _in_order(algebra.row_labels)


def _in_order(members: dict[int, tuple[str, Key]]) -> list[str]:
    named = (members[at] for at in range(len(members)))
    return [f"{name}[{','.join(map(str, key))}]" if key else name for name, key in named]


def _write(file: Path, text: str) -> None:
    file.write_bytes(text.encode(errors="replace"))
