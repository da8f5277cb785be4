"""What a solve is given, and what it gives back."""

import os
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from citeweave.core.errors import InputError
from citeweave.core.optima import Conflict, SolveStatus, Verification
from citeweave.optimization.linear import Floats

HIGHS = "highs"
Flags = NDArray[np.bool_]


def _default_solver() -> str:
    return os.environ.get("CITEWEAVE_SOLVER", "").strip() or HIGHS


@dataclass(frozen=True)
class SolveOptions:
    solver: str = field(default_factory=_default_solver)
    seconds: float = 300.0
    """For the search. Explaining why there is no optimum may take up to a minute of its own."""
    gap: float = 1e-7
    """The relative gap at which the search ends. Above 1e-6 the result is only `feasible`."""
    conflict: bool = True
    """Whether to look for the conflict in an infeasible model."""

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise InputError(f"The time limit is {self.seconds}. Give more than 0 seconds.")
        if not 0 <= self.gap < np.inf:
            raise InputError(f"The gap is {self.gap}. Give a fraction, such as 0.01.")


@dataclass(frozen=True)
class Solution:
    """A point that fails its check is not given: the status is `failed`, with `verification`."""

    status: SolveStatus
    solver: str = HIGHS
    objective: float | None = None
    bound: float | None = None
    """No solution is better than this."""
    gap: float | None = None
    values: Floats | None = None
    activities: Floats = field(default_factory=lambda: np.zeros(0))
    """The value of each row. Empty without `values`, like `binding`."""
    binding: Flags = field(default_factory=lambda: np.zeros(0, dtype=bool))
    """Whether each row is at one of its limits, as an equation always is."""
    duals: Floats | None = None
    """The change in the objective for each unit added to a row's limit."""
    reduced_costs: Floats | None = None
    """The change in the objective for each unit added to the bound that a variable is at."""
    verification: Verification | None = None
    conflict: Conflict | None = None
    unbounded: dict[str, float] = field(default_factory=dict)
    seconds: float = 0.0
    notes: list[str] = field(default_factory=list)

    @property
    def verified(self) -> bool:
        return self.verification is not None and self.verification.passed
