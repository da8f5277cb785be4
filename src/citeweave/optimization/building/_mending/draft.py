"""A program's text while it is mended, with each line traced to the one that its author wrote."""

import ast
import re
import warnings

from citeweave.optimization.building._records import BuildError, FailureKind

_SHOWN = 200


class Draft:
    def __init__(self, text: str) -> None:
        self._written = re.split(r"\r\n|\r|\n", text)
        self.lines = list(self._written)
        self._origins: list[int | None] = list(range(1, len(self.lines) + 1))
        self.mends: list[str] = []

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def tree(self) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text)
        except SyntaxError as error:
            message = f"{type(error).__name__}: {error.msg}. Write the program as valid Python."
            raise self.error("syntax", message, error.lineno) from None
        except (MemoryError, RecursionError, ValueError):
            message = "The program is nested too deeply, or is not text. Use loops and `sum`."
            raise BuildError("syntax", message) from None

    def splice(self, first: int, last: int, lines: list[str]) -> None:
        """Put new lines in place of those numbered `first` to `last`, counting from 1."""
        self.lines[first - 1 : last] = lines
        self._origins[first - 1 : last] = [None] * len(lines)

    def insert(self, before: int, lines: list[str]) -> None:
        self.splice(before, before - 1, lines)

    def append(self, lines: list[str]) -> None:
        while self.lines and not self.lines[-1].strip():
            self.splice(len(self.lines), len(self.lines), [])
        self.insert(len(self.lines) + 1, [*lines, ""])

    def replace(self, statements: list[ast.stmt], lines: list[str]) -> None:
        """Put lines in place of a run of statements, at their depth."""
        first, last = statements[0], statements[-1]
        start = first_line(first)
        before = self.lines[start - 1].encode()[: first.col_offset].decode()
        after = self.lines[last_line(last) - 1].encode()[last.end_col_offset :].decode()
        if before.strip() or after.lstrip().startswith(";"):
            self.splice(start, last_line(last), [before + ("; ".join(lines) or "pass") + after])
        else:
            self.splice(start, last_line(last), [before + line for line in lines])

    def rewrite(self, changes: list[tuple[ast.expr, str]]) -> None:
        """Put text in place of expressions, each of which lies within one line."""
        for node, text in sorted(changes, key=lambda change: -change[0].col_offset):
            line = self.lines[node.lineno - 1].encode()
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            self.lines[node.lineno - 1] = before.decode() + text + after.decode()

    def line_declaring(self, component: str | None) -> int | None:
        if not component:
            return None
        name = re.escape(component)
        for pattern in (rf"\.{name}_?\s*=(?!=)", rf"\bdef {name}\("):
            for number, line in enumerate(self.lines, 1):
                if re.search(pattern, line):
                    return number
        return None

    def error(self, kind: FailureKind, message: str, line: int | None) -> BuildError:
        """The error, placed at the author's own line."""
        origin = self._origins[line - 1] if line and 0 < line <= len(self.lines) else None
        if origin is None:
            return BuildError(kind, message)
        shown = self._written[origin - 1].strip()
        shown = shown if len(shown) <= _SHOWN else f"{shown[:_SHOWN]}..."
        return BuildError(kind, f"Line {origin}: {shown}\n{message}")


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno
