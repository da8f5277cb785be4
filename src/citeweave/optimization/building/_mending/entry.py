"""Giving a program the function `build(tables, parameters)`, whatever shape it came in."""

import ast
import re
from itertools import dropwhile

from citeweave.optimization.building._mending.draft import Draft, first_line, last_line
from citeweave.optimization.building._mending.imports import refuse_other_modellers
from citeweave.optimization.building._mending.scripts import (
    is_script,
    model_of_script,
    open_main_block,
)
from citeweave.optimization.building._mending.solving import (
    cut_at_solve,
    drop_from,
    drop_last_prints,
    drop_main_block,
)
from citeweave.optimization.building._mending.syntax import (
    assigned,
    called,
    changes,
    is_starred,
    model_made,
    names,
    root,
    walk_scope,
)
from citeweave.optimization.building._records import BuildError

_SIGNATURE = "def build(tables, parameters):"
_CONTRACT = (
    "Define `build(tables, parameters)`, and return a pyo.ConcreteModel from it. `tables` is a "
    "dict of DataFrames and `parameters` a dict of values."
)
_ALIASES = {
    **dict.fromkeys(("tables", "data", "dfs", "frames", "dataframes"), "tables"),
    **dict.fromkeys(("parameters", "params", "param", "config"), "parameters"),
}


def provide_build(draft: Draft, tables: list[str], parameters: list[str]) -> None:
    given = _given(tables, parameters)
    # With no tables, an argument called `data` is something of the script's own.
    offered = {"tables", "parameters"} | {
        name
        for name, text in given.items()
        if {"tables": tables, "parameters": parameters}.get(text, True)
    }
    runs_itself = is_script(draft.tree(), _builder(draft.tree()), offered)
    (open_main_block if runs_itself else drop_main_block)(draft)
    cut_at_solve(draft)
    refuse_other_modellers(draft)
    if builder := _builder(draft.tree()):
        _add_return(draft, builder)
    tree = draft.tree()
    builder, top = _builder(tree), list(walk_scope(tree.body))
    is_build = builder is not None and builder.name == "build"
    made = assigned(top, builder.name) if builder else None
    at_top = None if is_build else model_made(top) or made
    if model := model_of_script(draft) if runs_itself else at_top:
        _take_model_alone(draft, draft.tree(), builder)
        drop_last_prints(draft)
        _wrap(draft, model)
    elif builder is None or runs_itself:
        raise BuildError("no_model", f"The program builds no Pyomo model. {_CONTRACT}")
    elif made and changes(walk_scope(_after_call(tree, builder.name))):
        _wrap(draft, made)
    else:
        _drop_trial_run(draft, tree, builder)
        _adapt(draft, builder.name, given)


def _builder(tree: ast.Module) -> ast.FunctionDef | None:
    functions = {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}
    if "build" in functions:
        return functions["build"]
    chosen = None
    for function in functions.values():
        nodes = list(walk_scope(function.body))
        extended = assigned(nodes, chosen.name) if chosen else None
        if model_made(nodes) or (extended and changes(nodes)):
            chosen = function
    return chosen


def _add_return(draft: Draft, builder: ast.FunctionDef) -> None:
    nodes = list(walk_scope(builder.body))
    model = model_made(nodes)
    is_block = builder.body[0].lineno > builder.lineno
    if model and is_block and not any(isinstance(node, ast.Return) for node in nodes):
        depth = draft.lines[first_line(builder.body[0]) - 1][: builder.body[0].col_offset]
        draft.insert(last_line(builder) + 1, [f"{depth}return {model}"])
        draft.mends.append("it now returns its model")


def _after_call(tree: ast.Module, name: str) -> list[ast.stmt]:
    """The top-level statements from the first that calls this function."""
    return list(dropwhile(lambda each: name not in map(called, walk_scope([each])), tree.body))


