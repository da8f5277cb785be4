"""Names, indexes and brackets: what every part of a formula shares."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum, auto

from citeweave.export.tex import escape
from citeweave.optimization.reporting.formulation._terms import (
    Clause,
    Symbol,
    UntranslatableError,
    is_data,
    substituted,
    symbols,
)


class Level(IntEnum):
    """How tightly a piece of a formula holds together."""

    OR = auto()
    AND = auto()
    RELATION = auto()
    PLUS = auto()
    SUM = auto()
    TIMES = auto()
    ATOM = auto()


Piece = tuple[str, Level]

EVERY_VALUE = ast.Constant(...)
"""What an index runs over when the program gives a colon in its place."""
_LONGEST_CODE = 60


class Notation:
    """Gives distinct things distinct names throughout a document."""

    def __init__(self) -> None:
        self.names: dict[Symbol, str] = {}
        self.defaults: dict[Symbol, str] = {}
        """What data is taken to be where it has no entry."""
        self._indexes: dict[Symbol, str] = {}

    def tex(self, node: ast.expr, at_least: Level = Level.OR) -> str:
        return held(self._piece(node), at_least)

    def _piece(self, node: ast.expr) -> Piece:
        raise NotImplementedError

    def _test(self, node: ast.expr, at_least: Level = Level.OR) -> str:
        raise NotImplementedError

    def _set(self, values: ast.expr) -> str:
        raise NotImplementedError

    @contextmanager
    def within(self, clauses: Sequence[Clause], body: ast.AST) -> Iterator[list[str]]:
        """Each clause as LaTeX. Their indexes have names until the block ends."""
        outer, lines = dict(self._indexes), []
        others = {self._name(each) for each in symbols(body) if each.kind != "index"}
        try:
            for clause in clauses:
                if isinstance(clause, ast.comprehension):
                    for index in symbols(clause.target):
                        self._indexes[index] = _unused(
                            index.name, {*others, *self._indexes.values()}
                        )
                    among = "" if clause.iter is EVERY_VALUE else rf" \in {self._set(clause.iter)}"
                    lines.append(self.tex(clause.target) + among)
                for test in clause.ifs if isinstance(clause, ast.comprehension) else [clause]:
                    is_both = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
                    tests = test.values if is_both and isinstance(test, ast.BoolOp) else [test]
                    lines += [self._test(each, Level.AND) for each in tests]
            yield lines
        finally:
            self._indexes = outer

    def _name(self, symbol: Symbol) -> str:
        if symbol.kind == "model" or (symbol.kind == "index" and symbol not in self._indexes):
            raise UntranslatableError
        if symbol.kind == "index":
            return self._indexes[symbol]
        if symbol not in self.names:
            self.names[symbol] = _unused(symbol.name, set(self.names.values()))
        return self.names[symbol]

    def _code(self, node: ast.expr) -> Piece:
        """Data that has no notation is shown as the code that computes it."""
        inner = {
            index: ast.Name(index.name)
            for loop in ast.walk(node)
            if isinstance(loop, ast.comprehension)
            for index in symbols(loop.target)
        }
        outer = {each: ast.Name(self._name(each)) for each in symbols(node) if each not in inner}
        is_ambiguous = {name.id for name in inner.values()} & {name.id for name in outer.values()}
        text = ast.unparse(substituted(node, inner | outer))
        if is_ambiguous or not is_data(node) or len(text) > _LONGEST_CODE:
            raise UntranslatableError
        is_tight = isinstance(node, ast.Call | ast.Subscript | ast.Attribute | ast.Name)
        return rf"\texttt{{{escape(text)}}}", Level.ATOM if is_tight else Level.OR


def held(piece: Piece, at_least: Level) -> str:
    text, level = piece
    if level >= at_least:
        return text
    return rf"\Bigl({text}\Bigr)" if r"\sum" in text else f"({text})"


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "′"
    return name
