"""The little that is learnt from a program's text. It is parsed, never run."""

import ast
import re
from functools import cached_property

from citeweave.optimization.auditing._sizes import numbers_in

_COMPARES = re.compile(r"[<>]|[=!]=")
_COUNTS = re.compile(r"len\(.*\) *(?:[=!]= *0|> *0|< *[12]|<= *[01]|>=? *[12])$")
_NEIGHBOUR = re.compile(r"\[[^]]*\w [-+] 1\b[^]]*\]|\.(?:prev|next)\(")


class Program:
    def __init__(self, text: str) -> None:
        try:
            self._nodes = list(ast.walk(ast.parse(text)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._nodes = []

    @cached_property
    def numbers(self) -> list[float]:
        values = [node.value for node in self._nodes if isinstance(node, ast.Constant)]
        return list(numbers_in(values))

    def skips_only_empty_rows(self, family: str) -> bool:
        """Whether the family's rule skips a row just when it would have no terms."""
        tests = [
            ast.unparse(node.test)
            for rule in self._rules(family)
            for node in ast.walk(rule)
            if isinstance(node, ast.If | ast.IfExp) and "Skip" in ast.unparse(rule)
        ]
        return bool(tests) and all(_COUNTS.match(t) or not _COMPARES.search(t) for t in tests)

    def links_neighbours(self, family: str) -> bool:
        """Whether the family's rule looks a step back or ahead, as in `stock[t - 1]`."""
        return any(_NEIGHBOUR.search(ast.unparse(rule)) for rule in self._rules(family))

    def _rules(self, family: str) -> list[ast.AST]:
        rules: list[ast.AST] = [
            node.value
            for node in self._nodes
            if isinstance(node, ast.Assign) and getattr(node.targets[0], "attr", "") == family
        ]
        names = {n.id for rule in rules for n in ast.walk(rule) if isinstance(n, ast.Name)}
        functions = (node for node in self._nodes if isinstance(node, ast.FunctionDef))
        return rules + [node for node in functions if node.name in {family, *names}]
