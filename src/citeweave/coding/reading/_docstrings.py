"""The words of a Python stub."""

import ast
import re

from citeweave.coding.reading._scanning import parse_module
from citeweave.coding.reading._signature import functions_in


def words_of(source: str) -> str:
    """A stub with its docstrings unquoted and its working code blanked. Prose is unchanged."""
    tree = parse_module(source)
    if tree is None:
        return source
    written = source.split("\n")
    lines = list(written)
    documented = [
        tree,
        *(n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.ClassDef)),
    ]
    bodies = {node for function in functions_in(tree) for node in function.body}
    for node in bodies.union(*(each.body for each in documented)):
        first, last = node.lineno - 1, node.end_lineno or node.lineno
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            lines[first:last] = _unquoted("\n".join(written[first:last])).split("\n")
        elif node in bodies and node.col_offset == len(lines[first]) - len(lines[first].lstrip()):
            lines[first:last] = [""] * (last - first)
    return "\n".join(lines)


def _unquoted(docstring: str) -> str:
    """Both `\\n` and `\\\\n` mean a new line in an example's string, as authors write either."""
    match = re.match(r"""(\s*)([rRuU]?)("{3}|'{3}|["'])(.*)\3\s*$""", docstring, re.S)
    if match is None:
        return docstring
    indent, prefix, _, words = match.groups()
    return indent + (words if prefix.lower() == "r" else words.replace("\\\\", "\\"))
