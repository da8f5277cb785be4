"""What a name can stand for while a program is being read."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

_LARGEST = 1500


class UntranslatableError(Exception):
    """A formula could say something that the program does not."""


Kind = Literal["variable", "data", "table", "index", "model", "tables", "parameters"]


class Symbol(ast.expr):
    """A leaf of a formula. Two with one name are still two things."""

    _fields = ()

    def __init__(self, name: str, kind: Kind, definition: str = "", *, empty: bool = False) -> None:
        self.name, self.kind = name, kind
        self.definition = definition
        """The code that gives it its value."""
        self.empty = empty
        """It is zero or holds nothing, ready for terms to be added."""


Clause = ast.comprehension | ast.expr
"""A "for all", or a condition."""
UNKNOWN = Symbol("unknown", "model")
"""A value or a condition that was not followed. Nothing that uses it is translated."""


@dataclass(frozen=True)
class Statement:
    clauses: Sequence[Clause]
    body: ast.expr


@dataclass(frozen=True, eq=False)
class Function:
    node: ast.FunctionDef | ast.Lambda
    scope: "Scope"


@dataclass(frozen=True, eq=False)
class Indexed:
    """Expressions that are looked up by key."""

    keys: Sequence[ast.expr]
    body: ast.expr


@dataclass(eq=False)
class Gathering:
    """A sum or a list while a loop adds to it."""

    start: "Value"
    depth: int
    key: Symbol = field(default_factory=lambda: Symbol("key", "index", empty=True))
    terms: list[Statement] = field(default_factory=list)
    forms: set[str] = field(default_factory=set)


Value = ast.expr | Function | Indexed | Gathering


@dataclass(eq=False)
class Scope:
    parent: "Scope | None" = None
    names: dict[str, Value] = field(default_factory=dict)

    def get(self, name: str) -> Value | None:
        if name in self.names:
            return self.names[name]
        return self.parent.get(name) if self.parent else None


def nodes(tree: ast.AST) -> list[ast.AST]:
    """Values are shared, so a short program can stand for a vast tree."""
    found = list(islice(ast.walk(tree), _LARGEST))
    if len(found) == _LARGEST:
        raise UntranslatableError
    return found


def symbols(tree: ast.AST) -> Iterator[Symbol]:
    return (node for node in nodes(tree) if isinstance(node, Symbol))


def is_data(tree: ast.AST) -> bool:
    return all(symbol.kind not in ("variable", "model") for symbol in symbols(tree))


def is_model(value: Value | None) -> bool:
    return isinstance(value, Symbol) and value.kind == "model" and value is not UNKNOWN


def substituted(tree: Any, replacements: Mapping[Any, ast.expr]) -> Any:
    if isinstance(tree, list):
        return [substituted(each, replacements) for each in tree]
    if isinstance(tree, Symbol):
        return replacements.get(tree, tree)
    if not isinstance(tree, ast.AST):
        return tree
    return type(tree)(**{k: substituted(v, replacements) for k, v in ast.iter_fields(tree)})


def members(node: ast.expr) -> list[ast.expr]:
    return list(node.elts) if isinstance(node, ast.Tuple) else [node]


def called(node: ast.AST) -> str:
    """The last name of what is called: `quicksum` for `pyo.quicksum(...)`."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(arguments), [])


def over(target: ast.expr, values: ast.expr) -> ast.comprehension:
    return ast.comprehension(target, values, [], 0)


def generator(statement: Statement) -> ast.GeneratorExp:
    """Its first clause must be a "for all"."""
    loops: list[ast.comprehension] = []
    for clause in statement.clauses:
        if isinstance(clause, ast.comprehension):
            loops.append(ast.comprehension(clause.target, clause.iter, list(clause.ifs), 0))
        else:
            loops[-1].ifs.append(clause)
    return ast.GeneratorExp(statement.body, loops)


_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.Lt: ast.GtE,
    ast.Gt: ast.LtE,
    ast.In: ast.NotIn,
    ast.Is: ast.IsNot,
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(op=ast.Not()):
            return test.operand
        case ast.Compare(ops=[op]):
            return ast.Compare(test.left, [_OPPOSITES[type(op)]()], test.comparators)
        case ast.BoolOp():
            other = ast.And() if isinstance(test.op, ast.Or) else ast.Or()
            return ast.BoolOp(other, [negated(each) for each in test.values])
    return ast.UnaryOp(ast.Not(), test)
