"""Following assignments, branches and loops, with symbols in the place of data."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from citeweave.optimization.reporting.formulation._effects import (
    changed_names,
    changed_outside,
    has,
)
from citeweave.optimization.reporting.formulation._expanding import Expander
from citeweave.optimization.reporting.formulation._gathering import (
    addition,
    gather,
    gathered,
    is_shared,
    merged,
)
from citeweave.optimization.reporting.formulation._terms import (
    UNKNOWN,
    Clause,
    Function,
    Gathering,
    Scope,
    Statement,
    Symbol,
    UntranslatableError,
    Value,
    is_model,
    negated,
)

_MOST_STEPS = 5000
Onward = list[ast.expr] | None
"""The conditions under which the next statement is reached, or None if it never is."""


@dataclass(frozen=True)
class Place:
    """Where in the program a statement stands."""

    scope: Scope
    clauses: Sequence[Clause] = ()
    returns: list[Statement] = field(default_factory=list)
    is_outermost: bool = False
    """Outside every loop and helper, where data keeps its name and is not written out."""
    is_value: bool = False
    """Within an expression or a rule, where nothing may be added to the model."""

    def under(self, *clauses: Clause) -> "Place":
        return replace(self, clauses=[*self.clauses, *clauses])


class Follower(Expander):
    def __init__(self) -> None:
        super().__init__()
        self._steps = 0

    def took(self, node: ast.stmt, place: Place) -> bool:
        """Deal with a statement in some other way, and say whether that was done."""
        raise NotImplementedError

    def lost(self, node: ast.stmt, place: Place) -> None:
        """Forget whatever a statement that could not be followed may have changed."""
        raise NotImplementedError

    def returns_of(self, function: Function, scope: Scope) -> tuple[list[Statement], bool]:
        """What it returns under each condition, and whether it always returns."""
        node, place = function.node, Place(scope, is_value=True)
        if isinstance(node, ast.Lambda):
            return [Statement([], self.expand(node.body, scope))], True
        if changed_outside(node):
            raise UntranslatableError
        return place.returns, self.follow(node.body, place) is None

    def result_of(self, function: Function, scope: Scope) -> ast.expr:
        returns, is_whole = self.returns_of(function, scope)
        if not is_whole or not returns:
            raise UntranslatableError
        result = returns[-1].body
        for each in reversed(returns):
            tests = [clause for clause in each.clauses if isinstance(clause, ast.expr)]
            if len(tests) < len(each.clauses):
                raise UntranslatableError
            if each is not returns[-1]:
                result = ast.IfExp(_all(tests), each.body, result)
        return result

    def follow(self, block: Sequence[ast.stmt], place: Place) -> Onward:
        onward: list[ast.expr] = []
        for node in block:
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise RecursionError
            try:
                more = self._step(node, place.under(*onward))
            except UntranslatableError:
                if place.is_value:
                    raise
                self.lost(node, place)
                is_loop = isinstance(node, ast.For | ast.While)
                exits = [ast.Return] if is_loop else [ast.Return, ast.Continue, ast.Break]
                more = [UNKNOWN] * has(node, *exits)
            if more is None:
                return None
            onward += more
        return onward

    def _step(self, node: ast.stmt, place: Place) -> Onward:
        if self.took(node, place):
            return []
        match node:
            case ast.If():
                return self._branch(node, place)
            case ast.For():
                self._loop(node, place)
            case ast.Return() | ast.Continue() | ast.Raise():
                if isinstance(node, ast.Return) and place.is_value:
                    value = self.expand(node.value or ast.Constant(None), place.scope)
                    place.returns.append(Statement(place.clauses, value))
                return None
            case ast.FunctionDef(decorator_list=[]):
                place.scope.names[node.name] = self.function(node, place.scope)
            case ast.Pass() | ast.Assert() | ast.Import() | ast.ImportFrom():
                pass
            case ast.Expr(value=ast.Constant() | ast.Call(func=ast.Name(id="print"))):
                pass
            case _:
                self._assignment(node, place)
        return []

    def _assignment(self, node: ast.stmt, place: Place) -> None:
        if added := addition(node):
            gather(self, added, place.scope, place.clauses)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            value = self.value(node.value, place.scope)
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self.bind(target, value, place.scope)
        else:
            raise UntranslatableError

    def bind(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target, value:
            case ast.Name(id=name), _:
                if isinstance(old := scope.names.get(name), Gathering):
                    old.forms.add("replaced")
                scope.names[name] = value
            case ast.Tuple(elts=names), ast.Tuple(elts=values) if len(names) == len(values):
                for each, part in zip(names, values, strict=True):
                    self.bind(each, part, scope)
            case ast.Tuple(elts=names), (Symbol(kind="index") | ast.Subscript()) as whole:
                for at, each in enumerate(names):
                    self.bind(each, ast.Subscript(whole, ast.Constant(at)), scope)
            case _:
                raise UntranslatableError

    def _branch(self, node: ast.If, place: Place) -> Onward:
        # The program ran to its end, so it raised nothing.
        if isinstance(node.body[-1], ast.Raise):
            return self.follow(node.orelse, place)
        test, scope = self.expand(node.test, place.scope), place.scope
        before = dict(scope.names)
        if_so = self.follow(node.body, place.under(test))
        names, scope.names = scope.names, before
        if_not = self.follow(node.orelse, place.under(negated(test)))
        if if_so is None:
            return None if if_not is None else [negated(test), *if_not]
        if if_not is None:
            scope.names = names
            return [test, *if_so]
        scope.names = {
            name: merged(test, names.get(name, UNKNOWN), scope.names.get(name, UNKNOWN))
            for name in names | scope.names
        }
        either = ast.BoolOp(ast.Or(), [_all([test, *if_so]), _all([negated(test), *if_not])])
        return [either] if if_so or if_not else []

    def _loop(self, node: ast.For, place: Place) -> None:
        if node.orelse or has(node, ast.Break, ast.Return):
            raise UntranslatableError
        scope, values = place.scope, self.expand(node.iter, place.scope)
        gatherings = {}
        for name in changed_names(node):
            old = scope.names.get(name, UNKNOWN)
            if not isinstance(old, Gathering) and not is_model(scope.get(name)):
                if is_shared(old, scope):
                    scope.names |= {n: UNKNOWN for n, value in scope.names.items() if value is old}
                    old = UNKNOWN
                gatherings[name] = scope.names[name] = Gathering(old, len(place.clauses))
        inside = place.under(self.loop(node.target, values, scope))
        self.follow(node.body, replace(inside, is_outermost=False))
        for name, gathering in gatherings.items():
            is_whole = scope.names.get(name) is gathering
            scope.names[name] = gathered(gathering) if is_whole else UNKNOWN


def _all(tests: Sequence[ast.expr]) -> ast.expr:
    return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), list(tests))
