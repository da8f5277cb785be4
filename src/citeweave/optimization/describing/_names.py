"""Reading stems and indexes from names such as x_3_7, flow(a,b) and X0102."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from citeweave.optimization.describing._structure import (
    Flat,
    Key,
    Variables,
    as_range,
    classes,
    is_grid,
    sets_of,
)

_BRACKETED = re.compile(r"([^\W\d][\w.]*)[(\[{]([\w,;'\" .()\[\]-]+)[)\]}]_?")
_BRACKET_LABEL = re.compile(r"\w(?:[\w .-]*\w)?|-\d+")
_DIVIDED = re.compile(r"[^\W\d_][^\W_]*(?:[_#$.,:][^\W_]+)+")
_DIVIDER = re.compile(r"[_#$.,:]")
_DIGITS = re.compile(r"[0-9]+")
_NUMBER = re.compile(r"-?[0-9]{1,15}")
_MOST_INDEXES = 5
_LONGEST_CODE = 8


class Named(NamedTuple):
    stem: str
    keys: dict[int, Key]


def named_sets(names: Sequence[str], fits: Callable[[dict[int, Key]], bool]) -> list[Named]:
    """Sets of names with one stem. `fits` judges a way to cut a code into several indexes."""
    found: list[Named] = []
    rest = list(range(len(names)))
    for read in (_bracketed, _numbered_after_word, _divided, _numbered):
        parsed = {at: parts for at in rest if (parts := read(names[at]))}
        shapes = {at: (stem, len(labels)) for at, (stem, labels) in parsed.items()}
        for members in classes(parsed, shapes.__getitem__):
            texts = [parsed[at][1] for at in members]
            if len(members) > 1 and (keys := _keys(members, texts, fits)):
                found.append(Named(stem_of(parsed[members[0]][0]), keys))
        taken = {at for named in found for at in named.keys}
        rest = [at for at in rest if at not in taken]
    return sorted(found, key=lambda named: min(named.keys))


def named_groups(flat: Flat) -> list[Variables]:
    """The groups that names show. They need not hold every variable."""
    groups = []
    for stem, keys in named_sets(flat.names, lambda keys: _rows_follow(flat, keys)):
        for columns in classes(keys, lambda column: flat.domains[column] == "continuous"):
            domains = {flat.domains[column] for column in columns}
            domain = domains.pop() if len(domains) == 1 else "integer"
            groups.append(Variables(stem, domain, {column: keys[column] for column in columns}))
    return groups


def stem_of(name: str) -> str:
    """The part of a name that may go in code.

    >>> stem_of("9 lives'); import os #")
    'lives_import_os'
    """
    return "_".join(re.findall(r"[A-Za-z][A-Za-z0-9]*", name))[:24].rstrip("_")


def shared_stem(names: Sequence[str]) -> str:
    stems = {_DIGITS.sub(" ", name) for name in names}
    return stem_of(stems.pop()) if len(stems) == 1 else ""


def _bracketed(name: str) -> tuple[str, list[str]] | None:
    if not (match := _BRACKETED.fullmatch(name)):
        return None
    labels = _BRACKET_LABEL.findall(match[2])
    # Pyomo writes x[1,2] as x(1_2).
    return match[1], labels[0].split("_") if len(labels) == 1 else labels


def _numbered_after_word(name: str) -> tuple[str, list[str]] | None:
    """As in `min_stock_3_7`, where the words belong to the stem, and not `ship_Leeds_3`."""
    stem = name.rstrip("0123456789_#$.,:")
    is_plain = stem.islower() and not _DIGITS.search(stem)
    return _numbered(name) if is_plain or not _DIVIDER.search(stem) else None


def _divided(name: str) -> tuple[str, list[str]] | None:
    if not _DIVIDED.fullmatch(name):
        return None
    stem, *labels = _DIVIDER.split(name)
    return stem, labels


def _numbered(name: str) -> tuple[str, list[str]] | None:
    labels = _DIGITS.findall(name)
    return (_DIGITS.sub("\n", name), labels) if labels else None


def _keys(
    members: list[int], texts: list[list[str]], fits: Callable[[dict[int, Key]], bool]
) -> dict[int, Key] | None:
    varying = [labels for labels in zip(*texts, strict=True) if len(set(labels)) > 1]
    if not 0 < len(varying) <= _MOST_INDEXES:
        return None
    keys = _typed(members, varying)
    if len(set(keys.values())) < len(members):
        return None
    if len(varying) == 1 and _is_code(varying[0]) and not as_range(sets_of(keys.values())[0]):
        cuts = [_typed(members, pieces) for pieces in _cuts(varying[0])]
        grids = [cut for cut in cuts if is_grid(list(cut.values()))]
        return grids[-1] if grids else next(filter(fits, cuts), keys)
    return keys


def _typed(members: list[int], indexes: Sequence[Sequence[str]]) -> dict[int, Key]:
    typed = [
        list(map(int, labels)) if all(map(_NUMBER.fullmatch, labels)) else labels
        for labels in indexes
    ]
    return dict(zip(members, zip(*typed, strict=True), strict=True))


def _is_code(labels: Sequence[str]) -> bool:
    width = len(labels[0])
    return width <= _LONGEST_CODE and all(
        len(label) == width and _DIGITS.fullmatch(label) for label in labels
    )


def _cuts(codes: Sequence[str]) -> Iterator[list[list[str]]]:
    """Ways to cut codes into pieces that all vary, the fewest pieces first."""
    width = len(codes[0])
    for count in range(1, 4):
        for places in combinations(range(1, width), count):
            spans = pairwise((0, *places, width))
            pieces = [[code[start:end] for code in codes] for start, end in spans]
            sizes = [len(set(piece)) for piece in pieces]
            # 01..12 is one index, though its last digit also varies.
            if min(sizes) > 1 and not any(
                size == 10 and len(piece[0]) == 1
                for size, piece in zip(sizes[1:], pieces[1:], strict=True)
            ):
                yield pieces


def _rows_follow(flat: Flat, keys: dict[int, Key]) -> bool:
    """Whether most of the variables lie in a row that sums over all that share an index."""
    sizes = Counter(pair for key in keys.values() for pair in enumerate(key))
    covered: set[int] = set()
    for row in flat.entries:
        if len(columns := [column for column in row if column in keys]) > 1:
            for at, label in enumerate(keys[columns[0]]):
                if sizes[at, label] == len(columns) and all(keys[c][at] == label for c in columns):
                    covered.update(columns)
    return len(covered) >= 0.8 * len(keys)
