"""A model as indexed groups of variables, and families of rows that are sums of terms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise
from math import inf, prod
from typing import Literal, NamedTuple, TypeVar

from citeweave.optimization.linear import LinearModel

Label = int | str
Key = tuple[Label, ...]
Domain = Literal["continuous", "integer", "binary"]
Relation = Literal["<=", ">=", "==", "range", "free"]
Item = TypeVar("Item")

LEAST_SIZE = 3
"""Of a group that is found in the matrix, and of most families."""


class Flat:
    """A model as plain lists, which are quicker than arrays to take one item at a time."""

    def __init__(self, model: LinearModel) -> None:
        columns, values = model.matrix.indices.tolist(), model.matrix.data.tolist()
        self.entries: list[dict[int, float]] = [
            dict(zip(columns[start:end], values[start:end], strict=True))
            for start, end in pairwise(model.matrix.indptr.tolist())
        ]
        self.cost: list[float] = model.cost.tolist()
        self.lower: list[float] = model.variables.lower.tolist()
        self.upper: list[float] = model.variables.upper.tolist()
        self.row_lower: list[float] = model.rows.lower.tolist()
        self.row_upper: list[float] = model.rows.upper.tolist()
        self.domains = list(map(_domain, model.integer.tolist(), self.lower, self.upper))
        self.relations = list(map(_relation, self.row_lower, self.row_upper))
        self.names = [model.variables.label(at) for at in range(len(model.variables))]
        self.row_names = [model.rows.label(at) for at in range(len(model.rows))]


def _domain(integer: bool, lower: float, upper: float) -> Domain:
    if not integer:
        return "continuous"
    return "binary" if lower in (0, 1) and upper in (0, 1) else "integer"


def _relation(lower: float, upper: float) -> Relation:
    if lower == -inf:
        return "free" if upper == inf else "<="
    return ">=" if upper == inf else "==" if lower == upper else "range"


class Numbers(NamedTuple):
    """Values, by just those positions of their keys that they depend on."""

    positions: tuple[int, ...]
    values: dict[Key, float]

    @classmethod
    def of(cls, keys: Sequence[Key], values: Sequence[float]) -> "Numbers":
        if len(set(values)) == 1:
            return cls((), {(): values[0]})
        every = tuple(range(len(keys[0])))
        for size in every[1:4]:
            for positions in combinations(every, size):
                found: dict[Key, float] = {}
                pairs = zip(keys, values, strict=True)
                if all(found.setdefault(pick(k, positions), v) == v for k, v in pairs) and (
                    2 * len(found) <= len(keys)
                ):
                    return cls(positions, found)
        return cls(every, dict(zip(keys, values, strict=True)))

    @property
    def constant(self) -> float | None:
        return self.values.get(())

    @property
    def cells(self) -> int:
        return len(self.values) if self.positions else 0


@dataclass(eq=False)
class Variables:
    stem: str
    """What its members' names share, or nothing."""
    domain: Domain
    keys: dict[int, Key]
    """By column."""
    _slices: dict[tuple[int, ...], dict[Key, list[int]]] = field(default_factory=dict)

    @cached_property
    def sets(self) -> list[tuple[Label, ...]]:
        return sets_of(self.keys.values())

    @property
    def is_grid(self) -> bool:
        return prod(map(len, self.sets)) == len(self.keys)

    def slices(self, positions: tuple[int, ...]) -> dict[Key, list[int]]:
        """The columns that agree at these positions."""
        if positions not in self._slices:
            found = defaultdict(list)
            for column, key in self.keys.items():
                found[pick(key, positions)].append(column)
            self._slices[positions] = dict(found)
        return self._slices[positions]

    def numbers(self, by_column: Sequence[float]) -> Numbers:
        return Numbers.of(list(self.keys.values()), [by_column[column] for column in self.keys])


class Slot(NamedTuple):
    """One index of a term's variable: the row's own index plus `shift`, one label, or all."""

    source: int | None = None
    shift: int = 0
    label: Label | None = None

    @property
    def is_summed(self) -> bool:
        return self.source is None and self.label is None


