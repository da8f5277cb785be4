"""An expression with every name replaced by what it stands for."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from citeweave.optimization.reporting.formulation._terms import (
    UNKNOWN,
    Function,
    Gathering,
    Indexed,
    Scope,
    Symbol,
    UntranslatableError,
    Value,
    call,
    called,
    is_data,
    members,
    nodes,
    over,
    substituted,
    symbols,
)

_SAME_MEMBERS = ("list", "tuple", "sorted", "reversed")
_SAME_ROWS = ("keys", "tolist", "to_list", "itertuples")


class Expander:
    def __init__(self) -> None:
        self.components: dict[str, Value] = {}
        self.inputs: dict[tuple[str, str], Symbol] = {}

    def result_of(self, function: Function, scope: Scope) -> ast.expr:
        """What the function returns, given a scope that holds its arguments."""
        raise NotImplementedError

    def expand(self, node: ast.expr, scope: Scope) -> ast.expr:
        value = self.value(node, scope)
        if not isinstance(value, ast.expr):
            raise UntranslatableError
        nodes(value)
        return value

    def value(self, node: ast.expr, scope: Scope) -> Value:
        match node:
            case ast.Name():
                return _known(scope.get(node.id) or ast.Name(node.id))
            case ast.Lambda():
                return self.function(node, scope)
            case ast.Attribute():
                owner = self.expand(node.value, scope)
                if isinstance(owner, Symbol) and owner.kind == "model":
                    return _known(self.components.get(node.attr, UNKNOWN))
                return ast.Attribute(owner, node.attr)
            case ast.Subscript():
                return self._item(self.value(node.value, scope), self.expand(node.slice, scope))
            case ast.Call():
                return self._call(node, scope)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self._comprehension(node, scope)
            case ast.NamedExpr() | ast.Yield() | ast.YieldFrom() | ast.Await():
                raise UntranslatableError
        expanded: ast.expr = self._parts(node, scope)
        return expanded

    def _parts(self, node: Any, scope: Scope) -> Any:
        def part(child: Any) -> Any:
            if isinstance(child, list):
                return [part(each) for each in child]
            if isinstance(child, ast.expr):
                return self.expand(child, scope)
            return self._parts(child, scope) if isinstance(child, ast.AST) else child

        return type(node)(**{name: part(child) for name, child in ast.iter_fields(node)})

    def _item(self, owner: Value, key: ast.expr) -> ast.expr:
        match owner, key:
            case Symbol(kind="parameters" | "tables" as kind), ast.Constant(value=str(name)):
                made = Symbol(name, "table" if kind == "tables" else "data", f"{kind}[{name!r}]")
                return self.inputs.setdefault((kind, name), made)
            case Indexed(keys=keys, body=body), _:
                given = [key] if len(keys) == 1 else members(key)
                if len(given) == len(keys):
                    found: ast.expr = substituted(body, dict(zip(keys, given, strict=True)))
                    return found
            case ast.Tuple(elts=items), ast.Constant(value=int(at)) if at < len(items):
                if not any(isinstance(item, ast.Starred) for item in items):
                    return items[at]
            case ast.expr() as expression, _:
                return ast.Subscript(expression, key)
        raise UntranslatableError

    def _call(self, node: ast.Call, scope: Scope) -> ast.expr:
        if isinstance(node.func, ast.Attribute) and node.func.attr == "get" and node.args:
            owner = self.value(node.func.value, scope)
            if isinstance(owner, Indexed) and _is_gathered(owner, node.args[1:]):
                return self._item(owner, self.expand(node.args[0], scope))
        function = self.value(node.func, scope)
        if isinstance(function, Function):
            return self.result_of(function, self.entered(function, node, scope))
        expanded: ast.Call = self._parts(node, scope)
        if called(expanded) == "float" and len(expanded.args) == 1:
            return expanded if isinstance(expanded.args[0], ast.Constant) else expanded.args[0]
        return expanded

    def entered(self, function: Function, node: ast.Call, scope: Scope) -> Scope:
        """The scope in which a call's body runs."""
        arguments = [self.value(each, scope) for each in node.args]
        named = {each.arg or "**": self.value(each.value, scope) for each in node.keywords}
        return self.bound(function, arguments, named)

    def bound(
        self, function: Function, arguments: Sequence[Value], named: dict[str, Value]
    ) -> Scope:
        signature = function.node.args
        names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        given = dict(zip(names, arguments, strict=False)) | named
        for name, default in zip(reversed(names), reversed(signature.defaults), strict=False):
            if name not in given:
                given[name] = function.scope.names.get(default_key(default), UNKNOWN)
        is_unpacked = any(isinstance(each, ast.Starred) for each in arguments)
        if is_unpacked or set(given) != set(names) or len(arguments) > len(names):
            raise UntranslatableError
        if signature.vararg or signature.kwarg or signature.kwonlyargs:
            raise UntranslatableError
        return Scope(function.scope, given)

    def function(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> Function:
        """Defaults take their values now, and other names when the function is called."""
        defaults: dict[str, Value] = {}
        for default in node.args.defaults:
            with suppress(UntranslatableError):
                defaults[default_key(default)] = self.value(default, scope)
        return Function(node, Scope(scope, defaults))

    def _comprehension(
        self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp, scope: Scope
    ) -> Value:
        scope, loops = Scope(scope), []
        for each in node.generators:
            loop = self.loop(each.target, self.expand(each.iter, scope), scope)
            loop.ifs += [self.expand(test, scope) for test in each.ifs]
            loops.append(loop)
        if not isinstance(node, ast.DictComp):
            return type(node)(self.expand(node.elt, scope), loops)
        key, body = self.expand(node.key, scope), self.expand(node.value, scope)
        targets = [member for loop in loops for member in members(loop.target)]
        if not is_data(body) and set(members(key)) == set(targets):
            return Indexed(members(key), body)
        return ast.DictComp(key, body, loops)

    def loop(self, target: ast.expr, values: ast.expr, scope: Scope) -> ast.comprehension:
        """A "for all", whose names are put in the scope."""
        values = plain_members(values)
        match target, values:
            case (
                ast.Tuple(elts=[key, ast.Name(id=name)]),
                ast.Call(func=ast.Attribute(attr="items", value=owner), args=[]),
            ) if isinstance(owner, Symbol) or is_data(owner):
                index = indexes(key, scope)
                scope.names[name] = ast.Subscript(owner, index)
                return over(index, owner if isinstance(owner, Symbol) else call("indexes", owner))
            case (
                ast.Tuple(elts=[ast.Name(id="_"), row]),
                ast.Call(func=ast.Attribute(attr="iterrows", value=table)),
            ):
                scope.names["_"] = UNKNOWN
                return over(indexes(row, scope), table)
            case (
                ast.Tuple(elts=[key, ast.Name(id=name)]),
                ast.Call(func=ast.Attribute(attr="iterrows", value=Symbol() as table)),
            ):
                index = indexes(key, scope)
                scope.names[name] = ast.Subscript(ast.Attribute(table, "loc"), index)
                return over(index, table)
            case (
                ast.Name(id=name),
                ast.Call(func=ast.Attribute(attr="values", value=Symbol(kind="variable") as owner)),
            ):
                index = Symbol("k", "index")
                scope.names[name] = ast.Subscript(owner, index)
                return over(index, owner)
        if not is_data(values) and not isinstance(values, Symbol):
            raise UntranslatableError
        return _unnested(indexes(target, scope), values)


def _unnested(index: ast.expr, values: ast.expr) -> ast.comprehension:
    """A loop over a selection from a set, as one over the set with a condition."""
    match values:
        case ast.ListComp(elt, [inner]) | ast.GeneratorExp(elt, [inner]):
            fresh: dict[ast.expr, ast.expr]
            fresh = {each: Symbol(each.name, "index") for each in symbols(inner.target)}
            own = members(elt)
            if len(own) == len(set(own)) == len(members(index)) and set(own) <= set(fresh):
                fresh |= zip(own, members(index), strict=True)
                loop: ast.comprehension = substituted(inner, fresh)
                return loop
    return over(index, values)


def indexes(target: ast.expr, scope: Scope) -> ast.expr:
    if isinstance(target, ast.Tuple | ast.List):
        return ast.Tuple([indexes(each, scope) for each in target.elts])
    if not isinstance(target, ast.Name):
        raise UntranslatableError
    index = scope.names[target.id] = Symbol(target.id, "index")
    return index


def plain_members(values: ast.expr) -> ast.expr:
    """Without the calls that change only the order, or the kind of container."""
    match values:
        case ast.Call(func=ast.Name(id=name), args=[inner]) if name in _SAME_MEMBERS:
            return plain_members(inner)
        case ast.Call(func=ast.Attribute(attr=name, value=inner), args=[]) if name in _SAME_ROWS:
            return plain_members(inner)
    return values


def default_key(default: ast.expr) -> str:
    return f"default at {default.lineno}:{default.col_offset}"


def _is_gathered(owner: Indexed, default: Sequence[ast.expr]) -> bool:
    """Whether the default is just what a key that was given no terms comes to."""
    is_ours = isinstance(owner.keys[0], Symbol) and owner.keys[0].empty
    return is_ours and [ast.unparse(each) for each in default] in (["[]"], ["()"], ["0"])


def _known(value: Value) -> Value:
    if value is UNKNOWN or isinstance(value, Gathering):
        raise UntranslatableError
    return value
