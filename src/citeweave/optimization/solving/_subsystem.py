"""Some of a model's rows and bounds, as a model of their own."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from citeweave.core.optima import Condition
from citeweave.optimization.linear import Axis, Floats, Group, LinearModel
from citeweave.optimization.solving._conditions import bound_condition, row_condition
from citeweave.optimization.solving._records import Flags

Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Subsystem:
    model: LinearModel
    members: Positions
    """In rising order. The rows are numbered first, then the lower bounds, then the upper."""

    @classmethod
    def whole(cls, model: LinearModel) -> "Subsystem":
        rows, variables = model.rows, model.variables
        limiting = (rows.lower > -np.inf) | (rows.upper < np.inf)
        stated = np.concatenate([limiting, variables.lower > -np.inf, variables.upper < np.inf])
        return cls(model, np.flatnonzero(stated))

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def rows(self) -> Positions:
        return self.members[self.members < len(self.model.rows)]

    @property
    def bounds(self) -> Positions:
        return self.members[len(self.rows) :]

    @cached_property
    def bounded(self) -> Positions:
        """The column of each bound."""
        return (self.bounds - len(self.model.rows)) % max(len(self.model.variables), 1)

    @property
    def is_upper(self) -> Flags:
        return self.bounds >= len(self.model.rows) + len(self.model.variables)

    @property
    def nonnegativity(self) -> Positions:
        zero: Flags = self.model.variables.lower[self.bounded] == 0
        return self.bounds[~self.is_upper & zero]

    @cached_property
    def matrix(self) -> csr_array:
        return self.model.matrix[self.rows]

    @cached_property
    def columns(self) -> Positions:
        return np.union1d(self.matrix.indices, self.bounded)

    def keeping(self, rows: Flags, bounds: Flags) -> "Subsystem":
        return replace(self, members=self.members[np.concatenate([rows, bounds])])

    def without(self, members: Positions) -> "Subsystem":
        return replace(self, members=np.setdiff1d(self.members, members, assume_unique=True))

    def trimmed(self) -> "Subsystem":
        """Without the bounds of variables that are in none of the rows."""
        used = np.isin(self.bounded, self.matrix.indices)
        return self.keeping(np.ones(len(self.rows), dtype=bool), used)

    def as_model(self, *, integers: bool) -> LinearModel:
        model, columns, matrix, is_upper = self.model, self.columns, self.matrix, self.is_upper
        places = np.searchsorted(columns, self.bounded)
        lower, upper = np.full(len(columns), -np.inf), np.full(len(columns), np.inf)
        lower[places[~is_upper]] = model.variables.lower[self.bounded[~is_upper]]
        upper[places[is_upper]] = model.variables.upper[self.bounded[is_upper]]
        entries = (matrix.data, np.searchsorted(columns, matrix.indices), matrix.indptr)
        return replace(
            model,
            sense="minimize",
            cost=np.zeros(len(columns)),
            offset=0.0,
            matrix=csr_array(entries, shape=(len(self.rows), len(columns))),
            variables=unnamed(lower, upper),
            rows=unnamed(model.rows.lower[self.rows], model.rows.upper[self.rows]),
            integer=model.integer[columns] & integers,
        )

    def conditions(self) -> list[Condition]:
        bounds = sorted(zip(self.bounded.tolist(), self.is_upper.tolist(), strict=True))
        return [
            *(row_condition(self.model, row) for row in self.rows.tolist()),
            *(bound_condition(self.model, at, "upper" if up else "lower") for at, up in bounds),
        ]


def unnamed(lower: Floats, upper: Floats) -> Axis:
    return Axis([Group("", len(lower))], lower, upper)
