"""Pyomo's components, as symbols and as statements."""

import ast
from collections.abc import Sequence
from contextlib import suppress

from citeweave.optimization.reporting.formulation._expanding import plain_members
from citeweave.optimization.reporting.formulation._following import Follower, Place
from citeweave.optimization.reporting.formulation._terms import (
    Clause,
    Function,
    Indexed,
    Scope,
    Statement,
    Symbol,
    UntranslatableError,
    call,
    called,
    members,
    over,
)

BOUNDS = "bounds of "
_DATA = ("Set", "RangeSet", "Param")
COMPONENTS = (*_DATA, "Var", "Expression", "Objective", "Constraint", "ConstraintList")


class Declarer(Follower):
    def __init__(self) -> None:
        super().__init__()
        self.model = Symbol("model", "model")
        self.families: dict[str, list[Statement]] = {}
        self.objectives: list[str] = []
        self.expressions: set[str] = set()

    def declare(self, name: str, made: ast.Call, rule: Function | None, place: Place) -> None:
        kind, options = called(made), {each.arg: each.value for each in made.keywords}
        if name in self.families or any(isinstance(c, ast.comprehension) for c in place.clauses):
            raise UntranslatableError
        if kind == "Var":
            self.components[name] = variable = Symbol(name, "variable")
            with suppress(UntranslatableError):
                self.families[BOUNDS + name] = self._bounds(variable, made, place.scope)
        elif kind in _DATA:
            self.components[name] = Symbol(name, "data", self._definition(made, rule, place.scope))
        elif kind == "Expression":
            self._name_expression(name, made, rule, place.scope)
            self.expressions.add(name)
        else:
            self.objectives += [name] * (kind == "Objective")
            if kind == "ConstraintList" and (rule or options.keys() & {"rule", "expr"}):
                raise UntranslatableError
            found = self._stated(made, rule, place.scope)
            self.families[name] = [Statement([*place.clauses, *s.clauses], s.body) for s in found]

    def _bounds(self, variable: Symbol, made: ast.Call, scope: Scope) -> list[Statement]:
        given = next((each.value for each in made.keywords if each.arg == "bounds"), None)
        if given is None:
            return []
        if not isinstance(rule := self.value(given, scope), Function):
            raise UntranslatableError
        keys, loops = self._for_all(made.args, rule, scope)
        member = ast.Subscript(variable, ast.Tuple(keys)) if keys else variable
        found = []
        for each in self.returns_of(rule, self.bound(rule, [self.model, *keys], {}))[0]:
            if len(ends := members(each.body)) != 2:
                raise UntranslatableError
            found.append(Statement([*loops, *each.clauses], ast.Tuple([ends[0], member, ends[1]])))
        return found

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
