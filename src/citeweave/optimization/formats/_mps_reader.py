"""MPS, free or fixed: its fields and headings."""

import re
from collections.abc import Callable
from typing import Self

from citeweave.optimization.formats._draft import (
    Draft,
    FormatError,
    quoted,
    unsupported,
)
from citeweave.optimization.formats._mps_sections import Sections

_REFUSED = {
    **dict.fromkeys(["QUADOBJ", "QMATRIX", "QSECTION"], "a quadratic objective"),
    **dict.fromkeys(["SOS", "SETS"], "special ordered sets (SOS)"),
    "QCMATRIX": "quadratic constraints",
    "CSECTION": "conic constraints",
    "INDICATORS": "indicator constraints",
    "GENCONS": "general constraints",
    "PWLOBJ": "a piecewise-linear objective",
}
_WITH_ARGUMENT = {"NAME", "OBJSENSE", "OBJSENS", "OBJNAME", "QSECTION", "QCMATRIX", "CSECTION"}
_BY_GLPK = re.compile(r"\* Problem:.*\n\* Class: .*\n(?:\*.*\n){3}\* Format: +F\w+ MPS")
_FIXED_FIELDS = ((1, 3), (4, 12), (14, 22), (24, 36), (39, 47), (49, 61))
_FIXED_GAPS = ((0, 1), (3, 4), (12, 14), (22, 24), (36, 39), (47, 49), (61, 72))


def read_mps(text: str) -> Draft:
    try:
        reader = _Reader().read(text, str.split)
    except FormatError as free:
        try:
            reader = _Reader().read(text, _fixed_fields)
        except FormatError as fixed:
            raise (fixed if fixed.line > free.line else free) from None
    if not {"ROWS", "COLUMNS"} <= reader.seen:
        raise FormatError("An MPS file needs both ROWS and COLUMNS.")
    draft = reader.content.complete()
    if _BY_GLPK.match(text):
        draft.offset *= -1  # GLPK alone does not negate the objective's constant.
        if not reader.seen & {"OBJSENSE", "OBJSENS"}:
            draft.notes.append(
                "GLPK wrote this file, and does not record the sense in MPS, so it was read as "
                "a minimum. For a maximum, add the line OBJSENSE MAX above ROWS."
            )
    return draft


def _fixed_fields(line: str) -> list[str]:
    """Fields by their columns, which lets names hold spaces."""
    if line[39:40] == "$":
        line = line[:39]
    if any(line[start:end].strip() for start, end in _FIXED_GAPS):
        return line.split()
    return [field for start, end in _FIXED_FIELDS if (field := line[start:end].strip())]


class _Reader:
    def __init__(self) -> None:
        self.content = content = Sections()
        self.sections: dict[str, Callable[[list[str]], None]] = {
            "NAME": self._stray,
            "OBJSENSE": content.sense,
            "OBJSENS": content.sense,
            "OBJNAME": content.objective_name,
            "ROWS": content.row,
            "LAZYCONS": content.row,
            "USERCUTS": content.row,
            "COLUMNS": content.column,
            "RHS": lambda fields: content.by_row(fields, "RHS", content.sides),
            "RANGES": lambda fields: content.by_row(fields, "RANGES", content.ranges),
            "BOUNDS": content.bound,
            "ENDATA": lambda fields: None,
        }
        self.seen: set[str] = set()

    def read(self, text: str, split: Callable[[str], list[str]]) -> Self:
        # PuLP records the sense in this comment and nowhere else.
        if re.match(r"\*SENSE:Maximize", text):
            self.content.draft.sense = "maximize"
        take: Callable[[list[str]], None] = self._stray
        for count, line in enumerate(text.split("\n"), 1):
            fields = split(line)
            if not fields or line[0] == "*":
                continue
            try:
                heading = len(fields) == 1 or line[0] not in " \t" or not self.content.rows
                if heading and (opened := self._open(fields)):
                    take = opened
                elif split is _fixed_fields and take == self.content.column and line[:14].isspace():
                    self.content.same_column(fields)
                else:
                    take(fields)
            except FormatError as error:
                # A broken last line is explained better below.
                if "ENDATA" in self.seen or not self.seen or count <= text.rstrip().count("\n"):
                    raise FormatError(str(error), count) from None
        if "ENDATA" not in self.seen:
            raise FormatError("There is no ENDATA, so the file may be cut short.", count)
        return self

    def _open(self, fields: list[str]) -> Callable[[list[str]], None] | None:
        """What reads the section that this line begins, if it begins one."""
        word, rest = fields[0].upper(), fields[1:]
        if word == "LAZYCONS" and rest in (["1"], ["2"], ["3"]):  # Gurobi's levels of laziness
            rest = []
        # A line of data may begin with any of these words, but is longer than their headings.
        long = self.content.rows and len(rest) > 1 and word != "CSECTION"
        if rest and (word not in _WITH_ARGUMENT or long):
            return None
        if word in _REFUSED:

            def refuse(fields: list[str]) -> None:
                raise unsupported(f"{_REFUSED[word]}, under {word}")

            return refuse
        if word not in self.sections:
            return None
        if "ENDATA" in self.seen and word not in ("NAME", "ENDATA"):
            raise FormatError(f"{word} comes after ENDATA. Keep one model in each file.")
        self.seen.add(word)
        if word == "NAME":
            draft = self.content.draft
            draft.name = draft.name or " ".join(rest).removesuffix("FREE").strip()
        elif rest:
            self.sections[word](rest)
        return self.sections[word]

    def _stray(self, fields: list[str]) -> None:
        raise FormatError(
            f"{quoted(' '.join(fields))} is in no section. An MPS file begins with NAME or ROWS, "
            "and an LP file with Minimize or Maximize."
        )
