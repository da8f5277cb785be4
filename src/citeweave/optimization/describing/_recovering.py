"""Trying each way to group the variables, and keeping the one with the shortest description."""

from collections.abc import Callable, Iterator

from citeweave.optimization.describing._colours import partitions
from citeweave.optimization.describing._families import FamilyFinder, leftover_cells
from citeweave.optimization.describing._grids import indexed
from citeweave.optimization.describing._names import named_groups, named_sets, shared_stem, stem_of
from citeweave.optimization.describing._structure import (
    LEAST_SIZE,
    Flat,
    Structure,
    Variables,
    key_cells,
)

_MOST_NAMED_GROUPS = 80
_MOST_SINGLES = 12
_CELLS_OF_A_GROUP = 15
_WORTH_OF_NAMES = 0.7
"""The author's own groups are kept unless others take less than this share of the space."""


def recover(flat: Flat, check: Callable[[], None] = lambda: None) -> Structure:
    """`check` is called often, and may raise to stop the work."""
    rows = range(len(flat.entries))
    named_rows = named_sets(flat.row_names, lambda keys: False)
    found = []
    for groups, worth in _groupings(flat):
        check()
        # One stem for every row says nothing, unless the variables' names are telling too.
        telling = [n for n in named_rows if len(n.keys) < len(rows) or worth == _WORTH_OF_NAMES]
        families = FamilyFinder(flat, groups, check).find(telling)
        placed = {row for family in families for row in family.rows}
        structure = Structure(groups, families, [row for row in rows if row not in placed])
        # Dense rows are loops over any group at all, so loops alone do not end the search.
        terms = (term for family in families for term in family.terms)
        is_plain = all(term.how == "loop" and not term.has_coefficient_table for term in terms)
        if is_plain and not structure.leftover:
            return structure
        cells = sum(family.cells for family in families) + sum(
            _cells(flat, group) for group in groups
        )
        found.append((worth * cells + leftover_cells(flat, structure.leftover), structure))
    return min(found, key=lambda option: option[0])[1]


def _groupings(flat: Flat) -> Iterator[tuple[list[Variables], float]]:
    columns = range(len(flat.names))
    named = named_groups(flat)
    if len(named) > _MOST_NAMED_GROUPS:
        largest = sorted(named, key=lambda group: -len(group.keys))[:_MOST_NAMED_GROUPS]
        named = [group for group in named if group in largest and len(group.keys) >= LEAST_SIZE]
    taken = {column for group in named for column in group.keys}
    rest = [column for column in columns if column not in taken]
    if len(rest) <= _MOST_SINGLES:
        singles = [Variables(stem_of(flat.names[c]), flat.domains[c], {c: ()}) for c in rest]
        says_much = len({group.stem for group in named}) != 1 or len(named[0].sets) > 1
        yield named + singles, _WORTH_OF_NAMES if says_much else 0.95
    elif named:
        for parts in partitions(flat, rest):
            yield named + _from_matrix(flat, parts, named), _WORTH_OF_NAMES
    for parts in partitions(flat, columns):
        yield _from_matrix(flat, parts, []), 1


def _from_matrix(flat: Flat, parts: list[list[int]], named: list[Variables]) -> list[Variables]:
    keys = indexed(flat, parts, [group.keys for group in named])
    stems = [shared_stem([flat.names[column] for column in part]) for part in parts]
    return [
        Variables(stem if stems.count(stem) == 1 else "", flat.domains[part[0]], own)
        for stem, part, own in zip(stems, parts, keys, strict=True)
    ]


def _cells(flat: Flat, group: Variables) -> int:
    data = sum(group.numbers(values).cells for values in (flat.cost, flat.lower, flat.upper))
    return _CELLS_OF_A_GROUP + data + key_cells(list(group.keys.values()))