def _take_model_alone(draft: Draft, tree: ast.Module, builder: ast.FunctionDef | None) -> None:
    """`model, results = solve_it()` cannot stand, once that function ends before it solves."""
    tail = _after_call(tree, builder.name) if builder else []
    if builder and tail and isinstance(statement := tail[0], ast.Assign):
        target, ending = statement.targets[0], builder.body[-1]
        returns_one = isinstance(ending, ast.Return) and isinstance(ending.value, ast.Name)
        if isinstance(target, ast.Tuple) and returns_one:
            draft.rewrite([(target, ast.unparse(target.elts[0]))])


def _drop_trial_run(draft: Draft, tree: ast.Module, builder: ast.FunctionDef) -> None:
    """Drop a call of the builder at the top level, with its sample inputs and all that follows."""
    inputs = {"tables", "parameters"} & {argument.arg for argument in builder.args.args}
    if tail := _after_call(tree, builder.name):
        samples = [
            each
            for each in tree.body[: -len(tail)]
            if isinstance(each, ast.Assign) and root(each.targets[0]) in inputs
        ]
        drop_from(draft, [*samples, *tail])
        draft.mends.append(f"its own call of `{builder.name}` was left out")


def _given(tables: list[str], parameters: list[str]) -> dict[str, str]:
    """What to pass for an argument of each name."""
    return {
        **_ALIASES,
        **{key: f"parameters[{key!r}]" for key in parameters},
        **{form.format(key): f"tables[{key!r}]" for key in tables for form in ("{}_df", "df_{}")},
        **{key: f"tables[{key!r}]" for key in tables if key != "tables"},
        "parameters": "parameters",
    }


def _adapt(draft: Draft, name: str, given: dict[str, str]) -> None:
    builder = _builder(draft.tree())
    assert builder is not None
    wanted = [argument.arg for argument in (*builder.args.posonlyargs, *builder.args.args)]
    required = len(wanted) - len(builder.args.defaults)
    arguments = [given.get(argument) for argument in wanted]
    is_usual = arguments[0:1] in ([None], ["tables"]) and arguments[1:2] in ([None], ["parameters"])
    has_own_default = None in arguments[required:2]
    if is_usual and required <= 2 and name == "build" and not has_own_default:
        return
    if None in arguments[:required]:
        unknown = wanted[arguments.index(None)]
        message = f"`{name}` takes `{unknown}`, which is no table or parameter. {_CONTRACT}"
        raise draft.error("no_model", message, builder.lineno)
    named = zip(wanted[required:], arguments[required:], strict=True)
    passed = [*map(str, arguments[:required]), *(f"{key}={text}" for key, text in named if text)]
    if name == "build":
        name, line = "build_as_written", builder.lineno - 1
        draft.lines[line] = re.sub(r"\bbuild\b", name, draft.lines[line], count=1)
    call = f"{name}({', '.join(passed)})"
    read, bound = names(draft.tree())
    if {"tables", "parameters"} & (read - bound):
        _wrap(draft, call)
    else:
        draft.append(["", "", _SIGNATURE, f"    return {call}"])
        draft.mends.append("`build(tables, parameters)` was added")


def _wrap(draft: Draft, result: str) -> None:
    """Make all that follows the imports into the body of `build`."""
    tree = draft.tree()
    body = tree.body[1:] if ast.get_docstring(tree) is not None else tree.body
    start = first_line(next(s for s in body if not isinstance(s, ast.Import | ast.ImportFrom)))
    within_strings = {
        number
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for number in range(node.lineno + 1, last_line(node) + 1)
    }
    for number, line in enumerate(draft.lines[start - 1 :], start):
        if line.strip() and number not in within_strings:
            draft.lines[number - 1] = f"    {line}"
    shared = {name for node in ast.walk(tree) for name in _globals(node)}
    declared = [f"    global {', '.join(sorted(shared))}"] if shared else []
    # Python allows these only outside a function.
    starred = [each for each in body if each.lineno > start and is_starred(each)]
    for statement in reversed(starred):
        draft.splice(statement.lineno, last_line(statement), [])
    draft.insert(start, [*map(ast.unparse, starred), _SIGNATURE, *declared])
    draft.append([f"    return {result}"])
    draft.mends.append("its statements were put into `build(tables, parameters)`")


def _globals(node: ast.AST) -> set[str]:
    return set(node.names) - {"tables", "parameters"} if isinstance(node, ast.Global) else set()
