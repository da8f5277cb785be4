"""Giving a program the tables in place of the files that it would read."""

import ast
import json
from pathlib import PurePosixPath

from citeweave.optimization.building._harness.files import ENCODING, table_in_file
from citeweave.optimization.building._mending.draft import Draft, last_line
from citeweave.optimization.building._mending.syntax import called


def use_given_tables(draft: Draft, tables: list[str]) -> None:
    """A plain `pd.read_csv("NAME.csv")` in `build` becomes the table, wherever the text is run."""
    builds = [s for s in draft.tree().body if isinstance(s, ast.FunctionDef) and s.name == "build"]
    nodes = list(ast.walk(builds[-1]))
    bindings = sum(
        getattr(node, "arg", "") == "tables"
        or (isinstance(node, ast.Name) and node.id == "tables" and type(node.ctx) is ast.Store)
        for node in nodes
    )
    if bindings != 1 or builds[-1].args.args[0].arg != "tables":
        return
    reads: list[tuple[ast.expr, str]] = [
        (node, text)
        for node in nodes
        if isinstance(node, ast.Call) and called(node) in ("read_csv", "read_excel")
        if node.lineno == last_line(node) and (text := _as_table(node, tables))
    ]
    draft.rewrite(reads)
    if reads:
        draft.mends.append("it takes its data from `tables` instead of from files")


def _as_table(call: ast.Call, tables: list[str]) -> str | None:
    try:
        [path] = map(ast.literal_eval, call.args)
        options = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    except (ValueError, TypeError):
        return None
    name = table_in_file(PurePosixPath(str(path)).stem, options.get("sheet_name", ""), tables)
    index = options.pop("index_col", None)
    if name is None or options.keys() - ENCODING:
        return None
    table = f"tables[{json.dumps(name, ensure_ascii=False)}]"
    if index is None:
        return f"{table}.copy()"
    if type(index) is int:
        return f"{table}.set_index({table}.columns[{index}])"
    return f"{table}.set_index({index!r})" if isinstance(index, str) else None
