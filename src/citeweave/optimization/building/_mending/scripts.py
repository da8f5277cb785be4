"""Scripts whose model is the one that running them makes, and not what their builder gives alone.

`make(budget=500)` in a `__main__` block is such a case: calling `make()` would give another model.
"""

import ast
from collections.abc import Container

from citeweave.optimization.building._mending.draft import Draft, first_line, last_line
from citeweave.optimization.building._mending.syntax import (
    assigned,
    called,
    changes,
    is_main_block,
    model_made,
    walk_scope,
)


def is_script(tree: ast.Module, builder: ast.FunctionDef | None, given: Container[str]) -> bool:
    """A builder that takes only what we give it is ours to call, whatever calls it for a trial."""
    main = list(walk_scope(each for each in tree.body if is_main_block(each)))
    if builder is None:
        return model_made(main) is not None
    wanted = [argument.arg for argument in (*builder.args.args, *builder.args.kwonlyargs)]
    is_contract = "tables" in wanted or (
        builder.name == "build" and len(wanted) == 2 and not builder.args.defaults
    )
    if is_contract or (wanted and all(name in given for name in wanted)):
        return False
    makers = _makers(tree)
    if not any(called(node) in makers for node in walk_scope(tree.body)):
        return False
    is_given_more = any(
        isinstance(node, ast.Call) and called(node) in makers and (node.args or node.keywords)
        for node in ast.walk(tree)
    )
    return is_given_more or bool(changes(main))


def open_main_block(draft: Draft) -> None:
    for block in reversed(draft.tree().body):
        if isinstance(block, ast.If) and is_main_block(block):
            first, depth = first_line(block.body[0]), block.body[0].col_offset
            if first == block.lineno:
                draft.replace([block], [ast.unparse(each) for each in block.body])
                continue
            indent = draft.lines[first - 1][:depth]
            for at in range(first - 1, last_line(block)):
                draft.lines[at] = draft.lines[at].removeprefix(indent)
            draft.splice(block.lineno, first - 1, [])


def model_of_script(draft: Draft) -> str | None:
    """The name that holds the model when the script ends. A bare `main()` is given one."""
    tree = draft.tree()
    top, makers = list(walk_scope(tree.body)), _makers(tree)
    if name := assigned(top, "create_instance") or assigned(top, *makers) or model_made(top):
        return name
    for statement in reversed(tree.body):
        if isinstance(statement, ast.Expr) and called(statement.value) in makers:
            draft.replace([statement], [f"model = {ast.unparse(statement)}"])
            return "model"
    return None


def _makers(tree: ast.Module) -> set[str]:
    """The functions that make a model, or call one that does."""
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    calls = {each.name: set(map(called, ast.walk(each))) for each in functions}
    makers = {each.name for each in functions if model_made(walk_scope(each.body))}
    while more := {name for name in calls.keys() - makers if calls[name] & makers}:
        makers |= more
    return makers
