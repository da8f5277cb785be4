"""What can be seen in a model alone."""

import numpy as np

from citeweave.core.optima import Finding
from citeweave.optimization.auditing._wording import listed
from citeweave.optimization.linear import LinearModel


def audit_structure(model: LinearModel) -> list[Finding]:
    return empty_families(model) + loose_variables(model)


def empty_families(model: LinearModel) -> list[Finding]:
    starts, names = model.rows.starts, [group.name for group in model.rows.groups]
    empty = np.flatnonzero(np.diff(model.matrix.indptr[starts]) == 0)
    if not len(empty):
        return []
    shown = listed([names[at] for at in empty[:5]], len(empty))
    message = f"These constraints have no variable in any row, so limit nothing: {shown}."
    return [Finding(kind="empty_family", severity="warning", message=message)]


def loose_variables(model: LinearModel) -> list[Finding]:
    axis = model.variables
    is_loose = np.bincount(model.matrix.indices, minlength=len(axis)) == 0
    loose = np.flatnonzero(is_loose & (axis.lower != axis.upper))
    if not len(loose):
        return []
    shown = listed([axis.label(int(at)) for at in loose[:5]], len(loose))
    outcome = (
        "Only bounds hold them back; check that no constraint is missing"
        if model.cost[loose].any()
        else "They are not in the objective either, so their values mean nothing"
    )
    message = f"These variables are in no constraint: {shown}. {outcome}."
    return [Finding(kind="loose_variable", severity="warning", message=message)]
