"""The parts of the answer that say why there is no optimum, and what to try."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from citeweave.core.optima import Condition, Conflict
from citeweave.core.text import counted
from citeweave.core.wording import bullets, code, code_cell, grid, number, words
from citeweave.optimization.reporting._solved import Solved

_ONE_LIMIT = re.compile(r"[^<>=]* ([<>]?=) (-?\d+(?:\.\d+)?(?:e[+-]\d+)?)")


def conflict_section(solved: Solved, most: int) -> Iterator[str]:
    conflict = solved.conflict
    if not conflict or not conflict.conditions:
        yield "No small set of conflicting conditions was found. Check the limits and their units."
        return
    yield "## The conflict"
    yield _introduction(conflict)
    families: dict[tuple[str, str], list[Condition]] = defaultdict(list)
    for condition in sorted(conflict.conditions, key=lambda each: each.kind != "row"):
        families[condition.kind, condition.group if solved.source else ""].append(condition)
    for (kind, name), conditions in list(families.items())[:most]:
        yield from _family(kind, name, conditions, most if kind == "row" else most // 2)
    if len(families) > most:
        yield f"{len(families) - most:,} more families are in conflict.csv."
    if len(conflict.conditions) == 1:
        advice = "check the numbers in it, and that no table lacks the rows that it sums over"
    else:
        advice = "check these numbers and their units, and ease or drop one of the conditions"
    yield f"**What to try:** {advice}. Another conflict may show once this one is gone."


def _introduction(conflict: Conflict) -> str:
    size = len(conflict.conditions)
    if size == 1:
        said = "This condition cannot be met."
    elif conflict.minimal:
        said = f"These {size:,} conditions cannot all hold. Without any one of them, the rest can."
    else:
        said = f"These {size:,} conditions cannot all hold. Some may play no part in that."
    return (
        said
        + " Fractions would satisfy them, but whole numbers are required." * conflict.needs_integers
    )


def _family(kind: str, name: str, conditions: Sequence[Condition], most: int) -> Iterator[str]:
    first = conditions[0]
    if kind == "bound":
        title = f"**Bounds** on {code(name)}" if name else "**Bounds**"
    else:
        title = f"**{words(name)}**" if name else "**Constraints**"
    yield title + (f": {words(first.meaning)}" if first.meaning else "")
    if first.sentences:
        yield "> " + " ".join(f"“{words(sentence, 400)}”" for sentence in first.sentences[:2])
    lines = [
        code(each.formula)
        if kind == "bound" or each.name == name
        else f"{code(each.name)}: {code(each.formula)}"
        for each in conditions[:most]
    ]
    rest = len(conditions) - most
    yield bullets(lines + [f"{rest:,} more, in conflict.csv"] * (rest > 0))
    # Supply against demand is the commonest conflict, and only the totals show it.
    found = [_ONE_LIMIT.fullmatch(each.formula) for each in conditions]
    limits = [(each[1], float(each[2])) for each in found if each]
    if name and len(limits) == len(found) > 1 and len({relation for relation, _ in limits}) == 1:
        total = sum(limit for _, limit in limits)
        yield from [f"Their right-hand sides add up to {number(total)}."] * bool(total)


def unbounded_section(solved: Solved, most: int) -> Iterator[str]:
    rates = sorted(solved.solution.unbounded.items(), key=lambda item: -abs(item[1]))
    if rates:
        yield "## What has no limit"
        together = f"these {len(rates):,} variables move together at these rates"
        yield f"No constraint is broken, however far {together if rates[1:] else 'this moves'}:"
        stated, rows = solved.glossary.variables, []
        for name, rate in rates[:most]:
            part = stated.get(name.partition("[")[0])
            meaning = [words(part.meaning, 80) if part else ""] * bool(stated)
            rows.append(
                [code_cell(name), "up" if rate > 0 else "down", number(abs(rate), 4), *meaning]
            )
        yield grid(["Variable", "Moves", "Rate", *["Meaning"] * bool(stated)], rows, (2,))
        if len(rates) > most:
            yield f"result.json lists {counted(len(rates) - most, 'other')}."
    other = "maximised" if solved.model.sense == "minimize" else "minimised"
    yield (
        "**What to try:** look for a missing limit, such as a capacity, a demand or a floor of "
        f"zero. Check the signs of the costs, and whether the objective should be {other}."
    )
