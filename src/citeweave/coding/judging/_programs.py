"""What can be told about a candidate without running it."""

import ast
import hashlib
import warnings
from dataclasses import dataclass


@dataclass(frozen=True)
class Entrant:
    source: str
    key: str
    """Shared by sources that differ only in comments, docstrings and layout."""
    raises: frozenset[str] = frozenset()
    """The exceptions that it raises on purpose."""
    problem: str | None = None


def read_entrant(source: str) -> Entrant:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        nodes = list(ast.walk(tree))
        for node in nodes:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = None
        return Entrant(
            source, _digest(ast.dump(tree)), frozenset(filter(None, map(_raised, nodes)))
        )
    except SyntaxError as error:
        return Entrant(source, _digest(source), problem=f"{type(error).__name__}: {error}")
    except (ValueError, RecursionError, MemoryError):
        return Entrant(source, _digest(source))


def _raised(node: ast.AST) -> str | None:
    match node:
        case ast.Assert():
            return "AssertionError"
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name
    return None


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
