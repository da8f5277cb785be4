"""Rows and bounds, written out for a reader."""

import math
from typing import Literal

from citeweave.core.optima import Condition
from citeweave.optimization.linear import LinearModel

_MOST_TERMS = 12


def row_condition(model: LinearModel, row: int) -> Condition:
    start, end = model.matrix.indptr[row : row + 2]
    shown = slice(start, end if end - start <= _MOST_TERMS else start + _MOST_TERMS - 2)
    terms = ""
    for column, value in zip(model.matrix.indices[shown], model.matrix.data[shown], strict=True):
        factor = "" if abs(value) == 1 else f"{figure(abs(value))} "
        sign = (" - " if terms else "-") if value < 0 else (" + " if terms else "")
        terms += f"{sign}{factor}{model.variables.label(column)}"
    if shown.stop < end:
        terms += f" + ... ({end - shown.stop:,} more terms)"
    return Condition(
        kind="row",
        name=model.rows.label(row),
        group=model.rows.group_of(row).name,
        formula=_between(terms or "0", model.rows.lower[row], model.rows.upper[row]),
    )


def bound_condition(model: LinearModel, column: int, side: Literal["lower", "upper"]) -> Condition:
    variables = model.variables
    name = variables.label(column)
    relation, limits = (">=", variables.lower) if side == "lower" else ("<=", variables.upper)
    return Condition(
        kind="bound",
        name=name,
        group=variables.group_of(column).name,
        formula=f"{name} {relation} {figure(limits[column])}",
    )


def figure(value: float) -> str:
    return f"{value + 0.0:.12g}"


def _between(terms: str, lower: float, upper: float) -> str:
    if lower == upper:
        return f"{terms} = {figure(lower)}"
    if lower == -math.inf:
        return f"{terms} <= {figure(upper)}"
    if upper == math.inf:
        return f"{terms} >= {figure(lower)}"
    return f"{figure(lower)} <= {terms} <= {figure(upper)}"
