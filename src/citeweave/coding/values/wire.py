"""Values as JSON. This also runs in the sandbox, so it imports only the standard library."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

MOST_DEPTH = 30
MOST_ITEMS = 2_000_000
_LARGEST_PLAIN = 2**63
_LONGEST_DESCRIPTION = 1000
_PLAIN = frozenset({type(None), bool, float, str})
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


@dataclass(frozen=True)
class Opaque:
    """An object that is not plain data. It equals only another that is described alike."""

    description: str


class TooLargeError(ValueError):
    """A value has too many items, or is nested too deeply."""


def encode(value: Any, depth: int = 0) -> Any:
    """Reads what a value holds. Its own idea of equality is left behind."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is int:
        return value if abs(value) < _LARGEST_PLAIN else {"int": hex(value)}
    if depth > MOST_DEPTH:
        raise TooLargeError(f"is nested more than {MOST_DEPTH} deep")
    if issubclass(kind, list | range | deque | Iterator | MappingView):
        return _encode_each(value, depth)
    for container in (tuple, set, frozenset):
        if issubclass(kind, container):
            return {container.__name__: _encode_each(value, depth)}
    if issubclass(kind, Mapping):
        return {"dict": [_encode_each(value.keys(), depth), _encode_each(value.values(), depth)]}
    return _encode_single(value, depth)


def _encode_each(values: Iterable[Any], depth: int) -> list[Any]:
    items = list(islice(values, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise TooLargeError(f"has more than {MOST_ITEMS:,} items")
    kinds = set(map(type, items))
    if kinds <= _PLAIN or (kinds == {int} and max(map(abs, items)) < _LARGEST_PLAIN):
        return items
    return [encode(item, depth + 1) for item in items]


def _encode_single(value: Any, depth: int) -> Any:
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.generic | numpy.ndarray):
        plain = value.tolist()
        return encode(float(plain) if isinstance(plain, numpy.floating) else plain, depth + 1)
    for base, plainly in ((int, int.__int__), (float, float.__float__), (str, str.__str__)):
        if issubclass(type(value), base):
            return encode(plainly(value))
    if isinstance(value, Fraction | Decimal):
        is_whole = (isinstance(value, Fraction) or value.is_finite()) and value == int(value)
        return encode(int(value) if is_whole else float(value))
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, bytes | bytearray):
        return {"bytes": value.hex()}
    return {"opaque": value.description if isinstance(value, Opaque) else _describe(value)}


def _describe(value: object) -> str:
    kind = type(value)
    if kind.__repr__ is object.__repr__ and (fields := getattr(value, "__dict__", None)):
        # Without its fields, every node of a linked list would look like every other.
        inner = (f"{name}={_describe(each)}" for name, each in sorted(fields.items()))
        return f"{kind.__name__}({', '.join(inner)})"[:_LONGEST_DESCRIPTION]
    return _ADDRESS.sub("", repr(value))[:_LONGEST_DESCRIPTION]


def decode(data: Any) -> Any:
    """A fresh value. Raises ValueError for anything that `encode` could not have made."""
    if type(data) is list:
        return [decode(item) if type(item) in (list, dict) else item for item in data]
    if type(data) is not dict:
        return data
    try:
        ((tag, content),) = data.items()
        return _MAKERS[tag](decode(content))
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError("This is not an encoded value.") from error


_MAKERS: dict[str, Callable[[Any], Any]] = {
    "int": lambda digits: int(digits, 16),
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": lambda halves: dict(zip(*halves, strict=True)),
    "complex": lambda parts: complex(*parts),
    "bytes": bytes.fromhex,
    "opaque": lambda description: Opaque(str.__str__(description)),
}
