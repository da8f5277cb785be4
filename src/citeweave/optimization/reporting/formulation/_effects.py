"""What a piece of code may read and change, judged without following it."""

import ast
from collections.abc import Iterator

from citeweave.optimization.reporting.formulation._terms import Function, Scope, called

_CHANGING = {
    *("append", "extend", "insert", "add", "update", "setdefault"),
    *("pop", "popitem", "popleft", "remove", "discard", "clear", "sort", "reverse"),
}


def root(node: ast.AST) -> str | None:
    """`a`, for `a[i].b(c)`."""
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def changed_names(tree: ast.AST) -> set[str]:
    """The names that are assigned, and those whose values are changed in place."""
    found: set[str | None] = set()
    for node in own_nodes(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            found.add(root(node))
        elif isinstance(node, ast.FunctionDef):
            found.add(node.name)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            in_place = any(keyword.arg == "inplace" for keyword in node.keywords)
            found.add(root(node) if in_place or called(node) in _CHANGING else None)
    return {name for name in found if name}


def changed_outside(function: ast.FunctionDef) -> set[str]:
    """The names of what a function changes for its caller too."""
    inside = ast.Module(function.body, [])
    own = {
        node.id if isinstance(node, ast.Name) else node.name
        for node in own_nodes(inside)
        if isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    }
    for node in own_nodes(inside):
        if isinstance(node, ast.Nonlocal | ast.Global):
            own -= set(node.names)
        elif isinstance(node, ast.AugAssign) and root(node.target) in parameters(function):
            own.discard(root(node.target) or "")
    return changed_names(inside) - own


def parameters(code: ast.AST) -> set[str]:
    return {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}


def own_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    """All but the insides of functions, and the targets of comprehensions."""
    yield tree
    if not isinstance(tree, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(tree):
            if not (isinstance(tree, ast.comprehension) and child is tree.target):
                yield from own_nodes(child)


def has(tree: ast.AST, *kinds: type[ast.AST]) -> bool:
    return any(isinstance(node, kinds) for node in own_nodes(tree))


def reach(tree: ast.AST, scope: Scope) -> list[ast.AST]:
    """The code itself, and every function of the program's that it may call."""
    found = [tree]
    for each in found:
        for node in ast.walk(each):
            value = scope.get(node.id) if isinstance(node, ast.Name) else None
            if isinstance(value, Function) and value.node not in found:
                found.append(value.node)
    return found


def free_names(tree: ast.AST) -> set[str]:
    """The names that are read, but for those that a loop or a function within it binds."""
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, ast.Load) else set()
    found = {name for child in ast.iter_child_nodes(tree) for name in free_names(child)}
    match tree:
        case ast.AugAssign(target=ast.Name(id=name)):
            found.add(name)
        case ast.For():
            found = (found - changed_names(tree.target)) | free_names(tree.iter)
        case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
            found -= {name for loop in tree.generators for name in changed_names(loop.target)}
            found |= free_names(tree.generators[0].iter)
        case ast.FunctionDef() | ast.Lambda():
            found -= {argument.arg for argument in tree.args.args}
            found |= free_names(tree.args)
    return found
