"""Whether an answer is right, and if not, what kind of failure it is."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, Self

from pydantic import BaseModel

from citeweave.core.optima import Optimum, Sense, SolveStatus

Failure = Literal["input", "reply", "execution", "modelling", "time_out", "check"]
_TOLERANCE = 1e-6
_NO_SOLUTION = ("infeasible", "impossible")
# With fewer, an exact 0.9 could not be told from a rounded one.
_FEWEST_ROUNDED_DECIMALS = 2


@dataclass(frozen=True)
class Reference:
    """A known optimum, and how far from it an answer may be. An infeasible problem has no value."""

    value: float | None
    slack: float = 0

    @classmethod
    def read(cls, written: object, *, may_be_rounded: bool = False) -> Self:
        text = str(written).strip().lower()
        if text in _NO_SOLUTION:
            return cls(None)
        if not math.isfinite(value := float(text)):
            raise ValueError(f"{written!r} is not an optimum")
        slack = _TOLERANCE * (abs(value) or 1)
        decimals = -int(Decimal(text).normalize().as_tuple().exponent)
        if may_be_rounded and decimals >= _FEWEST_ROUNDED_DECIMALS:
            slack = max(slack, 10.0**-decimals / 2)
        return cls(value, slack)


class Attempt(BaseModel):
    """What marking needs of one run of the workflow."""

    status: SolveStatus
    sense: Sense | None = None
    objective: float | None = None
    bound: float | None = None
    verified: bool = False
    failure: Literal["input", "reply", "execution", "solver", "check"] | None = None
    reason: str | None = None
    """Why it failed, as the user would be told."""
    seconds: float = 0

    @classmethod
    def of(cls, optimum: Optimum) -> Self:
        reason = optimum.answer if optimum.status == "failed" else None
        return cls(**optimum.model_dump(include=set(cls.model_fields)), reason=reason)


def mark(attempt: Attempt, reference: Reference) -> Failure | Literal["right"]:
    if attempt.status == "failed":
        return "execution" if attempt.failure in (None, "solver") else attempt.failure
    if attempt.status == "time_limit":
        return "time_out"
    if attempt.status == "infeasible":
        return "right" if reference.value is None else "modelling"
    if attempt.status == "unbounded":
        return "modelling"
    if not attempt.verified or attempt.objective is None:
        return "check"
    if reference.value is None:
        return "modelling"
    if abs(attempt.objective - reference.value) <= reference.slack:
        return "right"
    if attempt.status == "optimal":
        return "modelling"
    # More time can help only if the optimum lies between the best solution and the solver's bound.
    unbounded = math.inf if attempt.sense == "maximize" else -math.inf
    low, high = sorted([attempt.objective, unbounded if attempt.bound is None else attempt.bound])
    is_in_reach = low - reference.slack <= reference.value <= high + reference.slack
    return "time_out" if is_in_reach else "modelling"
