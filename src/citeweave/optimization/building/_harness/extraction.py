"""A Pyomo model as a JSON header and arrays."""

import hashlib
import json
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyomo.environ as pyo
from numpy.typing import NDArray

from .groups import NAME_LENGTH, Group, gather, member_at, refusal
from .refusal import RefusalError
from .rows import add_constraint, add_objective, only_objective
from .terms import EMPTY_CELL, Terms
from .variables import read_variables

_UNSUPPORTED = {
    "SOSConstraint": "a special ordered set (SOS). Use a binary variable for each member or "
    "segment, with big-M rows; for pyo.Piecewise, give `pw_repn='INC'`.",
    "Disjunction": "a disjunction. Use a binary variable for each case, with big-M rows.",
    "Disjunct": "part of a disjunction. Use a binary variable for each case, with big-M rows.",
    "LogicalConstraint": "a logical constraint. Write it as linear rows on binary variables.",
    "Complementarity": "a complementarity condition. Use a binary variable with big-M rows.",
    "ContinuousSet": "a continuous set. Index the model by a finite set of periods.",
}


@dataclass(frozen=True)
class Extract:
    header: dict[str, Any]
    arrays: dict[str, NDArray[Any]]
    """Row 0 of the matrix is the objective."""

    def digest(self) -> bytes:
        digest = hashlib.sha256(json.dumps({**self.header, "name": None}).encode())
        for array in self.arrays.values():
            digest.update(array.tobytes())
        return digest.digest()


def extract(model: Any) -> Extract:
    _refuse_unsupported(model)
    objective = only_objective(model)
    groups, families = gather(model, pyo.Var), gather(model, pyo.Constraint)
    terms = Terms(_members(groups))
    offset = add_objective(objective, terms)
    limits = np.array([add_constraint(row, terms) for row in _members(families)], float)
    ids, starts = np.asarray(terms.ids), np.asarray(terms.starts)
    coefficients = np.asarray(terms.coefficients)
    groups = [group for group in groups if group.active or np.isin(_ids(group.members), ids).any()]
    variables = _members(groups)
    if not variables:
        raise RefusalError(
            "no_model",
            "The model has no variables. Declare them with pyo.Var, and check that the sets that "
            "index them are not empty.",
        )

    def owner(term: int) -> Any:
        row = int(np.searchsorted(starts, term, side="right")) - 1
        return member_at(families, row - 1) if row else objective

    known = _ids(variables)
    order = np.argsort(known)
    columns = order[np.searchsorted(known[order], ids).clip(max=len(known) - 1)]
    for term in np.flatnonzero(known[columns] != ids)[:1].tolist():
        complaint = "uses a variable that was deleted, or is another model's. Use this model's own."
        raise refusal("unsupported", owner(term), complaint)
    for term in np.flatnonzero(~np.isfinite(coefficients))[:1].tolist():
        complaint = f"has the coefficient {coefficients[term]} on {variables[columns[term]].name}."
        raise refusal("number", owner(term), f"{complaint} {_remedy(coefficients[term])}")
    lower, upper, integer = read_variables(variables)
    codes: list[NDArray[np.int32]] = [np.empty(0, np.int32)]
    header = {
        "name": str(model.local_name)[:NAME_LENGTH],
        "sense": "minimize" if objective.is_minimizing() else "maximize",
        "offset": offset,
        "variables": [_describe(group, codes) for group in groups],
        "rows": [_describe(family, codes) for family in families],
    }
    arrays = {
        "starts": starts,
        "columns": columns.astype(np.int32),
        "coefficients": coefficients,
        "row_limits": limits.reshape(-1, 2).T.copy(),
        "bounds": np.stack([lower, upper]),
        "integer": integer,
        "keys": np.concatenate(codes),
    }
    return Extract(header, arrays)


def _refuse_unsupported(model: Any) -> None:
    for component in model.component_objects(active=True):
        what = _UNSUPPORTED.get(component.ctype.__name__)
        if what and len(component):
            raise refusal("unsupported", component, f"cannot be solved here: it is {what}")


def _remedy(coefficient: float) -> str:
    if np.isnan(coefficient):
        return EMPTY_CELL
    return "Use a finite number; to forbid a choice, fix its variable to 0 or leave it out."


def _describe(group: Group, codes: list[NDArray[np.int32]]) -> dict[str, Any]:
    coded = group.coded_keys()
    codes.extend(positions for _, positions in coded)
    named = all(group.indexes) and (len(group.indexes) == len(coded) or not group.members)
    return {
        "name": group.name,
        "size": len(group.members),
        "keys": [keys for keys, _ in coded],
        "indexes": group.indexes if named else [],
    }


def _members(groups: list[Group]) -> list[Any]:
    return list(chain.from_iterable(group.members for group in groups))


def _ids(variables: list[Any]) -> NDArray[np.int64]:
    return np.fromiter(map(id, variables), np.int64, len(variables))
