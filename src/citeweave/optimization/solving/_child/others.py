"""Minimise with another solver, through a Pyomo model made from the arrays."""

import logging
import math
from itertools import pairwise
from typing import Any

import numpy as np
import pyomo.environ as pyo
from pyomo.core.expr import LinearExpression, MonomialTermExpression

from .wire import Message, Report

# What each family of solvers calls its time limit and its gap. Pyomo would run any program on the
# path as a solver, and without a limit, so only these are offered.
_OPTION_NAMES = {
    "cbc": ("sec", "ratioGap"),
    "cplex": ("timelimit", "mip_tolerances_mipgap"),
    "glpk": ("tmlim", "mipgap"),
    "gurobi": ("TimeLimit", "MIPGap"),
    "highs": ("time_limit", "mip_rel_gap"),
    "ipopt": ("max_cpu_time", None),
    "knitro": ("maxtime", "mip_opt_gap_rel"),
    "mosek": ("dparam.optimizer_max_time", "dparam.mio_tol_rel_gap"),
    "scip": ("limits/time", "limits/gap"),
    "xpress": ("timelimit", "miprelstop"),
}
_STATUSES = {
    "optimal": "optimal",
    "infeasible": "infeasible",
    "unbounded": "unbounded",
    "infeasibleOrUnbounded": "unbounded",
    "maxTimeLimit": "time_limit",
    "intermediateNonInteger": "time_limit",
    "feasible": "time_limit",
}


def answer(request: Message, report: Report) -> Message:
    logging.disable()
    if "find" in request:
        if _is_available(request["find"]):
            return {"status": "found"}
        others = [name for name in _OPTION_NAMES if name != "highs" and _is_available(name)]
        return {"status": "missing", "available": others}

    model = _model(request)
    whole = bool(request["integer"].any())
    if not whole:
        model.dual = pyo.Suffix(direction=pyo.Suffix.IMPORT)
    results = _run(model, request, whole)
    ending = results.solver.termination_condition.name
    reply: Message = {
        "status": _STATUSES.get(ending, "failed"),
        "reason": f"it ended with {ending!r}",
    }
    solved = reply["status"] == "optimal" or (whole and _STATUSES.get(ending) == "time_limit")
    if not solved or ending == "intermediateNonInteger" or not len(results.solution):
        return reply
    results.solver.status = pyo.SolverStatus.ok
    model.solutions.load_from(results)
    reply["values"] = np.array([variable.value or 0.0 for variable in model.x.values()], float)
    reply["objective"] = _claimed(results, model) + request["offset"]
    bound = results.problem.lower_bound
    if whole and isinstance(bound, int | float):
        reply["bound"] = bound + request["offset"]
    if not whole:
        reply["duals"] = np.zeros(len(request["row_lower"]))
        for row, constraint in model.rows.items():
            reply["duals"][row] = model.dual.get(constraint, 0.0)
    return reply


def _option_names(name: str) -> tuple[str, str | None] | None:
    return next((_OPTION_NAMES[part] for part in name.split("_") if part in _OPTION_NAMES), None)


def _is_available(name: str) -> bool:
    if name not in pyo.SolverFactory or not _option_names(name):
        return False
    try:
        return bool(pyo.SolverFactory(name).available(exception_flag=False))
    except Exception:
        return False


def _run(model: Any, request: Message, whole: bool) -> Any:
    solver = pyo.SolverFactory(request["solver"])
    time_name, gap_name = _option_names(request["solver"]) or ("", None)
    solver.options[time_name] = math.ceil(request["seconds"])
    if whole and gap_name:
        # GLPK withholds the word "optimal" once it has stopped at a gap, however small.
        exact = request["solver"] == "glpk" and request["gap"] <= 1e-6
        solver.options[gap_name] = 0 if exact else request["gap"]
    if request["solver"] == "cbc":
        solver.options["timeMode"] = "elapsed"
    if hasattr(solver, "set_instance") and request["solver"].endswith("_persistent"):
        solver.set_instance(model)
    return solver.solve(model, load_solutions=False)


def _claimed(results: Any, model: Any) -> float:
    claim = results.problem.upper_bound
    stated = isinstance(claim, int | float) and math.isfinite(claim)
    return float(claim if stated else pyo.value(model.objective))


def _model(request: Message) -> Any:
    model = pyo.ConcreteModel()
    model.x = pyo.Var(range(len(request["cost"])))
    variables = list(model.x.values())
    columns = zip(
        variables, *(request[k].tolist() for k in ("lower", "upper", "integer")), strict=True
    )
    for variable, lower, upper, integer in columns:
        variable.domain = pyo.Integers if integer else pyo.Reals
        variable.bounds = (lower, upper)

    def total(values: list[float], places: list[int]) -> Any:
        pairs = zip(values, places, strict=True)
        return LinearExpression([MonomialTermExpression((a, variables[j])) for a, j in pairs])

    costed = np.flatnonzero(request["cost"])
    model.objective = pyo.Objective(expr=total(request["cost"][costed].tolist(), costed.tolist()))
    model.rows = pyo.Constraint(pyo.Any)
    entries, places = request["entries"].tolist(), request["columns"].tolist()
    lowers, uppers = request["row_lower"].tolist(), request["row_upper"].tolist()
    for row, (start, end) in enumerate(pairwise(request["starts"].tolist())):
        lower, upper = lowers[row], uppers[row]
        if start < end and (math.isfinite(lower) or math.isfinite(upper)):
            body = total(entries[start:end], places[start:end])
            model.rows[row] = body == lower if lower == upper else (lower, body, upper)
    return model
