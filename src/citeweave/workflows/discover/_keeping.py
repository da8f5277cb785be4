"""Writing a folder of results, whole or not at all, and never over anything."""

import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from citeweave.core.errors import InputError

FORMAT_VERSION = 1

_REMEDY = "Give a new or empty folder."


def check_destination(folder: Path) -> None:
    try:
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file. {_REMEDY}")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(f"{nearest} is read-only. {_REMEDY}")
        if nearest is folder and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty, and nothing is overwritten. {_REMEDY}")
    except OSError as error:
        raise InputError(f"Cannot use {folder}: {error.strerror}. {_REMEDY}") from None


def destination(wanted: Path | None, own: Path) -> tuple[Path, list[str]]:
    """A folder that filled up during a long run does not cost the run its result."""
    warnings = []
    if wanted:
        try:
            check_destination(wanted)
        except InputError:
            warnings.append(f"{wanted} could no longer be used, so the results are elsewhere.")
        else:
            return wanted, []
    # It exists only if an earlier try at this step was killed. The user may have worked there.
    return (own.with_name(secrets.token_hex(4)) if own.exists() else own), warnings


def keep(folder: Path, write: Callable[[Path], None]) -> None:
    """`write` fills a new folder, whose content then goes to `folder`."""
    is_there = folder.is_dir()  # Then it stays, since a shell may be in it.
    draft = (folder if is_there else folder.parent) / f".citeweave-{secrets.token_hex(6)}"
    try:
        draft.mkdir(parents=True)
        write(draft)
        if is_there:
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)
        else:
            draft.rename(folder)
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Check the disk's space and the folder's "
            "permissions."
        ) from None
    finally:
        with suppress(OSError):
            shutil.rmtree(draft)


def write_texts(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", errors="replace", newline="\n")


def files_in(folder: Path, first: str) -> list[str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [str(file) for file in sorted(files, key=lambda file: file != folder / first)]
