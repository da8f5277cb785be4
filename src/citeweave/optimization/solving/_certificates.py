"""Farkas certificates: weights under which rows and bounds add up to a contradiction."""

import numpy as np
from scipy.sparse import diags_array
from scipy.sparse.linalg import splu

from citeweave.optimization.linear import Floats
from citeweave.optimization.solving._subsystem import Subsystem

_NEGLIGIBLE = 1e-9
_MOST_PRODUCTS = 2e7


def contradiction(system: Subsystem, weights: Floats) -> Subsystem | None:
    """The conditions that these weights on its rows use, if arithmetic bears them out."""
    model, matrix, is_upper = system.model, system.matrix, system.is_upper
    strengths = abs(weights) * abs(matrix).sum(axis=1)
    used = strengths > 1e-12 * strengths.max(initial=0.0)
    weights = np.where(used, weights, 0.0)
    rows = system.rows[used]
    limits = np.where(weights[used] > 0, model.rows.lower[rows], model.rows.upper[rows])
    totals = matrix.T @ weights
    totals[abs(totals) <= _NEGLIGIBLE * (abs(matrix).T @ abs(weights))] = 0.0
    # The rows say that `totals @ x` is at least one number, and the bounds at most another.
    pulls = totals[system.bounded]
    needed = np.where(is_upper, pulls > 0, pulls < 0)
    if np.count_nonzero(needed) != np.count_nonzero(totals):
        return None
    columns = system.bounded[needed]
    bounds = np.where(
        is_upper[needed], model.variables.upper[columns], model.variables.lower[columns]
    )
    terms = np.concatenate([weights[used] * limits, -pulls[needed] * bounds])
    if not terms.sum() > 1e-12 * abs(terms).sum():
        return None
    return system.keeping(used, needed)


def is_irreducible(support: Subsystem) -> bool:
    """Whether a certificate's conditions are minimal, when variables need not be whole.

    They are if no other combination of them cancels (Gleeson and Ryan): any fewer are then
    linearly independent, and so can all be met. This takes one factorisation, where dropping
    each in turn takes a solve for each.
    """
    if len(support.rows) == 1:
        return True
    block = support.matrix[1:][:, np.setdiff1d(support.columns, support.bounded)]
    lengths = np.sqrt(block.multiply(block).sum(axis=1))
    if not lengths.all() or (np.bincount(block.indices) ** 2).sum() > _MOST_PRODUCTS:
        return False
    block = diags_array(1 / lengths) @ block
    try:
        factors = splu((block @ block.T).tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0.0)
    except RuntimeError:  # It is exactly singular.
        return False
    return bool(abs(factors.U.diagonal()).min() > _NEGLIGIBLE)
