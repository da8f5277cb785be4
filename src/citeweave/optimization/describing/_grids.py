"""Giving indexes to variables whose names have none.

Rows that hand a variable on from one to the next are periods. Two ways of dividing a group that
cross each other are a grid. Indexes then spread, from variables to their rows and on to others.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from math import prod

from citeweave.optimization.describing._structure import LEAST_SIZE, Flat, Key, classes, pick

Pairs = list[tuple[int, int]]
"""A row and a column."""
Keys = dict[int, Key]
_MOST_DIVISIONS = 8


def indexed(flat: Flat, parts: Sequence[Sequence[int]], known: Sequence[Keys]) -> list[Keys]:
    """Keys for each part. The columns in `known` have theirs, and lend them to the others."""
    return _Indexer(flat, [*map(list, known), *parts], dict(enumerate(known))).run()[len(known) :]


class _Indexer:
    def __init__(self, flat: Flat, parts: Sequence[Sequence[int]], keys: dict[int, Keys]) -> None:
        self.parts, self.keys = parts, keys
        self.row_keys: dict[int, Keys] = {}
        self.tried: set[tuple[int, int, bool]] = set()
        part_of = {column: at for at, part in enumerate(parts) for column in part}

        def shape(row: int) -> Hashable:
            # The first and last periods of a balance lack a term, so equations are told apart less.
            if flat.relations[row] == "==":
                return frozenset(part_of[column] for column in flat.entries[row])
            counts = Counter((part_of[c], value > 0) for c, value in flat.entries[row].items())
            return flat.relations[row], frozenset((side, n > 1) for side, n in counts.items())

        self.classes = [rows for rows in classes(range(len(flat.entries)), shape) if rows[1:]]
        blocks: dict[tuple[int, int, bool], Pairs] = defaultdict(list)
        for at, rows in enumerate(self.classes):
            for row in rows:
                for column, value in flat.entries[row].items():
                    blocks[at, part_of[column], value > 0].append((row, column))
        self.blocks = dict(blocks)

    def run(self) -> list[Keys]:
        for (rows, part, positive), pairs in self.blocks.items():
            others = self.blocks.get((rows, part, True))
            if others and not positive and part not in self.keys:
                keys = _periods(pairs, others, len(self.classes[rows]))
                if len(keys) == len(self.parts[part]):
                    self.keys[part] = keys
                    self._spread()
        for part in sorted(range(len(self.parts)), key=lambda part: -len(self.parts[part])):
            self._spread()
            if part not in self.keys:
                columns = self.parts[part]
                numbered: Keys = {
                    c: (n,) if len(columns) > 1 else () for n, c in enumerate(columns, 1)
                }
                self.keys[part] = self._grid(part) or numbered
        return [{c: self.keys[at][c] for c in part} for at, part in enumerate(self.parts)]

    def _spread(self) -> None:
        while ready := [
            block
            for block in self.blocks
            if block not in self.tried and (block[0] in self.row_keys) != (block[1] in self.keys)
        ]:
            for block in sorted(ready, key=lambda block: -len(self.blocks[block])):
                self.tried.add(block)
                (rows, part, _), pairs = block, self.blocks[block]
                if rows not in self.row_keys:
                    if keys := lent(pairs, self.keys[part], len(self.classes[rows])):
                        self.row_keys[rows] = keys
                elif part not in self.keys:
                    turned = [(column, row) for row, column in pairs]
                    if keys := lent(turned, self.row_keys[rows], len(self.parts[part])):
                        self.keys[part] = keys

    def _grid(self, part: int) -> Keys | None:
        columns = self.parts[part]
        divisions: list[list[int]] = []
        for owners in self._divisions(part):
            numbers: dict[int, int] = {}
            labels = [numbers.setdefault(owners[column], len(numbers) + 1) for column in columns]
            if 1 < len(numbers) < len(columns) and labels not in divisions:
                divisions.append(labels)
        crossings = (c for n in (2, 3) for c in combinations(divisions[:_MOST_DIVISIONS], n))
        for crossing in sorted(crossings, key=lambda crossing: prod(map(max, crossing))):
            if len(columns) <= prod(map(max, crossing)) <= 2 * len(columns):
                keys = list(zip(*crossing, strict=True))
                if len(set(keys)) == len(columns):
                    return dict(zip(columns, keys, strict=True))
        return None

    def _divisions(self, part: int) -> Iterator[dict[int, int]]:
        """Ways in which every column of the part belongs to one row, or to one other variable."""
        size = len(self.parts[part])
        for (rows, owner, sign), pairs in self.blocks.items():
            if owner != part or len(row_of := {column: row for row, column in pairs}) < size:
                continue
            if len(pairs) == 2 * size:
                yield from _two_sides(pairs)
            if len(pairs) != size:
                continue
            yield row_of
            for block, others in self.blocks.items():
                if block[0] == rows and block != (rows, owner, sign):
                    partner = dict(others)
                    if len(partner) == len(others) == len(self.classes[rows]):
                        yield {column: partner[row] for column, row in row_of.items()}


def lent(pairs: Pairs, keys: Keys, size: int) -> Keys | None:
    """For each first of a pair, the indexes that its seconds share, if those tell `size` apart."""
    first: Keys = {}
    shared = tuple(range(len(keys[pairs[0][1]])))
    for taker, giver in pairs:
        key = keys[giver]
        if (other := first.setdefault(taker, key)) is not key:
            shared = tuple(at for at in shared if key[at] == other[at])
            if not shared and size > 1:
                return None
    shared = tuple(at for at in shared if len({key[at] for key in first.values()}) > 1)
    found = {taker: pick(key, shared) for taker, key in first.items()}
    return found if len(set(found.values())) == size else None


def _periods(taken: Pairs, given: Pairs, rows: int) -> Keys:
    """Keys for columns that link all the rows in chains of one length, or none."""
    now, before = sorted((taken, given), key=len, reverse=True)
    column_of = dict(now)
    next_row = {column: row for row, column in before}
    carried = dict(before)
    own = set(column_of.values())
    if not len(column_of) == len(own) == len(now) or not len(next_row) == len(carried) == len(
        before
    ):
        return {}
    chains = []
    for row in sorted(column_of.keys() | carried.keys()):
        if carried.get(row) not in own:
            chain = [row]
            while column_of.get(chain[-1]) in next_row:
                chain.append(next_row[column_of[chain[-1]]])
            chains.append(chain)
    if not chains or len(chains[0]) < LEAST_SIZE:
        return {}
    if {len(chain) * len(chains) for chain in chains} != {rows}:
        return {}
    keys: Keys = {}
    for number, chain in enumerate(chains, 1):
        item = (number,) if len(chains) > 1 else ()
        if chain[0] in carried:
            keys[carried[chain[0]]] = (*item, 0)
        keys |= {column_of[row]: (*item, t) for t, row in enumerate(chain, 1) if row in column_of}
    return keys


def _two_sides(pairs: Pairs) -> list[dict[int, int]]:
    """Each column's row on either side, if the columns are the edges of a bipartite graph."""
    ends = defaultdict(list)
    for row, column in pairs:
        ends[column].append(row)
    if any(len(rows) != 2 for rows in ends.values()):
        return []
    neighbours = defaultdict(list)
    for one, other in ends.values():
        neighbours[one].append(other)
        neighbours[other].append(one)
    side: dict[int, bool] = {}
    for start in neighbours:
        waiting = [] if start in side else [start]
        side.setdefault(start, False)
        for row in waiting:
            for other in neighbours[row]:
                if other not in side:
                    side[other] = not side[row]
                    waiting.append(other)
                elif side[other] == side[row]:
                    return []
    return [{column: row for row, column in pairs if side[row] == which} for which in (False, True)]
