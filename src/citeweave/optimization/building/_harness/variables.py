"""The variables' bounds, and which of them are whole numbers."""

from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .groups import refusal
from .terms import EMPTY_CELL, number

Floats = NDArray[np.float64]


def read_variables(variables: list[Any]) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    # Pyomo's own `bounds` works the domain's limits out again for each variable.
    count = len(variables)
    domains = np.fromiter(map(id, map(attrgetter("_domain"), variables)), np.int64, count)
    _, firsts, which = np.unique(domains, return_index=True, return_inverse=True)
    intervals = np.array([_interval(variables[first]) for first in firsts]).reshape(-1, 3)
    lower = np.maximum(intervals[which, 0], _bounds(variables, "_lb", -np.inf))
    upper = np.minimum(intervals[which, 1], _bounds(variables, "_ub", np.inf))
    for position in np.flatnonzero(np.fromiter(map(attrgetter("_fixed"), variables), bool, count)):
        # A value outside the bounds leaves them crossed, and the model infeasible.
        fixed = _fixed_value(variables[position])
        lower[position] = np.maximum(lower[position], fixed)
        upper[position] = np.minimum(upper[position], fixed)
    for position in np.flatnonzero(~((lower < np.inf) & (upper > -np.inf)))[:1]:
        bounds = f"({lower[position]:g}, {upper[position]:g})"
        raise refusal("number", variables[position], f"has the bounds {bounds}. {EMPTY_CELL}")
    return lower, upper, intervals[which, 2] == 1


def _interval(variable: Any) -> tuple[float, float, float]:
    low, high, step = variable.domain.get_interval()
    if step not in (0, 1) or (step == 1 and low is not None and low != int(low)):
        raise refusal(
            "unsupported",
            variable,
            f"has the domain {variable.domain}, which is not a range of real or whole numbers. "
            "Use a domain such as pyo.NonNegativeReals, pyo.Integers or pyo.Binary with `bounds=`, "
            "or one binary variable for each value allowed.",
        )
    return -np.inf if low is None else low, np.inf if high is None else high, step


def _bounds(variables: list[Any], slot: str, otherwise: float) -> Floats:
    bounds = map(attrgetter(slot), variables)
    return np.array([otherwise if bound is None else number(bound) for bound in bounds], float)


def _fixed_value(variable: Any) -> float:
    if variable.value is None:
        raise refusal("number", variable, "is fixed but has no value. Write `.fix(VALUE)`.")
    return number(variable.value)
