"""The objective and the families of constraints that a program gives its model."""

import ast
from dataclasses import replace

from citeweave.optimization.reporting.formulation._declaring import BOUNDS, COMPONENTS, Declarer
from citeweave.optimization.reporting.formulation._effects import (
    changed_names,
    changed_outside,
    free_names,
    parameters,
    reach,
)
from citeweave.optimization.reporting.formulation._following import Place
from citeweave.optimization.reporting.formulation._naming import named_data, only_data
from citeweave.optimization.reporting.formulation._terms import (
    UNKNOWN,
    Function,
    Scope,
    Statement,
    Symbol,
    UntranslatableError,
    Value,
    called,
)

OBJECTIVE = " objective"
_LONGEST = 200_000
_EVERY_FAMILY = ""
# These reach a model's parts by other ways than their names.
_INDIRECT = ("component", "find_component", "del_component", "clone")
_BOUNDING: dict[str, type[ast.cmpop]] = {"fix": ast.Eq, "setlb": ast.GtE, "setub": ast.LtE}


def trace(program: str) -> dict[str, list[Statement]]:
    """By the family's name, or `OBJECTIVE`. What cannot be followed exactly is left out."""
    try:
        return _Tracer().run(ast.parse(program)) if len(program) <= _LONGEST else {}
    except (SyntaxError, ValueError, RecursionError, UntranslatableError):
        return {}


