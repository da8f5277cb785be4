"""The size of each stated set and family, worked out from the data."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from citeweave.optimization.auditing._expressions import ExpressionError, chosen_rows, count
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Family, IndexSet, Specification


def parameters_of(spec: Specification, problem: Problem) -> dict[str, Any]:
    """The given parameters, and those that the specification took from the words."""
    stated = {p.name: _plain(p.value) for p in spec.parameters if p.value is not None}
    return {**problem.parameters, **stated, **problem.parameters}


def _plain(value: Any) -> Any:
    """Whole numbers as ints, which `range` and indexing need."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole else value


def numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, int | float) and abs(value) < 1e300:
        yield float(value)


class Sizes:
    def __init__(self, problem: Problem, spec: Specification | None) -> None:
        self._tables = {name: table.frame for name, table in problem.tables.items()}
        self.parameters = parameters_of(spec, problem) if spec else problem.parameters
        self.sets: dict[str, int] = {}
        self.errors: dict[str, str] = {}
        """Why a set has no size."""
        self._values = {**self._settings(spec), **self.parameters}
        # The values of several columns may be meant as pairs (arcs) or as one pool (their nodes).
        self._pooled: dict[str, int] = {}
        waiting = list(spec.sets) if spec else []
        while waiting:
            left = [stated for stated in waiting if not self._measure(stated)]
            waiting = left if len(left) < len(waiting) else []

    def rows(self, family: Family) -> list[int]:
        """The counts that would be right, the likeliest first. With none, any would."""
        if family.rows and family.rows.strip().lower() == "varies":
            return []
        readings = [self.sets, self.sets | self._pooled]
        if family.rows:
            return [count(family.rows, self._names(sets)) for sets in readings]
        if not set(family.over) <= self.sets.keys():
            return []
        return [math.prod(sets[name] for name in family.over) for sets in readings]

    def _names(self, sets: Mapping[str, int]) -> dict[str, Any]:
        return {name: len(frame) for name, frame in self._tables.items()} | self._values | {**sets}

    def _settings(self, spec: Specification | None) -> dict[str, Any]:
        """Stated parameters that are one cell of a table."""
        values = {}
        for stated in spec.parameters if spec else ():
            frame = self._tables.get(stated.table or "", pd.DataFrame())
            if len(frame) == 1 and len(stated.columns) == 1 and stated.columns[0] in frame:
                values[stated.name] = frame[stated.columns[0]].tolist()[0]
            elif len(frame.columns) > 1 and len(frame) < 1000:
                named = pd.to_numeric(frame.iloc[:, 1], errors="coerce")
                for value in named[frame.iloc[:, 0] == stated.name].tolist():
                    values[stated.name] = value
        return values

    def _measure(self, stated: IndexSet) -> bool:
        try:
            self.sets[stated.name] = self._size(stated)
        except ExpressionError as error:
            self.errors[stated.name] = str(error)
            return False
        self.errors.pop(stated.name, None)
        return True

    def _size(self, stated: IndexSet) -> int:
        frame = self._tables.get(stated.table or "")
        if frame is not None and set(stated.columns) <= set(frame.columns):
            if stated.where:
                frame = chosen_rows(stated.where, frame, self._values | self.sets)
            if not stated.columns:
                return len(frame)
            values = frame[list(dict.fromkeys(stated.columns))]
            self._pooled[stated.name] = pd.Series(values.to_numpy().ravel()).nunique()
            return len(values.dropna(how="all").drop_duplicates())
        if stated.members:
            return len(set(stated.members))
        if stated.size:
            return count(stated.size, self._names(self.sets))
        raise ExpressionError("Give its `table`, its `members` or its `size`.")
