"""Checking a caller's arguments against a record."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from citeweave.core.errors import InputError

Record = TypeVar("Record", bound=BaseModel)


def validated(record: type[Record], fields: Mapping[str, Any]) -> Record:
    try:
        return record.model_validate(dict(fields))
    except ValidationError as error:
        first = error.errors()[0]
        given = "left out" if first["type"] == "missing" else repr(first["input"])
        raise InputError(f"`{first['loc'][0]}` cannot be {given}. {first['msg']}.") from None