class _Tracer(Declarer):
    def __init__(self) -> None:
        super().__init__()
        self.spoiled: set[str] = set()

    def run(self, module: ast.Module) -> dict[str, list[Statement]]:
        scope = Scope()
        self.follow(module.body, Place(scope, is_outermost=True))
        build = scope.get("build")
        if not isinstance(build, Function) or not isinstance(build.node, ast.FunctionDef):
            return {}
        inputs = [Symbol("tables", "tables"), Symbol("parameters", "parameters")]
        self.follow(build.node.body, Place(self.bound(build, inputs, {}), is_outermost=True))
        found = {
            name: rows
            for name, rows in self.families.items()
            if name.removeprefix(BOUNDS) not in self.spoiled
        }
        if len(self.objectives) == 1 and self.objectives[0] in found:
            found[OBJECTIVE] = found.pop(self.objectives[0])
        return {} if _EVERY_FAMILY in self.spoiled else found

    def took(self, node: ast.stmt, place: Place) -> bool:
        if isinstance(node, ast.Assign) and called(node.value) == "ConcreteModel":
            if self.components or self.families:
                self.spoiled.add(_EVERY_FAMILY)
            for target in node.targets:
                self.bind(target, self.model, place.scope)
            return True
        if place.is_value:
            return False
        if self._changed_model(node, place):
            return True
        if place.is_outermost and named_data(node, place.scope, self):
            return True
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            return self._bounded(node.value, place) or self._called_helper(node.value, place)
        return False

    def lost(self, node: ast.stmt, place: Place) -> None:
        scope, names = place.scope, changed_names(node)
        for code in reach(node, scope):
            if isinstance(code, ast.FunctionDef) and (outside := changed_outside(code)):
                # A helper may add to a list that it is given, under another name.
                names |= outside | {n for n in free_names(node) if _may_grow(scope.get(n))}
            self._spoil(code, scope)
        for name in names:
            if scope.get(name) is not self.model:
                old = scope.get(name)
                for alias in [
                    n for n, value in scope.names.items() if value is old and _may_grow(old)
                ]:
                    self.bind(ast.Name(alias), UNKNOWN, scope)
                self.bind(ast.Name(name), UNKNOWN, scope)

    def _spoil(self, code: ast.AST, scope: Scope) -> None:
        """Mark each family that lost code names, or all of them if it might reach any."""
        models = parameters(code) | {n for n in free_names(code) if scope.get(n) is self.model}
        for node in ast.walk(code):
            match node:
                case ast.Attribute(ast.Name(id=owner), name, ctx) if owner in models:
                    is_changed = name in self.expressions and isinstance(ctx, ast.Store)
                    is_any = is_changed or name.startswith(_INDIRECT)
                    self.spoiled.add(_EVERY_FAMILY if is_any else name)
                case ast.Call(args=[ast.Name(id=owner), *_]) if owner in models:
                    if called(node) in ("getattr", "delattr", "apply_to"):
                        self.spoiled.add(_EVERY_FAMILY)
                case ast.Attribute(attr="set_value" | "expr") | ast.Subscript(ctx=ast.Store()):
                    # A named expression that is changed alters every row that holds it.
                    named = {getattr(each, "attr", "") for each in ast.walk(node.value)}
                    if named & self.expressions:
                        self.spoiled.add(_EVERY_FAMILY)

    def _changed_model(self, node: ast.stmt, place: Place) -> bool:
        def is_model(name: str) -> bool:
            return place.scope.get(name) is self.model

        match node:
            case ast.Assign(
                targets=[ast.Attribute(value=ast.Name(id=m), attr=name)], value=ast.Call() as made
            ) if is_model(m) and called(made) in COMPONENTS:
                self.declare(name, made, None, place)
            case ast.FunctionDef(
                decorator_list=[ast.Call(func=ast.Attribute(value=ast.Name(id=m))) as made]
            ) if is_model(m) and called(made) in COMPONENTS:
                self.declare(node.name, made, self.function(node, place.scope), place)
            case ast.Expr(
                value=ast.Call(
                    func=ast.Attribute(attr="add", value=ast.Attribute(ast.Name(id=m), name))
                ) as added
            ) if is_model(m) and name in self.families:
                if len(rows := [*added.args, *(each.value for each in added.keywords)]) != 1:
                    raise UntranslatableError
                row = rows[0]
                self.families[name].append(Statement(place.clauses, self.expand(row, place.scope)))
            case ast.Assign(
                targets=[ast.Subscript(value=ast.Attribute(ast.Name(id=m), name))], value=row
            ) if is_model(m) and self.families.get(name) == []:
                self.families[name].append(Statement(place.clauses, self.expand(row, place.scope)))
            case ast.Assign(
                targets=[ast.Attribute(value=ast.Name(id=m), attr=name)], value=data
            ) if is_model(m) and place.is_outermost and only_data(data, place.scope, self):
                if name in self.expressions or name in self.families:
                    self.spoiled.add(_EVERY_FAMILY)
                self.components[name] = Symbol(name, "data", ast.unparse(data))
            case _:
                return False
        return True

    def _bounded(self, node: ast.Call, place: Place) -> bool:
        if called(node) not in _BOUNDING or not isinstance(node.func, ast.Attribute):
            return False
        member, relation = self.expand(node.func.value, place.scope), _BOUNDING[called(node)]
        variable = member.value if isinstance(member, ast.Subscript) else member
        known = self.families.get(BOUNDS + variable.name) if isinstance(variable, Symbol) else None
        if known is None or len(node.args) != 1:
            raise UntranslatableError
        # A later bound replaces an earlier one, where a later constraint would add to it.
        for earlier in (each.body for each in known):
            is_same = isinstance(earlier, ast.Compare) and isinstance(earlier.ops[0], relation)
            if is_same or (isinstance(earlier, ast.Tuple) and relation is not ast.Eq):
                raise UntranslatableError
        limit = self.expand(node.args[0], place.scope)
        known.append(Statement(place.clauses, ast.Compare(member, [relation()], [limit])))
        return True

    def _called_helper(self, node: ast.Call, place: Place) -> bool:
        helper = place.scope.get(node.func.id) if isinstance(node.func, ast.Name) else None
        if not isinstance(helper, Function) or not isinstance(helper.node, ast.FunctionDef):
            return False
        scope = self.entered(helper, node, place.scope)
        if any(scope.get(name) is not self.model for name in changed_outside(helper.node)):
            raise UntranslatableError
        self.follow(helper.node.body, replace(place, scope=scope, is_outermost=False))
        return True


def _may_grow(value: Value | None) -> bool:
    if isinstance(value, Symbol):
        return value.empty
    return value is not None and not isinstance(value, Function | ast.Constant)
