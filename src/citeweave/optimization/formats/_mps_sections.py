"""What the lines in each section of an MPS file mean."""

import math
import re

import numpy as np

from citeweave.optimization.formats._draft import (
    OBJECTIVE,
    Draft,
    FormatError,
    limit,
    number,
    quoted,
    unsupported,
)

_SPARE = -2
"""The row number of any N row but the objective. Solvers discard them."""
_BARE_BOUNDS = {
    "FR": (-math.inf, math.inf),
    "MI": (-math.inf, None),
    "PL": (None, math.inf),
    "BV": (0.0, 1.0),
}


class Sections:
    def __init__(self) -> None:
        self.draft = Draft()
        self.rows: dict[str, int] = {}
        self.kinds: list[str] = []
        self.objective = ""
        self.marking = False
        self.last_column = ""
        self.sides: dict[int, float] = {}
        self.ranges: dict[int, float] = {}
        self.stated: dict[tuple[str, int], float] = {}
        self.sets: dict[str, str] = {}

    def sense(self, fields: list[str]) -> None:
        word = " ".join(fields).upper()
        if not re.fullmatch(r"(MIN|MAX)(IMI[SZ]E)?", word):
            raise FormatError(f"The sense is {quoted(word)}. Write MIN or MAX.")
        self.draft.sense = "maximize" if word.startswith("MAX") else "minimize"

    def objective_name(self, fields: list[str]) -> None:
        self.objective = " ".join(fields)

    def row(self, fields: list[str]) -> None:
        kind = fields[0].upper()
        if len(fields) > 2 and fields[2][0] == "$":
            fields = fields[:2]
        if kind == "N" and len(fields) == 6:
            raise unsupported("several objectives")
        if len(fields) != 2 or kind not in ("N", "L", "G", "E"):
            raise _malformed(fields, "N, L, G or E, and a row's name")
        name = fields[1]
        if name in self.rows:
            raise FormatError(f"The row {quoted(name)} is declared twice. Rename one.")
        if kind == "N":
            self.objective = self.objective or name
            self.rows[name] = OBJECTIVE if name == self.objective else _SPARE
        else:
            self.rows[name] = len(self.kinds)
            self.kinds.append(kind)
            self.draft.rows.append(name)

    def column(self, fields: list[str]) -> None:
        draft = self.draft
        if len(fields) > 2 and "'MARKER'" in fields:
            if fields[-1] not in ("'INTORG'", "'INTEND'"):
                raise unsupported(f"special ordered sets (SOS), marked by {quoted(fields[-1])}")
            self.marking = fields[-1] == "'INTORG'"
            return
        if len(fields) not in (3, 5) or fields[-2][0] == "$":
            fields = self._uncommented(fields)
            if len(fields) not in (3, 5):
                raise _malformed(fields, "a column, then one or two pairs of row and number")
        self.last_column = fields[0]
        column = draft.columns.setdefault(fields[0], len(draft.columns))
        if self.marking:
            draft.integers.add(column)
        for at in range(1, len(fields), 2):
            row = self.rows.get(fields[at])
            if row is None:
                raise _undeclared("row", fields[at])
            draft.entry_rows.append(row)
            draft.entry_columns.append(column)
            draft.entry_values.append(number(fields[at + 1]))

    def same_column(self, fields: list[str]) -> None:
        """In fixed MPS, a blank in place of a column's name repeats the one before."""
        self.column([self.last_column, *fields] if self.last_column else fields)

    def _uncommented(self, fields: list[str]) -> list[str]:
        if len(fields) > 3 and fields[3][0] == "$" and fields[3] not in self.rows:
            return fields[:3]
        return fields

    def by_row(self, fields: list[str], section: str, values: dict[int, float]) -> None:
        fields = self._uncommented(fields)
        if not 2 <= len(fields) <= 5:
            raise _malformed(fields, "a set's name, then one or two pairs of row and number")
        if len(fields) % 2:
            self._one_set(section, fields.pop(0))
        for name, text in zip(fields[::2], fields[1::2], strict=True):
            row = self.rows.get(name)
            if row is None:
                raise _undeclared("row", name)
            value = limit(text)
            if row != _SPARE and values.setdefault(row, value) != value:
                raise FormatError(f"{quoted(name)} has two values under {section}. Remove one.")

    def _one_set(self, section: str, name: str) -> None:
        if self.sets.setdefault(section, name) != name:
            both = f"{quoted(self.sets[section])} and {quoted(name)}"
            raise FormatError(f"{section} holds two sets, {both}. Keep one, or name them alike.")

    def bound(self, fields: list[str]) -> None:
        draft, kind = self.draft, fields[0].upper()
        if kind in ("SC", "SI"):
            raise unsupported("semi-continuous variables")
        if len(fields) > 4 and fields[4][0] == "$":
            fields = fields[:4]
        bare = kind in _BARE_BOUNDS
        known = bare or kind in ("LO", "UP", "FX", "LI", "UI")
        if not known or not (2 if bare else 3) <= len(fields) <= 4:
            raise _malformed(fields, "a kind of bound such as UP, a set, a column and a number")
        named = len(fields) == 4 or (bare and len(fields) == 3 and fields[2] in draft.columns)
        if named:
            self._one_set("BOUNDS", fields[1])
        name = fields[2 if named else 1]
        column = draft.columns.get(name)
        if column is None:
            raise _undeclared("column", fields[-1] if bare and len(fields) == 3 else name)
        if bare:
            lower, upper = _BARE_BOUNDS[kind]
        else:
            value = limit(fields[-1])
            if self.stated.setdefault((kind, column), value) != value:
                raise FormatError(f"{quoted(name)} has two {kind} bounds. Remove one.")
            lower, upper = None if kind[0] == "U" else value, None if kind[0] == "L" else value
        if lower is not None:
            draft.lower[column] = lower
        if upper is not None:
            draft.upper[column] = upper
        if kind in ("BV", "LI", "UI"):
            draft.integers.add(column)

    def complete(self) -> Draft:
        draft = self.draft
        if self.objective and self.rows.get(self.objective) != OBJECTIVE:
            raise FormatError(f"OBJNAME is {quoted(self.objective)}. Put an N row's, before ROWS.")
        _refuse_repeats(draft)
        draft.offset = -self.sides.get(OBJECTIVE, 0.0)
        for row, kind in enumerate(self.kinds):
            lower, upper = _limits(kind, self.sides.get(row, 0.0), self.ranges.get(row))
            draft.row_lower.append(lower)
            draft.row_upper.append(upper)
        # Two conventions of the format: a marked column with no bounds is binary, and a negative
        # upper bound on its own removes the lower.
        if unstated := draft.integers.difference(draft.lower, draft.upper):
            draft.upper |= dict.fromkeys(unstated, 1.0)
            draft.notes.append(
                f"{quoted(list(draft.columns)[min(unstated)])} is an integer with no bounds, so "
                "like any other such variable it was read as 0 or 1. For any whole number from 0 "
                "up, give it a PL line under BOUNDS."
            )
        if negative := [at for at, up in draft.upper.items() if up < 0 and at not in draft.lower]:
            draft.lower |= dict.fromkeys(negative, -math.inf)
            draft.notes.append(
                f"{quoted(list(draft.columns)[negative[0]])} has a negative upper bound and no "
                "lower, so like any other such variable it was read as unbounded below. Some "
                "solvers keep a lower bound of 0. Add an MI or LO line to say which you mean."
            )
        return draft


