"""Whether the model pushes its objective the way that was asked."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from citeweave.core.optima import Finding
from citeweave.optimization.auditing._quantities import are_among, table_values, values_of
from citeweave.optimization.auditing._sizes import numbers_in
from citeweave.optimization.auditing._wording import cited
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Specification

_ASKED = re.compile(r"\b(minimi|maximi)[sz]", re.IGNORECASE)
_GAIN = re.compile(
    r"profit|revenue|income|benefit|reward|margin|return|sell|sale|value|sav(?:ed|ing)|avoid", re.I
)
# A rent, a fee or a wage is a gain to whoever receives it.
_LOSS = re.compile(r"cost|penalt|expense", re.IGNORECASE)
_SUBTRACTS = re.compile(r"negat|\bminus\b|(?:^|[\s(=$])[-−]\$?\d", re.IGNORECASE)


def audit_sense(
    problem: Problem, spec: Specification | None, model: LinearModel, parameters: Mapping[str, Any]
) -> list[Finding]:
    if not model.cost.any():
        if spec and _asked(problem, spec):
            message = "The objective holds no variable, so any feasible solution counts as best."
            return [Finding(kind="sense", severity="warning", message=message)]
        return []
    if spec and model.sense != spec.objective.sense:
        message = (
            f"The objective is stated as {spec.objective.sense}, but the model has {model.sense}. "
            f"Use sense=pyo.{spec.objective.sense}, and do not negate the expression."
        )
        return [Finding(kind="sense", severity="fault", message=message)]
    if spec and (reason := _why_negated(problem, spec, model, parameters)):
        message = (
            f"The objective ({spec.objective.meaning.rstrip('.')}) seems to be negated, which "
            f"reverses its sense: {reason}. Write it with the signs that the problem gives."
        )
        return [Finding(kind="sense", severity="fault", message=message)]
    if (asked := _asked(problem, spec)) and model.sense not in asked:
        message = f"The words say {min(asked)}, but the model has {model.sense}. Check the goal."
        return [Finding(kind="sense", severity="warning", message=message)]
    return []


def _asked(problem: Problem, spec: Specification | None) -> set[str]:
    sentences = cited(problem, spec.objective.sentences) if spec else problem.sentences
    return {f"{stem.lower()}ze" for stem in _ASKED.findall(" ".join(sentences))}


def _why_negated(
    problem: Problem, spec: Specification, model: LinearModel, parameters: Mapping[str, Any]
) -> str | None:
    costs = np.unique(model.cost[model.cost != 0])
    if (costs > 0).all() and not _has_negatives(problem, parameters):
        return None
    data = np.concatenate([[], *_data(problem, parameters)])
    words = " ".join([spec.objective.meaning, *cited(problem, spec.objective.sentences)])
    if not _SUBTRACTS.search(words) and model.offset <= 0:
        if (costs < 0).all() and not are_among(costs, data).any():
            is_traced = are_among(-costs, data).all() or not (data < 0).any()
            if is_traced:
                return "every coefficient is negative, and no such number is in the data"
        as_given, opposite = are_among(costs, data), are_among(-costs, data)
        if len(costs) > 2 and opposite.all() and 2 * as_given.sum() < len(costs):
            return "its coefficients are the data's numbers with the opposite signs"
    rewarded = costs if model.sense == "maximize" else -costs
    right, wrong = set(), set()
    for stated in spec.parameters:
        is_gain, is_loss = bool(_GAIN.search(stated.name)), bool(_LOSS.search(stated.name))
        values = np.unique(values_of(stated, problem, parameters))
        values = values[values > 0] * (1 if is_gain else -1)
        if is_gain != is_loss and len(values):
            if are_among(values, rewarded).all():
                right.add(is_gain)
            elif are_among(-values, rewarded).all():
                wrong.add(is_gain)
    if not right and (len(wrong) == 2 or (wrong == {False} and model.sense == "maximize")):
        return "it rewards what the problem calls a cost"
    return None


def _data(problem: Problem, parameters: Mapping[str, Any]) -> Iterator[Floats]:
    yield np.array(list(numbers_in(dict(parameters))))
    yield from (table_values(table.frame) for table in problem.tables.values())


def _has_negatives(problem: Problem, parameters: Mapping[str, Any]) -> bool:
    return any((values < 0).any() for values in _data(problem, parameters))
