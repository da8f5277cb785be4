"""Each group and family as a Pyomo rule, whose numbers are put away in `Data`.

Nothing from the file reaches this code but stems of ASCII letters and digits, and labels by `repr`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citeweave.optimization.describing._data import Data, plain
from citeweave.optimization.describing._structure import (
    Family,
    Flat,
    Key,
    Slot,
    Structure,
    Term,
    Variables,
    sets_of,
)

Loops = list[tuple[str, str]]
"""Indexes, and what they run over."""
_UNNAMED = {"continuous": "x", "binary": "y", "integer": "z"}
_SHORT = {
    "variable upper bound": "upper_link",
    "variable lower bound": "lower_link",
    "switched capacity": "switch",
    "period balance": "carry",
    "flow balance": "flow",
    "fixed total": "fixed",
    "big-M": "big_m",
}


@dataclass(frozen=True)
class Declaration:
    group: Variables
    name: str
    letters: list[str]
    loops: Loops
    lower: str
    upper: str
    cost: str
    """Its part of the objective, or nothing."""
    reading: list[str]


@dataclass(frozen=True)
class Rule:
    family: Family
    name: str
    loops: Loops
    terms: list[str]
    """Each but the first begins with its sign."""
    limits: list[str]
    reading: list[str]


class Algebra:
    def __init__(self, flat: Flat, structure: Structure) -> None:
        self.data = data = Data()
        self._flat = flat
        self._groupings: dict[tuple[Variables, tuple[int, ...]], str] = {}
        groups = sorted(structure.groups, key=lambda group: not group.stem)
        names = {group: data.name(group.stem or _UNNAMED[group.domain]) for group in groups}
        self.declarations = {g: self._declared(g, names[g]) for g in structure.groups}
        self.rules = [self._rule(family) for family in structure.families]
        self.variable_labels = {
            column: (names[group], key) for group in groups for column, key in group.keys.items()
        }
        self.row_labels = {
            row: (rule.name, key)
            for rule in self.rules
            for row, key in zip(rule.family.rows, rule.family.keys, strict=True)
        }
        self.leftover = structure.leftover
        self.row_labels |= {row: ("other", (n,)) for n, row in enumerate(self.leftover, 1)}
        self._list_leftover()

    def _declared(self, group: Variables, name: str) -> Declaration:
        data, flat = self.data, self._flat
        data.declare(group.sets)
        letters = data.letters(group.sets)
        loops = data.space(name, letters, list(group.keys.values()))
        lower = data.number(name, "lower", group.numbers(flat.lower), letters)
        upper = data.number(name, "upper", group.numbers(flat.upper), letters)
        weight = data.number(name, "cost", group.numbers(flat.cost), letters)
        cost = "" if weight == "0" else _summed(_times(weight, _member(name, letters)), loops)
        return Declaration(group, name, letters, loops, lower, upper, cost, self._reading())

    def _rule(self, family: Family) -> Rule:
        data, kind = self.data, _SHORT.get(family.kind, family.kind.replace(" ", "_"))
        is_telling = len(family.stem) > 2
        name = data.name(family.stem if is_telling else f"{kind}_{family.stem}".rstrip("_"))
        letters = data.letters(sets_of(family.keys))
        loops = data.space(name, letters, family.keys)
        terms = [
            f"{'-' if t.sign < 0 else '+'} {self._term(name, letters, t)}" for t in family.terms
        ]
        terms[0] = terms[0][2:] if family.terms[0].sign >= 0 else f"-{terms[0][2:]}"
        sides = [("lower", family.lower), ("upper", family.upper)]
        if family.relation != "range":
            sides = [("rhs", family.limit)]
        limits = [data.number(name, role, numbers, letters) for role, numbers in sides]
        return Rule(family, name, loops, terms, limits, self._reading())

    def _term(self, owner: str, letters: list[str], term: Term) -> str:
        declared = self.declarations[term.group]
        summed = self.data.letters([term.group.sets[at] for at in term.summed], letters)
        loops: Loops = []
        condition = ""
        if term.how == "loop":
            free = iter(summed)
            indexes = [next(free) if s.is_summed else _index(s, letters) for s in term.slots]
            loops, condition = self._loops(term, indexes, summed)
        elif term.how == "chosen":
            keys = [term.group.keys[column] for row in term.entries for column in row]
            indexes = [
                self.data.column(owner, letter, letters, dict(zip(term.row_keys, own, strict=True)))
                for letter, own in zip(declared.letters, zip(*keys, strict=True), strict=True)
            ]
        else:
            indexes = summed
            loops = self._listed(owner, letters, summed, term)
            if not summed:
                loops, condition = [], f"{_together(letters)} in {loops[0][1]}"
        weight = self.data.number(owner, declared.name, term.coefficient, [*letters, *summed])
        return _summed(_times(weight, _member(declared.name, indexes)), loops, condition)

    def _loops(self, term: Term, indexes: list[str], summed: list[str]) -> tuple[Loops, str]:
        """What a term sums over, and the condition for the rows in which it appears."""
        group, declared = term.group, self.declarations[term.group]
        bound = tuple(at for at in range(len(indexes)) if at not in term.summed)
        if group.is_grid:
            sets = [over for _, over in declared.loops]
            lacking = [key for key, row in zip(term.row_keys, term.entries, strict=True) if not row]
            doubtful = [at for at in bound if _leaves(term.slots[at], lacking, group.sets[at])]
            condition = " and ".join(f"{indexes[at]} in {sets[at]}" for at in doubtful)
            return list(zip(summed, (sets[at] for at in term.summed), strict=True)), condition
        if not summed:
            return [], "" if all(term.entries) else f"{_together(indexes)} in model.{declared.name}"
        if not bound:
            return [(", ".join(summed), declared.loops[0][1])], ""
        if (group, bound) not in self._groupings:
            by, of = ([declared.letters[at] for at in part] for part in (bound, term.summed))
            sheet = self.data.sheet(declared.name, declared.letters, list(group.keys.values()))
            wanted = f"{declared.name}_by_{''.join(by)}"
            self._groupings[group, bound] = self.data.grouping(wanted, sheet, by, of)
        given = ", ".join(indexes[at] for at in bound)
        return [(", ".join(summed), f"{self._groupings[group, bound]}[{given}]")], ""

    def _listed(self, owner: str, letters: list[str], summed: list[str], term: Term) -> Loops:
        data, declared = self.data, self.declarations[term.group]
        wanted = f"{owner}_{'minus' if term.sign < 0 else 'plus'}_{declared.name}"
        if term.how == "owned":
            rows = {key[1:]: key[0] for key in term.entry_keys}
            sheet = data.sheet(declared.name, declared.letters, rows)
            column = data.name(f"{wanted}_row")
            sheet.columns[column] = [rows[key] for key in sheet.keys]
            name = data.grouping(wanted, sheet, [column], declared.letters)
        else:
            sheet = data.sheet(owner, [*letters, *summed], term.entry_keys)
            if not (letters and summed):
                return [(", ".join(summed), data.grouping(wanted, sheet, [], letters or summed))]
            name = data.grouping(wanted, sheet, letters, summed)
        return [(", ".join(summed), f"{name}[{', '.join(letters)}]")]

    def _list_leftover(self) -> None:
        flat, rows = self._flat, list(enumerate(self.leftover, 1))
        if not rows:
            return
        limits = self.data.new_sheet("other", ["row"], [(number,) for number, _ in rows])
        limits.columns["lower"] = [plain(flat.row_lower[row]) for _, row in rows]
        limits.columns["upper"] = [plain(flat.row_upper[row]) for _, row in rows]
        limits.notes.append("The limits of each row that fits no family.")
        entries = [(n, c, value) for n, row in rows for c, value in flat.entries[row].items()]
        if entries:
            keys = [(n, reference(*self.variable_labels[column])) for n, column, _ in entries]
            sheet = self.data.new_sheet("other_entries", [], keys)
            sheet.indexes = ["row", "variable"]
            sheet.columns["coefficient"] = [plain(value) for *_, value in entries]
            sheet.notes.append("The terms of those rows. x/3/7 stands for x[3,7].")

    def _reading(self) -> list[str]:
        statements, self.data.statements = self.data.statements, []
        return statements


def reference(name: str, key: Key) -> str:
    return "/".join([name, *map(str, key)])


def _index(slot: Slot, letters: Sequence[str]) -> str:
    if slot.source is None:
        return repr(slot.label)
    shift = f" {'+' if slot.shift > 0 else '-'} {abs(slot.shift)}" if slot.shift else ""
    return letters[slot.source] + shift


def _leaves(slot: Slot, rows: Iterable[Key], labels: Iterable[object]) -> bool:
    """Whether the index falls outside its set in any of these rows."""
    if (at := slot.source) is None:
        return False
    return not {int(key[at]) + slot.shift if slot.shift else key[at] for key in rows} <= set(labels)


def _member(name: str, indexes: Sequence[str]) -> str:
    return f"model.{name}[{', '.join(indexes)}]" if indexes else f"model.{name}"


def _together(indexes: Sequence[str]) -> str:
    return f"({', '.join(indexes)})" if indexes[1:] else indexes[0]


def _times(weight: str, member: str) -> str:
    return member if weight == "1" else f"{weight} * {member}"


def _summed(term: str, loops: Loops, condition: str = "") -> str:
    if not loops:
        return f"({term} if {condition} else 0)" if condition else term
    clauses = [f"for {index} in {over}" for index, over in loops]
    return f"sum({' '.join([term, *clauses])}{f' if {condition}' if condition else ''})"
