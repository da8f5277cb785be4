"""The objective, and each constraint, as one row of terms with its limits."""

from math import inf
from typing import Any

import pyomo.environ as pyo
from pyomo.core.expr.relational_expr import EqualityExpression, InequalityExpression

from .groups import refusal
from .refusal import RefusalError, shorten
from .terms import EMPTY_CELL, NonlinearError, Terms, is_constant, number

_LINEARISE = (
    "Only linear models are solved. Replace a product with a binary variable by a new variable "
    "and big-M rows, abs, min or max by a new variable with a row for each case, and a ratio by "
    "multiplying through by its denominator."
)


def only_objective(model: Any) -> Any:
    objectives = list(model.component_data_objects(pyo.Objective, active=True))
    if not objectives:
        raise RefusalError(
            "objective",
            "The model has no active objective. Add `model.objective = pyo.Objective(expr=..., "
            "sense=pyo.minimize)`, with `expr=0` if any feasible solution will do.",
        )
    if len(objectives) > 1:
        names = shorten(", ".join(objective.name for objective in objectives[:20]))
        raise RefusalError(
            "objective",
            f"The model has {len(objectives)} active objectives: {names}. Keep one: add them up "
            "with weights, or turn the others into constraints.",
        )
    return objectives[0]


def add_objective(objective: Any, terms: Terms) -> float:
    """Returns the objective's constant."""
    if objective.expr is None:
        raise refusal("objective", objective, "has no sum to optimise. Give it `expr=...`.")
    constant = _add(objective, terms, (objective.expr, 1.0))
    if not -inf < constant < inf:
        raise refusal("number", objective, f"has the constant {constant}. {EMPTY_CELL}")
    return constant


def add_constraint(row: Any, terms: Terms) -> tuple[float, float]:
    """Returns the row's limits."""
    low, parts, high = _sides(row)
    constant = _add(row, terms, *parts)
    lower = -inf if low is None else number(low) - constant
    upper = inf if high is None else number(high) - constant
    if not (lower < inf and upper > -inf):
        limit = upper if lower < inf else lower
        raise refusal("number", row, f"has the limit {limit}. {EMPTY_CELL}")
    return lower, upper


def _sides(row: Any) -> tuple[Any, list[tuple[Any, float]], Any]:
    relation = row.expr
    if relation is pyo.Constraint.Feasible:
        return None, [], None
    if relation is pyo.Constraint.Infeasible:
        return 1, [], None
    if isinstance(relation, EqualityExpression | InequalityExpression):
        left, right = relation.args
        equal = isinstance(relation, EqualityExpression)
        if is_constant(right):
            return right if equal else None, [(left, 1.0)], right
        if is_constant(left):
            return left, [(right, 1.0)], left if equal else None
        return 0 if equal else None, [(left, 1.0), (right, -1.0)], 0
    low, body, high = relation.args
    if not all(is_constant(limit) or limit.is_fixed() for limit in (low, high)):
        raise refusal(
            "unsupported",
            row,
            "is a range with a variable in one of its limits. Write it as two constraints.",
        )
    return low, [(body, 1.0)], high


def _add(member: Any, terms: Terms, *parts: tuple[Any, float]) -> float:
    try:
        return terms.add_row(*parts)
    except NonlinearError as term:
        raise refusal("nonlinear", member, f"is not linear: it has {term}. {_LINEARISE}") from None
