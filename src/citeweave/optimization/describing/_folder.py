"""A folder that appears whole or not at all, and replaces only an untouched description."""

import json
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.optimization.keeping import digest

RECORD = "description.json"
_FORMAT = "citeweave-description"
_VERSION = 1
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_REMEDY = "Give a new or empty folder."


def check_destination(folder: Path) -> None:
    with _explained(folder):
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file. {_REMEDY}")
        # The user's shell would be left in a folder that no longer exists.
        if Path.cwd().is_relative_to(folder.resolve()):
            raise InputError(f"{folder} is the working folder. Give a new folder inside it.")
        written = _written(folder)
        for name, file in _files(folder):
            if name not in written and not (written and name == RECORD):
                raise InputError(
                    f"{folder} holds {name}, which is no part of a description. {_REMEDY}"
                )
            if name != RECORD and digest(file) != written[name]:
                raise InputError(f"{file} was edited, and would be lost. {_REMEDY}")


@contextmanager
def drafted(folder: Path) -> Iterator[Path]:
    """A hidden folder, which takes the place of `folder` if the block ends well."""
    folder = folder.resolve()
    draft = folder.with_name(f".citeweave-{uuid.uuid4().hex[:12]}")
    try:
        with _explained(folder):
            (new := draft / "new").mkdir(parents=True)
            yield new
            files = {name: digest(file) for name, file in _files(new)}
            record = {"format": _FORMAT, "version": _VERSION, "files": files}
            (new / RECORD).write_text(json.dumps(record, indent=1) + "\n", "utf-8")
            check_destination(folder)
            _replace(folder, new, draft / "old")
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _replace(folder: Path, new: Path, old: Path) -> None:
    if folder.exists():
        folder.rename(old)
    try:
        new.rename(folder)
    except BaseException:
        if old.exists():
            old.rename(folder)
        raise


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for file in folder.rglob("*"):
        is_clutter = file.name in _CLUTTER or file.parent.name == "__pycache__"
        if (file.is_symlink() or not file.is_dir()) and not is_clutter:
            yield file.relative_to(folder).as_posix(), file


def _written(folder: Path) -> dict[str, str]:
    """The digests of an earlier description's files."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] != _FORMAT:
            return {}
        if record["version"] > _VERSION:
            raise InputError(f"{folder} was written by a newer Citeweave. {_REMEDY}")
        return dict(record["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
        return {}


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {folder}: {error.strerror or error}. Nothing there was changed. "
            "Give another folder."
        ) from error
