"""A model, its solution and its words, with what every view of them needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citeweave.core.optima import Condition, Conflict, SolveStatus
from citeweave.optimization.keeping import Source
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.reporting._glossary import Glossary
from citeweave.optimization.solving import Solution, row_condition

ZERO = 1e-9
Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Limit:
    """A row or a bound that the solution meets exactly."""

    condition: Condition
    relation: str
    value: float


@dataclass(frozen=True)
class Solved:
    model: LinearModel
    solution: Solution
    source: Source | None
    is_as_before: bool = False
    """Whether it is the very model that was saved."""

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.source)

    @cached_property
    def is_rejected(self) -> bool:
        """Whether the solver claimed a solution that did not pass our own check."""
        solution = self.solution
        is_claimed = solution.status in ("optimal", "feasible")
        if solution.verification and solution.status == "failed":
            return not solution.verification.passed
        return is_claimed and not (solution.verified and solution.values is not None)

    @property
    def status(self) -> SolveStatus:
        return "failed" if self.is_rejected else self.solution.status

    @cached_property
    def values(self) -> Floats | None:
        """Only a checked solution is ever shown."""
        values = self.solution.values
        return tidied(values) if values is not None and self.is_solved else None

    @property
    def is_solved(self) -> bool:
        return self.status in ("optimal", "feasible")

    @cached_property
    def conflict(self) -> Conflict | None:
        if (conflict := self.solution.conflict) is None:
            return None
        explained = [self.glossary.explained(each) for each in conflict.conditions]
        return conflict.model_copy(update={"conditions": explained})

    @cached_property
    def activities(self) -> Floats:
        return tidied(self.solution.activities)

    @cached_property
    def at_upper(self) -> NDArray[np.bool_]:
        """For each row, whether its upper limit is the nearer."""
        rows = self.model.rows
        return np.abs(rows.upper - self.activities) <= np.abs(self.activities - rows.lower)

    @cached_property
    def limits(self) -> Floats:
        return np.where(self.at_upper, self.model.rows.upper, self.model.rows.lower)

    @cached_property
    def binding(self) -> NDArray[np.bool_]:
        return np.asarray(self.solution.binding, dtype=bool)

    @cached_property
    def is_equation(self) -> NDArray[np.bool_]:
        return np.equal(self.model.rows.lower, self.model.rows.upper)

    @cached_property
    def is_idle(self) -> NDArray[np.bool_]:
        """Rows whose variables are all zero, such as the capacity of a plant that is shut."""
        return np.asarray(abs(self.model.matrix) @ np.abs(np.asarray(self.values)) == 0)

    def dearest(self, most: int) -> list[Limit]:
        """An equation is always met exactly, so it counts only when it has a price."""
        if self.values is None:
            return []
        rows, variables = len(self.model.rows), self.model.variables
        prices = np.zeros(rows + len(variables))
        if (duals := self.solution.duals) is not None:
            prices[:rows] = duals
            if self.solution.reduced_costs is not None:
                # That a quantity cannot be negative is no limit that a planner could lift.
                prices[rows:] = np.where(self.values != 0, self.solution.reduced_costs, 0)
        prices = tidied(np.where(np.abs(prices) > ZERO, prices, 0))
        counts = prices != 0
        counts[:rows] = self.binding & (counts[:rows] | ~self.is_equation)
        counts[rows:] &= np.isclose(self.values, variables.lower) | np.isclose(
            self.values, variables.upper
        )
        found = np.flatnonzero(counts)
        limits = []
        is_idle = np.append(self.is_idle, np.zeros(len(variables), dtype=bool))[found]
        for at in found[np.lexsort((is_idle, -np.abs(prices[found])))[:most]].tolist():
            limit = self._row(at) if at < rows else self._bound(at - rows, self.values[at - rows])
            limit.condition.shadow_price = None if duals is None else float(prices[at])
            limits.append(limit)
        return limits

    def _row(self, row: int) -> Limit:
        relation = "=" if self.is_equation[row] else "<=" if self.at_upper[row] else ">="
        condition = self.glossary.explained(row_condition(self.model, row))
        return Limit(condition, relation, float(self.limits[row]))

    def _bound(self, column: int, value: float) -> Limit:
        variables = self.model.variables
        lower, upper = variables.lower[column], variables.upper[column]
        relation = "=" if lower == upper else "<=" if np.isclose(value, upper) else ">="
        name, group = variables.label(column), variables.group_of(column).name
        formula = f"{name} {relation} {value:.12g}"
        condition = Condition(kind="bound", name=name, group=group, formula=formula)
        return Limit(self.glossary.explained(condition), relation, float(value))


def tidied(values: Floats) -> Floats:
    """To 13 significant digits, so that 39.99999999999999 reads as 40."""
    with np.errstate(divide="ignore", invalid="ignore"):
        scale = 10.0 ** np.clip(12 - np.floor(np.log10(np.abs(values))), 0, 12)
        tidy: Floats = np.round(values * scale) / scale + 0.0
    return tidy


def not_zero(values: Floats) -> Positions:
    return np.flatnonzero(np.abs(values) > ZERO)
