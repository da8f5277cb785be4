"""The files that a user may have edited, each with an error that says how to correct it."""

import codecs
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from citeweave.core.errors import InputError
from citeweave.optimization.keeping._source import (
    is_numeric,
)
from citeweave.optimization.specification import Specification

_LARGEST = 20_000_000


def read_parameters(file: Path, numeric: Sequence[str]) -> dict[str, Any]:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not a number")

    try:
        parameters = json.loads(read_text(file), parse_constant=refuse)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}. Correct it in an editor.") from error
    if not isinstance(parameters, dict):
        raise InputError(f'{file} must hold names and values, as in {{"budget": 500}}.')
    for name in numeric:
        if not is_numeric(parameters.get(name, 0)):
            raise InputError(f"In {file}, {name} must hold only numbers, with no quotation marks.")
    return parameters


def read_specification(file: Path) -> Specification:
    try:
        return Specification.model_validate_json(read_text(file))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its start"
        raise InputError(
            f"{file} cannot be read at {place}: {first['msg']}. "
            "Correct it, or delete it to solve without it."
        ) from error


def read_text(file: Path) -> str:
    """As any editor saves it."""
    try:
        if not file.is_file() or file.stat().st_size > _LARGEST:
            raise InputError(f"{file} is missing, or larger than {_LARGEST // 10**6} MB.")
        raw = file.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
