"""Partitioning works into papers, one connected set of clues at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from citeweave.core.records import Record, Work
from citeweave.ingest.matching.blocking import bare_name, clues
from citeweave.ingest.matching.component import Component
from citeweave.ingest.matching.descriptions import Description

Split = tuple[Collection[int], Collection[int]]


def cluster(
    works: Sequence[Work],
    *,
    together: Iterable[Collection[int]] = (),
    apart: Iterable[Split] = (),
    clues_of: Callable[[Work], list[str]] = clues,
) -> list[list[int]]:
    """The positions of `works`, grouped by paper and in ascending order.

    Each group in `together` ends in one cluster, whatever else holds. The two sides of each pair
    in `apart` share no cluster, unless `together` demands it. The result depends neither on the
    order of the works nor on any that clues and `together` do not connect to them.
    `clues_of` lets a caller pass in a cached `clues`.
    """
    together = [group for group in together if len(group) > 1]
    found = list(map(clues_of, works))
    root_of = _roots(found, together)
    members: dict[int, list[int]] = defaultdict(list)
    for position, root in root_of.items():
        members[root].append(position)
    joins: dict[int, list[Collection[int]]] = defaultdict(list)
    for group in together:
        joins[root_of[min(group)]].append(group)
    splits = _splits_by_root(apart, root_of)

    clusters = [[position] for position in range(len(works)) if position not in root_of]
    for root, positions in members.items():
        own = [works[position] for position in positions]
        if root not in splits and (_name_one_record(own) or _share_one_name(own)):
            clusters.append(sorted(positions))
        else:
            clusters += _settle(works, found, positions, joins[root], splits.get(root, []))
    return sorted(clusters)


def _roots(found: list[list[str]], together: list[Collection[int]]) -> dict[int, int]:
    """One position for each connected component. Works that are alone are left out."""
    parent: dict[int, int] = {}

    def root(position: int) -> int:
        while (above := parent.setdefault(position, position)) != position:
            parent[position] = parent[above]
            position = parent[position]
        return position

    first_with: dict[str, int] = {}
    for position, its_clues in enumerate(found):
        for clue in its_clues:
            if (first := first_with.setdefault(clue, position)) != position:
                parent[root(position)] = root(first)
    for group in together:
        first = min(group)
        for position in group:
            parent[root(position)] = root(first)
    return {position: root(position) for position in parent}


def _splits_by_root(apart: Iterable[Split], root_of: dict[int, int]) -> dict[int, list[Split]]:
    splits: dict[int, list[Split]] = defaultdict(list)
    for pair in apart:
        sides: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, positions in enumerate(pair):
            for position in positions:
                if position in root_of:
                    sides[root_of[position]][side].append(position)
        for root, within in sides.items():
            if all(within):
                splits[root].append(within)
    return splits


def _name_one_record(works: list[Work]) -> bool:
    """Whether they are a record, and references that give only one of its identifiers."""
    records = [work for work in works if isinstance(work, Record)]
    if len(records) != 1:
        return False
    (record,) = records
    return all(work is record or bare_name(work) in record.identifiers for work in works)


def _share_one_name(works: list[Work]) -> bool:
    """Then there is nothing to weigh."""
    names = works[0].identifiers
    if not names or any(work.identifiers != names for work in works):
        return False
    is_public = not all(name.startswith("id:") for name in names)
    return is_public or sum(isinstance(work, Record) for work in works) < 2


def _settle(
    works: Sequence[Work],
    found: list[list[str]],
    positions: list[int],
    joins: list[Collection[int]],
    splits: list[Split],
) -> list[list[int]]:
    described = {position: Description(works[position]) for position in positions}
    # Counted apart, so that references have no say in how records are settled.
    spellings = Counter((d.is_record, d.title.letters) for d in described.values() if d.title)
    split = {position for pair in splits for side in pair for position in side}

    def standing(position: int) -> tuple[object, ...]:
        """The best witnesses first, in an order that owes nothing to their positions."""
        d = described[position]
        usual = spellings[d.is_record, d.title.letters] if d.title else 0
        lacks = (not d.is_record, position not in split, not d.work.identifiers)
        return *lacks, -usual, not (d.volume and d.page), repr(d.work)

    positions = sorted(positions, key=standing)
    number_of = {position: number for number, position in enumerate(positions)}
    component = Component([described[at] for at in positions], [found[at] for at in positions])
    for numbers in sorted(sorted(number_of[position] for position in group) for group in joins):
        component.keep_together(numbers)
    for count, (ones, others) in enumerate(splits, 1):
        component.keep_apart(
            -count, (number_of[at] for at in ones), (number_of[at] for at in others)
        )
    return [sorted(positions[number] for number in group) for group in component.settle()]
