"""A direction in which the objective improves for ever."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from citeweave.optimization.linear import Axis, Floats, LinearModel
from citeweave.optimization.solving._runner import Runner
from citeweave.optimization.solving._subsystem import unnamed

_RELATIVE = 1e-9
_LARGEST_STEP = 10**6


def find_direction(model: LinearModel, runner: Runner) -> Floats | None:
    """The one that gains most for its length, which moves few variables.

    A model with a solution is unbounded just when it has one, with integers too: the numbers are
    rational, so some multiple of the direction is whole.
    """
    if not model.cost.any():
        return None
    rising = np.flatnonzero(np.isposinf(model.variables.upper))
    falling = np.flatnonzero(np.isneginf(model.variables.lower))
    gains = model.cost / abs(model.cost).max() * (1 if model.sense == "maximize" else -1)
    stacked = vstack([model.matrix, csr_array(gains[np.newaxis])], format="csc")
    lower, upper = _room(model.rows)
    width = len(rising) + len(falling)
    shortest = replace(
        model,
        sense="minimize",
        cost=np.ones(width),
        offset=0.0,
        matrix=hstack([stacked[:, rising], -stacked[:, falling]], format="csr"),
        variables=unnamed(np.zeros(width), np.full(width, np.inf)),
        rows=unnamed(np.append(lower, 1.0), np.append(upper, np.inf)),
        integer=np.zeros(width, dtype=bool),
    )
    for careful in (False, True):
        steps = runner.run(shortest, careful=careful).values
        if steps is None:
            continue
        direction = np.zeros(len(model.cost))
        direction[rising] += np.maximum(steps[: len(rising)], 0.0)
        direction[falling] -= np.maximum(steps[len(rising) :], 0.0)
        direction /= abs(direction).max() or 1.0
        tidy = np.where(abs(direction) < _RELATIVE, 0.0, direction)
        for candidate in (_in_whole_steps(model, tidy), tidy, direction):
            if improves_for_ever(model, candidate):
                return candidate
    return None


def improves_for_ever(model: LinearModel, direction: Floats) -> bool:
    gain = model.cost @ direction * (1 if model.sense == "maximize" else -1)
    changes = model.matrix @ direction
    allowed = _RELATIVE * (abs(model.matrix) @ abs(direction))
    (row_lower, row_upper), (lower, upper) = _room(model.rows), _room(model.variables)
    return bool(
        gain > _RELATIVE * (abs(model.cost) @ abs(direction))
        and ((lower <= direction) & (direction <= upper)).all()
        and ((row_lower - allowed <= changes) & (changes <= row_upper + allowed)).all()
    )


def _room(axis: Axis) -> tuple[Floats, Floats]:
    """The rates at which each may change for ever."""
    lower, upper = axis.lower, axis.upper
    return np.where(np.isinf(lower), lower, 0.0), np.where(np.isinf(upper), upper, 0.0)


def _in_whole_steps(model: LinearModel, direction: Floats) -> Floats:
    multiple = 1
    for rate in np.unique(direction[model.integer]).tolist():
        multiple = math.lcm(multiple, Fraction(rate).limit_denominator(_LARGEST_STEP).denominator)
        if multiple > _LARGEST_STEP:
            return direction
    return np.where(model.integer, np.rint(direction * multiple), direction * multiple)
