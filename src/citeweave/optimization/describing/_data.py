"""The names, sets, parameters and tables of a description, and the code that reads them."""

import builtins
import keyword
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count
from typing import Any

from citeweave.optimization.describing._structure import (
    Key,
    Label,
    Numbers,
    as_range,
    is_grid,
    sets_of,
)

_SET_NAMES = "IJKLNPQRSTUVW"
_OURS = """pyo model tables parameters build members column grouped defaultdict row variable group
total terms weight objective key member other other_terms other_lower other_upper"""
_MOST_LISTED = 30


@dataclass
class Sheet:
    """A table whose rows are told apart by its indexes."""

    name: str
    indexes: Sequence[str]
    keys: Sequence[Key]
    columns: dict[str, list[Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What its rows and columns mean."""


class Data:
    def __init__(self) -> None:
        self.parameters: dict[str, Any] = {}
        self.sheets: list[Sheet] = []
        self.statements: list[str] = []
        """Python that reads what has been asked for since this was last emptied."""
        self.sets: dict[str, str] = {}
        """Those in use, each with its members in words."""
        self._taken = set(_reserved())
        self._set_names: dict[tuple[Label, ...], str] = {}
        self._sheets: dict[tuple[tuple[str, ...], frozenset[Key]], Sheet] = {}

    def name(self, wanted: str) -> str:
        """A name that is free in Python, in a Pyomo model and in a folder that ignores case."""
        names = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
        name = next(name for name in names if name.lower() not in self._taken)
        self._taken.add(name.lower())
        return name

    def letters(self, sets: Sequence[tuple[Label, ...]], beside: Sequence[str] = ()) -> list[str]:
        """An index for each set, unlike each other and those `beside` them."""
        letters = list(beside)
        for labels in sets:
            letter = self._set_name(self._whole(labels)[0]).lower()
            while letter in letters:
                letter += letter[0]
            letters.append(letter)
        return letters[len(beside) :]

    def set_of(self, labels: tuple[Label, ...]) -> str:
        labels, part = self._whole(labels)
        name = self._set_name(labels)
        if name not in self.sets:
            code, self.sets[name] = self._set(name.lower(), labels)
            self.statements.append(f"{name} = {code}")
        return name + part

    def space(
        self, owner: str, letters: Sequence[str], keys: Sequence[Key]
    ) -> list[tuple[str, str]]:
        """The indexes and sets of the loops that give exactly these keys."""
        if is_grid(keys):
            return list(zip(letters, map(self.set_of, sets_of(keys)), strict=True))
        sheet, name = self.sheet(owner, letters, keys), self.name(f"{owner}_keys")
        sheet.notes.append(f"{name} is the list of its rows.")
        self.statements.append(f"{name} = members({_arguments(sheet, *letters)})")
        return [(", ".join(letters), name)]

    def number(self, owner: str, role: str, numbers: Numbers, letters: Sequence[str]) -> str:
        """Code for a value: as it is, as a parameter, or looked up in a table."""
        if (constant := numbers.constant) is None:
            values = {key: plain(value) for key, value in numbers.values.items()}
            return self.column(owner, role, [letters[at] for at in numbers.positions], values)
        if constant in (0, 1, -1):
            return str(int(constant))
        if abs(constant) == float("inf"):
            return "None"
        name = self.name(f"{owner}_{role}")
        self.parameters[name] = plain(constant)
        self.statements.append(f'{name} = parameters["{name}"]')
        return name

    def column(
        self, owner: str, role: str, letters: Sequence[str], values: Mapping[Key, Any]
    ) -> str:
        sheet, name = self.sheet(owner, letters, values), self.name(f"{owner}_{role}")
        sheet.columns[name] = [values[key] for key in sheet.keys]
        self.statements.append(f"{name} = column({_arguments(sheet, name, *letters)})")
        return f"{name}[{', '.join(letters)}]"

    def grouping(self, wanted: str, sheet: Sheet, by: Sequence[str], of: Sequence[str]) -> str:
        """The name of a look-up from some of a table's columns to lists of the others."""
        name = self.name(wanted)
        if by:
            code = f"grouped({_arguments(sheet)}, {_listed(by)}, {_listed(of)})"
            sheet.notes.append(f"{name}[{','.join(by)}] lists the {','.join(of)} of those rows.")
        else:
            code = f"members({_arguments(sheet, *of)})"
            sheet.notes.append(f"{name} is the list of its rows.")
        self.statements.append(f"{name} = {code}")
        return name

    def sheet(self, owner: str, letters: Sequence[str], keys: Collection[Key]) -> Sheet:
        """All that has the same keys shares a table."""
        identity = tuple(letters), frozenset(keys)
        if identity not in self._sheets:
            self._sheets[identity] = self.new_sheet(owner, letters, sorted(keys))
        return self._sheets[identity]

    def new_sheet(self, owner: str, letters: Sequence[str], keys: Sequence[Key]) -> Sheet:
        # The indexes keep a file from having a name that Windows reserves, such as con.csv.
        wanted = f"{owner[:40]}_{''.join(letters)}".lower().rstrip("_")
        taken = {sheet.name for sheet in self.sheets}
        names = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
        self.sheets.append(Sheet(next(n for n in names if n not in taken), letters, keys))
        return self.sheets[-1]

    def _whole(self, labels: tuple[Label, ...]) -> tuple[tuple[Label, ...], str]:
        """A known set and a slice of it, for periods that leave out the first or the last."""
        if labels not in self._set_names and len(labels) > 2:
            for known in self._set_names:
                if len(known) == len(labels) + 1 and labels in (known[1:], known[:-1]):
                    return known, "[1:]" if labels == known[1:] else "[:-1]"
        return labels, ""

    def declare(self, sets: Sequence[tuple[Label, ...]]) -> None:
        """Make these sets in their own right, and never slices of another."""
        for labels in sets:
            self._set_name(labels)

    def _set_name(self, labels: tuple[Label, ...]) -> str:
        if labels not in self._set_names:
            names = chain(_SET_NAMES, (f"S{number}" for number in count(1)))
            free = next(name for name in names if name.lower() not in self._taken)
            self._set_names[labels] = self.name(free)
        return self._set_names[labels]

    def _set(self, letter: str, labels: tuple[Label, ...]) -> tuple[str, str]:
        if steps := as_range(labels):
            name = self.name(f"last_{letter}")
            self.parameters[name] = steps[-1]
            code = f'range({steps.start}, parameters["{name}"] + 1'
            words = f"{steps.start} to {{{name}}}"
            if steps.step == 1:
                return f"{code})", words
            return f"{code}, {steps.step})", f"{words} in steps of {steps.step}"
        if len(labels) <= _MOST_LISTED and isinstance(labels[0], int):
            name = self.name(f"all_{letter}")
            self.parameters[name] = list(labels)
            return f'parameters["{name}"]', f"{{{name}}}"
        sheet = self.sheet("set", [letter], [(label,) for label in labels])
        return f"members({_arguments(sheet, letter)})", f"column {letter} of {sheet.name}.csv"


def plain(value: float) -> int | float:
    """The same number, without a needless `.0`."""
    return int(value) if abs(value) < 1e15 and value == int(value) else value


def _arguments(sheet: Sheet, *columns: str) -> str:
    return ", ".join([f'tables["{sheet.name}"]', *(f'"{name}"' for name in columns)])


def _listed(names: Sequence[str]) -> str:
    return "[" + ", ".join(f'"{name}"' for name in names) + "]"


@cache
def _reserved() -> frozenset[str]:
    from pyomo.core.base.PyomoModel import ConcreteModel

    names = [*keyword.kwlist, *dir(builtins), *dir(ConcreteModel()), *_OURS.split()]
    return frozenset(name.lower() for name in [*names, "Var", "Constraint", "Objective", "obj"])
