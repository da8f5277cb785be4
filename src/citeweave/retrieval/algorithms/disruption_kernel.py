"""Counting Ni, Nj and Nk for the targets of a tile.

The other papers are numbered from the latest to the earliest, so those later than a target are
the first so many. The ones that share a reference with it are gathered in a set of bits. A much
cited work keeps its citers as such a set, and so costs no more than a word for every 64 papers.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeweave.retrieval.algorithms.compiling import run, subroutine
from citeweave.retrieval.algorithms.tiles import Tile, row_sums, runs

Numbers = NDArray[np.int32]
Bits = NDArray[np.uint64]

# A few hundredths of a second.
STEPS_PER_PART = 20_000_000
_STEPS_TO_START = 10
LEAST_CITERS_OF_A_HUB = 64

_ONE = np.uint64(1)


class Rows(NamedTuple):
    """A sparse array's pattern. Unsigned, which spares each index the test for a negative one."""

    starts: NDArray[np.uint32]
    items: NDArray[np.uint32]


class Others(NamedTuple):
    references: Rows
    citers: Rows
    hub_of: Numbers
    """For each work, its row of `hubs`, or -1."""
    hubs: Bits


class Part(NamedTuple):
    others: Others
    references: Rows
    numbers: Numbers
    later: Numbers
    """For each target, how many of the others are from a later year."""
    steps: float


def parts_of(tile: Tile) -> Iterator[Part]:
    """Runs of the targets, in order. They share their arrays."""
    years = tile.others.years
    cites = tile.others.cites[np.arange(len(years))[::-1]]
    cited_by = cites.T.tocsr()
    citations = np.diff(cited_by.indptr)
    words = len(years) // 64 + 1
    hub_size = max(words // 2, LEAST_CITERS_OF_A_HUB)
    much_cited = np.flatnonzero(citations >= hub_size)
    hub_of = np.full(len(citations), -1, dtype=np.int32)
    hub_of[much_cited] = np.arange(len(much_cited))
    hubs = np.zeros((len(much_cited), words), dtype=np.uint64)
    for bits, work in zip(hubs, much_cited, strict=True):
        is_citer = np.zeros(words * 64, dtype=bool)
        is_citer[cited_by.indices[cited_by.indptr[work] : cited_by.indptr[work + 1]]] = True
        bits[:] = np.packbits(is_citer, bitorder="little").view("<u8")
    others = Others(
        _rows(cites.indptr, cites.indices), _rows(cited_by.indptr, cited_by.indices), hub_of, hubs
    )
    own = tile.targets.cites
    starts, items = _rows(own.indptr, own.indices)
    later = (len(years) - np.searchsorted(years, tile.targets.years, "right")).astype(np.int32)
    steps = row_sums(own, (citations.clip(0, hub_size) + _STEPS_TO_START)[own.indices])
    steps += citations[tile.numbers] + _STEPS_TO_START
    for span in runs(steps, STEPS_PER_PART):
        references = Rows(starts[span.start : span.stop + 1], items)
        yield Part(others, references, tile.numbers[span], later[span], steps[span].sum())


def count_part(part: Part) -> Numbers:
    """A row of Ni, Nj and Nk for each target."""
    counts = np.zeros((len(part.numbers), 3), dtype=np.int32)
    sharing = np.zeros(part.others.hubs.shape[1], dtype=np.uint64)
    is_reference = np.zeros(len(part.others.hub_of), dtype=bool)
    run(_count, part.steps, *part[:-1], sharing, is_reference, counts)
    return counts


def count_tile(tile: Tile) -> Numbers:
    return np.concatenate([count_part(part) for part in parts_of(tile)])


def _rows(starts: Numbers, items: Numbers) -> Rows:
    return Rows(*(np.asarray(array, np.int32).view(np.uint32) for array in (starts, items)))


def _count(
    others: Others,
    lists: Rows,
    numbers: Numbers,
    laters: Numbers,
    sharing: Bits,
    is_reference: NDArray[np.bool_],
    counts: Numbers,
) -> None:
    for target in range(len(numbers)):
        references, later = _row(lists, target), int(laters[target])
        in_use = sharing[: later // 64 + 1]
        by_hubs = _add_hubs(others, references, later, in_use)
        nk = by_hubs + _add_the_rest(others, references, later, in_use)
        for work in references:
            is_reference[work] = True
        citers, nj = _row(others.citers, numbers[target]), 0
        for citer in citers:
            if citer >= later:
                nj += _cites_any(_row(others.references, citer), is_reference)
            elif sharing[citer >> 6] >> np.uint64(citer & 63) & _ONE:
                nj += 1
                nk -= 1
        counts[target, 0], counts[target, 1], counts[target, 2] = len(citers) - nj, nj, nk
        for work in references:
            is_reference[work] = False
        if nk + nj:
            in_use.fill(0)


@subroutine
def _row(rows: Rows, at: int) -> NDArray[np.uint32]:
    return rows.items[rows.starts[at] : rows.starts[at + 1]]


@subroutine
def _add_hubs(others: Others, references: NDArray[np.uint32], later: int, sharing: Bits) -> int:
    """Put the hubs' later citers in an empty set, and count them."""
    count, has_hubs = 0, False
    for work in references:
        if others.hub_of[work] >= 0:
            has_hubs, bits = True, others.hubs[others.hub_of[work]]
            for word in range(len(sharing)):
                sharing[word] |= bits[word]
    if has_hubs:
        sharing[-1] &= (_ONE << np.uint64(later & 63)) - _ONE
        for word in range(len(sharing)):
            count += _ones_in(sharing[word])
    return count


@subroutine
def _add_the_rest(others: Others, references: NDArray[np.uint32], later: int, sharing: Bits) -> int:
    """Add the other references' later citers, and count those that are new."""
    count = 0
    for work in references:
        if others.hub_of[work] < 0:
            for citer in _row(others.citers, work):
                if citer >= later:
                    break
                word, bit = np.uint32(citer >> 6), _ONE << np.uint64(citer & 63)
                count += not sharing[word] & bit
                sharing[word] |= bit
    return count


@subroutine
def _cites_any(references: NDArray[np.uint32], is_wanted: NDArray[np.bool_]) -> int:
    for work in references:
        if is_wanted[work]:
            return 1
    return 0


@subroutine
def _ones_in(word: np.uint64) -> int:
    # The compiler knows this idiom, and uses the processor's own instruction.
    pairs, nibbles = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
    word = word - (word >> _ONE & pairs)
    word = (word & nibbles) + (word >> np.uint64(2) & nibbles)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64(word * np.uint64(0x0101010101010101) >> np.uint64(56)))
