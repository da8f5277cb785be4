"""Questions about a program's syntax tree."""

import ast
import re
from collections.abc import Iterable, Iterator


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COMPONENTS = words(
    "Block Constraint ConstraintList Expression Objective Param RangeSet Set Var VarList"
)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_CHANGES = COMPONENTS | words(
    "activate add_component deactivate del_component fix set_value setattr setlb setub unfix"
)


def walk_scope(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node that runs with these statements, which leaves out the functions they define."""
    pending = list(statements)
    while pending:
        node = pending.pop()
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node
            pending.extend(ast.iter_child_nodes(node))


def called(node: ast.AST | None) -> str:
    """The last name of what a call calls, and "" for any other node."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "attr", None) or getattr(node.func, "id", ""))


def root(node: ast.AST) -> str:
    """The `model` of `model.x[i].fix`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def assigned(nodes: Iterable[ast.AST], *makers: str) -> str | None:
    """The last name that is given the result of calling one of `makers`."""
    found = [
        (node.lineno, target.id)
        for node in nodes
        if isinstance(node, ast.Assign | ast.AnnAssign) and called(node.value) in makers
        for whole in (node.targets if isinstance(node, ast.Assign) else [node.target])
        for target in getattr(whole, "elts", [whole])[:1]
        if isinstance(target, ast.Name)
    ]
    return max(found)[1] if found else None


def model_made(nodes: Iterable[ast.AST]) -> str | None:
    nodes = list(nodes)
    return assigned(nodes, "create_instance") or assigned(nodes, "ConcreteModel", "AbstractModel")


def changes(nodes: Iterable[ast.AST]) -> list[int]:
    """The lines that look as if they change a model, under whatever name."""
    return [node.lineno for node in nodes if isinstance(node, ast.expr) and _is_change(node)]


def _is_change(node: ast.expr) -> bool:
    if isinstance(node, ast.Call) and called(node) == "add":
        # Python's sets have an `add` too.
        is_on_model = isinstance(getattr(node.func, "value", None), ast.Attribute)
        return is_on_model or any(isinstance(part, ast.Compare) for part in ast.walk(node))
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        target = re.sub(r"\[.*\]", "", ast.unparse(node))
        return "." in target and not re.search(r"\.(options|config|loc|at|iloc|columns)\b", target)
    return called(node) in _CHANGES


def names(tree: ast.AST) -> tuple[set[str], set[str]]:
    """The names that are read, and those that are bound, in any scope."""
    read: set[str] = set()
    bound: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(bound_by(node))
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            bound.add(node.name)
    return read, bound


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def is_main_block(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If) or not isinstance(test := statement.test, ast.Compare):
        return False
    sides = {ast.unparse(side) for side in (test.left, *test.comparators)}
    return sides == {"__name__", "'__main__'"} and not statement.orelse


def is_starred(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"
