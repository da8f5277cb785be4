"""The files that a user may have edited, each with an error that says how to correct it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from citeweave.core.errors import InputError
from citeweave.core.files.decoding import decode
from citeweave.core.tables import read_bytes
from citeweave.optimization.keeping._source import is_numeric
from citeweave.optimization.specification import Specification

_LARGEST = 20 * 2**20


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
    text, _ = decode(read_bytes(file, _LARGEST))
    return text.replace("\r\n", "\n").replace("\r", "\n")
