"""Every way to plant one fault of a kind in a program, found from its syntax tree alone."""

import ast
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from pandas import DataFrame

from citeweave.optimization.specification import Specification

_MOST_TYPED_CELLS = 2000
_KEYING = {"set_index", "groupby", "sort_values", "pivot", "merge"}


@dataclass(frozen=True)
class Plant:
    what: str
    program: Callable[[], str]


class Planter:
    def __init__(self, program: str, spec: Specification, tables: Mapping[str, DataFrame]) -> None:
        self._program, self._tree, self._tables = program, ast.parse(program), tables
        self._families = [family.name for family in spec.constraints]
        self._nodes = list(ast.walk(self._tree))
        self._parents = {c: node for node in self._nodes for c in ast.iter_child_nodes(node)}

    def unclosed_calls(self) -> Iterator[Plant]:
        for node in self._nodes:
            if isinstance(node, ast.Call):
                yield Plant(f"a bracket lost on line {node.end_lineno}", partial(self._cut, node))

    def misspelt_columns(self) -> Iterator[Plant]:
        for node, column, _ in self._column_uses():
            middle = len(column) // 2
            yield self._renamed(node, column, column[: middle + 1] + column[middle:])

    def swapped_columns(self) -> Iterator[Plant]:
        for node, column, table in self._column_uses():
            # A wide table would otherwise supply nearly all of a program's swaps.
            for other in [c for c in self._tables[table].columns if c != column][:5]:
                if isinstance(node, ast.Constant) or other.isidentifier():
                    yield self._renamed(node, column, other)

    def unopened_tables(self) -> Iterator[Plant]:
        """The keys are typed into the program, and each column of numbers becomes a constant."""
        for table, kept, constants in self._valued_tables():
            if (frame := self._tables[table][kept]).size <= _MOST_TYPED_CELLS:
                typed = frame.to_dict("list") | constants
                yield self._instead_of(table, f"pd.DataFrame({typed}, index=range({len(frame)}))")

    def tables_read_for_keys(self) -> Iterator[Plant]:
        """The keys still come from the table, and each column of numbers becomes a constant."""
        for table, kept, constants in self._valued_tables():
            yield self._instead_of(table, f"tables[{table!r}][{kept}].assign(**{constants})")

    def dropped_families(self) -> Iterator[Plant]:
        for family in self._families:
            edits = {statement: ast.Pass() for statement in self._making(family)}
            yield Plant(f"no {family}", partial(self._edited, edits))

    def flipped_senses(self) -> Iterator[Plant]:
        opposite = {"minimize": "maximize", "maximize": "minimize"}
        for node in self._nodes:
            if isinstance(node, ast.Attribute) and node.attr in opposite:
                yield self._renamed(node, node.attr, opposite[node.attr])

    def flipped_inequalities(self) -> Iterator[Plant]:
        opposite = {ast.LtE: ast.GtE, ast.GtE: ast.LtE}
        for family in self._families:
            for node in (n for statement in self._making(family) for n in ast.walk(statement)):
                is_filter = isinstance(self._parents[node], ast.comprehension | ast.If | ast.BoolOp)
                if (
                    isinstance(node, ast.Compare)
                    and not is_filter
                    and type(node.ops[0]) in opposite
                ):
                    new = ast.Compare(node.left, [opposite[type(node.ops[0])]()], node.comparators)
                    yield Plant(f"{family} reversed", partial(self._edited, {node: new}))

    def _cut(self, call: ast.Call) -> str:
        lines = self._program.encode().splitlines(keepends=True)
        line, end = lines[call.end_lineno - 1], call.end_col_offset
        lines[call.end_lineno - 1] = line[: end - 1] + line[end:]
        return b"".join(lines).decode()

    def _edited(self, edits: Mapping[ast.AST, ast.AST], first_line: str = "") -> str:
        # The memo makes the copy take each new node in place of the old.
        tree = deepcopy(self._tree, {id(old): new for old, new in edits.items()})
        return f"{first_line}{ast.unparse(tree)}\n"

    def _renamed(self, node: ast.Constant | ast.Attribute, old: str, new: str) -> Plant:
        is_text = isinstance(node, ast.Constant)
        edit = ast.Constant(new) if is_text else ast.Attribute(node.value, new)
        return Plant(f"{new} for {old} on line {node.lineno}", partial(self._edited, {node: edit}))

    def _instead_of(self, table: str, source: str) -> Plant:
        new = ast.parse(source, mode="eval").body
        edits = {node: new for node in self._nodes if _table_opened(node) == table}
        return Plant(
            f"constants for {table}", partial(self._edited, edits, "import pandas as pd\n")
        )

    def _making(self, family: str) -> Iterator[ast.stmt]:
        """The statements that declare a family, or add rows to it."""
        for node in self._nodes:
            is_rule = isinstance(node, ast.FunctionDef) and node.name == family
            is_simple = isinstance(node, ast.Assign | ast.Expr)
            starts = (f"m.{family} = ", f"m.{family}.add(")
            if is_rule or (is_simple and ast.unparse(node).startswith(starts)):
                yield node

    def _column_uses(self) -> Iterator[tuple[ast.Constant | ast.Attribute, str, str]]:
        for node in self._nodes:
            if isinstance(node, ast.Constant) and not _table_opened(self._parents[node]):
                name = node.value
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "m":
                name = node.attr
            else:
                continue
            holders = (t for t in self._sources(node) if name in self._tables[t].columns)
            if table := next(holders, None):
                yield node, name, table

    def _sources(self, node: ast.AST) -> Iterator[str]:
        """The tables that the expression around a node draws on, the nearest first."""
        while not isinstance(node, ast.stmt | ast.Module):
            yield from self._drawn_on(node, frozenset())
            node = self._parents[node]

    def _drawn_on(self, node: ast.AST, seen: frozenset[str]) -> Iterator[str]:
        for part in ast.walk(node):
            if table := _table_opened(part):
                yield table
            elif isinstance(part, ast.Name) and part.id not in seen:
                for value in self._bound_to(part.id):
                    yield from self._drawn_on(value, seen | {part.id})

    def _bound_to(self, name: str) -> Iterator[ast.expr]:
        for node in self._nodes:
            if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store):
                while not isinstance(node, ast.stmt | ast.comprehension):
                    node = self._parents[node]
                yield node.value if isinstance(node, ast.Assign | ast.AugAssign) else node.iter

    def _valued_tables(self) -> Iterator[tuple[str, list[str], dict[str, float]]]:
        """Each table that is opened and holds numbers, its other columns, and its first numbers."""
        keys = {
            part.value
            for node in self._nodes
            if isinstance(node, ast.Call) and getattr(node.func, "attr", None) in _KEYING
            for argument in [*node.args, *(k.value for k in node.keywords if k.arg != "values")]
            for part in ast.walk(argument)
            if isinstance(part, ast.Constant)
        }
        for table in sorted(set(filter(None, map(_table_opened, self._nodes)))):
            frame = self._tables[table]
            if values := [c for c in frame.select_dtypes("number") if c not in keys]:
                constants = {column: frame[column].fillna(0).iloc[0].item() for column in values}
                yield table, [c for c in frame if c not in values], constants


def _table_opened(node: ast.AST) -> str | None:
    is_lookup = isinstance(node, ast.Subscript) and getattr(node.value, "id", None) == "tables"
    return node.slice.value if is_lookup else None
