"""Whether two models are the same up to order. No tolerance is allowed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from citeweave.optimization.linear import Axis, LinearModel


def difference(
    original: LinearModel, rebuilt: LinearModel, variables: Sequence[str], rows: Sequence[str]
) -> str | None:
    """The first way in which they differ, given each original's label in the rebuilt model."""
    if original.sense != rebuilt.sense:
        return f"the sense is {rebuilt.sense}, not {original.sense}"
    if original.offset != rebuilt.offset:
        return f"the objective's constant is {rebuilt.offset!r}, not {original.offset!r}"
    columns, order = _places(rebuilt.variables, variables), _places(rebuilt.rows, rows)
    if columns is None or len(columns) != len(original.variables):
        return "the variables are not the same"
    if order is None or len(order) != len(original.rows):
        return "the rows are not the same"
    for what, axis, ours, theirs in [
        ("cost", original.variables, original.cost, rebuilt.cost[columns]),
        ("integrality", original.variables, original.integer, rebuilt.integer[columns]),
        (
            "lower bound",
            original.variables,
            original.variables.lower,
            rebuilt.variables.lower[columns],
        ),
        (
            "upper bound",
            original.variables,
            original.variables.upper,
            rebuilt.variables.upper[columns],
        ),
        ("lower limit", original.rows, original.rows.lower, rebuilt.rows.lower[order]),
        ("upper limit", original.rows, original.rows.upper, rebuilt.rows.upper[order]),
    ]:
        for at in np.flatnonzero(ours != theirs)[:1].tolist():
            return f"the {what} of {axis.label(at)} is {theirs[at]}, not {ours[at]}"
    matrix = rebuilt.matrix[order][:, columns]
    for row, column in zip(*(original.matrix - matrix).nonzero(), strict=True):
        return (
            f"the coefficient of {original.variables.label(column)} in {original.rows.label(row)} "
            f"is {matrix[row, column]}, not {original.matrix[row, column]}"
        )
    return None


def _places(axis: Axis, labels: Sequence[str]) -> NDArray[np.intp] | None:
    """Where each label is, if they name every member once."""
    place = {axis.label(at): at for at in range(len(axis))}
    places = [place.get(label, -1) for label in labels]
    return np.array(places, dtype=np.intp) if sorted(places) == list(range(len(axis))) else None
