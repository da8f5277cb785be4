"""The folder of results. Nothing that the user wrote or edited is ever replaced."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.export.files import write_file

FORMAT_VERSION = 1

_MANIFEST = "code.json"
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_REMEDY = "Give a new or empty folder for the results."


def check_destination(folder: Path) -> None:
    """Refuse all but a new folder, an empty one, and an earlier result that is as we left it."""
    _ours(folder)


def save(folder: Path, files: Mapping[str, str]) -> None:
    earlier = _ours(folder)
    for name in files.keys() - earlier.keys():
        if (folder / name).exists():
            raise InputError(f"{folder / name} was not written by Citeweave. {_REMEDY}")
    new = {name: [_digest(text.encode(errors="replace"))] for name, text in files.items()}
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # Both versions are listed meanwhile, so that a kill leaves a folder we still know.
        both = {name: earlier.get(name, []) + new.get(name, []) for name in earlier | new}
        _write_manifest(folder, both)
        for name in earlier.keys() - files.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}. {_REMEDY}") from error
    for name, text in files.items():
        write_file(folder / name, [text])
    _write_manifest(folder, new)


def _ours(folder: Path) -> dict[str, list[str]]:
    """The files of an earlier result that are still there, each with its digest."""
    try:
        if not folder.exists():
            return {}
        if not (folder / _MANIFEST).is_file():
            if theirs := sorted({entry.name for entry in folder.iterdir()} - _CLUTTER):
                raise InputError(f"{folder} holds other files, such as {theirs[0]}. {_REMEDY}")
            return {}
        listed = _read_manifest(folder)
        found = {
            name: [_digest((folder / name).read_bytes())]
            for name in listed
            if (folder / name).is_file() and folder.resolve() in (folder / name).resolve().parents
        }
    except OSError as error:
        raise InputError(f"Cannot use {folder}: {error.strerror}. {_REMEDY}") from error
    if edited := [name for name, [digest] in found.items() if digest not in listed[name]]:
        raise InputError(f"{folder / edited[0]} has been edited, and would be lost. {_REMEDY}")
    return found


def _read_manifest(folder: Path) -> dict[str, list[str]]:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["version"] > FORMAT_VERSION:
            raise InputError(f"A newer Citeweave wrote {folder}. {_REMEDY}")
        return {name: list(digests) for name, digests in manifest["files"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{folder / _MANIFEST} is not Citeweave's. {_REMEDY}") from None


def _write_manifest(folder: Path, files: Mapping[str, list[str]]) -> None:
    manifest = {"version": FORMAT_VERSION, "files": files}
    write_file(folder / _MANIFEST, [json.dumps(manifest, indent=2), "\n"])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
