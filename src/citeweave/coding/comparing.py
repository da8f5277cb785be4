"""Deciding whether two outputs are the same answer."""

import cmath
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_NUMBERS = (int, float, complex)
_SETS = (set, frozenset)
# Pairing off items that are only nearly equal takes quadratic time.
_MOST_PAIRED = 300


@dataclass(frozen=True)
class Comparison:
    """Python's `==`, so True is 1 and a tuple is not a list, with allowances for floats."""

    tolerance: float = 1e-6
    """Absolute or relative, whichever is larger. Integers are compared exactly."""
    unordered: bool = False
    """The outermost list, or the lines of an output, may come in any order."""
    by_tokens: bool = False
    """Outputs are printed text. A task sets this from its kind."""
    ignore_case: bool = False
    """Of printed text."""

    def same(self, a: Any, b: Any) -> bool:
        if self.by_tokens and isinstance(a, str) and isinstance(b, str):
            return a == b or self._same_text(a, b)
        if self._same_value(a, b):
            return True
        is_sequence = isinstance(a, list | tuple) and type(a) is type(b)
        return self.unordered and is_sequence and _pair_off(a, b, self._same_value)

    def _same_value(self, a: Any, b: Any) -> bool:
        if a == b:
            return True
        if isinstance(a, _NUMBERS) and isinstance(b, _NUMBERS):
            return self._same_number(a, b)
        if isinstance(a, _SETS) and isinstance(b, _SETS):
            return _pair_off(a - b, b - a, self._same_value)
        if type(a) is not type(b):
            return False
        if isinstance(a, dict):
            if a.keys() == b.keys():
                return all(self._same_value(value, b[key]) for key, value in a.items())
            return _pair_off(a.items(), b.items(), self._same_value)
        if isinstance(a, list | tuple):
            return len(a) == len(b) and all(map(self._same_value, a, b))
        return False

    def _same_number(self, a: complex, b: complex) -> bool:
        if isinstance(a, int) or isinstance(b, int):
            # Otherwise a count of millions that went through a float could be off by one.
            other = b if isinstance(a, int) else a
            if isinstance(other, int) or (isinstance(other, float) and other.is_integer()):
                return a == b
        try:
            if cmath.isnan(a) and cmath.isnan(b):
                return True
            return cmath.isclose(a, b, rel_tol=self.tolerance, abs_tol=self.tolerance)
        except OverflowError:
            return False

    def _same_text(self, a: str, b: str) -> bool:
        if self.ignore_case:
            a, b = a.lower(), b.lower()
        if self._same_tokens(a.split(), b.split()):
            return True
        if not self.unordered:
            return False
        first, second = _rows(a), _rows(b)
        if len(first) == len(second) == 1:
            return _pair_off(first[0], second[0], self._same_token)
        return _pair_off(first, second, self._same_tokens)

    def _same_tokens(self, a: list[str], b: list[str]) -> bool:
        return a == b or (len(a) == len(b) and all(map(self._same_token, a, b)))

    def _same_token(self, a: str, b: str) -> bool:
        if a == b:
            return True
        if not (_NUMBER.fullmatch(a) and _NUMBER.fullmatch(b)):
            return False
        first, second = _number(a), _number(b)
        if first is None or second is None or (isinstance(first, int) and isinstance(second, int)):
            return False  # Digits alone may be a string, in which 007 is not 7.
        return self._same_number(first, second)


def _rows(text: str) -> list[list[str]]:
    return [tokens for line in text.splitlines() if (tokens := line.split())]


def _number(token: str) -> float | None:
    value = float(token)
    if cmath.isinf(value):
        return None
    is_whole = token.lstrip("+-").isdigit() and len(token) < 400
    return int(token) if is_whole else value


def _pair_off(a: Collection[Any], b: Collection[Any], same: Callable[[Any, Any], bool]) -> bool:
    if len(a) != len(b):
        return False
    first, second = sorted(a, key=_order), sorted(b, key=_order)
    if all(map(same, first, second)):
        return True
    if len(first) > _MOST_PAIRED:
        return False
    for item in first:
        place = next((i for i, other in enumerate(second) if same(item, other)), None)
        if place is None:
            return False
        del second[place]
    return True


def _order(value: Any) -> tuple[str, Any]:
    """Sorts any values, so that those which are the same tend to fall in the same place."""
    if isinstance(value, int | float):
        return ("number", value) if value == value else ("nan", 0)
    if isinstance(value, list | tuple):
        return "sequence", [_order(item) for item in value]
    if isinstance(value, (*_SETS, dict)):
        return "set", sorted(map(_order, value.items() if isinstance(value, dict) else value))
    return "text", value if isinstance(value, str) else repr(value)
