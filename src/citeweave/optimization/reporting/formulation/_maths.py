"""Expanded expressions as LaTeX."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum, auto

from citeweave.export.tex import escape
from citeweave.optimization.reporting.formulation._expanding import plain_members
from citeweave.optimization.reporting.formulation._terms import (
    Clause,
    Symbol,
    UntranslatableError,
    call,
    called,
    is_data,
    negated,
    over,
    substituted,
    symbols,
)
from citeweave.optimization.reporting.formulation._typesetting import COMMA, figure, name_of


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

RELATIONS: dict[type[ast.cmpop], str] = {
    ast.LtE: r"\le",
    ast.GtE: r"\ge",
    ast.Eq: "=",
    ast.Lt: "<",
    ast.Gt: ">",
    ast.NotEq: r"\ne",
    ast.In: r"\in",
    ast.NotIn: r"\notin",
    ast.Is: "=",
    ast.IsNot: r"\ne",
}
_BRACKETS = {"len": ("|", "|"), "abs": ("|", "|"), "ceil": (r"\lceil ", r"\rceil ")}
_BRACKETS["floor"] = (r"\lfloor ", r"\rfloor ")
_LONGEST_CODE = 60


class Maths:
    """Sets formulas, and gives distinct things distinct names throughout a document."""

    def __init__(self) -> None:
        self.names: dict[Symbol, str] = {}
        self.defaults: set[Symbol] = set()
        """The data that is taken as zero where it has no entry."""
        self._indexes: dict[Symbol, str] = {}

    def tex(self, node: ast.expr, at_least: Level = Level.OR) -> str:
        text, level = self._piece(node)
        if level >= at_least:
            return text
        return rf"\Bigl({text}\Bigr)" if r"\sum" in text else f"({text})"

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
                    lines.append(self._membership(clause.target, clause.iter))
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

    def _piece(self, node: ast.expr) -> Piece:
        found: Piece | None = None
        match node:
            case Symbol():
                found = name_of(self._name(node)), Level.ATOM
            case ast.Constant() | ast.Tuple() | ast.List() | ast.Set():
                found = self._literal(node)
            case ast.BinOp() | ast.UnaryOp():
                found = self._arithmetic(node)
            case ast.Compare() | ast.BoolOp() | ast.IfExp():
                found = self._logic(node)
            case ast.Subscript() | ast.Attribute():
                found = self._entry(node)
            case ast.Call():
                found = self._call(node)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() if is_data(node):
                with self.within(node.generators, node) as lines:
                    is_filter = ast.dump(node.elt) == ast.dump(node.generators[0].target) and [
                        *symbols(node.elt)
                    ] == [*symbols(node.generators[0].target)]
                    head = lines.pop(0) if is_filter else self.tex(node.elt)
                found = rf"\{{{head}{' : ' * bool(lines)}{COMMA.join(lines)}\}}", Level.ATOM
        return found or self._code(node)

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

    def _literal(self, node: ast.Constant | ast.Tuple | ast.List | ast.Set) -> Piece | None:
        if not isinstance(node, ast.Constant):
            if not is_data(node):
                return None
            inner = COMMA.join(map(self.tex, node.elts))
            return (f"({inner})" if isinstance(node, ast.Tuple) else rf"\{{{inner}\}}"), Level.ATOM
        if isinstance(node.value, str):
            return rf"\textrm{{{escape(node.value)}}}", Level.ATOM
        if isinstance(node.value, int | float) and not isinstance(node.value, bool):
            text = figure(node.value)
            return text, Level.TIMES if "times" in text else Level.ATOM
        return rf"\textrm{{{escape(str(node.value).lower())}}}", Level.ATOM

    def _arithmetic(self, node: ast.BinOp | ast.UnaryOp) -> Piece | None:
        match node:
            case ast.UnaryOp(op=ast.USub()):
                return f"-{self.tex(node.operand, Level.SUM)}", Level.PLUS
            case ast.UnaryOp(op=ast.Not()):
                return self._test(node, Level.OR), Level.AND
            case ast.BinOp(op=ast.Add(), right=ast.UnaryOp(op=ast.USub(), operand=term)):
                return self._piece(ast.BinOp(node.left, ast.Sub(), term))
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                sign, level = (
                    ("+", Level.PLUS) if isinstance(node.op, ast.Add) else ("-", Level.SUM)
                )
                right = self.tex(node.right, level)
                right = f"({right})" if right.startswith("-") else right
                return f"{self.tex(node.left, Level.PLUS)} {sign} {right}", Level.PLUS
            case ast.BinOp(op=ast.Mult(), left=ast.UnaryOp(op=ast.USub(), operand=factor)):
                return self._piece(ast.UnaryOp(ast.USub(), ast.BinOp(factor, node.op, node.right)))
            case ast.BinOp(op=ast.Mult()):
                right, level = self.tex(node.right, Level.SUM), self._level(node.right)
                is_coefficient = isinstance(node.left, ast.Constant) and not right[0].isdigit()
                times = r"\," if is_coefficient else r" \cdot "
                level = Level.SUM if level == Level.SUM else Level.TIMES
                return f"{self.tex(node.left, Level.TIMES)}{times}{right}", level
            case ast.BinOp(op=ast.Div() | ast.FloorDiv()):
                text = rf"\frac{{{self.tex(node.left)}}}{{{self.tex(node.right)}}}"
                is_floor = isinstance(node.op, ast.FloorDiv)
                return rf"\left\lfloor{text}\right\rfloor " if is_floor else text, Level.TIMES
            case ast.BinOp(op=ast.Mod()):
                left, right = self.tex(node.left, Level.ATOM), self.tex(node.right, Level.ATOM)
                return rf"{left} \bmod {right}", Level.RELATION
            case ast.BinOp(op=ast.Pow()):
                return (
                    f"{{{self.tex(node.left, Level.ATOM)}}}^{{{self.tex(node.right)}}}",
                    Level.TIMES,
                )
        return None

    def _level(self, node: ast.expr) -> Level:
        is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_product and isinstance(node, ast.BinOp):
            return self._level(node.right)
        return (
            Level.SUM
            if (isinstance(node, ast.Call)
            and not is_data(node))
            or called(node) in ("sum", "quicksum")
            else Level.ATOM
        )

    def _logic(self, node: ast.Compare | ast.BoolOp | ast.IfExp) -> Piece | None:
        if isinstance(node, ast.IfExp):
            cases = []
            rest: ast.expr = node
            while isinstance(rest, ast.IfExp):
                cases.append(rf"{self.tex(rest.body)} & \text{{if }} {self._test(rest.test)}")
                rest = rest.orelse
            lines = r" \\ {}".join([*cases, rf"{self.tex(rest)} & \text{{otherwise}}"])
            return rf"\choice{{{lines}}}", Level.ATOM
        if isinstance(node, ast.BoolOp):
            return None  # Outside a test, `a or b` is one of the two values.
        text = self.tex(node.left, Level.RELATION if _is_remainder(node.left) else Level.PLUS)
        for op, right in zip(node.ops, node.comparators, strict=True):
            is_member = isinstance(op, ast.In | ast.NotIn)
            shown = self._set(right) if is_member else self.tex(right, Level.PLUS)
            text += f" {RELATIONS[type(op)]} {shown}"
        return text, Level.RELATION

    def _test(self, node: ast.expr, at_least: Level = Level.OR) -> str:
        match node:
            case ast.BoolOp():
                word, level = (
                    ("or", Level.OR) if isinstance(node.op, ast.Or) else ("and", Level.AND)
                )
                text = rf"\text{{ {word} }}\allowbreak ".join(
                    self._test(v, Level.AND) for v in node.values
                )
                return text if level >= at_least else f"({text})"
            case ast.UnaryOp(op=ast.Not(), operand=ast.ListComp() | ast.SetComp() as listing):
                return rf"{self.tex(listing)} = \emptyset"
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                if not isinstance(opposite := negated(inner), ast.UnaryOp):
                    return self._test(opposite, at_least)
                return rf"\text{{not }}{self.tex(inner, Level.ATOM)}"
            case ast.ListComp() | ast.SetComp():
                return rf"{self._set(node)} \ne \emptyset"
        return self.tex(node)

    def _entry(self, node: ast.Subscript | ast.Attribute) -> Piece | None:
        keys: list[ast.expr] = []
        base: ast.expr = node
        while isinstance(base, ast.Subscript) and not self._column(base):
            key = base.slice
            keys[:0] = key.elts if isinstance(key, ast.Tuple) else [key]
            base = base.value
        match base, keys:
            case ast.Attribute(Symbol() as table, "loc" | "at"), [*rows, ast.Constant(str(c))] if (
                rows
            ):
                base, keys = ast.Attribute(table, c), rows
        name = self._name(base) if isinstance(base, Symbol) else self._column(base)
        if not name or any(isinstance(k, ast.Slice | ast.Starred | ast.UnaryOp) for k in keys):
            return None
        below = ",".join(self.tex(key, Level.RELATION) for key in keys)
        return name_of(name) + f"_{{{below}}}" * bool(keys), Level.ATOM

    def _column(self, node: ast.expr) -> str | None:
        """`plants.capacity`, for a column of a table or of one of its rows."""
        match node:
            case ast.Attribute(
                Symbol(kind="index" | "table" | "data") as owner, str(column)
            ) | ast.Subscript(Symbol(kind="index" | "table") as owner, ast.Constant(str(column))):
                return f"{self._name(owner)}.{column}"
        return None

    def _call(self, node: ast.Call) -> Piece | None:
        name = called(node)
        match node.func, node.args:
            case _, [terms] if (
                name in ("sum", "quicksum") and _is_library(node) and not node.keywords
            ):
                return self._sum(plain_members(terms))
            case _, [*factors, Symbol(kind="variable") as last] if name in (
                "summation",
                "sum_product",
            ):
                index = Symbol("k", "index")
                term: ast.expr = ast.Subscript(last, index)
                for factor in reversed(factors):
                    term = ast.BinOp(ast.Subscript(factor, index), ast.Mult(), term)
                return None if node.keywords else self._sum(ast.ListComp(term, [over(index, last)]))
            case ast.Attribute(Symbol(kind="data") as owner, "get"), [key, ast.Constant(0)]:
                self.defaults.add(owner)
                return self._piece(ast.Subscript(owner, key))
            case _, [value] if name == "value" and _is_library(node) and is_data(value):
                return self._piece(value)
            case _, [value] if name in _BRACKETS and _is_library(node) and is_data(value):
                return self.tex(value).join(_BRACKETS[name]), Level.ATOM
            case ast.Name(), _ if is_data(node) and not node.keywords:
                inner = COMMA.join(map(self.tex, node.args))
                return rf"\operatorname{{\textrm{{{escape(name)}}}}}({inner})", Level.ATOM
            case ast.Attribute(Symbol() as owner, "prev" | "next" | "first" | "last"), _:
                return self._piece(call(name, owner, *node.args))
        return None

    def _sum(self, terms: ast.expr) -> Piece | None:
        match terms:
            case ast.GeneratorExp() | ast.ListComp():
                with self.within(terms.generators, terms) as lines:
                    below = r" \\ {}".join(lines)
                    below = rf"\substack{{{below}}}" if lines[1:] else below
                    return rf"\sum_{{{below}}} {self.tex(terms.elt, Level.SUM)}", Level.SUM
            case ast.BinOp(op=ast.Add()):
                return self._piece(
                    ast.BinOp(call("sum", terms.left), ast.Add(), call("sum", terms.right))
                )
            case ast.IfExp():
                return self._piece(
                    ast.IfExp(terms.test, call("sum", terms.body), call("sum", terms.orelse))
                )
            case ast.List(elts=items) | ast.Tuple(elts=items):
                total = items[0] if items else ast.Constant(0)
                for item in items[1:]:
                    total = ast.BinOp(total, ast.Add(), item)
                return self._piece(total)
            case ast.Call(func=ast.Attribute(Symbol() as owner, "values"), args=[]):
                index = Symbol("k", "index")
                return self._sum(ast.ListComp(ast.Subscript(owner, index), [over(index, owner)]))
        return None

    def _membership(self, target: ast.expr, values: ast.expr) -> str:
        return rf"{self.tex(target)} \in {self._set(values)}"

    def _set(self, values: ast.expr) -> str:
        match values:
            case Symbol(kind="variable"):
                return rf"\operatorname{{indexes}}({self.tex(values)})"
            case ast.Call(args=[_] | [_, _] as ends) if called(values) in ("range", "RangeSet"):
                is_range = called(values) == "range"
                first = ends[0] if ends[1:] else ast.Constant(0 if is_range else 1)
                last = _one_less(ends[-1]) if is_range else ends[-1]
                return rf"\{{{self.tex(first)},\dots,{self.tex(last)}\}}"
            case ast.Call(keywords=[]) if called(values) == "product" and values.args[1:]:
                return r" \times ".join(map(self._set, values.args))
        return self.tex(values, Level.PLUS)


def _is_library(node: ast.Call) -> bool:
    """`sum(...)` and `pyo.quicksum(...)`, but not a method of the data."""
    return not any(symbols(node.func))


def _is_remainder(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)


def _one_less(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value=int(whole)) if whole > 0:
            return ast.Constant(whole - 1)
        case ast.BinOp(op=ast.Add(), right=ast.Constant(value=1)):
            return node.left
        case ast.BinOp(op=ast.Sub(), right=ast.Constant(value=int(whole))):
            return ast.BinOp(node.left, node.op, ast.Constant(whole + 1))
    return ast.BinOp(node, ast.Sub(), ast.Constant(1))


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "′"
    return name