def _limits(kind: str, side: float, reach: float | None) -> tuple[float, float]:
    if reach is None or math.isinf(side):
        return -math.inf if kind == "L" else side, math.inf if kind == "G" else side
    if kind == "L" or (kind == "E" and reach < 0):
        return side - abs(reach), side
    return side, side + abs(reach)


def _refuse_repeats(draft: Draft) -> None:
    """Solvers differ on whether a repeated entry is added, kept or dropped."""
    rows, columns = np.asarray(draft.entry_rows), np.asarray(draft.entry_columns, dtype=np.int64)
    height = len(draft.rows) + 1
    cells = np.sort((columns * height + rows + 1)[rows != _SPARE])
    repeated = cells[1:][cells[1:] == cells[:-1]]
    if len(repeated):
        column, row = divmod(int(repeated[0]), height)
        where = quoted(draft.rows[row - 1]) if row else "the objective"
        name = quoted(list(draft.columns)[column])
        raise FormatError(f"{name} has two coefficients in {where}. Remove one, or add them up.")


def _malformed(fields: list[str], expected: str) -> FormatError:
    return FormatError(f"Cannot read {quoted(' '.join(fields))}. Expected {expected}.")


def _undeclared(kind: str, name: str) -> FormatError:
    return FormatError(
        f"The {kind} {quoted(name)} is not declared under {kind.upper()}S. Check its spelling."
    )
