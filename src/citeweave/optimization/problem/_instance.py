"""A MIPLIB-NL instance. Its reference optimum and its model.md are never read."""

import json
import math
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from citeweave.core.errors import InputError
from citeweave.core.tables import Table, identifier, read_table, unused_name
from citeweave.optimization.problem._problem import Problem

# Braces after _, ^ or a command are LaTeX's.
_PLACEHOLDER = re.compile(r"(\\[a-zA-Z]+|[_^])?\{([^{}]+)\}")
_LONGEST_VALUE = 200


class _File(BaseModel):
    path: str
    description: str | None = None


class _Instance(BaseModel):
    abstract_problem: str
    parameters: dict[str, Any] | None = None
    files: dict[str, _File | str] | None = None


def read_instance(path: Path, content: str) -> Problem:
    """The instance, with its sentences still to be numbered."""
    try:
        instance = _Instance.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = f" at {'.'.join(map(str, first['loc'][:2]))}" if first["loc"] else ""
        raise InputError(
            f"{path} is not a MIPLIB-NL instance{where}: {first['msg']}. It should be JSON with "
            "abstract_problem, parameters and files."
        ) from error
    given = instance.parameters or {}
    folder = path.resolve().parent
    tables: dict[str, Table] = {}
    descriptions, warnings = {}, []
    for key, entry in (instance.files or {}).items():
        file = _File(path=entry) if isinstance(entry, str) else entry
        name = unused_name(identifier(key), tables)
        read = read_table(_inside(path, file.path), name)
        tables |= read.tables
        warnings += read.warnings
        if file.description and read.tables:
            descriptions[next(iter(read.tables))] = _filled(file.description, given)
    return Problem(
        name=folder.name if path.stem == "instance" else path.stem,
        text=_filled(instance.abstract_problem, given),
        sentences=[],
        parameters={name: _value(value) for name, value in given.items()},
        tables=tables,
        descriptions=descriptions,
        warnings=warnings,
    )


def _inside(instance: Path, name: str) -> Path:
    file = instance.parent / name.replace("\\", "/")
    try:
        is_inside = file.resolve().is_relative_to(instance.parent.resolve())
    except (OSError, ValueError, RuntimeError):
        is_inside = False
    if not is_inside:
        raise InputError(
            f"{instance} names {name!r}, which is outside its folder. Move the file into it."
        )
    return file


def _filled(text: str, given: dict[str, Any]) -> str:
    def fill(found: re.Match[str]) -> str:
        before, name = found[1] or "", found[2]
        if name not in given or (before and found.string.count("$", 0, found.start()) % 2):
            return found[0]
        value = str(given[name])
        return before + (value if len(value) <= _LONGEST_VALUE else f"the parameter {name}")

    return _PLACEHOLDER.sub(fill, text)


def _value(value: Any) -> Any:
    """A number or a list, if it is one written as a string."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    try:
        if re.fullmatch(r"-?\d+(?:\.\d+)?%", text):
            return float(text[:-1] + "e-2")
        parsed = json.loads(text if '"' in text else text.replace("'", '"'), parse_constant=int)
    except (ValueError, RecursionError):
        return value
    is_number = type(parsed) is int or (type(parsed) is float and math.isfinite(parsed))
    return parsed if is_number or isinstance(parsed, list | dict) else value
