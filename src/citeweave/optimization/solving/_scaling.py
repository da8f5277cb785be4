"""Numbers fit for a solver. Small ones are lifted by powers of two, which round nothing."""

from dataclasses import replace

import numpy as np

from citeweave.core.errors import InputError
from citeweave.optimization.linear import Axis, Floats, LinearModel
from citeweave.optimization.solving._verification import by_row

_NO_LIMIT = 1e20
_SMALL = 1e-2
"""A row or objective with nothing larger is brought up to about one."""
_DROPPED = 1e-8
"""Solvers take coefficients not far below this for zero."""
_WIDEST = 1e15
"""No scale suits a row whose coefficients differ by more."""


def admitted(model: LinearModel) -> LinearModel:
    """The model as every solver reads it, with 1e20 for no limit. NaN is refused."""
    coefficients = (model.cost, model.matrix.data, np.array(model.offset))
    limits = (model.rows.lower, model.rows.upper, model.variables.lower, model.variables.upper)
    finite = all(np.isfinite(part).all() for part in coefficients)
    if not finite or any(np.isnan(part).any() for part in limits):
        raise InputError(
            "The model has a coefficient or limit that is not a number. "
            "Look for an empty cell or a division by zero."
        )
    return replace(model, rows=_opened(model.rows), variables=_opened(model.variables))


def _opened(axis: Axis) -> Axis:
    lower = np.where(axis.lower <= -_NO_LIMIT, -np.inf, axis.lower)
    return replace(axis, lower=lower, upper=np.where(axis.upper >= _NO_LIMIT, np.inf, axis.upper))


def cost_scale(model: LinearModel) -> float:
    sizes = abs(model.cost[model.cost != 0])
    if not len(sizes):
        return 1.0
    return float(_lifts(sizes.min(keepdims=True), sizes.max(keepdims=True), least=1e-5)[0])


def row_scales(model: LinearModel) -> Floats:
    sizes = abs(model.matrix)
    return _lifts(by_row(np.minimum, sizes, 1.0), by_row(np.maximum, sizes, 1.0), _DROPPED)


def out_of_range(model: LinearModel) -> list[str]:
    """A note on the numbers that a solver will not take as they are."""
    sizes, notes = abs(model.matrix), []
    if sizes.data.min(initial=1.0) < _DROPPED:
        lost = np.flatnonzero(by_row(np.minimum, sizes, 1.0) * row_scales(model) < _DROPPED / 10)
        if len(lost):
            notes.append(
                f"The coefficients of {model.rows.label(int(lost[0]))} differ so much in size that "
                "the solver may have taken the smallest for zero. Any solution was checked with "
                "them, but a better one may have been missed. Rescale the variables."
            )
    return notes


def _lifts(smallest: Floats, largest: Floats, least: float) -> Floats:
    smallest, largest = np.maximum(smallest, 1e-200), np.maximum(largest, 1e-200)
    wanted = np.where(largest < _SMALL, 1 / largest, 1.0)
    rescued = np.maximum(wanted, least / smallest)
    wanted = np.where(rescued * largest <= _WIDEST * _DROPPED, rescued, wanted)
    return np.exp2(np.ceil(np.log2(wanted)))
