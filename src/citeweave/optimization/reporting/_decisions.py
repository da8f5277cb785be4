"""The parts of the answer that show a solution: its decisions, and what limits it."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from citeweave.core.optima import Condition
from citeweave.core.text import counted
from citeweave.core.wording import (
    abridged,
    bullets,
    code,
    code_cell,
    grid,
    listed,
    number,
    words,
)
from citeweave.optimization.linear import Floats, Group
from citeweave.optimization.reporting._glossary import index_names, is_flat
from citeweave.optimization.reporting._solved import Limit, Positions, Solved, not_zero

_RELATIONS = {"<=": "at most", ">=": "at least", "=": "exactly"}


def decisions(solved: Solved, values: Floats, most: int) -> Iterator[str]:
    """`most` is the rows to a table."""
    axis = solved.model.variables
    yield "## Decisions"
    indexed = [] if is_flat(axis) else [(g, span) for g, span in axis.spans() if g.keys and g.size]
    is_single = np.ones(len(axis), dtype=bool)
    for _, span in indexed:
        is_single[span] = False
    if is_single.any():
        yield from _singles(solved, values, np.flatnonzero(is_single), most)
    for group, span in indexed[: most // 2]:
        yield from _group(solved, group, span, values[span], most)
    if rest := indexed[most // 2 :]:
        names = [code(group.name) for group, _ in rest[:most]]
        yield f"The solution tables also give {listed(names, len(rest))}."


def _singles(solved: Solved, values: Floats, positions: Positions, most: int) -> Iterator[str]:
    axis, stated = solved.model.variables, solved.glossary.variables
    shown = positions
    if len(positions) > most:
        members, said = _largest(values[positions], most)
        shown = positions[members]
        yield f"Of {counted(len(positions), 'variable')}, {said}"
    rows = []
    for at in shown.tolist():
        part = stated.get(axis.group_of(at).name)
        meaning = [words(part.meaning, 80) if part else ""] * bool(stated)
        rows.append([code_cell(axis.label(at)), number(values[at]), *meaning])
    if rows:
        yield grid(["Variable", "Value", *["Meaning"] * bool(stated)], rows, (1,))


def _group(solved: Solved, group: Group, span: slice, values: Floats, most: int) -> Iterator[str]:
    model, part = solved.model, solved.glossary.variables.get(group.name)
    title = code(group.name) + (f" ({words(part.meaning.rstrip('.'))})" if part else "")
    chosen, axis = not_zero(values), model.variables
    is_binary = (
        model.integer[span].all() and axis.lower[span].min() >= 0 and axis.upper[span].max() <= 1
    )
    if is_binary and len(group.keys) == 1 and len(chosen):
        names = [words(str(group.keys[0][at]), 40) for at in chosen[: 2 * most].tolist()]
        yield f"{title} is yes for {len(chosen):,} of {group.size:,}: {listed(names, len(chosen))}."
        return
    members, said = _largest(values, most)
    yield (
        f"{title}: of {counted(group.size, 'value')}, {said}"
        if len(members) < group.size
        else f"{title}:"
    )
    rows = [
        [*(words(str(keys[at]), 40) for keys in group.keys), number(values[at])]
        for at in members.tolist()
    ]
    if rows:
        header = [*map(words, index_names(group, part, ())), "Value"]
        yield grid(header, rows, (len(group.keys),))


def _largest(values: Floats, most: int) -> tuple[Positions, str]:
    found = not_zero(values)
    if not len(found):
        return found, "all are zero."
    said = f"{len(found):,} {'is' if len(found) == 1 else 'are'} not zero"
    if len(found) <= most:
        return found, f"{said}:"
    sizes = np.abs(values[found])
    which = "first" if sizes.min() == sizes.max() else "largest"
    return found[np.argsort(-sizes, kind="stable")[:most]], f"{said}. The {which} {most}:"


def limits(solved: Solved, dearest: Sequence[Limit], most: int) -> Iterator[str]:
    priced = [limit for limit in dearest if limit.condition.shadow_price]
    tight = list(_tight_families(solved, most))
    if not priced and not tight:
        return
    yield "## What limits the result"
    if not priced:
        has_idle = (solved.binding & ~solved.is_equation & solved.is_idle).any()
        aside = " (leaving out those on things that are not used at all)" * bool(has_idle)
        yield f"These limits are met exactly, with no room to spare{aside}:"
        yield bullets(tight)
        if solved.solution.duals is not None:
            yield "None has a shadow price above zero, so easing any one alone gains nothing."
        elif solved.model.integer.any():
            yield (
                "Shadow prices do not apply to a model with whole-number decisions. "
                "To learn what a limit costs, change it and solve again."
            )
        return
    has_meanings = any(limit.condition.meaning for limit in priced[:most])
    rows, meanings = [], set()
    for limit in priced[:most]:
        condition = limit.condition
        meaning = "" if condition.group in meanings else words(condition.meaning or "", 90)
        meanings.add(condition.group)
        held = f"{_RELATIONS[limit.relation]} {number(limit.value)}"
        shown = number(condition.shadow_price or 0, 5)
        rows.append([_limit_name(solved, condition), held, shown, *[meaning] * has_meanings])
    yield grid(["Limit", "Held at", "Shadow price", *["Meaning"] * has_meanings], rows, (2,))
    first, price = priced[0].condition, priced[0].condition.shadow_price or 0
    yield (
        "A shadow price is the change in the objective for each unit added to a limit: raising "
        f"{code(first.name)} {'raises' if price > 0 else 'lowers'} it by {number(abs(price), 5)} a "
        "unit. That holds only for small changes to one limit at a time."
        + " The rest are in constraints.csv and, for bounds, in solution/."
        * (len(priced) > most)
    )


def _limit_name(solved: Solved, condition: Condition) -> str:
    """A row of a ConstraintList has only a number, so its first terms must tell which it is."""
    declared = rf"\.{re.escape(condition.group)} = [\w.]*ConstraintList\("
    if not (solved.source and re.search(declared, solved.source.program)):
        return code_cell(condition.name)
    terms = condition.formula.rsplit(" ", 2)[0]
    return f"{code_cell(condition.name)}: {code_cell(abridged(terms, 40))}"


def _tight_families(solved: Solved, most: int) -> Iterator[str]:
    axis = solved.model.rows
    tight = np.flatnonzero(solved.binding & ~solved.is_equation & ~solved.is_idle)
    families, firsts, counts = np.unique(
        np.searchsorted(axis.starts, tight, side="right") - 1, return_index=True, return_counts=True
    )
    if len(tight) and (is_flat(axis) or not solved.source):
        yield listed([code(axis.label(row)) for row in tight[:most].tolist()], len(tight))
        return
    for family, first, count in zip(families[:most], firsts, counts.tolist(), strict=False):
        group = axis.groups[family]
        part = solved.glossary.families.get(group.name)
        title = code(group.name) + (f" ({words(part.meaning.rstrip('.'))})" if part else "")
        if not group.keys:
            yield f"{title}, at {number(solved.limits[tight[first]])}"
        elif count == group.size:
            yield f"{title}: all {count:,}"
        else:
            names = [code(axis.label(row)) for row in tight[first : first + min(count, 3)].tolist()]
            yield f"{title}: {count:,} of {group.size:,}, at {listed(names, count)}"
    if len(families) > most:
        yield f"{len(families) - most:,} more families, in constraints.csv"
