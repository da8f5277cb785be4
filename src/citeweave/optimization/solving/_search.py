"""The best point that passes its check, and how much of the solver's claim it bears out."""

import math
from dataclasses import dataclass, replace

import numpy as np

from citeweave.core.optima import SolveStatus, Verification
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.solving._runner import Attempt, Runner
from citeweave.optimization.solving._verification import objective_allowance, snapped, verify

_TIDY = 1e-8
_POLISH_SECONDS = 10.0
"""A solution found at the time limit still gets this long to be put right."""


@dataclass(frozen=True)
class Found:
    status: SolveStatus
    """`unbounded` is still the solver's word, and may mean infeasible."""
    point: Floats | None = None
    verification: Verification | None = None
    objective: float = math.nan
    bound: float | None = None
    duals: Floats | None = None
    mended: bool = False
    """Whether the solver's first answer failed its check."""
    reason: str = ""


def search(model: LinearModel, runner: Runner, *, careful: bool = False) -> Found:
    attempt = runner.run(model, careful=careful)
    found = _examine(model, attempt, runner)
    if attempt.status != "optimal" or not model.integer.any() or _stands(model, found, runner):
        return found
    mended = _branch(model, found, runner.aside(runner.seconds_left))
    return replace(mended, mended=True)


def any_point(model: LinearModel, runner: Runner) -> Found:
    """Any solution at all."""
    level = replace(model, cost=np.zeros(len(model.cost)), offset=0.0)
    found = search(level, runner)
    if found.status in ("failed", "unbounded"):
        found = search(level, runner, careful=True)
    return found


def _examine(model: LinearModel, attempt: Attempt, runner: Runner) -> Found:
    if attempt.values is None or attempt.status in ("infeasible", "unbounded"):
        status = "failed" if attempt.status == "optimal" else attempt.status
        return Found(
            status, bound=attempt.bound if status == "time_limit" else None, reason=attempt.reason
        )
    point, duals, bound = snapped(model, attempt.values), attempt.duals, attempt.bound
    if bound is None and attempt.status == "optimal":
        bound = attempt.objective
    verification = verify(model, point, attempt.objective)
    mended = not verification.passed
    # A search will use up its tolerance to gain a little, which leaves 24.999999 for 25.
    sloppy = verification.worst_row > _TIDY and model.integer.any() and not model.integer.all()
    if (mended or sloppy) and np.isfinite(point).all():
        better = _polish(model, point, runner)
        if better.status == "optimal" and better.values is not None:
            other = snapped(model, better.values)
            if (checked := verify(model, other, better.objective)).passed:
                point, duals, verification = other, better.duals, checked
                bound = bound if model.integer.any() else better.objective
    if not verification.passed or verification.objective is None:
        return Found("failed", verification=verification, bound=bound)
    reason = attempt.reason if attempt.status == "failed" else ""
    found = Found(
        "feasible", point, verification, verification.objective, None, duals, mended, reason
    )
    return _graded(model, found, bound)


def _polish(model: LinearModel, point: Floats, runner: Runner) -> Attempt:
    """Solve for the continuous variables again, with the integers held where they are."""
    lower = np.where(model.integer, point, model.variables.lower)
    upper = np.where(model.integer, point, model.variables.upper)
    rest = replace(_bounded(model, lower, upper), integer=np.zeros(len(point), dtype=bool))
    own = runner.aside(max(runner.seconds_left, _POLISH_SECONDS))
    return own.run(rest, careful=True)


def _graded(model: LinearModel, found: Found, bound: float | None) -> Found:
    """Optimal only if the checked objective meets the bound. One that beats it disproves it."""
    if found.point is None:
        return replace(found, bound=bound)
    allowed = objective_allowance(model, found.point)
    distance = math.nan if bound is None else _sign(model) * (found.objective - bound)
    if not distance >= -allowed:
        return replace(found, status="feasible", bound=None)
    status: SolveStatus = "optimal" if distance <= allowed else "feasible"
    return replace(found, status=status, bound=bound if distance > 0 else found.objective)


def _stands(model: LinearModel, found: Found, runner: Runner) -> bool:
    """Whether a solution is as near its bound as was asked."""
    if found.point is None or found.bound is None:
        return False
    asked = 1.01 * runner.gap * abs(found.objective)
    return found.status == "optimal" or abs(found.objective - found.bound) <= asked


def _branch(model: LinearModel, best: Found, runner: Runner) -> Found:
    """Go on where the solver's optimum leant on an integer that was not quite whole.

    With a big enough M no tolerance prevents that, so the integer is fixed, or kept to either
    side, and each part is solved again.
    """
    sign = _sign(model)
    weights = abs(model.matrix).sum(axis=0) + abs(model.cost)
    parts = [(model, -math.inf if best.bound is None else sign * best.bound)]
    ends = []
    while parts and runner.seconds_left > 0:
        part, floor = parts.pop()
        if floor >= sign * best.objective:
            continue
        attempt = runner.run(part, careful=True)
        found = _examine(part, attempt, runner)
        if found.point is not None and not sign * found.objective >= sign * best.objective:
            best = found
        floor = floor if found.bound is None else max(floor, sign * found.bound)
        leant = attempt.status == "optimal" and not _stands(part, found, runner)
        if leant and (smaller := _split(part, attempt, weights)):
            parts += [(each, floor) for each in smaller]
        elif found.status != "infeasible":
            ends.append(floor)
    ends += [floor for _, floor in parts]
    if best.point is None and not ends:
        return Found("infeasible")
    if best.point is None:
        return Found("time_limit") if runner.seconds_left <= 0 else best
    least = min([*ends, sign * best.objective])
    return _graded(model, best, sign * least if math.isfinite(least) else None)


def _split(model: LinearModel, attempt: Attempt, weights: Floats) -> list[LinearModel]:
    if attempt.values is None:
        return []
    lower, upper = model.variables.lower, model.variables.upper
    whole = np.rint(attempt.values)
    leaks = np.where(model.integer & (lower < upper), abs(attempt.values - whole) * weights, 0.0)
    column = int(np.argmax(leaks))
    if not leaks[column] > 0:
        return []
    value, parts = whole[column], []
    for least, most in [(value, value), (lower[column], value - 1), (value + 1, upper[column])]:
        if max(least, lower[column]) <= min(most, upper[column]):
            part = _bounded(model, lower.copy(), upper.copy())
            part.variables.lower[column], part.variables.upper[column] = least, most
            parts.append(part)
    return parts


def _bounded(model: LinearModel, lower: Floats, upper: Floats) -> LinearModel:
    return replace(model, variables=replace(model.variables, lower=lower, upper=upper))


def _sign(model: LinearModel) -> float:
    return -1.0 if model.sense == "maximize" else 1.0
