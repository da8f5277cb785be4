"""The record of what we wrote in a folder, by which it is told from the user's own work."""

import hashlib
import json
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from citeweave.core.errors import InputError
from citeweave.optimization.keeping._source import Author

MANIFEST = "manifest.json"
_FORMAT = "citeweave-model"
_VERSION = 1
_LARGEST = 50_000_000
# These files get replaced, so no name may lead out of the folder.
_Inside = Annotated[str, Field(pattern=r"^(?:[a-z]+/)?[^/\\:.\x00][^/\\:\x00]*$")]


class Manifest(BaseModel):
    format: str = _FORMAT
    version: int = _VERSION
    name: str = ""
    author: Author = "chat"
    sentences: list[str] = Field(default_factory=list)
    """As the specification numbers them, whatever becomes of the file of words."""
    given: list[str] = Field(default_factory=list)
    """The parameters that came with the problem, and were not read from its words."""
    numeric: list[str] = Field(default_factory=list)
    """The parameters that held only numbers, in which text would be a slip."""
    descriptions: dict[str, str] = Field(default_factory=dict)
    objective: float | None = None
    files: dict[_Inside, str] = Field(default_factory=dict)
    """The digest of each file as it was written."""
    absorbed: dict[str, str] = Field(default_factory=dict)
    """The digests of the user's own files in data/, whose tables were then saved as CSV."""


def read_manifest(folder: Path) -> Manifest | None:
    """None unless the folder is one of ours."""
    file = folder / MANIFEST
    try:
        if not file.is_file() or file.stat().st_size > _LARGEST:
            return None
        text = file.read_text("utf-8-sig", "replace")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    if _FORMAT not in text:
        return None
    try:
        fields = json.loads(text)
        if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
            return None
        if isinstance(version := fields.get("version"), int) and version > _VERSION:
            raise InputError(
                f"{folder} was saved by a newer Citeweave (format version {version}; this one "
                f"reads up to {_VERSION}). Upgrade Citeweave to use it."
            )
        return Manifest.model_validate(fields)
    except (ValidationError, ValueError, RecursionError) as error:
        raise InputError(
            f"{file} is damaged. Delete it, give the folder's model.py as the problem, "
            "and save the results in a new folder."
        ) from error


def digest(file: Path) -> str | None:
    if not file.is_file():
        return None
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:24]
