"""Dividing rows into families: wherever dividing further gives a shorter description."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from citeweave.optimization.describing._grids import lent
from citeweave.optimization.describing._kinds import kind_of
from citeweave.optimization.describing._names import Named, shared_stem
from citeweave.optimization.describing._structure import (
    Family,
    Flat,
    Key,
    Numbers,
    Variables,
    classes,
)
from citeweave.optimization.describing._terms import Block, by_sign, terms_of

_MOST_TERMS = 16
_MOST_INDEXINGS = 4


def leftover_cells(flat: Flat, rows: Sequence[int]) -> int:
    """More than their table takes, so that even a small family is worth its rule."""
    return sum(4 * len(flat.entries[row]) + 10 for row in rows)


class FamilyFinder:
    def __init__(self, flat: Flat, groups: Sequence[Variables], check: Callable[[], None]) -> None:
        self._flat, self._groups, self._check = flat, groups, check
        self._group_of = {column: at for at, group in enumerate(groups) for column in group.keys}
        self._named = Named("", {})
        self._colourings = [self._groups_in, self._directions, self._sides, self._shape]

    def find(self, named: Sequence[Named]) -> list[Family]:
        """Rows that share a stem are tried together first, and then all that remain."""
        flat = self._flat
        families: list[Family] = []
        for self._named in [*named, Named("", {})]:
            placed = set() if self._named.keys else {r for found in families for r in found.rows}
            rows = [
                row
                for row in self._named.keys or range(len(flat.entries))
                if flat.entries[row] and flat.relations[row] != "free" and row not in placed
            ]
            for alike in classes(rows, flat.relations.__getitem__):
                families += self._divided(alike, 0, whole=bool(self._named.keys))
        return sorted(families, key=lambda family: family.rows[0])

    def _cells(self, rows: Sequence[int], families: Sequence[Family]) -> int:
        """What it takes to write these rows down, with those outside the families in full."""
        placed = [row for family in families for row in family.rows]
        loose = leftover_cells(self._flat, rows) - leftover_cells(self._flat, placed)
        return loose + sum(family.cells for family in families)

    def _divided(self, rows: list[int], level: int, *, whole: bool = True) -> list[Family]:
        self._check()
        family = self._fitted(rows) if whole else None
        if family and family.is_loop:
            return [family]
        options = [[family]] if family else []
        for depth in range(level, len(self._colourings)):
            parts = classes(rows, self._colourings[depth])
            if parts[1:] or not whole:
                options.append([f for part in parts for f in self._divided(part, depth + 1)])
                break
        return min(options, key=lambda families: self._cells(rows, families), default=[])

    def _groups_in(self, row: int) -> Hashable:
        return frozenset(self._group_of[column] for column in self._flat.entries[row])

    def _directions(self, row: int) -> Hashable:
        """Which indexes vary among the row's variables, as over a grid's rows or its columns."""
        first: dict[int, Key] = {}
        varying = set()
        for column in self._flat.entries[row]:
            group = self._group_of[column]
            key = self._groups[group].keys[column]
            if len(key) > 1:
                other = first.setdefault(group, key)
                varying.update([(group, at) for at in range(len(key)) if key[at] != other[at]])
        return frozenset(varying), all(abs(v) == 1 for v in self._flat.entries[row].values())

    def _sides(self, row: int) -> Hashable:
        entries = self._flat.entries[row].items()
        counts = Counter((self._group_of[column], value > 0) for column, value in entries)
        return frozenset((side, count > 1) for side, count in counts.items())

    def _shape(self, row: int) -> Hashable:
        """A short row's very coefficients, and whether a limit is 0 or 1."""
        flat = self._flat
        entries = sorted((self._group_of[c], value) for c, value in flat.entries[row].items())
        limit = flat.row_upper[row] if flat.relations[row] == "<=" else flat.row_lower[row]
        return limit if limit in (0, 1, -1) else tuple(entries) if len(entries) <= 6 else None

    def _fitted(self, rows: list[int]) -> Family | None:
        flat = self._flat
        blocks: dict[int, Block] = {}
        for at, row in enumerate(rows):
            for column, value in flat.entries[row].items():
                if (group := self._group_of[column]) not in blocks:
                    if len(blocks) == _MOST_TERMS:
                        return None
                    blocks[group] = [{} for _ in rows]
                blocks[group][at][column] = value
        stem = self._named.stem or shared_stem([flat.row_names[row] for row in rows])
        found = []
        for keys in self._indexings(rows, blocks):
            self._check()
            terms = [
                t for at in sorted(blocks) for t in terms_of(self._groups[at], blocks[at], keys)
            ]
            terms.sort(key=lambda term: term.sign < 0)
            lower = Numbers.of(keys, [flat.row_lower[row] for row in rows])
            upper = Numbers.of(keys, [flat.row_upper[row] for row in rows])
            family = Family(stem, rows, keys, flat.relations[rows[0]], terms, lower, upper)
            if len(terms) <= _MOST_TERMS and (kind := kind_of(family)):
                family.kind = kind
                if family.is_loop:
                    return family
                found.append(family)
        return min(found, key=lambda family: family.cells, default=None)

    def _indexings(self, rows: list[int], blocks: dict[int, Block]) -> Iterator[list[Key]]:
        """Keys for the rows: from their names, from their variables, or else by counting."""
        if len(rows) == 1:
            yield [()]
            return
        seen: list[list[Key]] = []
        for keys in self._possible_keys(rows, blocks):
            if keys not in seen and len(seen) < _MOST_INDEXINGS:
                seen.append(keys)
                yield keys
        if (counted := [(number,) for number in range(1, len(rows) + 1)]) not in seen:
            yield list(counted)

    def _possible_keys(self, rows: list[int], blocks: dict[int, Block]) -> Iterator[list[Key]]:
        # Names that merely count the rows say less than the variables do.
        named = [self._named.keys[row] for row in rows] if self._named.keys else None
        if named and len(named[0]) > 1:
            yield named
        for group, block in blocks.items():
            for side in by_sign(block):
                if all(side):
                    pairs = [(at, column) for at, row in enumerate(side) for column in row]
                    if keys := lent(pairs, self._groups[group].keys, len(rows)):
                        yield list(keys.values())
        if named:
            yield named
