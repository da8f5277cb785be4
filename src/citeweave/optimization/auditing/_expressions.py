"""Arithmetic and conditions from a specification, worked out over an allowlisted syntax tree."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from citeweave.optimization.auditing._wording import choices

_LONGEST = 500
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, values: pd.Series(value).isin(values),
    ast.NotIn: lambda value, values: ~pd.Series(value).isin(values),
    ast.Is: lambda value, other: pd.isna(value) if other is None else value == other,
    ast.IsNot: lambda value, other: pd.notna(value) if other is None else value != other,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    # A set already stands for its size.
    "len": lambda value: len(value) if isinstance(value, list | dict) else value,
    "sum": lambda values: sum(values.values() if isinstance(values, dict) else values),
    "min": min,
    "max": max,
    "abs": abs,
    "int": int,
    "ceil": math.ceil,
    "floor": math.floor,
    "isna": pd.isna,
    "notna": pd.notna,
}
_QUOTED = re.compile(r"""("[^"]*"|'[^']*'|`[^`]*`)""")
_SPELLINGS = [
    (re.compile(pattern), python)
    for pattern, python in [
        (r"(?<![<>=!])=(?!=)", "=="),
        (r"&+|\bAND\b", " and "),
        (r"\|(\w+)\|", r"\1"),
        (r"\|+|\bOR\b", " or "),
        ("×", "*"),
        (r"\^", "**"),
        (r"\btrue\b", "True"),
        (r"\bfalse\b", "False"),
    ]
]


class ExpressionError(ValueError):
    """It cannot be worked out."""


def count(expression: str, names: Mapping[str, Any]) -> int:
    value = _value(expression, names)
    is_number = isinstance(value, int | float | np.integer) and 0 <= value < 1e15
    if not is_number or abs(value - round(value)) > 1e-6:
        raise ExpressionError(f"`{expression}` is not a whole number of zero or more.")
    return int(round(value))  # noqa: RUF046 (NumPy's integers round to themselves)


def chosen_rows(condition: str, frame: pd.DataFrame, names: Mapping[str, Any]) -> pd.DataFrame:
    chosen = _value(condition, {**names, **{str(name): column for name, column in frame.items()}})
    if not isinstance(chosen, pd.Series) or len(chosen) != len(frame):
        raise ExpressionError(f"`{condition}` is not a condition on the table's columns.")
    rows: pd.DataFrame = frame[_truth(chosen)]
    return rows


def _value(expression: str, names: Mapping[str, Any]) -> Any:
    if len(expression) > _LONGEST:
        raise ExpressionError(f"An expression may have at most {_LONGEST} characters.")
    parts, known = _QUOTED.split(expression.strip()), dict(names)
    for at, part in enumerate(parts):
        if at % 2 == 0:
            parts[at] = reduce(lambda text, pair: pair[0].sub(pair[1], text), _SPELLINGS, part)
        elif part.startswith("`"):
            parts[at] = f"_quoted_{at}"
            known[parts[at]] = _named(part[1:-1], names)
    try:
        with np.errstate(all="ignore"):
            return _walk(ast.parse("".join(parts), mode="eval").body, known)
    except ExpressionError:
        raise
    except (
        *(SyntaxError, ValueError, TypeError, LookupError),
        *(ArithmeticError, RecursionError, MemoryError),
    ) as error:
        raise ExpressionError(
            f"`{expression}` cannot be worked out. Use names, numbers, + - * / and comparisons, "
            "with a name that holds spaces in backticks, and text in quotes."
        ) from error


def _walk(node: ast.expr, names: Mapping[str, Any]) -> Any:  # noqa: C901 (a case for each form)
    def of(child: ast.expr) -> Any:
        return _walk(child, names)

    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return _named(name, names)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [of(item) for item in items]
        case ast.BinOp(left, sign, right):
            return _ARITHMETIC[type(sign)](_number(of(left)), _number(of(right)))
        case ast.UnaryOp(ast.USub(), operand):
            return -_number(of(operand))
        case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
            return ~_truth(of(operand))
        case ast.BoolOp(sign, values):
            join = operator.and_ if isinstance(sign, ast.And) else operator.or_
            return reduce(join, [_truth(of(value)) for value in values])
        case ast.Compare(left, signs, others):
            pairs = zip(signs, pairwise(map(of, [left, *others])), strict=True)
            return reduce(operator.and_, [_COMPARISONS[type(s)](*pair) for s, pair in pairs])
        case ast.Subscript(value, key):
            return of(value)[int(k) if isinstance(k := of(key), float) else k]
        case ast.Call(ast.Name(name), arguments, []):
            return _FUNCTIONS[name](*map(of, arguments))
        case ast.Call(ast.Attribute(value, "isna" | "notna" as name), [], []):
            return _FUNCTIONS[name](of(value))
    raise SyntaxError


def _named(name: str, names: Mapping[str, Any]) -> Any:
    if name not in names:
        raise ExpressionError(f"{name!r} is not known. {choices(name, names)}")
    return names[name]


def _number(value: Any) -> Any:
    """Floats, so that no power or repeated text can grow without limit."""
    return value.astype(float) if isinstance(value, pd.Series) else float(value)


def _truth(value: Any) -> Any:
    return value.notna() & value.astype(bool) if isinstance(value, pd.Series) else np.bool_(value)
