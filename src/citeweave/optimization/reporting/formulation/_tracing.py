"""The objective and the families of constraints that a program gives its model."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from citeweave.optimization.reporting.formulation._effects import (
    changed_names,
    free_names,
    has,
    reach,
    root,
)
from citeweave.optimization.reporting.formulation._expanding import plain_members
from citeweave.optimization.reporting.formulation._following import Follower, Place
from citeweave.optimization.reporting.formulation._gathering import is_empty
from citeweave.optimization.reporting.formulation._terms import (
    UNKNOWN,
    Clause,
    Function,
    Gathering,
    Indexed,
    Kind,
    Scope,
    Statement,
    Symbol,
    UntranslatableError,
    call,
    called,
    is_data,
    over,
)

OBJECTIVE = " objective"
_LONGEST = 200_000
_DATA = ("Set", "RangeSet", "Param")
_COMPONENTS = (*_DATA, "Var", "Expression", "Objective", "Constraint", "ConstraintList")
_SAME_TABLE = ("set_index", "copy", "sort_values", "reset_index", "dropna", "fillna")
# These reach a model's parts by other ways than their names.
_INDIRECT = ("component", "find_component", "del_component", "TransformationFactory", "clone")


def trace(program: str) -> dict[str, list[Statement]]:
    """By the family's name, or `OBJECTIVE`. What cannot be followed exactly is left out."""
    try:
        return _Tracer().run(ast.parse(program)) if len(program) <= _LONGEST else {}
    except (SyntaxError, ValueError, RecursionError, UntranslatableError):
        return {}


