"""Expanded expressions as LaTeX: entries of data, sums and sets."""

import ast

from citeweave.export.tex import escape
from citeweave.optimization.reporting.formulation._algebra import Algebra, listings
from citeweave.optimization.reporting.formulation._expanding import plain_members
from citeweave.optimization.reporting.formulation._notation import EVERY_VALUE, Level, Piece
from citeweave.optimization.reporting.formulation._terms import (
    Symbol,
    call,
    called,
    is_data,
    members,
    over,
    symbols,
)
from citeweave.optimization.reporting.formulation._typesetting import COMMA, name_of

_BRACKETS = {"len": ("|", "|"), "abs": ("|", "|"), "ceil": (r"\lceil ", r"\rceil ")}
_BRACKETS["floor"] = (r"\lfloor ", r"\rfloor ")


class Maths(Algebra):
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
                found = self._listing(node)
        return found or self._code(node)

    def _listing(self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp) -> Piece:
        targets = [index for loop in node.generators for index in symbols(loop.target)]
        is_selection = members(node.elt) == targets
        with self.within(node.generators, node) as lines:
            head = lines.pop(0) if is_selection and not node.generators[1:] else self.tex(node.elt)
        text = f"{head}{' : ' * bool(lines)}{COMMA.join(lines)}"
        # A list may hold a value twice.
        is_set = is_selection or isinstance(node, ast.SetComp)
        return rf"\{{{text}\}}" if is_set else f"[{text}]", Level.ATOM

    def _entry(self, node: ast.Subscript | ast.Attribute) -> Piece | None:
        match node:
            case ast.Attribute(ast.Subscript(ast.Attribute(_, "loc")) as row, column):
                node = ast.Subscript(row, ast.Constant(column))
        keys: list[ast.expr] = []
        base: ast.expr = node
        while isinstance(base, ast.Subscript) and not self._column(base):
            keys[:0] = members(base.slice)
            base = base.value
        match base, keys:
            case ast.Attribute(Symbol() as table, "loc" | "at"), [_, *_, ast.Constant(str(column))]:
                base, keys = ast.Attribute(table, column), keys[:-1]
            case ast.Attribute(Symbol() as table, "loc" | "at"), [_, *_]:
                base = table
        name = self._name(base) if isinstance(base, Symbol) else self._column(base)
        if not name or any(isinstance(k, ast.Slice | ast.Starred | ast.UnaryOp) for k in keys):
            return None
        below = ",".join(self.tex(_without_str(key), Level.RELATION) for key in keys)
        return name_of(name) + f"_{{{below}}}" * bool(keys), Level.ATOM

    def _entry_or_default(self, owner: Symbol, key: ast.expr, default: ast.expr) -> Piece | None:
        """The default is stated with the name, so it must be the same throughout."""
        if any(each.kind == "index" for each in symbols(default)):
            return None
        if self.defaults.setdefault(owner, self.tex(default)) != self.tex(default):
            return None
        return self._piece(ast.Subscript(owner, key))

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
            case ast.Attribute(Symbol(kind="data") as owner, "get"), [key, default]:
                return self._entry_or_default(owner, key, default)
            case _, [value] if name == "value" and _is_library(node) and is_data(value):
                return self._piece(value)
            case ast.Name(id="len"), [terms] if len(listings(terms)) == 1:
                return f"|{self.tex(listings(terms)[0])}|", Level.ATOM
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
            case ast.Subscript(Symbol(kind="variable") as variable, key):
                free = {each: Symbol("k", "index") for each in members(key) if _is_every(each)}
                term = ast.Subscript(variable, ast.Tuple([free.get(k, k) for k in members(key)]))
                loops = [over(index, EVERY_VALUE) for index in free.values()]
                return self._sum(ast.ListComp(term, loops)) if loops else None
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


def _is_every(key: ast.expr) -> bool:
    return isinstance(key, ast.Slice) and not (key.lower or key.upper or key.step)


def _without_str(key: ast.expr) -> ast.expr:
    match key:
        case ast.Call(func=ast.Name(id="str"), args=[inner]):
            return inner
    return key


def _one_less(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value=int(whole)) if whole > 0:
            return ast.Constant(whole - 1)
        case ast.BinOp(op=ast.Add(), right=ast.Constant(value=1)):
            return node.left
        case ast.BinOp(op=ast.Sub(), right=ast.Constant(value=int(whole))):
            return ast.BinOp(node.left, node.op, ast.Constant(whole + 1))
    return ast.BinOp(node, ast.Sub(), ast.Constant(1))
