"""Rows that only add up other rows, and would otherwise be planned for as one more item."""

import math
import re
from collections.abc import Iterator, Sequence

from citeweave.core.tables._cells import TOTAL, tidy
from citeweave.core.tables._numbers import is_number, written
from citeweave.core.tables._table import Row

_MENTION = re.compile(r"total|sum|gesamt|totaal", re.IGNORECASE)
_MOST = 2_000


def totals_among(rows: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The positions of those that surely are totals, and of those that may be."""
    labels = {
        at: next(filter(None, map(tidy, row)), "")
        for at, row in enumerate(rows)
        if at and _MENTION.search("".join(row[:3]))
    }
    named = [
        at for at, label in labels.items() if TOTAL.fullmatch(label) or "total" in label.lower()
    ]
    sure: list[int] = []
    doubtful, start = [], 0
    for at in named if len(named) <= _MOST else ():
        is_last, is_called_so = at == len(rows) - 1, bool(TOTAL.fullmatch(labels[at]))
        sums = list(_sums(rows[start:at], rows[at]))
        if is_last and start:
            for without in (set(sure), set(named)):
                sums += _sums([r for n, r in enumerate(rows[:at]) if n not in without], rows[at])
        # Alone in the middle, Total may be an oil company whose one number matches by chance.
        if is_called_so and any(sums) and (is_last or len(named) > 1):
            sure.append(at)
        elif any(sums) or (is_called_so and (is_last or bool(sure))):
            doubtful.append(at)
        start = at + 1
    return sure, doubtful


def _sums(parts: Sequence[Row], total: Row) -> Iterator[bool]:
    """For each number of the row, whether it is the sum of those above. Others may be averages."""
    for at, cell in enumerate(total):
        for mark in ".," if is_number(tidy(cell)) else "":
            value = _value(cell, mark)
            above = sum(_value(row[at], mark) for row in parts if at < len(row))
            yield value != 0 and math.isclose(above, value, rel_tol=1e-3)


def _value(cell: str, mark: str) -> float:
    number = written(tidy(cell))
    return float(number.plain(mark)) if number and mark in number.marks else 0.0