class _Tracer(Follower):
    def __init__(self) -> None:
        super().__init__()
        self.model = Symbol("model", "model")
        self.families: dict[str, list[Statement]] = {}
        self.objectives: list[str] = []
        self.spoiled: set[str] = set()

    def run(self, module: ast.Module) -> dict[str, list[Statement]]:
        scope = Scope()
        self.follow(module.body, Place(scope, is_outermost=True))
        build = scope.get("build")
        if not isinstance(build, Function) or not isinstance(build.node, ast.FunctionDef):
            return {}
        inputs = [Symbol("tables", "tables"), Symbol("parameters", "parameters")]
        self.follow(build.node.body, Place(self.bound(build, inputs, {}), is_outermost=True))
        found = {name: rows for name, rows in self.families.items() if name not in self.spoiled}
        if len(self.objectives) == 1 and self.objectives[0] in found:
            found[OBJECTIVE] = found.pop(self.objectives[0])
        return {} if "" in self.spoiled else found

    def took(self, node: ast.stmt, place: Place) -> bool:
        if isinstance(node, ast.Assign) and called(node.value) == "ConcreteModel":
            if self.components or self.families:
                self.spoiled.add("")
            for target in node.targets:
                self.bind(target, self.model, place.scope)
            return True
        if place.is_value:
            return False
        if self._changed_model(node, place):
            return True
        if place.is_outermost and self._named_data(node, place):
            return True
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            return self._called_helper(node.value, place)
        return False

    def lost(self, node: ast.stmt, place: Place) -> None:
        for code in reach(node, place.scope):
            parts = code.body if isinstance(code, ast.FunctionDef) else [code]
            names = {name for part in parts for name in changed_names(part)}
            if isinstance(node, ast.Expr) or code is not node:
                # A helper may add to a list that it is given.
                given = free_names(node)
                names |= {name for name in given if _is_growing(place.scope.get(name))}
            for name in names:
                if place.scope.get(name) is not self.model:
                    self.bind(ast.Name(name), UNKNOWN, place.scope)
            for each in ast.walk(code):
                self._spoil(each, place.scope)

    def _spoil(self, node: ast.AST, scope: Scope) -> None:
        """Mark the family that a piece of lost code names, or all of them if it might be any."""
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = scope.get(node.value.id)
            if owner is self.model or not isinstance(owner, Symbol):
                self.spoiled.add("" if node.attr.startswith(_INDIRECT) else node.attr)
                if isinstance(self.components.get(node.attr), Indexed | ast.BinOp | ast.Call):
                    self.components[node.attr] = UNKNOWN
        elif called(node) in (*_INDIRECT, "getattr") and self._mentions_model(node, scope):
            self.spoiled.add("")

    def _mentions_model(self, node: ast.AST, scope: Scope) -> bool:
        return any(scope.get(name) is self.model for name in free_names(node))

    def _changed_model(self, node: ast.stmt, place: Place) -> bool:
        def is_model(name: str) -> bool:
            return place.scope.get(name) is self.model

        match node:
            case ast.Assign(
                targets=[ast.Attribute(value=ast.Name(id=m), attr=name)], value=ast.Call() as made
            ) if is_model(m) and called(made) in _COMPONENTS:
                self._declare(name, made, None, place)
            case ast.FunctionDef(
                decorator_list=[ast.Call(func=ast.Attribute(value=ast.Name(id=m))) as made]
            ) if is_model(m) and called(made) in _COMPONENTS:
                self._declare(node.name, made, self.function(node, place.scope), place)
            case ast.Expr(
                value=ast.Call(
                    func=ast.Attribute(attr="add", value=ast.Attribute(ast.Name(id=m), name))
                ) as added
            ) if is_model(m) and name in self.families:
                (row,) = [*added.args, *(each.value for each in added.keywords)][-1:]
                self.families[name].append(Statement(place.clauses, self.expand(row, place.scope)))
            case ast.Assign(
                targets=[ast.Subscript(value=ast.Attribute(ast.Name(id=m), name))], value=row
            ) if is_model(m) and self.families.get(name) == []:
                self.families[name].append(Statement(place.clauses, self.expand(row, place.scope)))
            case _:
                return False
        return True

    def _declare(self, name: str, made: ast.Call, rule: Function | None, place: Place) -> None:
        kind, options = called(made), {each.arg: each.value for each in made.keywords}
        if name in self.families or any(isinstance(c, ast.comprehension) for c in place.clauses):
            raise UntranslatableError
        if kind == "Var":
            self.components[name] = Symbol(name, "variable")
        elif kind in _DATA:
            self.components[name] = Symbol(name, "data", self._definition(made, rule, place.scope))
        elif kind == "Expression":
            self._name_expression(name, made, rule, place.scope)
        else:
            self.objectives += [name] * (kind == "Objective")
            if kind == "ConstraintList" and (rule or options.keys() & {"rule", "expr"}):
                raise UntranslatableError
            found = self._stated(made, rule, place.scope)
            self.families[name] = [Statement([*place.clauses, *s.clauses], s.body) for s in found]

    def _definition(self, made: ast.Call, rule: Function | None, scope: Scope) -> str:
        options = {each.arg: each.value for each in made.keywords}
        start = options.get("initialize")
        if rule or start is None or options.keys() & {"filter", "default"}:
            return ast.unparse(rule.node if rule else made)
        value = scope.get(start.id) if isinstance(start, ast.Name) else None
        if isinstance(value, Function):
            return ast.unparse(value.node)
        return value.definition if isinstance(value, Symbol) else ast.unparse(start)

    def _name_expression(
        self, name: str, made: ast.Call, rule: Function | None, scope: Scope
    ) -> None:
        if given := self._rule(made, rule, scope):
            keys, _ = self._for_all(made.args, given, scope)
            body = self.result_of(given, self.bound(given, [self.model, *keys], {}))
            self.components[name] = Indexed(keys, body) if keys else body
        elif len(found := self._stated(made, None, scope)) == 1:
            self.components[name] = found[0].body

    def _rule(self, made: ast.Call, rule: Function | None, scope: Scope) -> Function | None:
        for keyword in made.keywords:
            if keyword.arg in ("rule", "expr") and isinstance(keyword.value, ast.Name | ast.Lambda):
                value = self.value(keyword.value, scope)
                rule = value if isinstance(value, Function) else rule
        return rule

    def _stated(self, made: ast.Call, rule: Function | None, scope: Scope) -> list[Statement]:
        if given := self._rule(made, rule, scope):
            keys, loops = self._for_all(made.args, given, scope)
            returns, _ = self.returns_of(given, self.bound(given, [self.model, *keys], {}))
            return [Statement([*loops, *each.clauses], each.body) for each in returns]
        bodies = [each.value for each in made.keywords if each.arg in ("rule", "expr", None)]
        if bodies and made.args:
            raise UntranslatableError
        return [Statement([], self.expand(body, scope)) for body in bodies]

    def _for_all(
        self, over_sets: Sequence[ast.expr], rule: Function, scope: Scope
    ) -> tuple[list[ast.expr], list[Clause]]:
        signature = rule.node.args
        names = signature.args[1 : len(signature.args) - len(signature.defaults)]
        keys: list[ast.expr] = [Symbol(name.arg, "index") for name in names]
        sets = [plain_members(self.expand(each, scope)) for each in over_sets]
        if len(keys) == len(sets):
            return keys, [over(key, values) for key, values in zip(keys, sets, strict=True)]
        if not sets or len(keys) < len(sets):
            raise UntranslatableError
        return keys, [over(ast.Tuple(keys), call("product", *sets) if sets[1:] else sets[0])]

    def _called_helper(self, node: ast.Call, place: Place) -> bool:
        if called(node) in ("fix", "unfix", "setlb", "setub"):
            return True  # Bounds are taken from the built model.
        helper = place.scope.get(node.func.id) if isinstance(node.func, ast.Name) else None
        if not isinstance(helper, Function) or not isinstance(helper.node, ast.FunctionDef):
            return False
        scope = self.entered(helper, node, place.scope)
        own = {n.id for n in ast.walk(helper.node) if isinstance(n, ast.Name) and _is_stored(n)}
        shared = {name for part in helper.node.body for name in changed_names(part)} - own
        if has(ast.Module(helper.node.body, []), ast.Nonlocal, ast.Global):
            raise UntranslatableError
        if any(scope.get(name) is not self.model for name in shared):
            raise UntranslatableError
        self.follow(helper.node.body, replace(place, scope=scope, is_outermost=False))
        return True

    def _named_data(self, node: ast.stmt, place: Place) -> bool:
        """Code that only prepares data need not be understood: its results keep their names."""
        scope, names = place.scope, changed_names(node)
        if isinstance(node, ast.FunctionDef) or has(node, ast.Return) or not names:
            return False
        if not all(self._reads_only_data(code, node, scope) for code in reach(node, scope)):
            return False
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                with suppress(UntranslatableError):
                    if isinstance(same := self.value(value, scope), Symbol | Function):
                        scope.names[name] = same
                        return True
                is_table = any(getattr(scope.get(n), "kind", "") == "table" for n in [root(value)])
                kind: Kind = "table" if is_table and called(value) in _SAME_TABLE else "data"
                scope.names[name] = Symbol(name, kind, ast.unparse(value), empty=is_empty(value))
                return True
        for name in names:
            old = scope.get(name)
            start = (
                f"{name} = {old.definition}\n"
                if isinstance(old, Symbol) and name in free_names(node)
                else ""
            )
            start = (
                f"{old.definition}\n"
                if isinstance(old, Symbol) and start and "\n" in old.definition
                else start
            )
            scope.names[name] = Symbol(name, "data", f"{start}{ast.unparse(node)}")
        return True

    def _reads_only_data(self, code: ast.AST, statement: ast.stmt, scope: Scope) -> bool:
        # `m.PLANTS` is data, though `m` is not.
        harmless = {
            node.value
            for node in ast.walk(code)
            if isinstance(node, ast.Attribute)
            and getattr(self.components.get(node.attr), "kind", "") == "data"
        }
        for name in free_names(code):
            value = scope.get(name)
            if value is self.model:
                uses = (n for n in ast.walk(code) if isinstance(n, ast.Name) and n.id == name)
                if name in changed_names(statement) or not harmless.issuperset(uses):
                    return False
            elif isinstance(value, Indexed | Gathering) or (
                isinstance(value, ast.expr) and not is_data(value)
            ):
                return False
        return not any(called(node) in ("ConcreteModel", "Var") for node in ast.walk(code))


def _is_stored(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _is_growing(value: object) -> bool:
    if isinstance(value, Symbol):
        return value.empty
    return value is not None and not isinstance(value, Function)
