"""Writing values as Python, and reading them back without running anything."""

import ast
import math
import operator
import re
import warnings
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from citeweave.coding.values.wire import MOST_DEPTH, MOST_ITEMS, Opaque
from citeweave.core.errors import InputError

# Python refuses to write or read a longer integer in decimal.
_MOST_DECIMAL_BITS = 14_000
_MOST_BITS = 1_000_000
_LONG_DIGITS = re.compile(r"(?<![\w.])\d{4300,300000}(?![\w.])")
_SEQUENCES = (str, bytes, list, tuple)
_NAMES = {"true": True, "false": False, "null": None, "nan": math.nan, "inf": math.inf}
_NAMES |= {"NaN": math.nan, "Infinity": math.inf}
_NAMES |= {f"math.{name}": getattr(math, name) for name in ("nan", "inf", "pi", "e")}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}
_CONTAINERS: dict[type, Callable[..., Any]] = {ast.List: list, ast.Tuple: tuple, ast.Set: set}
_CALLS: dict[str, Callable[..., Any]] = {
    **{make.__name__: make for make in (int, float, complex, list, tuple, set, frozenset, dict)},
    "range": lambda *bounds: list(range(*bounds)[: MOST_ITEMS + 1]),
    "Counter": lambda *items: dict(Counter(*items)),
    "OrderedDict": dict,
    "deque": list,
    "math.sqrt": math.sqrt,
    "Opaque": lambda description: Opaque(str.__str__(description)),
}


def literal(value: Any) -> str:
    """Python source for the value, which is the same text in every process."""
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, complex):
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    if isinstance(value, int) and value.bit_length() > _MOST_DECIMAL_BITS:
        return hex(value)
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset) and value:
        items = "{" + ", ".join(sorted(map(literal, value), key=lambda s: (len(s), s))) + "}"
        return items if isinstance(value, set) else f"frozenset({items})"
    return f"Opaque({value.description!r})" if isinstance(value, Opaque) else repr(value)


def parse_literal(text: str) -> Any:
    """Reads literals, JSON's constants and simple arithmetic. Raises InputError otherwise."""
    return evaluate(parse_expression(text))


def parse_expression(text: str) -> ast.expr:
    def shorten(digits: re.Match[str]) -> str:
        return hex(int(Decimal(digits[0])))

    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(text.strip(), mode="eval").body
            except SyntaxError:
                return ast.parse(_LONG_DIGITS.sub(shorten, text.strip()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _unreadable(text) from None


def evaluate(node: ast.expr, names: dict[str, Any] | None = None) -> Any:
    """The value of a parsed literal, which may use the given names."""
    try:
        return _Evaluation(_NAMES | (names or {})).value(node, 0)
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise InputError(
            f"A value cannot be read ({error}). Write a Python literal, such as [1, 'a']."
        ) from None


def _unreadable(text: str) -> InputError:
    shown = text if len(text) <= 60 else text[:57] + "..."
    return InputError(f"{shown!r} cannot be read. Write a Python literal, such as [1, 'a'].")


class _Evaluation:
    """Counts the items that it makes, since a short text can ask for a vast value."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._room = 5 * MOST_ITEMS

    def value(self, node: ast.expr | None, depth: int) -> Any:
        if depth > MOST_DEPTH + 2:
            raise ValueError(f"it is nested more than {MOST_DEPTH} deep")
        depth += 1
        match node:
            case ast.Constant(value) if value is not ...:
                return value
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return _CONTAINERS[type(node)](self.value(item, depth) for item in items)
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return {self.value(k, depth): self.value(v, depth) for k, v in pairs}
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self.value(operand, depth))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._combine(self.value(left, depth), op, self.value(right, depth))
            case ast.Call(function, arguments, []) if _dotted(function) in _CALLS:
                values = [self.value(each, depth) for each in arguments]
                return self._spend(_CALLS[_dotted(function)](*values))
            case ast.Name() | ast.Attribute() if _dotted(node) in self._names:
                return self._spend(self._names[_dotted(node)])
        name = _dotted(node.func if isinstance(node, ast.Call) else node)
        raise ValueError(f"it uses {name}" if name else "it is code")

    def _combine(self, a: Any, op: ast.operator, b: Any) -> Any:
        if isinstance(op, ast.Mult) and isinstance(b, _SEQUENCES):
            a, b = b, a
        if isinstance(a, _SEQUENCES):
            if not isinstance(op, ast.Add | ast.Mult):
                raise ValueError("it is code")
            self._spend(a, times=max(operator.index(b), 1) if isinstance(op, ast.Mult) else 1)
        elif isinstance(a, int) and isinstance(b, int):
            bits = {ast.Pow: (a.bit_length() - 1) * b, ast.LShift: b}.get(type(op), 0)
            bits = max(bits, a.bit_length(), b.bit_length())
            self._room -= bits // 2
            if bits > _MOST_BITS or self._room < 0:
                raise ValueError("it is too large")
        return _OPERATORS[type(op)](a, b)

    def _spend(self, value: Any, times: int = 1) -> Any:
        if isinstance(value, str | bytes | list | tuple | set | frozenset | dict):
            self._room -= len(value) * times
            if self._room < 0 or len(value) * times > MOST_ITEMS:
                raise ValueError("it is too large")
            if not isinstance(value, str | bytes):
                for item in value.items() if isinstance(value, dict) else value:
                    self._spend(item, times)
        return value


def _dotted(node: ast.expr | None) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
