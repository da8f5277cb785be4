"""Shadow prices and reduced costs, given only when they prove the optimum."""

from dataclasses import dataclass

import numpy as np

from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.solving._records import Flags
from citeweave.optimization.solving._verification import TOLERANCE, allowances, at_limits


@dataclass(frozen=True)
class Prices:
    duals: Floats
    reduced_costs: Floats
    degenerate: bool


def checked_prices(model: LinearModel, point: Floats, duals: Floats) -> Prices | None:
    """None unless each price belongs to a limit that is met, and has the sign that it should."""
    sign = -1.0 if model.sense == "maximize" else 1.0
    rows = at_limits(model.rows, model.matrix @ point, allowances(model, point))
    bounds = at_limits(model.variables, point, 1e-9 * (1 + abs(point)))
    duals = _admissible(duals * sign, *rows) * sign + 0.0
    reduced = model.cost - model.matrix.T @ duals
    kept = _admissible(reduced * sign, *bounds) * sign + 0.0
    sizes = abs(model.cost) + abs(model.matrix).T @ abs(duals)
    floor = min(1.0, abs(model.cost).max(initial=0.0))
    if not (abs(reduced - kept) <= TOLERANCE * (floor + sizes)).all():
        return None
    kept[abs(kept) <= 1e-13 * sizes] = 0.0
    tight = np.count_nonzero(rows[0] | rows[1]) + np.count_nonzero(bounds[0] | bounds[1])
    return Prices(duals, kept, degenerate=bool(tight > len(point)))


def _admissible(prices: Floats, at_lower: Flags, at_upper: Flags) -> Floats:
    """When minimising, raising a lower limit can only cost, and raising an upper only save."""
    return np.where(((prices > 0) & ~at_lower) | ((prices < 0) & ~at_upper), 0.0, prices)