@dataclass(eq=False)
class Term:
    """The part of each row of a family that falls on one group in one way."""

    group: Variables
    how: Literal["loop", "chosen", "owned", "listed"]
    """Its variables follow from `slots`; or a table gives each row's one variable, each variable's
    one row, or every pair."""
    slots: tuple[Slot, ...]
    entries: list[dict[int, float]]
    """For each row of the family."""
    row_keys: Sequence[Key]

    @cached_property
    def summed(self) -> tuple[int, ...]:
        return tuple(at for at, slot in enumerate(self.slots) if slot.is_summed)

    @cached_property
    def values(self) -> list[float]:
        return [value for row in self.entries for value in row.values()]

    @cached_property
    def sign(self) -> int:
        """0 if its coefficients have both signs."""
        return (min(self.values) > 0) - (max(self.values) < 0)

    @cached_property
    def entry_keys(self) -> list[Key]:
        """The row's indexes, and then those that are summed over."""
        keys, summed = self.group.keys, self.summed
        rows = zip(self.row_keys, self.entries, strict=True)
        return [key + pick(keys[column], summed) for key, row in rows for column in row]

    @cached_property
    def coefficient(self) -> Numbers:
        """With the sign taken out, where there is just one."""
        values = [-value for value in self.values] if self.sign < 0 else self.values
        return Numbers.of(self.entry_keys, values)

    @property
    def is_unit(self) -> bool:
        return self.coefficient.constant == 1

    @property
    def has_coefficient_table(self) -> bool:
        """A sum whose weights are not shared, by a row's entries or among the rows."""
        varies_in_row = max(self.coefficient.positions, default=-1) >= len(self.row_keys[0])
        return varies_in_row and self.coefficient.cells == len(self.values)

    @property
    def cells(self) -> int:
        width = len(self.slots)
        each = {"loop": 0, "chosen": width, "owned": 1, "listed": width + len(self.row_keys[0])}
        return each[self.how] * len(self.values) + self.coefficient.cells


@dataclass(eq=False)
class Family:
    stem: str
    rows: Sequence[int]
    keys: Sequence[Key]
    relation: Relation
    terms: list[Term]
    lower: Numbers
    upper: Numbers
    kind: str = ""

    @property
    def limit(self) -> Numbers:
        return self.upper if self.relation == "<=" else self.lower

    @property
    def is_loop(self) -> bool:
        return all(term.how == "loop" for term in self.terms)

    @cached_property
    def cells(self) -> int:
        """Roughly what it takes to write down, with its rule counted as so many cells."""
        rule = 20 + sum(4 + term.cells for term in self.terms)
        return rule + self.limit.cells + key_cells(self.keys)


@dataclass
class Structure:
    groups: list[Variables]
    families: list[Family]
    leftover: list[int]


def pick(key: Key, positions: Iterable[int]) -> Key:
    return tuple([key[position] for position in positions])


def sets_of(keys: Iterable[Key]) -> list[tuple[Label, ...]]:
    return [tuple(sorted(set(labels))) for labels in zip(*keys, strict=True)]


def is_grid(keys: Sequence[Key]) -> bool:
    return prod(map(len, sets_of(keys))) == len(keys)


def as_range(labels: Sequence[Label]) -> range | None:
    first, last = labels[0], labels[-1]
    if isinstance(first, str) or isinstance(last, str):
        return None
    steps = range(first, last + 1, int(labels[1]) - first if labels[1:] else 1)
    return steps if len(steps) == len(labels) and list(steps) == list(labels) else None


def key_cells(keys: Sequence[Key]) -> int:
    if not is_grid(keys):
        return len(keys) * len(keys[0])
    return sum(len(labels) for labels in sets_of(keys) if not as_range(labels))


def classes(items: Iterable[Item], colour: Callable[[Item], Hashable]) -> list[list[Item]]:
    found = defaultdict(list)
    for item in items:
        found[colour(item)].append(item)
    return list(found.values())
