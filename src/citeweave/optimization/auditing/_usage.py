"""Tables and columns that have no effect on the model."""

import pandas as pd

from citeweave.core.optima import Finding
from citeweave.optimization.auditing._wording import listed
from citeweave.optimization.building import Built
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import IndexSet, Parameter, Specification


def audit_usage(problem: Problem, spec: Specification | None, built: Built) -> list[Finding]:
    parts: list[IndexSet | Parameter] = [*spec.parameters, *spec.sets] if spec else []
    findings, idle = [], []
    for name, table in problem.tables.items():
        relying = [part for part in parts if part.table == name]
        if name not in built.unused_tables:
            findings += _columns(name, table.frame, built.unused_columns.get(name, []), relying)
        elif table.frame.empty:
            continue
        elif relying:
            message = (
                f"The table {name} has no effect on the model, though it is the stated source of "
                f"{listed([part.name for part in relying])}. Read it, and use its values."
            )
            findings.append(Finding(kind="unused_table", severity="fault", message=message))
        else:
            idle.append(name)
    if idle:
        message = f"These tables have no effect on the model: {listed(idle, most=12)}."
        findings.append(Finding(kind="unused_table", severity="warning", message=message))
    return findings


def _columns(
    table: str, frame: pd.DataFrame, unused: list[str], relying: list[IndexSet | Parameter]
) -> list[Finding]:
    unused = [name for name in unused if name in frame and frame[name].notna().any()]
    unused = [name for name in unused if not _only_names_rows(frame, name, relying)]
    findings = []
    for part in relying:
        if lost := [name for name in unused if name in part.columns]:
            unused = [name for name in unused if name not in lost]
            message = (
                f"In the table {table}, {_columns_named(lost)} no effect on the model, though "
                f"{part.name} ({part.meaning.rstrip('.')}) is stated to come from there. Check "
                "that no other column is read instead, and that no constraint or cost is missing."
            )
            findings.append(Finding(kind="unused_column", severity="fault", message=message))
    if unused:
        message = f"In the table {table}, {_columns_named(unused)} no effect on the model."
        findings.append(Finding(kind="unused_column", severity="warning", message=message))
    return findings


def _columns_named(names: list[str]) -> str:
    shown = listed(names, most=8)
    return f"the column {shown} has" if len(names) == 1 else f"the columns {shown} have"


def _only_names_rows(frame: pd.DataFrame, name: str, relying: list[IndexSet | Parameter]) -> bool:
    """A program may go by position instead of by such a column, and lose nothing."""
    column = frame[name]
    if not column.is_unique or any(
        isinstance(p, Parameter) and p.columns == [name] for p in relying
    ):
        return False
    if column.dtype.kind == "i":
        is_count = column.iloc[0] in (0, 1) and bool((column.diff().iloc[1:] == 1).all())
        return is_count and name == frame.columns[0]
    return name == frame.columns[0] and column.dtype.kind not in "fb"
