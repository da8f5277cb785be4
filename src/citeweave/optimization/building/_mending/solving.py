"""Ending a program where it would solve its model."""

import ast

from citeweave.optimization.building._mending.draft import Draft, last_line
from citeweave.optimization.building._mending.syntax import (
    DEFINITIONS,
    assigned,
    called,
    changes,
    root,
    walk_scope,
)

_SOLVERS = ("SolverFactory", "Highs")


def drop_main_block(draft: Draft) -> None:
    for statement in reversed(draft.tree().body):
        test = getattr(statement, "test", None)
        if isinstance(statement, ast.If) and isinstance(test, ast.Compare):
            sides = {ast.unparse(side) for side in (test.left, *test.comparators)}
            if sides == {"__name__", "'__main__'"} and not statement.orelse:
                draft.replace([statement], [])


def cut_at_solve(draft: Draft) -> None:
    """A call of `solve` that cannot be cut out is stopped when it is reached, in the sandbox."""
    if not any(solver in draft.text for solver in _SOLVERS):
        return
    functions = [each.name for each in draft.tree().body if isinstance(each, ast.FunctionDef)]
    for name in [*functions, None]:
        tree = draft.tree()
        scope = next(
            (each for each in tree.body if name and getattr(each, "name", 0) == name), tree
        )
        _cut(draft, getattr(scope, "body", []), returns=name is not None)


def drop_from(draft: Draft, tail: list[ast.stmt]) -> None:
    for statement in reversed(tail):
        if not isinstance(statement, DEFINITIONS):
            draft.replace([statement], [])


def _cut(draft: Draft, body: list[ast.stmt], *, returns: bool) -> None:
    nodes = list(walk_scope(body))
    solves = [node for node in nodes if isinstance(node, ast.Call) and _is_solve(node)]
    if not solves:
        return
    solve = min(solves, key=lambda call: call.lineno)
    model = root(solve.args[0])
    place = next(place for place, each in enumerate(body) if last_line(each) >= solve.lineno)
    loops = [
        node.lineno
        for node in nodes
        if isinstance(node, ast.For | ast.While) and node.lineno <= solve.lineno <= last_line(node)
    ]
    changed = changes(nodes, model)
    if any(line > min([solve.lineno, *loops]) for line in changed):
        raise draft.error(
            "unsupported",
            "The program solves the model and then changes it. `build` cannot solve anything: "
            "state the whole problem as one model, with every constraint in it, and return that.",
            solve.lineno,
        )
    is_own = any(isinstance(n, ast.Name) and n.id == model and _is_store(n) for n in nodes)
    if not is_own or any(line >= body[place].lineno for line in changed):
        return
    solver = assigned(nodes, *_SOLVERS)
    while place and solver and _prepares(body[place - 1], solver, model):
        place -= 1
    if returns:
        draft.replace(body[place:], [f"return {model}"])
    else:
        drop_from(draft, body[place:])
    draft.mends.append("it now ends where it solved the model")


def _is_solve(call: ast.Call) -> bool:
    return (
        called(call) == "solve"
        and isinstance(call.func, ast.Attribute)
        and "linalg" not in ast.unparse(call.func)
        and bool(call.args)
        and isinstance(call.args[0], ast.Name)
    )


def _is_store(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _prepares(statement: ast.stmt, solver: str, model: str) -> bool:
    named = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return solver in named and model not in named
