"""Showing by arithmetic that a conflict needs a condition, where a solve would take far longer.

This is recursive model rotation (Belov and Marques-Silva). A point that breaks only one condition
shows that it is needed. Moving one variable to meet it may break only one other, and so on.
"""

import math

import numpy as np
from scipy.sparse import eye_array, vstack

from citeweave.optimization.linear import Floats
from citeweave.optimization.solving._subsystem import Positions, Subsystem

_MOST_CONDITIONS = 2000
_MOST_MOVES = 4000
_SLACK = 1e-9


def also_needed(system: Subsystem, member: int, point: Floats) -> Positions:
    """This member and others that it cannot spare, given a point that meets all the rest.

    The point has a value for each variable of the whole model.
    """
    if len(system) > _MOST_CONDITIONS or not len(system.columns):
        return np.array([member])
    model, columns, bounded = system.model, system.columns, system.bounded
    units = eye_array(len(columns), format="csr")[np.searchsorted(columns, bounded)]
    by_row = vstack([system.matrix[:, columns], units], format="csr")
    by_column = by_row.tocsc()
    least = np.where(system.is_upper, -np.inf, model.variables.lower[bounded])
    most = np.where(system.is_upper, model.variables.upper[bounded], np.inf)
    lower = np.concatenate([model.rows.lower[system.rows], least])
    upper = np.concatenate([model.rows.upper[system.rows], most])
    # Well within what the check of a solution allows.
    slack = _SLACK * np.minimum(abs(by_row).max(axis=1).toarray(), 1.0)

    first = int(np.searchsorted(system.members, member))
    # A condition is worth reaching again by another variable, as that gives another point.
    reached, waiting, moves = {(first, -1)}, [(first, by_row @ point[columns])], 0
    while waiting and moves < _MOST_MOVES:
        row, values = waiting.pop()
        missing = np.clip(values[row], lower[row], upper[row]) - values[row]
        span = slice(*by_row.indptr[row : row + 2])
        for column, weight in zip(by_row.indices[span][:200], by_row.data[span], strict=False):
            moves += 1
            step = missing / weight
            if model.integer[columns[column]]:
                step = math.copysign(np.ceil(abs(step) - _SLACK), step)
            entries = slice(*by_column.indptr[column : column + 2])
            moved = values.copy()
            moved[by_column.indices[entries]] += step * by_column.data[entries]
            broken = np.flatnonzero(~((moved >= lower - slack) & (moved <= upper + slack)))
            if len(broken) == 1 and (broken[0], column) not in reached:
                reached.add((broken[0], column))
                waiting.append((broken[0], moved))
    return system.members[sorted({row for row, _ in reached})]
