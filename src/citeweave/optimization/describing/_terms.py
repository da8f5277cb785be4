"""Writing the entries that a family has on one group as terms, by loops if that can be done."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from citeweave.optimization.describing._structure import Key, Label, Slot, Term, Variables

Block = list[dict[int, float]]
"""For each row, its coefficients by column."""
_MOST_LOOPS = 5
_MOST_CHOSEN = 3
_MOST_PATTERNS = 400


def terms_of(group: Variables, block: Block, keys: Sequence[Key]) -> list[Term]:
    sides = by_sign(block)
    loops = [_loops(group, side, keys) for side in sides]
    if sides[1:] and not all(loops) and (mixed := _loops(group, block, keys)):
        return mixed
    return [
        term
        for side, found in zip(sides, loops, strict=True)
        for term in found or _tabled(group, side, keys)
    ]


def by_sign(block: Block) -> list[Block]:
    signs = {value > 0 for row in block for value in row.values()}
    if len(signs) == 1:
        return [block]
    return [
        [{column: value for column, value in row.items() if (value > 0) == sign} for row in block]
        for sign in (True, False)
    ]


def _loops(group: Variables, block: Block, keys: Sequence[Key]) -> list[Term]:
    """A few index patterns that give exactly these entries, or none."""
    terms: list[Term] = []
    while any(block):
        if len(terms) == _MOST_LOOPS:
            return []
        fullest = max(range(len(block)), key=lambda at: len(block[at]))
        left = sum(map(len, block))
        best: tuple[int, tuple[Slot, ...], list[Sequence[int]]] = (0, (), [])
        for slots in _patterns(group, keys[fullest], group.keys[next(iter(block[fullest]))]):
            columns = _matched(group, slots, block, keys, fullest)
            if (size := sum(map(len, columns))) > best[0]:
                best = size, slots, columns
            if size == left:
                break
        size, slots, columns = best
        # A pattern that holds for a row or two is a coincidence.
        if size < min(len(block), len(group.keys)) / 2:
            return []
        entries = [{c: row[c] for c in own} for row, own in zip(block, columns, strict=True)]
        terms.append(Term(group, "loop", slots, entries, keys))
        if size == left:
            break
        block = [
            {column: value for column, value in row.items() if column not in own}
            for row, own in zip(block, entries, strict=True)
        ]
    return terms


def _patterns(group: Variables, row: Key, member: Key) -> Iterator[tuple[Slot, ...]]:
    """Every pattern by which this row could hold this variable, the plainest first."""
    choices = []
    for label, labels in zip(member, group.sets, strict=True):
        same = [Slot(at) for at, own in enumerate(row) if own == label]
        choices.append([*same, *_shifts(row, label, labels), Slot(label=label)])
        if len(labels) > 1:
            choices[-1].insert(len(same), Slot())
    return islice(product(*choices), _MOST_PATTERNS)


def _shifts(row: Key, label: Label, labels: Sequence[Label]) -> Iterator[Slot]:
    if isinstance(label, int) and len(labels) > 1:
        step = int(labels[1]) - int(labels[0])
        for at, own in enumerate(row):
            if isinstance(own, int) and abs(label - own) in (step, 2 * step):
                yield Slot(at, label - own)


def _matched(
    group: Variables, slots: tuple[Slot, ...], block: Block, keys: Sequence[Key], first: int
) -> list[Sequence[int]]:
    """The columns that the pattern gives each row; nothing if any row lacks one of them."""
    bound = [slot for slot in slots if not slot.is_summed]
    slices = group.slices(tuple(at for at, slot in enumerate(slots) if not slot.is_summed))

    def columns(key: Key) -> Sequence[int]:
        labels = [
            label if source is None else int(key[source]) + shift if shift else key[source]
            for source, shift, label in bound
        ]
        return slices.get(tuple(labels), ())  # type: ignore[arg-type]

    if not all(column in block[first] for column in columns(keys[first])):
        return []
    found = []
    for key, row in zip(keys, block, strict=True):
        found.append(own := columns(key))
        for column in own:
            if column not in row:
                return []
    return found


def _tabled(group: Variables, block: Block, keys: Sequence[Key]) -> list[Term]:
    summed = (Slot(),) * len(group.sets)
    lengths = set(map(len, block))
    if len(lengths) == 1 and (length := lengths.pop()) <= _MOST_CHOSEN:
        ordered = [sorted(row.items(), key=lambda entry: abs(entry[1])) for row in block]
        chosen = (Slot(source=-1),) * len(group.sets)
        return [
            Term(group, "chosen", chosen, [dict([row[at]]) for row in ordered], keys)
            for at in range(length)
        ]
    columns = [column for row in block for column in row]
    is_owned = len(keys[0]) == 1 and len(columns) == len(set(columns)) == len(group.keys) > 1
    return [Term(group, "owned" if is_owned else "listed", summed, block, keys)]
