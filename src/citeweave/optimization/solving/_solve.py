"""From a model to a checked solution, or to the reason why there is none."""

import threading
import time
from dataclasses import replace

import numpy as np

from citeweave.core.progress import Progress, silent
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.solving._conflict import MOST_CONDITIONS, find_conflict
from citeweave.optimization.solving._prices import checked_prices
from citeweave.optimization.solving._records import HIGHS, Solution, SolveOptions
from citeweave.optimization.solving._runner import Runner
from citeweave.optimization.solving._scaling import admitted, out_of_range
from citeweave.optimization.solving._search import Found, any_point, search
from citeweave.optimization.solving._solvers import check_solver
from citeweave.optimization.solving._unbounded import find_direction
from citeweave.optimization.solving._verification import allowances, at_limits
from citeweave.optimization.solving._watching import relative_gap, watcher

_EXPLAINING_SECONDS = (2.0, 60.0)
"""The least and the most. Between them it is the time limit."""


def solve(
    model: LinearModel,
    options: SolveOptions | None = None,
    *,
    stop: threading.Event | None = None,
    progress: Progress = silent,
) -> Solution:
    """Solve and verify. An infeasible model gets a conflict, and an unbounded one a direction."""
    options = options or SolveOptions()
    solver = options.solver.strip().lower()
    check_solver(solver)
    model = admitted(model)
    began = time.monotonic()
    watch = watcher(progress, options.seconds)
    runner = Runner(began + options.seconds, stop, solver, options.gap, watch)
    budget = float(np.clip(options.seconds, *_EXPLAINING_SECONDS))

    def attempt(careful: bool) -> Solution:
        found = search(model, runner, careful=careful)
        if found.point is not None:
            return _solution(model, found, found.point, runner)
        # Not every solver has a word for having no optimum.
        unsure = found.status == "failed" and not found.verification and solver != HIGHS
        if unsure or found.status in ("infeasible", "unbounded"):
            stage = "Finding out why there is no optimum"
            aside = replace(runner.aside(budget), watch=watcher(progress, budget, stage))
            return _explanation(model, found, aside, options)
        return _nothing(found)

    solution = attempt(careful=False)
    unproved = solution.status == "optimal" and solution.duals is None and not model.integer.any()
    if (solution.status == "failed" or unproved) and solver == HIGHS and runner.seconds_left > 0:
        second = attempt(careful=True)
        if second.status == "optimal" or not unproved:
            solution = second
    notes = [*solution.notes, *out_of_range(model), *model.notes]
    return replace(solution, solver=solver, seconds=time.monotonic() - began, notes=notes)


def _solution(model: LinearModel, found: Found, point: Floats, runner: Runner) -> Solution:
    notes, prices = [], None
    if found.mended:
        notes.append(
            "The solver's first answer did not hold, which very large coefficients can cause. "
            "HiGHS went on with tighter tolerances, and the result is what was checked."
        )
    if found.reason:
        notes.append(f"The solver did not finish: {found.reason}.")
    elif found.status == "feasible":
        cause = "The time limit came" if runner.seconds_left < 1 else "The search ended"
        notes.append(f"{cause} before this solution was proved to be the best.")
    if found.status == "optimal" and not model.integer.any():
        prices = None if found.duals is None else checked_prices(model, point, found.duals)
        if prices is None:
            notes.append("There are no shadow prices: the solver gave none that passed the check.")
        elif prices.degenerate:
            notes.append(
                "The optimum is degenerate: more limits are met than are needed to fix it. So a "
                "shadow price may hold for a change in one direction only, or in neither."
            )
    activities = model.matrix @ point
    at_lower, at_upper = at_limits(model.rows, activities, allowances(model, point))
    return Solution(
        found.status,
        objective=found.objective,
        bound=found.bound,
        gap=relative_gap(found.objective, found.bound),
        values=point,
        activities=activities,
        binding=at_lower | at_upper,
        duals=prices.duals if prices else None,
        reduced_costs=prices.reduced_costs if prices else None,
        verification=found.verification,
        notes=notes,
    )


def _explanation(
    model: LinearModel, found: Found, runner: Runner, options: SolveOptions
) -> Solution:
    """Solvers confuse infeasible with unbounded, and presolve can be wrong about either."""
    witness = any_point(model, runner.within(runner.seconds_left / 2))
    if witness.point is not None:
        direction = find_direction(model, runner)
        if direction is None:
            reason = "it found no optimum, yet the model has solutions and seems bounded"
            return _nothing(Found("failed", reason=reason))
        moving = np.flatnonzero(direction)
        moving = moving[np.argsort(-abs(direction[moving]), kind="stable")].tolist()
        rates = {model.variables.label(column): float(direction[column]) for column in moving}
        return Solution("unbounded", unbounded=rates)
    if "infeasible" not in (found.status, witness.status):
        if found.status == "failed":
            return _nothing(found)
        note = "The model is either infeasible or unbounded, and it could not be settled which."
        return Solution("time_limit" if witness.status == "time_limit" else "failed", notes=[note])
    if not options.conflict:
        return Solution("infeasible")
    conflict, notes = find_conflict(model, runner), []
    if conflict is None:
        notes = [f"No conflict of at most {MOST_CONDITIONS:,} rows and bounds was found."]
    elif not conflict.minimal:
        notes = ["The conflict was not shown to be minimal in the time allowed."]
    return Solution("infeasible", conflict=conflict, notes=notes)


def _nothing(found: Found) -> Solution:
    if found.status == "time_limit":
        note = "The time limit came before any solution was found."
        return Solution("time_limit", bound=found.bound, notes=[note])
    if found.verification:
        note = " ".join(["The solver's answer failed its check.", *found.verification.failures])
    else:
        note = f"The solver gave no answer: {found.reason}."
    return Solution("failed", verification=found.verification, notes=[note])
