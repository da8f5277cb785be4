"""Whether each stated family of constraints was built, with the rows that the data calls for."""

import math
import re
from typing import Literal

import numpy as np

from citeweave.core.optima import Finding
from citeweave.core.text import counted
from citeweave.optimization.auditing._bounds import StandIns
from citeweave.optimization.auditing._expressions import ExpressionError
from citeweave.optimization.auditing._program import Program
from citeweave.optimization.auditing._sizes import Sizes
from citeweave.optimization.auditing._wording import listed
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Family, Specification

_Kind = Literal["missing_family", "row_count", "empty_family", "extra_family"]


def audit_families(
    problem: Problem, spec: Specification, model: LinearModel, sizes: Sizes, program: Program
) -> list[Finding]:
    spare = {group.name: span for group, span in model.rows.spans()}
    built = _claimed(spec.constraints, spare)
    stand_ins = StandIns(problem, spec, model, sizes.parameters)
    findings = []
    for family in spec.constraints:
        try:
            expected = sizes.rows(family)
        except ExpressionError:
            expected = []  # A saved model's data has changed under its specification.
        if spans := built[family.name]:
            findings += _counted(family, expected, spans, model, program, sizes)
        elif 0 not in expected and not stand_ins.is_domain(family):
            findings.append(_missing(family, expected, spare, stand_ins))
    if spare:
        message = f"The model has constraints that were not stated: {listed(list(spare))}."
        findings.append(_warning("extra_family", f"{message} Check that they belong."))
    return findings


def _claimed(families: list[Family], spare: dict[str, slice]) -> dict[str, list[slice]]:
    """Each family's rows, taken out of `spare`. It may be built in parts, as `stock_first` is."""
    built = {f.name: [spare.pop(f.name)] if f.name in spare else [] for f in families}
    for name in sorted(built, key=len, reverse=True):
        part = re.compile(rf"{re.escape(name)}(?:[_\[]\w.*|(?<!\d)\d+)?", re.IGNORECASE)
        built[name] += [spare.pop(other) for other in list(spare) if part.fullmatch(other)]
    return built


def _counted(
    family: Family,
    expected: list[int],
    spans: list[slice],
    model: LinearModel,
    program: Program,
    sizes: Sizes,
) -> list[Finding]:
    counts = [span.stop - span.start for span in spans]
    rows, starts = sum(counts), model.matrix.indptr
    if rows == 0 and 0 in expected:
        return []
    has_terms = np.concatenate([np.diff(starts[s.start : s.stop + 1]) > 0 for s in spans])
    has_limit = np.concatenate(
        [np.isfinite(model.rows.lower[s]) | np.isfinite(model.rows.upper[s]) for s in spans]
    )
    if not (has_terms & has_limit).any():
        lack = "no row that limits a variable" if rows else "no rows"
        return [_fault("empty_family", f"{_named(family)} has {lack}. Build its rows.")]
    if not expected or rows in expected:
        return []
    wanted = expected[0]
    if rows == 2 * wanted and _is_two_sided(counts, spans, model):
        return []
    # A balance with no first row would let its opening stock be anything.
    are_limits = not any((model.rows.lower[s] == model.rows.upper[s]).any() for s in spans)
    is_chain = are_limits and program.links_neighbours(family.name)
    if rows < wanted and (skipped := _skipped(family, rows, sizes, program, is_chain=is_chain)):
        message = (
            f"{_named(family)} has {rows:,} of its {wanted:,} rows. The program seems to skip "
            f"{skipped}; check that those need no row."
        )
        return [_warning("row_count", message)]
    reason = family.rows or " × ".join(family.over) or "it is over no set"
    message = (
        f"{_named(family)} has {counted(rows, 'row')}, but the data calls for {wanted:,} "
        f"({reason}). Build a row for each case that it covers."
    )
    return [_fault("row_count", message)]


def _skipped(
    family: Family, rows: int, sizes: Sizes, program: Program, *, is_chain: bool
) -> str | None:
    """The cases that a right program leaves out, and that a statement easily forgets to."""
    if program.skips_only_empty_rows(family.name):
        return "the cases with no data"
    if family.rows:
        return None
    whole = math.prod(sizes.sets[name] for name in family.over)
    for name in family.over:
        size = sizes.sets[name]
        less_one = whole // size * (size - 1)
        if family.over.count(name) == 2 and less_one in (rows, 2 * rows):
            return f"pairs of {name} that are alike or mirrored"
        if is_chain and rows == less_one:
            return f"one end of {name}, which has no neighbour"
    return None


def _is_two_sided(counts: list[int], spans: list[slice], model: LinearModel) -> bool:
    """Whether a range or an equation was written as a lower and an upper half."""
    if len(counts) == 2:
        return counts[0] == counts[1]
    lower, upper = np.isfinite(model.rows.lower[spans[0]]), np.isfinite(model.rows.upper[spans[0]])
    return len(counts) == 1 and bool((lower != upper).all() and lower.sum() == upper.sum())


def _missing(
    family: Family, expected: list[int], spare: dict[str, slice], stand_ins: StandIns
) -> Finding:
    if variable := stand_ins.claim(family, expected):
        return _warning(
            "missing_family",
            f"{_named(family)} has no rows of its own. The bounds on {variable} hold its "
            "numbers, and were taken to stand for it.",
        )
    for name, span in spare.items():
        if span.stop - span.start in expected:
            del spare[name]
            return _warning(
                "missing_family",
                f"{_named(family)} is not in the model by that name. {name} has as many rows, "
                "and was taken for it.",
            )
    size = f" with {counted(expected[0], 'row')}" if expected else ""
    return _fault(
        "missing_family",
        f"{_named(family)} is stated, but is not in the model. Add it under that name{size}.",
    )


def _named(family: Family) -> str:
    return f"The constraint {family.name} ({family.meaning.rstrip('.')})"


def _fault(kind: _Kind, message: str) -> Finding:
    return Finding(kind=kind, severity="fault", message=message)


def _warning(kind: _Kind, message: str) -> Finding:
    return Finding(kind=kind, severity="warning", message=message)
