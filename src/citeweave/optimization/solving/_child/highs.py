"""Minimise with HiGHS."""

import math
import time
from typing import Any

import highspy
import numpy as np

from .wire import Message, Report

_STATUSES = {
    "kOptimal": "optimal",
    "kInfeasible": "infeasible",
    "kUnbounded": "unbounded",
    "kUnboundedOrInfeasible": "unbounded",
    "kTimeLimit": "time_limit",
}
_OPTIONS = {
    "output_flag": False,
    "mip_abs_gap": 1e-9,
    # By default HiGHS drops small numbers, and refuses large ones or takes them for infinity.
    "small_matrix_value": 1e-12,
    "large_matrix_value": math.inf,
    "infinite_cost": math.inf,
}
_CAREFUL = {
    "presolve": "off",
    "mip_feasibility_tolerance": 1e-9,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}
_REPORT_SECONDS = 0.5


def answer(request: Message, report: Report) -> Message:
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    options = _OPTIONS | {"time_limit": request["seconds"], "mip_rel_gap": request["gap"]}
    if request["careful"]:
        options |= _CAREFUL
    if request["certify"]:
        options |= {"presolve": "off", "solver": "simplex"}
    for name, value in options.items():
        highs.setOptionValue(name, value)
    if _load(highs, request) == highspy.HighsStatus.kError:
        return {"status": "failed", "reason": "it refused the model's numbers"}
    whole = bool(request["integer"].any())
    if whole:
        _follow(highs, report)
    highs.run()

    ending, info, solution = highs.getModelStatus(), highs.getInfo(), highs.getSolution()
    status = _STATUSES.get(ending.name, "failed")
    reason = f"it ended with {highs.modelStatusToString(ending)!r}"
    reply: Message = {"status": status, "reason": reason}
    feasible = info.primal_solution_status == highspy.kSolutionStatusFeasible
    if solution.value_valid and (feasible or status == "optimal"):
        reply["values"] = np.array(solution.col_value)
        reply["objective"] = info.objective_function_value
    if whole:
        reply["bound"] = info.mip_dual_bound
    elif status == "optimal" and solution.dual_valid:
        reply["duals"] = np.array(solution.row_dual)
    elif status == "infeasible" and request["certify"]:
        _, found, ray = highs.getDualRay()
        reply["duals"] = ray if found else None
    return reply


def _load(highs: Any, request: Message) -> Any:
    return highs.passModel(
        len(request["cost"]),
        len(request["row_lower"]),
        len(request["entries"]),
        int(highspy.MatrixFormat.kRowwise),
        int(highspy.ObjSense.kMinimize),
        request["offset"],
        *(request[key] for key in ("cost", "lower", "upper", "row_lower", "row_upper")),
        *(request[key] for key in ("starts", "columns", "entries", "integer")),
    )


def _follow(highs: Any, report: Report) -> None:
    """Send each better solution at once, so that it survives a crash or an overrun."""
    reported = time.monotonic()

    def improved(event: Any) -> None:
        found = event.data_out
        report(
            {"values": np.array(found.mip_solution), "objective": found.objective_function_value}
        )

    def searching(event: Any) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            report({"bound": event.data_out.mip_dual_bound})

    highs.cbMipImprovingSolution.subscribe(improved)
    highs.cbMipInterrupt.subscribe(searching)
