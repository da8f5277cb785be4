"""Solve a model, check the answer by arithmetic, and explain it when there is none."""

from citeweave.optimization.solving._conditions import row_condition
from citeweave.optimization.solving._records import Solution, SolveOptions
from citeweave.optimization.solving._solve import solve
from citeweave.optimization.solving._solvers import check_solver
from citeweave.optimization.solving._verification import verify

__all__ = ["Solution", "SolveOptions", "check_solver", "row_condition", "solve", "verify"]
