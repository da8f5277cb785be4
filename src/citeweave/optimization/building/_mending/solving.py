"""Ending a program where it would solve its model."""

import ast

from citeweave.optimization.building._mending.draft import Draft, last_line
from citeweave.optimization.building._mending.syntax import (
    DEFINITIONS,
    assigned,
    called,
    changes,
    is_main_block,
    model_made,
    root,
    walk_scope,
)

_SOLVERS = ("SolverFactory", "Highs")


def drop_main_block(draft: Draft) -> None:
    for statement in reversed(draft.tree().body):
        if is_main_block(statement):
            draft.replace([statement], [])


def cut_at_solve(draft: Draft) -> None:
    """A call of `solve` that cannot be cut out is stopped when it is reached, in the sandbox."""
    if not any(solver in draft.text for solver in _SOLVERS):
        return
    _refuse_stages(draft)
    for function in reversed(draft.tree().body):
        if isinstance(function, ast.FunctionDef):
            _cut(draft, function.body, returns=True)
    _cut(draft, draft.tree().body, returns=False)


def drop_from(draft: Draft, tail: list[ast.stmt]) -> None:
    for statement in reversed(tail):
        if not isinstance(statement, DEFINITIONS):
            draft.replace([statement], [])


def drop_last_prints(draft: Draft) -> None:
    """They show a solution, which does not exist yet."""
    tree = draft.tree()
    own = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    for statement in reversed(tree.body):
        nodes = list(ast.walk(statement))
        calls = set(map(called, nodes))
        if "print" not in calls or calls & own or model_made(nodes) or changes(nodes):
            return
        drop_from(draft, [statement])


def _refuse_stages(draft: Draft) -> None:
    """The model at the first `solve` is not the problem, if more is built on its solution."""
    tree = draft.tree()
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    solving = {each.name for each in functions if any(map(_is_solve, ast.walk(each)))}
    changing = {each.name for each in functions if changes(ast.walk(each))} - solving
    models = sum(called(node) == "ConcreteModel" for node in ast.walk(tree))
    for body in (*(function.body for function in functions), tree.body):
        nodes = list(walk_scope(body))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        solves = [call.lineno for call in calls if _is_solve(call) or called(call) in solving]
        if not solves:
            continue
        first = min(solves)
        loops = [n for n in nodes if isinstance(n, ast.For | ast.While) and last_line(n) >= first]
        start = min([first, *(loop.lineno for loop in loops)])
        later = [*changes(nodes), *(call.lineno for call in calls if called(call) in changing)]
        if models > 1 or any(line > start for line in later):
            raise draft.error(
                "unsupported",
                "The program solves a model and then changes it, or builds another. `build` cannot "
                "solve anything: state the whole problem as one model, and return that.",
                first,
            )


def _cut(draft: Draft, body: list[ast.stmt], *, returns: bool) -> None:
    nodes = list(walk_scope(body))
    solves = [node for node in nodes if isinstance(node, ast.Call) and _is_solve(node)]
    if not solves:
        return
    solve = min(solves, key=lambda call: call.lineno)
    model = root(solve.args[0])
    place = next(place for place, each in enumerate(body) if last_line(each) >= solve.lineno)
    earlier, tail = walk_scope(body[:place]), walk_scope(body[place:])
    is_own = any(isinstance(n, ast.Name) and n.id == model and _is_store(n) for n in earlier)
    if not is_own or changes(tail):
        return
    solver = assigned(nodes, *_SOLVERS)
    while place and solver and _prepares(body[place - 1], solver, model):
        place -= 1
    if returns:
        draft.replace(body[place:], [f"return {model}"])
    else:
        drop_from(draft, body[place:])
    draft.mends.append("it now ends where it solved the model")


def _is_solve(call: ast.AST) -> bool:
    return (
        isinstance(call, ast.Call)
        and called(call) == "solve"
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
