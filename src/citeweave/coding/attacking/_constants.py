"""The numbers and strings that a task and its candidates mention. Bugs gather next to them."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

_MOST = 60
_LARGEST = 10**19


@dataclass(frozen=True)
class Constants:
    numbers: tuple[float, ...] = ()
    strings: tuple[str, ...] = ()


def constants_in(prose: str, sources: Iterable[str]) -> Constants:
    found: Counter[float | str] = Counter()
    found.update(int(digits) for digits in re.findall(r"(?<![\w.])-?\d{1,18}\b", prose))
    found.update(quoted(prose))
    for source in sources:
        found.update(list(dict.fromkeys(_in_code(source))))
    common = [value for value, _ in found.most_common()]
    numbers = [v for v in common if not isinstance(v, str) and abs(v) <= _LARGEST]
    strings = [v for v in common if isinstance(v, str) and 0 < len(v) <= 24 and v != "__main__"]
    return Constants(tuple(numbers[:_MOST]), tuple(strings[:_MOST]))


def quoted(prose: str) -> list[str]:
    return [text for _, text in re.findall(r"""(?<!\w)(["'`])([^"'`\n]{1,24})\1(?!\w)""", prose)]


def _in_code(source: str) -> Iterable[float | str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            pending: list[ast.AST] = [ast.parse(source)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    while pending:
        match node := pending.pop():
            case ast.Raise() | ast.Expr(value=ast.Constant()):
                continue
            case ast.Constant(value=int() | float() | str() as value) if type(value) is not bool:
                yield value
            case ast.UnaryOp(ast.USub(), ast.Constant(value=int() | float() as value)):
                yield -value
            case ast.BinOp(ast.Constant(int(a)), ast.Pow(), ast.Constant(int(b))) if max(a, b) < 65:
                yield a**b
            case ast.BinOp(ast.Constant(int(a)), ast.LShift(), ast.Constant(int(b))) if b < 65:
                yield a << b
        pending.extend(ast.iter_child_nodes(node))
