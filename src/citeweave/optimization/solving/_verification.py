"""Holds a point against a model, by arithmetic alone.

A row may miss its limit by the sum of
- 1e-6, or that share of its largest coefficient if that is below one;
- 1e-9 of the size of its continuous terms; and
- 1e-15 of the size of all its terms, which is the rounding in adding them up.

Neither a limit nor an integer's coefficient widens the first two, and rows are judged with
integers rounded and bounds met exactly. So a big M hides nothing.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from citeweave.core.optima import Verification
from citeweave.optimization.linear import Axis, Floats, LinearModel
from citeweave.optimization.solving._conditions import figure
from citeweave.optimization.solving._records import Flags

TOLERANCE = 1e-6
_RELATIVE = 1e-9
_ROUNDING = 1e-15
_MOST_FAILURES = 5


def verify(model: LinearModel, values: Floats, claimed: float | None = None) -> Verification:
    """Check every row, bound and integrality, and the objective against the one claimed."""
    variables, rows = model.variables, model.rows
    if values.shape != (len(variables),):
        return _unusable(
            model, f"There are {values.size:,} values for {len(variables):,} variables."
        )
    if not np.isfinite(values).all():
        column = int(np.argmin(np.isfinite(values)))
        return _unusable(model, f"{variables.label(column)} is {values[column]}, not a number.")
    point = snapped(model, values)
    activities = model.matrix @ point
    objective = float(model.cost @ point + model.offset)
    beyond_rows, beyond_bounds = _excess(rows, activities), _excess(variables, values)
    fractions = np.where(model.integer, abs(values - np.rint(values)), 0.0)
    # Each test asks what holds, so that NaN fails it.
    broken = ~(beyond_rows <= allowances(model, point)) | ~np.isfinite(activities)
    failures = [
        *_outside(variables, values, ~(beyond_bounds <= TOLERANCE)),
        *(
            f"{variables.label(column)} is {figure(values[column])}, not a whole number."
            for column in np.flatnonzero(fractions > TOLERANCE)[:_MOST_FAILURES].tolist()
        ),
        *_outside(rows, activities, broken),
    ]
    if not math.isfinite(objective):
        failures.append(f"The objective is {objective}, not a number.")
    elif claimed is not None and not abs(claimed - objective) <= objective_allowance(model, point):
        failures.append(f"The objective is {figure(objective)}, not {figure(claimed)} as claimed.")
    return Verification(
        passed=not failures,
        objective=objective if math.isfinite(objective) else None,
        rows=len(rows),
        variables=len(variables),
        worst_row=_worst(beyond_rows),
        worst_bound=_worst(beyond_bounds),
        worst_integrality=_worst(fractions),
        tolerance=TOLERANCE,
        failures=failures[:_MOST_FAILURES],
    )


def snapped(model: LinearModel, values: Floats) -> Floats:
    """The nearest point that is within its bounds and whole where it should be."""
    point = np.clip(values, model.variables.lower, model.variables.upper)
    return np.where(model.integer, np.rint(point), point) + 0.0


def allowances(model: LinearModel, point: Floats) -> Floats:
    """How far each row may be from a limit and still count as meeting it."""
    sizes = abs(model.matrix)
    largest = by_row(np.maximum, sizes, empty=1.0)
    shares = np.where(model.integer, _ROUNDING, _RELATIVE + _ROUNDING)
    allowed: Floats = TOLERANCE * np.minimum(largest, 1.0) + sizes @ (abs(point) * shares)
    return allowed


def objective_allowance(model: LinearModel, point: Floats) -> float:
    """1e-6 of the objective, or of the largest cost up to one, with room for cancellation."""
    floor = min(1.0, abs(model.cost).max(initial=0.0))
    size = max(abs(model.cost @ point + model.offset), floor)
    return float(TOLERANCE * size + 1e-12 * (abs(model.cost) @ abs(point)))


def at_limits(axis: Axis, values: Floats, allowed: Floats | float) -> tuple[Flags, Flags]:
    """Which are at their lower limits, and which at their upper."""
    return values - axis.lower <= allowed, axis.upper - values <= allowed


def by_row(reducer: np.ufunc, matrix: csr_array, empty: float) -> Floats:
    found = np.full(matrix.shape[0], empty)
    filled = np.diff(matrix.indptr) > 0
    found[filled] = reducer.reduceat(matrix.data, matrix.indptr[:-1][filled])
    return found


def _excess(axis: Axis, values: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.maximum(axis.lower - values, values - axis.upper)


def _worst(excess: Floats) -> float:
    """Finite, so that it can go in JSON."""
    return float(np.nan_to_num(excess.max(initial=0.0), nan=np.finfo(float).max))


def _outside(axis: Axis, values: Floats, broken: Flags) -> list[str]:
    failures = []
    for at in np.flatnonzero(broken)[:_MOST_FAILURES].tolist():
        low = values[at] < axis.lower[at]
        side, limit = ("below", axis.lower[at]) if low else ("above", axis.upper[at])
        value = figure(values[at])
        failures.append(f"{axis.label(at)} is {value}, {side} its limit of {figure(limit)}.")
    return failures


def _unusable(model: LinearModel, reason: str) -> Verification:
    worst = _worst(np.array([np.inf]))
    return Verification(
        passed=False,
        objective=None,
        rows=len(model.rows),
        variables=len(model.variables),
        worst_row=worst,
        worst_bound=worst,
        worst_integrality=worst,
        tolerance=TOLERANCE,
        failures=[reason],
    )
