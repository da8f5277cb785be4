"""Code that only prepares data need not be understood: its results keep their names."""

import ast
from contextlib import suppress

from citeweave.optimization.reporting.formulation._declaring import COMPONENTS
from citeweave.optimization.reporting.formulation._effects import (
    changed_names,
    free_names,
    has,
    reach,
    root,
)
from citeweave.optimization.reporting.formulation._expanding import Expander
from citeweave.optimization.reporting.formulation._gathering import is_empty
from citeweave.optimization.reporting.formulation._terms import (
    Function,
    Gathering,
    Indexed,
    Scope,
    Symbol,
    UntranslatableError,
    Value,
    called,
    is_data,
    is_model,
)

_SAME_TABLE = ("set_index", "copy", "sort_values", "reset_index", "dropna", "fillna")


def named_data(node: ast.stmt, scope: Scope, expander: Expander) -> bool:
    """Give a symbol to each name that the statement sets, unless it touches the model."""
    names = changed_names(node)
    if isinstance(node, ast.FunctionDef) or has(node, ast.Return) or not names:
        return False
    if any(is_model(scope.get(name)) for name in names) or not only_data(node, scope, expander):
        return False
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            scope.names[name] = _named(name, value, scope, expander)
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)) if all(
            isinstance(target, ast.Name) for target in targets
        ) and len(targets) == len(values):
            pairs = zip(map(ast.unparse, targets), values, strict=True)
            scope.names |= {name: _named(name, value, scope, expander) for name, value in pairs}
        case _:
            for name in names:
                old, code = scope.get(name), ast.unparse(node)
                if isinstance(old, Symbol) and name in free_names(node):
                    start = f"{name} = " * ("\n" not in old.definition)
                    code = f"{start}{old.definition}\n{code}"
                scope.names[name] = Symbol(name, "data", code)
    return True


def _named(name: str, value: ast.expr, scope: Scope, expander: Expander) -> Value:
    if isinstance(value, ast.Lambda):
        return expander.function(value, scope)
    if not isinstance(value, ast.Call) or called(value) == "float":
        with suppress(UntranslatableError):
            if isinstance(same := expander.value(value, scope), Symbol | Function):
                return same
    origin = getattr(scope.get(root(value) or ""), "kind", "")
    is_table = origin in ("table", "tables") and called(value) in _SAME_TABLE
    return Symbol(name, "table" if is_table else "data", ast.unparse(value), empty=is_empty(value))


def only_data(node: ast.AST, scope: Scope, expander: Expander) -> bool:
    for code in reach(node, scope):
        # `m.PLANTS` is data, though `m` is not.
        harmless = {
            each.value
            for each in ast.walk(code)
            if isinstance(each, ast.Attribute)
            and getattr(expander.components.get(each.attr), "kind", "") == "data"
        }
        for name in free_names(code):
            value = scope.get(name)
            if is_model(value):
                uses = (n for n in ast.walk(code) if isinstance(n, ast.Name) and n.id == name)
                if not harmless.issuperset(uses):
                    return False
            elif isinstance(value, Indexed | Gathering) or (
                isinstance(value, ast.expr) and not is_data(value)
            ):
                return False
        if any(called(each) in ("ConcreteModel", *COMPONENTS) for each in ast.walk(code)):
            return False
    return True
