"""Stated constraints that a model holds as the bounds or domain of a variable."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from citeweave.optimization.auditing._quantities import are_among, quantities, values_of
from citeweave.optimization.auditing._wording import cited
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Family, Specification

_NON_NEGATIVE = re.compile(r"non_?neg", re.IGNORECASE)
_WHOLE = re.compile(r"integrality|(?:integer|binary)(?:_?(?:constraint|domain|var)\w*)?$", re.I)
_JOINS_VARIABLES = re.compile(
    r"\b(?:total|sum|together|combined|balances?|only (?:if|when|from|at|in)|unless|link\w*"
    r"|open\w*|set ?ups?|chosen|selected)\b",
    re.IGNORECASE,
)


class StandIns:
    def __init__(
        self,
        problem: Problem,
        spec: Specification,
        model: LinearModel,
        parameters: Mapping[str, Any],
    ) -> None:
        self._problem, self._spec, self._model, self._parameters = problem, spec, model, parameters
        self._claimed: set[tuple[str, int]] = set()

    def is_domain(self, family: Family) -> bool:
        """Whether it only repeats what the variables' domains say."""
        if _NON_NEGATIVE.match(family.name):
            return bool((self._model.variables.lower >= 0).all())
        return bool(_WHOLE.match(family.name) and self._model.integer.any())

    def claim(self, family: Family, expected: list[int]) -> str | None:
        """A variable of the family's shape, whose bounds are the numbers of its sentences."""
        if _JOINS_VARIABLES.search(f"{family.name.replace('_', ' ')} {family.meaning}"):
            return None
        axis, numbers = self._model.variables, self._numbers(family)
        for group, span in axis.spans():
            for side, bounds in enumerate([axis.lower[span], axis.upper[span]]):
                is_natural = (bounds == 0) | (self._model.integer[span] & (bounds == 1))
                limits = bounds[np.isfinite(bounds) & ~is_natural]
                fits = group.size in expected or len(limits) in expected
                is_free = (group.name, side) not in self._claimed
                if len(limits) and fits and is_free and are_among(limits, numbers).all():
                    self._claimed.add((group.name, side))
                    return group.name
        return None

    def _numbers(self, family: Family) -> Floats:
        sentences = cited(self._problem, family.sentences)
        parts = [np.array([q.value for sentence in sentences for q in quantities(sentence)])]
        for stated in self._spec.parameters:
            if set(stated.sentences) & set(family.sentences):
                parts.append(values_of(stated, self._problem, self._parameters))
        return np.concatenate(parts)
