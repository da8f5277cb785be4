"""Names, numbers and the built model's own rows in LaTeX."""

import math
from bisect import bisect_right
from collections.abc import Sequence

from citeweave.core.text import clean
from citeweave.core.wording import abridged
from citeweave.export.tex import escape
from citeweave.optimization.linear import Axis, LinearModel

COMMA = r",\penalty900\,"
_TERMS = 12


def prose(text: str, longest: int = 1000) -> str:
    return escape(abridged(clean(text), longest)).replace('"', r"\textquotedbl{}")


def name_of(name: str) -> str:
    r"""
    >>> print(name_of("i′"), name_of("unit_cost"))
    {i'} \textit{unit\_cost}
    """
    bare = name.rstrip("′")
    text = (
        bare
        if len(bare) == 1 and bare.isascii() and bare.isalpha()
        else rf"\textit{{{prose(bare, 60)}}}"
    )
    return f"{{{text}{chr(39) * (len(name) - len(bare))}}}" if bare != name else text


def figure(value: float) -> str:
    if abs(value) > 1e300 or math.isnan(value):
        return r"-\infty" if value < 0 else r"\infty"
    digits, _, power = f"{value + 0:.12g}".partition("e")
    return rf"{digits}\times10^{{{int(power)}}}" if power else "0" if digits == "-0" else digits


def member(axis: Axis, position: int) -> str:
    number = bisect_right(axis.starts, position) - 1
    group = axis.groups[number]
    keys = ",".join(prose(str(index[position - axis.starts[number]]), 30) for index in group.keys)
    return name_of(group.name) + rf"_{{\textrm{{{keys}}}}}" * bool(group.keys)


def terms(model: LinearModel, columns: Sequence[int], factors: Sequence[float], total: int) -> str:
    """The first few terms of a sum of `total`."""
    text = ""
    for column, factor in zip(columns[:_TERMS], factors, strict=False):
        size = "" if abs(factor) == 1 else rf"{figure(abs(factor))}\,"
        sign = " - " if factor < 0 else " + " * bool(text)
        text += f"{sign}{size}{member(model.variables, column)}"
    if total > _TERMS:
        text += rf" + \cdots \allowbreak\text{{ ({total - _TERMS:,} more)}}"
    return text or "0"


def row_of(model: LinearModel, row: int) -> str:
    start, stop = model.matrix.indptr[row : row + 2].tolist()
    shown = slice(start, min(stop, start + _TERMS))
    columns, factors = model.matrix.indices[shown].tolist(), model.matrix.data[shown].tolist()
    body = terms(model, columns, factors, stop - start)
    return between(float(model.rows.lower[row]), body, float(model.rows.upper[row]))


def objective_of(model: LinearModel) -> str:
    columns = model.cost.nonzero()[0]
    first = columns[:_TERMS]
    text = terms(model, first.tolist(), model.cost[first].tolist(), len(columns))
    return text + f" {'-' if model.offset < 0 else '+'} {figure(abs(model.offset))}" * bool(
        model.offset
    )


def between(lower: float, body: str, upper: float) -> str:
    if lower == upper:
        return f"{body} = {figure(upper)}"
    if math.isinf(upper):
        return rf"{body} \ge {figure(lower)}" if math.isfinite(lower) else rf"{body} \text{{ free}}"
    return rf"{figure(lower)} \le " * math.isfinite(lower) + rf"{body} \le {figure(upper)}"
