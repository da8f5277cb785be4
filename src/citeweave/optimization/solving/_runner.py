"""One run of a solver, whose word is not yet checked."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from citeweave.core.stopping import check_stop
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.solving._child.wire import Message
from citeweave.optimization.solving._process import solver_process
from citeweave.optimization.solving._records import HIGHS
from citeweave.optimization.solving._scaling import cost_scale, row_scales

_GRACE_SECONDS = 3.0
"""How long past its limit a solver has to answer, besides its time to take the model in."""


@dataclass(frozen=True)
class Attempt:
    status: Literal["optimal", "infeasible", "unbounded", "time_limit", "failed"]
    """`unbounded` means only that there is no finite optimum: it may be infeasible too."""
    values: Floats | None = None
    objective: float | None = None
    bound: float | None = None
    duals: Floats | None = None
    """At an optimum, the rows' prices. With `certify`, weights that add up to a contradiction."""
    reason: str = ""


@dataclass(frozen=True)
class Runner:
    deadline: float
    """By `time.monotonic`."""
    stop: threading.Event | None = None
    solver: str = HIGHS
    gap: float = 1e-7
    watch: Callable[[Attempt], None] = lambda attempt: None
    """Called several times a second with the state of the search."""

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def within(self, seconds: float) -> "Runner":
        return replace(self, deadline=time.monotonic() + seconds)

    def aside(self, seconds: float) -> "Runner":
        """HiGHS, for our own questions about a model, whichever solver was chosen."""
        return replace(self.within(seconds), solver=HIGHS)

    def run(self, model: LinearModel, *, careful: bool = False, certify: bool = False) -> Attempt:
        """`careful` tightens the tolerances and skips presolve."""
        self._heed_stop()
        if contradiction := _plain_ending(model):
            return contradiction
        if self.seconds_left <= 0:
            return Attempt("time_limit")
        # Every solver is asked to minimise, so that none has its own signs.
        scale = cost_scale(model) * (-1 if model.sense == "maximize" else 1)
        scales = row_scales(model)
        request = _arrays(model, scale, scales) | {
            "solver": self.solver,
            "seconds": min(max(self.seconds_left, 0.001), 1e6),
            "gap": self.gap,
            "careful": careful,
            "certify": certify,
        }
        loading = model.matrix.nnz * 2e-6 if self.solver == HIGHS else 3 + model.matrix.nnz * 3e-5
        state: Message = {}
        with solver_process("highs" if self.solver == HIGHS else "others") as process:
            for reply in process.ask(request):
                state |= reply
                self._heed_stop()
                attempt = _attempt(state, scale, scales)
                self.watch(attempt)
                if self.seconds_left < -_GRACE_SECONDS - loading:
                    break
        return attempt

    def _heed_stop(self) -> None:
        check_stop(self.stop)


def _plain_ending(model: LinearModel) -> Attempt | None:
    """The answer for the models that solvers refuse or call empty."""
    for axis in (model.variables, model.rows):
        if ((axis.lower > axis.upper) | (axis.lower == np.inf) | (axis.upper == -np.inf)).any():
            return Attempt("infeasible")
    empty = np.diff(model.matrix.indptr) == 0
    if (empty & ((model.rows.lower > 1e-9) | (model.rows.upper < -1e-9))).any():
        return Attempt("infeasible")
    if not len(model.variables):
        return Attempt("optimal", np.zeros(0), model.offset, duals=np.zeros(len(model.rows)))
    return None


def _arrays(model: LinearModel, scale: float, scales: Floats) -> Message:
    matrix, lower, upper = model.matrix, model.variables.lower, model.variables.upper
    return {
        "cost": model.cost * scale,
        "offset": model.offset * scale,
        # Some solvers refuse or mishandle an integer with a fractional bound.
        "lower": np.where(model.integer, np.ceil(lower - 1e-9), lower),
        "upper": np.where(model.integer, np.floor(upper + 1e-9), upper),
        "integer": model.integer.astype(np.int32),
        "row_lower": model.rows.lower * scales,
        "row_upper": model.rows.upper * scales,
        "starts": matrix.indptr.astype(np.int32, copy=False),
        "columns": matrix.indices.astype(np.int32, copy=False),
        "entries": matrix.data * np.repeat(scales, np.diff(matrix.indptr)),
    }


def _attempt(state: Message, scale: float, scales: Floats) -> Attempt:
    objective, bound, duals = state.get("objective"), state.get("bound"), state.get("duals")
    return Attempt(
        status=state.get("status", "time_limit"),
        values=state.get("values"),
        objective=None if objective is None else objective / scale,
        bound=bound / scale + 0.0 if bound is not None and math.isfinite(bound) else None,
        duals=None if duals is None else duals * scales / scale,
        reason=state.get("reason", ""),
    )
