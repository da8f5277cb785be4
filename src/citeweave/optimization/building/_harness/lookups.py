"""When a key, column or name is missing: what was looked in, and what it does hold."""

import ast
import re
import traceback
from contextlib import suppress
from itertools import islice
from types import ModuleType, TracebackType
from typing import Any

import numpy as np
import pandas as pd
from pyomo.core.base.block import BlockData
from pyomo.core.base.indexed_component import IndexedComponent

from .matches import SEARCHED, among, closest, listed
from .program import FILE, Inputs
from .refusal import shorten

# Keys are data, of which a chat model is shown only a little.
_KEYS_SHOWN, _NAMES_SHOWN = 6, 40
_UNKNOWN = object()


def describe_inputs(inputs: Inputs) -> str:
    tables = "; ".join(
        f"{name} ({listed(list(frame.columns), 12)})" for name, frame in inputs.tables.items()
    )
    return (
        f"The tables, with their columns: {shorten(tables or 'none', 1500)}. "
        f"The parameters: {listed(list(inputs.parameters), _NAMES_SHOWN)}."
    )


def explain_lookup(error: BaseException, source: str, inputs: Inputs) -> list[str]:
    """Nothing, if the error is not a failed lookup."""
    if advice := _pyomo_index(error):
        return advice
    step = _last_step(error)
    if step is None or not isinstance(error, LookupError | AttributeError | NameError):
        return []
    scope = {**step.tb_frame.f_globals, **step.tb_frame.f_locals}
    if isinstance(error, NameError):
        return _unknown_name(error.name or "", scope, inputs)
    node = _failing_node(step, source)
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Subscript | ast.Attribute):
        holder, label = _resolve(node.value, scope), f"`{shorten(ast.unparse(node.value), 80)}`"
        if isinstance(error, AttributeError):
            name = getattr(node, "attr", error.name or "")
            return _unknown_attribute(name, error.obj if holder is _UNKNOWN else holder, label)
        if advice := _unknown_key(_key_in(error), holder, label, inputs):
            return advice
    if isinstance(error, KeyError):
        columns = [name for frame in inputs.tables.values() for name in frame.columns]
        return [f"{describe_inputs(inputs)} {closest(_key_in(error), columns)}".strip()]
    return []


def _pyomo_index(error: BaseException) -> list[str]:
    for frame, _ in traceback.walk_tb(error.__traceback__):
        held, function = frame.f_locals, frame.f_code.co_name
        component = held.get("self")
        if not isinstance(component, IndexedComponent):
            continue
        if function == "_validate_index" and isinstance(error, KeyError):
            if not component.is_indexed():
                return [f"{component.name} was declared without an index set. Give it one."]
            keys = list(islice(component.index_set(), SEARCHED))
            return [
                among(held.get("idx"), keys, f"The indices of {component.name}", _KEYS_SHOWN),
                "Use only indices that exist: guard with `if index in SET`, or skip the first or "
                "last period with pyo.Constraint.Skip.",
            ]
        if function == "_getitem_when_not_present" and "Param value is undefined" in str(error):
            keys, label = list(component.sparse_keys()), f"The indices given to {component.name}"
            remedy = "Give the Param a value for each index, or `default=0`."
            return [among(held.get("index"), keys, label, _KEYS_SHOWN), remedy]
    return []


def _unknown_name(name: str, scope: dict[str, Any], inputs: Inputs) -> list[str]:
    for holder, entries in (("parameters", inputs.parameters), ("tables", inputs.tables)):
        if name in entries:
            return [f"Write `{holder}[{name!r}]`."]
    for label, model in scope.items():
        if isinstance(model, BlockData) and model.component(name) is not None:
            return [f"Write `{label}.{name}`."]
    near = closest(name, [known for known in scope if known.isidentifier()])
    return [f"Define it before it is used. {near}".strip(), describe_inputs(inputs)]


def _unknown_attribute(name: str, holder: Any, label: str) -> list[str]:
    if isinstance(holder, BlockData):
        components = list(holder.component_map())
        found = among(name, components, "The model's components so far", _NAMES_SHOWN)
        return [found, "Declare each component before the first rule that uses it."]
    fields = getattr(holder, "_fields", None) if isinstance(holder, tuple) else None
    if isinstance(holder, pd.DataFrame) or fields:
        return [among(name, list(fields or holder), f"The columns of {label}", _NAMES_SHOWN)]
    if isinstance(holder, dict) and name in holder:
        return [f"{label} is a dict: write `[{name!r}]`."]
    if isinstance(holder, pd.Series):
        return [among(name, list(holder.index), f"The labels of {label}", _KEYS_SHOWN)]
    near = closest(name, dir(holder)) if isinstance(holder, ModuleType) else ""
    return [near] if near else []


def _unknown_key(key: Any, holder: Any, label: str, inputs: Inputs) -> list[str]:
    if type(holder).__name__ in ("_LocIndexer", "_AtIndexer"):
        frame = holder.obj
        found = [among(key, list(frame.index), f"The row labels of {label}", _KEYS_SHOWN)]
        if isinstance(frame, pd.DataFrame):
            found.append(among(key, list(frame.columns), "Its columns", _NAMES_SHOWN))
        if isinstance(frame.index, pd.RangeIndex):
            found.append("Rows go by number until `set_index` is called with their key column.")
        return found
    if isinstance(holder, pd.DataFrame):
        others = [name for name, frame in inputs.tables.items() if key in list(frame.columns)]
        found = [among(key, list(holder.columns), f"The columns of {label}", _NAMES_SHOWN)]
        if key in list(holder.index.names):
            return [*found, f"{key!r} has become its index."]
        return found + [f"The table {name} has a column {key!r}." for name in others[:3]]
    if isinstance(holder, dict | pd.Series):
        keys = list(holder.keys())
        names: list[Any] = [inputs.tables, inputs.parameters, *inputs.tables.values()]
        are_names = any(keys == list(each) for each in names)
        shown = _NAMES_SHOWN if are_names else _KEYS_SHOWN
        return [among(key, keys, f"The keys of {label}", shown)]
    if isinstance(holder, list | tuple | np.ndarray):
        return [f"{label} has {len(holder):,} entries, numbered from 0."]
    return []


def _key_in(error: BaseException) -> Any:
    key = error.args[0] if error.args else None
    # pandas puts some keys into a sentence.
    worded = re.match(r"(?:None of \[(?:Index\()?\[?|\[|Column not found: )'?([^']+)", str(key))
    return worded[1] if worded and isinstance(key, str) else key


def _last_step(error: BaseException) -> TracebackType | None:
    step, last = error.__traceback__, None
    while step:
        last = step if step.tb_frame.f_code.co_filename == FILE else last
        step = step.tb_next
    return last


def _failing_node(step: TracebackType, source: str) -> ast.expr | None:
    _, *end = next(islice(step.tb_frame.f_code.co_positions(), step.tb_lasti // 2, None))
    ending_there = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Subscript | ast.Attribute | ast.Call)
        and (node.end_lineno, node.end_col_offset) == (end[0], end[2])
    ]
    return ending_there[-1] if ending_there else None


def _resolve(node: ast.expr, scope: dict[str, Any]) -> Any:
    """The value of a chain of names, attributes and keys. Nothing is called."""
    with suppress(Exception):
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return scope[name]
            case ast.Tuple(parts):
                return tuple(_resolve(part, scope) for part in parts)
            case ast.Attribute(holder, name):
                return getattr(_resolve(holder, scope), name)
            case ast.Subscript(holder, key):
                return _resolve(holder, scope)[_resolve(key, scope)]
    return _UNKNOWN
