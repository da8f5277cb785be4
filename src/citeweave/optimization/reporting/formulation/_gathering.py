"""Sums and lists that a program builds up a term at a time, as single expressions."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from citeweave.optimization.reporting.formulation._expanding import Expander
from citeweave.optimization.reporting.formulation._terms import (
    UNKNOWN,
    Clause,
    Gathering,
    Indexed,
    Scope,
    Statement,
    Symbol,
    UntranslatableError,
    Value,
    call,
    called,
    generator,
)


@dataclass(frozen=True)
class Addition:
    name: str
    key: ast.expr | None
    term: ast.expr
    is_listed: bool


def addition(node: ast.stmt) -> Addition | None:
    """`total += term` or `terms.append(term)`, either of which may be under a key."""
    match node:
        case ast.AugAssign(target=target, op=ast.Add() | ast.Sub() as op, value=term):
            is_listed = False
        case ast.Assign(
            targets=[ast.Name() as target],
            value=ast.BinOp(left=ast.Name(id=name), op=ast.Add() | ast.Sub() as op, right=term),
        ) if name == target.id:
            is_listed = False
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append", value=target), args=[term])):
            is_listed, op = True, ast.Add()
        case _:
            return None
    term = ast.UnaryOp(ast.USub(), term) if isinstance(op, ast.Sub) else term
    match target:
        case ast.Name(id=name):
            return Addition(name, None, term, is_listed)
        case ast.Subscript(value=ast.Name(id=name), slice=key):
            return Addition(name, key, term, is_listed)
        case ast.Call(
            func=ast.Attribute(attr="setdefault", value=ast.Name(id=name)),
            args=[key, ast.List(elts=[])],
        ):
            return Addition(name, key, term, is_listed)
    return None


def gather(expander: Expander, added: Addition, scope: Scope, clauses: Sequence[Clause]) -> None:
    old, term = scope.names.get(added.name, UNKNOWN), expander.expand(added.term, scope)
    if isinstance(old, Gathering):
        clauses = list(clauses[old.depth :])
        if added.key:
            clauses.append(ast.Compare(expander.expand(added.key, scope), [ast.Eq()], [old.key]))
        old.forms.add(("keyed " if added.key else "") + ("list" if added.is_listed else "sum"))
        old.terms.append(Statement(clauses, term))
    elif added.key or old is UNKNOWN or not isinstance(old, ast.expr) or is_shared(old, scope):
        raise UntranslatableError
    else:
        scope.names[added.name] = _plus(old, ast.List([term]) if added.is_listed else term)


def gathered(gathering: Gathering) -> Value:
    """What the name stands for once its loop has ended."""
    start, (form, *others) = gathering.start, gathering.forms or {"replaced"}
    if others or form == "replaced" or start is UNKNOWN or not isinstance(start, ast.expr):
        return UNKNOWN
    if form.startswith("keyed") and not is_empty(start):
        return UNKNOWN
    parts = map(generator, gathering.terms)
    whole = reduce(
        _plus, (call("sum" if form.endswith("sum") else "list", part) for part in parts), start
    )
    return Indexed([gathering.key], whole) if form.startswith("keyed") else whole


def merged(test: ast.expr, if_so: Value, if_not: Value) -> Value:
    """What a name stands for after both sides of a branch."""
    if if_so is if_not:
        return if_so
    if UNKNOWN in (if_so, if_not) or not isinstance(if_so, ast.expr):
        return UNKNOWN
    if not isinstance(if_not, ast.expr):
        return UNKNOWN
    match if_so:
        case ast.BinOp(op=ast.Add(), left=left, right=term) if left is if_not:
            nothing = ast.List([]) if isinstance(term, ast.List) else ast.Constant(0)
            return ast.BinOp(left, ast.Add(), ast.IfExp(test, term, nothing))
    return ast.IfExp(test, if_so, if_not)


def is_empty(node: ast.expr) -> bool:
    """Whether it is zero or an empty list, or a dictionary of nothing else."""
    match node:
        case Symbol():
            return node.empty
        case ast.Constant(value=0) | ast.List(elts=[]) | ast.Dict(keys=[]):
            return True
        case ast.DictComp():
            return is_empty(node.value)
        case ast.Call(args=[ast.Name(id="list" | "int" | "float")]):
            return called(node) == "defaultdict"
    return False


def _plus(left: ast.expr, right: ast.expr) -> ast.expr:
    return right if is_empty(left) else ast.BinOp(left, ast.Add(), right)


def is_shared(value: Value, scope: Scope) -> bool:
    """A list that has another name would change under that name too."""
    holders, at = 0, scope
    while True:
        holders += sum(each is value for each in at.names.values())
        if at.parent is None:
            return holders > 1 and not isinstance(value, ast.Constant)
        at = at.parent
