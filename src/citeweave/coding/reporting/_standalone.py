"""A candidate's source with what the runner lent it, so that it works by itself."""

import ast
import warnings

from citeweave.coding.running import function_in
from citeweave.coding.task import Task


def standalone(task: Task, source: str) -> str:
    if task.kind == "stdin" or not task.entry_point:
        return source
    try:
        with warnings.catch_warnings(action="ignore"):
            tree, lent = ast.parse(source), ast.parse(task.preamble)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    lines = source.splitlines(keepends=True)
    if (_bound(lent) - _bound(tree)) & (used | {"*"}):
        futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
        lines.insert(
            futures[-1].end_lineno or 0 if futures else 0, f"{task.preamble.strip()}\n\n\n"
        )
    owner, _, method = function_in(tree, task.entry_point).partition(".")
    if method or owner != task.entry_point:
        lines.append(f"\n\n{task.entry_point} = {f'{owner}().{method}' if method else owner}\n")
    return "".join(lines)


def _bound(tree: ast.Module) -> set[str]:
    names = set()
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.alias):
                names.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
    return names
