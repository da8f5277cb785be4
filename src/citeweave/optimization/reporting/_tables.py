"""The solution, the constraints and the conflict as CSV files."""

import re

import numpy as np
import pandas as pd

from citeweave.core.tables import write_table
from citeweave.optimization.keeping import Draft
from citeweave.optimization.linear import Floats, Group
from citeweave.optimization.reporting._glossary import index_names, is_flat, labels
from citeweave.optimization.reporting._solved import ZERO, Positions, Solved, not_zero, tidied

HUGE = 50_000
"""Past this many rows, a table leaves out zeros, and constraints that have room to spare."""
_SINGLE = "variables"
_MEASURES = ("value", "reduced_cost")


def write_tables(solved: Solved, draft: Draft) -> list[str]:
    """Returns a sentence for each kind of thing that was left out."""
    if solved.conflict:
        rows = [
            (c.kind, c.group, c.name, c.formula, c.meaning, " ".join(c.sentences))
            for c in solved.conflict.conditions
        ]
        columns = ["kind", "family", "name", "formula", "meaning", "sentences"]
        write_table(pd.DataFrame(rows, columns=columns), draft.path("conflict.csv"))
    if solved.values is None:
        return []
    return [*_solution(solved, solved.values, draft), *_constraints(solved, draft)]


def _solution(solved: Solved, values: Floats, draft: Draft) -> list[str]:
    axis = solved.model.variables
    is_thinned, taken = len(axis) > HUGE, {_SINGLE}
    is_single = np.ones(len(axis), dtype=bool)
    thinned = []

    def write(name: str, positions: Positions, columns: dict[str, object]) -> None:
        columns["value"] = _plain(values[positions])
        if (costs := solved.solution.reduced_costs) is not None:
            columns["reduced_cost"] = _plain(tidied(costs[positions]))
        write_table(pd.DataFrame(columns), draft.path(f"solution/{name}.csv"))

    def kept(name: str, positions: Positions) -> Positions:
        if not is_thinned or len(positions) <= HUGE // 10:
            return positions
        thinned.append(f"{name}.csv")
        return positions[not_zero(values[positions])]

    for group, span in () if is_flat(axis) else axis.spans():
        if group.keys:
            is_single[span] = False
            name = _file_name(group, taken)
            positions = kept(name, np.arange(span.start, span.stop))
            members = (positions - span.start).tolist()
            names = index_names(group, solved.glossary.variables.get(group.name), _MEASURES)
            keys = ([index[at] for at in members] for index in group.keys)
            write(name, positions, dict(zip(names, keys, strict=True)))
    if is_single.any():
        positions = kept(_SINGLE, np.flatnonzero(is_single))
        write(_SINGLE, positions, {"variable": labels(axis, positions.tolist())})
    return [f"Zeros are left out of {', '.join(thinned)}."] * bool(thinned)


def _constraints(solved: Solved, draft: Draft) -> list[str]:
    axis = solved.model.rows
    is_huge = len(axis) > HUGE
    rows = np.flatnonzero(solved.binding) if is_huge else np.arange(len(axis))
    duals, said = solved.solution.duals, "constraints.csv lists only those that bind."
    if len(rows) > HUGE:
        worth = ~solved.is_equation[rows] if duals is None else np.abs(duals[rows])
        kept = np.argsort(-worth.astype(float), kind="stable")[:HUGE]
        order = "inequalities first" if duals is None else "those with the highest prices"
        said = f"constraints.csv lists {HUGE:,} of the {len(rows):,} that bind: {order}."
        rows = np.sort(rows[kept])
    limits, activities, at_upper = (
        solved.limits[rows],
        solved.activities[rows],
        solved.at_upper[rows],
    )
    limits = np.where(np.isfinite(limits), limits, np.nan)
    slack = np.where(solved.binding[rows], 0, np.abs(limits - activities))
    families = np.searchsorted(axis.starts, rows, side="right") - 1
    columns = {
        "family": [axis.groups[at].name for at in families.tolist()],
        "constraint": labels(axis, rows.tolist()),
        "activity": _plain(activities),
        # A spreadsheet would take a bare = for a formula.
        "relation": np.select(
            [solved.is_equation[rows], at_upper], ["exactly", "at most"], "at least"
        ),
        "limit": _plain(limits),
        "slack": _plain(tidied(slack)),
        "binding": np.where(solved.binding[rows], "yes", "no"),
    }
    if duals is not None:
        columns["shadow_price"] = _plain(
            tidied(np.where(np.abs(duals[rows]) > ZERO, duals[rows], 0))
        )
    write_table(pd.DataFrame(columns), draft.path("constraints.csv"))
    return [said] * is_huge


def _plain(values: Floats) -> object:
    """Whole numbers without a decimal point, which are also far quicker to write."""
    is_whole = bool(np.all((np.abs(values) < 2**53) & (values == np.round(values))))
    return values.astype(np.int64) if is_whole else values


def _file_name(group: Group, taken: set[str]) -> str:
    """Distinct even where file names ignore case, and none that Windows keeps for a device."""
    name = re.sub(r"[^\w-]+", "_", group.name)[:60].strip("_") or _SINGLE
    while name.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name, re.I):
        name += "_"
    taken.add(name.casefold())
    return name
