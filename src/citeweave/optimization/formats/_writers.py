"""A model as the text of a free MPS or CPLEX LP file, in pieces."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from citeweave.optimization.formats._names import labels, lp_names, mps_names
from citeweave.optimization.linear import Floats, LinearModel

_Texts = NDArray[np.object_]
_INFINITY = 1e30
_ENTRIES_AT_ONCE = 2**17
_LINE_WIDTH = 200


def mps_lines(model: LinearModel) -> Iterator[str]:
    names, matrix, lower, upper = _rows(model, split=model.rows.lower > model.rows.upper)
    *rows, objective = mps_names([*names, "objective"])
    columns = _texts(mps_names(labels(model.variables)))
    ranged = np.isfinite(lower) & np.isfinite(upper) & (lower < upper)
    reach = np.subtract(upper, lower, out=np.zeros(len(rows)), where=ranged)
    # Counting from the end nearer zero loses least to rounding. A free row is an L row with no
    # limit, since readers discard a second N row.
    from_upper = np.isneginf(lower) | (ranged & (abs(upper) < abs(lower)))
    kinds = np.where(lower == upper, "E", np.where(from_upper, "L", "G")).tolist()
    sides = np.append(np.where(from_upper, upper, lower), -model.offset)
    row_names = _texts([*rows, objective])

    yield f"NAME {mps_names([model.name or 'model'])[0]} FREE\n"
    if model.sense == "maximize":
        yield "OBJSENSE\n    MAX\n"
    yield f"ROWS\n N {objective}\n"
    yield "".join([f" {kind} {row}\n" for kind, row in zip(kinds, rows, strict=True)])
    yield "COLUMNS\n"
    yield from _mps_columns(model, matrix, columns, row_names)
    yield "RHS\n"
    yield _joined(" RHS ", row_names[sides != 0], " ", _numbers(sides[sides != 0]), "\n")
    if ranged.any():
        yield "RANGES\n"
        yield _joined(" RNG ", row_names[:-1][ranged], " ", _numbers(reach[ranged]), "\n")
    yield "BOUNDS\n"
    yield from _mps_bounds(model, columns)
    yield "ENDATA\n"


def _mps_columns(
    model: LinearModel, matrix: csr_array, columns: _Texts, rows: _Texts
) -> Iterator[str]:
    # A column exists only if it has an entry, so one in no row keeps its cost of zero.
    unused = np.bincount(matrix.indices, minlength=len(columns)) == 0
    costed = np.flatnonzero((model.cost != 0) | unused)
    costs = csr_array((model.cost[costed], costed, [0, len(costed)]), shape=(1, len(columns)))
    whole = vstack([matrix, costs], format="csr").tocsc()
    owners = np.repeat(np.arange(len(columns)), np.diff(whole.indptr))
    starts = " " + columns + " "
    integer = model.integer[owners]
    changes = np.flatnonzero(np.diff(integer, prepend=False))
    markers = _texts([" MARKER 'MARKER' 'INTEND'\n", " MARKER 'MARKER' 'INTORG'\n"])
    leads = starts[owners]
    leads[changes] = markers[integer[changes].astype(int)] + leads[changes]
    numbers = _numbers(whole.data, before=" ", after="\n")
    for start in range(0, len(owners), _ENTRIES_AT_ONCE):
        part = slice(start, start + _ENTRIES_AT_ONCE)
        yield _joined(leads[part], rows[whole.indices[part]], numbers[part])
    if len(changes) % 2:
        yield markers[0]


def _mps_bounds(model: LinearModel, columns: _Texts) -> Iterator[str]:
    lower, upper = model.variables.lower, model.variables.upper
    fixed, no_lower, no_upper = lower == upper, np.isneginf(lower), np.isposinf(upper)
    # Readers differ on an integer's default bounds, and on what a negative upper bound implies.
    for kind, chosen, values in [
        ("FR", no_lower & no_upper, None),
        ("MI", no_lower & ~no_upper & ~fixed, None),
        ("PL", model.integer & no_upper & ~no_lower & ~fixed, None),
        ("FX", fixed, lower),
        ("LO", ~fixed & ~no_lower & ((lower != 0) | (upper < 0)), lower),
        ("UP", ~fixed & ~no_upper, upper),
    ]:
        value = () if values is None else (" ", _numbers(values[chosen]))
        yield _joined(f" {kind} BND ", columns[chosen], *value, "\n")


def lp_lines(model: LinearModel) -> Iterator[str]:
    lower, upper = model.rows.lower, model.rows.upper
    # Few readers of this format take a row with two limits.
    two_sided = ~np.isneginf(lower) & ~np.isposinf(upper) & (lower != upper)
    names, matrix, lower, upper = _rows(model, split=two_sided)
    *rows, objective = lp_names([*names, "objective"])
    columns = _texts(lp_names(labels(model.variables)))
    longest = max(map(len, columns), default=0)
    across = max(1, _LINE_WIDTH // (longest + 24))

    yield f"\\ {mps_names([model.name or 'model'])[0]}\n{model.sense.capitalize()}\n {objective}:"
    # Naming every variable here, even at no cost, keeps their order.
    yield "".join(_lp_terms(model.cost, columns, np.arange(len(columns)), across))
    yield f" {model.offset:+}" if model.offset else ""
    yield "\nSubject To\n"
    places = np.arange(matrix.nnz) - np.repeat(matrix.indptr[:-1], np.diff(matrix.indptr))
    terms = _lp_terms(matrix.data, columns[matrix.indices], places, across)
    relations = np.where(lower == upper, "=", np.where(np.isposinf(upper), ">=", "<=")).tolist()
    sides = _numbers(np.where(np.isposinf(upper), lower, upper))
    nothing = f" 0 {columns[0]}" if len(columns) else " 0"
    spans = pairwise((matrix.indptr * 3).tolist())
    for row, (start, end), relation, side in zip(rows, spans, relations, sides, strict=True):
        yield f" {row}:{''.join(terms[start:end]) or nothing} {relation} {side}\n"
    yield from _lp_variables(model, columns)
    yield "End\n"


def _lp_terms(values: Floats, names: _Texts, places: NDArray[np.int_], across: int) -> list[str]:
    """Three pieces for each term: its sign, its number and its name."""
    breaks = (places > 0) & (places % across == 0)
    signs = _texts([" + ", " - ", "\n   + ", "\n   - "])[(values < 0) + 2 * breaks]
    return _interleaved(signs, _numbers(abs(values), after=" "), names)


def _lp_variables(model: LinearModel, columns: _Texts) -> Iterator[str]:
    lower, upper = model.variables.lower, model.variables.upper
    binary = model.integer & (lower == 0) & (upper == 1)
    no_upper = np.isposinf(upper)
    free = np.isneginf(lower) & no_upper
    above = no_upper & ~free & (lower != 0)
    between = ~no_upper & ~binary
    least = _numbers(lower[between])
    least[np.isneginf(lower[between])] = "-inf"
    yield "Bounds\n"
    yield _joined(" ", columns[free], " free\n")
    yield _joined(" ", columns[above], " >= ", _numbers(lower[above]), "\n")
    yield _joined(" ", least, " <= ", columns[between], " <= ", _numbers(upper[between]), "\n")
    for heading, chosen in [("General", model.integer & ~binary), ("Binary", binary)]:
        if chosen.any():
            yield f"{heading}\n" + _joined(" ", columns[chosen], "\n")


def _rows(
    model: LinearModel, split: NDArray[np.bool_]
) -> tuple[list[str], csr_array, Floats, Floats]:
    """The rows' names, entries and limits, where each row to split has become two."""
    names, lower, upper = labels(model.rows), model.rows.lower, model.rows.upper
    if not split.any():
        return names, model.matrix, lower, upper
    origins = np.repeat(np.arange(len(names)), 1 + split)
    second = np.diff(origins, prepend=-1) == 0
    first = split[origins] & ~second
    halves = _texts(names)[origins]
    halves[first] += "_lower"
    halves[second] += "_upper"
    return (
        list(halves),
        model.matrix[origins],
        np.where(second, -np.inf, lower[origins]),
        np.where(first, np.inf, upper[origins]),
    )


def _texts(texts: list[str]) -> _Texts:
    return np.array(texts, dtype=object)


def _numbers(values: Floats, before: str = "", after: str = "") -> _Texts:
    """The shortest text that reads back as each value."""
    finite = np.nan_to_num(values + 0.0, nan=np.nan, posinf=_INFINITY, neginf=-_INFINITY)
    distinct, places = np.unique(finite, return_inverse=True)
    texts = [f"{before}{repr(value).removesuffix('.0')}{after}" for value in distinct.tolist()]
    return _texts(texts)[places]


def _interleaved(*fields: str | _Texts) -> list[str]:
    count = next(len(field) for field in fields if not isinstance(field, str))
    pieces = np.empty((count, len(fields)), dtype=object)
    for place, field in enumerate(fields):
        pieces[:, place] = field
    return list(pieces.ravel().tolist())


def _joined(*fields: str | _Texts) -> str:
    """A line for each member of the arrays, with the plain strings repeated."""
    return "".join(_interleaved(*fields))
