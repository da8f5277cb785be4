"""What can be seen in a model alone."""

import numpy as np

from citeweave.core.optima import Finding
from citeweave.optimization.auditing._wording import listed
from citeweave.optimization.linear import LinearModel

_FEWEST_REPEATS = 3  # Two may be the halves of a range.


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


def repeated_rows(model: LinearModel) -> list[Finding]:
    """What a rule gives that uses a loop's last value in place of its own index."""
    starts, matrix, names = model.matrix.indptr, model.matrix, []
    for group, span in model.rows.spans():
        first, last = starts[span.start], starts[span.stop]
        lengths = np.diff(starts[span.start : span.stop + 1])
        if group.size < _FEWEST_REPEATS or first == last or lengths.min() != lengths.max():
            continue
        parts = (part[first:last].reshape(group.size, -1) for part in (matrix.indices, matrix.data))
        if all((part == part[0]).all() for part in parts):
            names.append(group.name)
    if not names:
        return []
    message = (
        f"Every row of these constraints limits the very same thing: {listed(names)}. "
        "Check that the rule uses its own index."
    )
    return [Finding(kind="row_count", severity="warning", message=message)]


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
