"""Replacing what we wrote in a folder, all of it or none, and losing nothing of the user's.

Files are written to a hidden draft. Renaming it decides the matter, and the moves that follow can
be repeated, so whoever next opens the folder finishes them after a kill.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from citeweave.core.errors import InputError
from citeweave.optimization.keeping._manifest import MANIFEST, Manifest, digest, read_manifest
from citeweave.optimization.keeping._source import DATA, PARAMETERS, PROGRAM, SPECIFICATION, WORDS

_DRAFT, _INCOMING, _LOCK = ".citeweave-draft", ".citeweave-incoming", ".citeweave-lock"
_CLUTTER = {_DRAFT, _INCOMING, _LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}
_EARLIER = "earlier"
# These vouch for the rest, so they are the first to go and the last to arrive.
_SUMMARIES = ("report.md", "result.json")
_PATIENCE_SECONDS = 60


def check_destination(folder: Path) -> None:
    """Refuse all but a new folder, an empty one, and one that holds our own results."""
    with _explained(folder):
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file. Give a folder for the results.")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(f"{nearest} is read-only. Give another folder for the results.")
        if nearest is not folder or is_ours(folder):
            return
        if theirs := sorted(entry.name for entry in folder.iterdir() if entry.name not in _CLUTTER):
            raise InputError(
                f"{folder} holds files that Citeweave did not write, such as {theirs[0]}. "
                "Give a new or empty folder for the results."
            )


def is_ours(folder: Path) -> bool:
    return bool(read_manifest(folder) or read_manifest(folder / _INCOMING))


def settle(folder: Path) -> None:
    """Finish a save that was cut short."""
    if (folder / _INCOMING).exists():
        with _locked(folder):
            _move_in(folder)


class Draft:
    """The next contents of a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = Manifest()
        self.names: list[str] = []

    @classmethod
    @contextmanager
    def of(cls, folder: Path) -> Iterator["Draft"]:
        """The files take their places if the block ends well, and otherwise nothing changes."""
        check_destination(folder)
        with _locked(folder):
            _move_in(folder)
            shutil.rmtree(folder / _DRAFT, ignore_errors=True)
            draft = cls(folder)
            try:
                yield draft
                manifest = draft._digested().model_dump_json(indent=2)
                (folder / _DRAFT).mkdir(exist_ok=True)
                (folder / _DRAFT / MANIFEST).write_text(manifest + "\n", "utf-8")
                (folder / _DRAFT).rename(folder / _INCOMING)
            finally:
                shutil.rmtree(folder / _DRAFT, ignore_errors=True)
            _move_in(folder)

    def path(self, name: str) -> Path:
        """Where to write the file that will have this name in the folder."""
        parent = (self.folder / name).parent
        if parent != self.folder and (parent.is_symlink() or parent.is_file()):
            raise InputError(f"{parent} is not a plain folder. Give another folder for results.")
        file = self.folder / _DRAFT / name
        file.parent.mkdir(parents=True, exist_ok=True)
        self.names.append(name)
        return file

    def write(self, name: str, text: str) -> None:
        self.path(name).write_bytes(text.encode(errors="replace"))

    def displaced(self) -> list[str]:
        """A note for the user, if files must be set aside to make room for those drafted so far."""
        names = [name for name, keep in _in_the_way(self.folder, self._digested()) if keep]
        if not names:
            return []
        listed = ", ".join(names[:4]) + f" and {len(names) - 4} more" * (len(names) > 4)
        return [f"The previous {listed} can be found in {_shelf(self.folder)}."]

    def digest_of(self, name: str) -> str | None:
        return self._digested().files.get(name)

    def _digested(self) -> Manifest:
        for name in self.names:
            if name not in self.manifest.files and (found := digest(self.folder / _DRAFT / name)):
                self.manifest.files[name] = found
        return self.manifest


def _in_the_way(folder: Path, new: Manifest) -> Iterator[tuple[str, bool]]:
    """Each file that must go, and whether it holds work that could not be made again."""
    old = read_manifest(folder) or Manifest()
    for name in sorted(old.files | new.files, key=lambda name: (name not in _SUMMARIES, name)):
        file = folder / name
        if not os.path.lexists(file) or (file.parent != folder and file.parent.is_symlink()):
            continue
        found = digest(file)
        if found is not None and found == new.files.get(name):
            continue
        is_source = name in (PROGRAM, PARAMETERS, WORDS, SPECIFICATION) or name.startswith(
            f"{DATA}/"
        )
        is_edited = found is None or found != old.files.get(name)
        yield name, is_edited or is_source


def _move_in(folder: Path) -> None:
    incoming = folder / _INCOMING
    if new := read_manifest(incoming):
        shelf = _shelf(folder)
        for name, keep in list(_in_the_way(folder, new)):
            file = folder / name
            if keep:
                (shelf / name).parent.mkdir(parents=True, exist_ok=True)
                file.rename(shelf / name)
            else:
                file.unlink()
            if file.parent != folder and not any(file.parent.iterdir()):
                file.parent.rmdir()
        for name in [*sorted(new.files, key=lambda name: name in _SUMMARIES), MANIFEST]:
            if (incoming / name).exists():
                (folder / name).parent.mkdir(exist_ok=True)
                (incoming / name).replace(folder / name)
    shutil.rmtree(incoming, ignore_errors=True)


def _shelf(folder: Path) -> Path:
    places = (folder / _EARLIER / str(number) for number in count(1))
    return next(place for place in places if not place.exists())


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK, timeout=_PATIENCE_SECONDS):
            yield


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except Timeout as timeout:
        raise InputError(f"Another run is saving in {folder}. Wait for it to end.") from timeout
    except (OSError, InputError) as raised:
        # A writer's own message would name the hidden draft.
        error = raised if isinstance(raised, OSError) else raised.__cause__
        if not isinstance(error, OSError) or (error is not raised and _DRAFT not in str(raised)):
            raise
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        remedy = "Free some space" if is_full else "Close any of its files that are open"
        raise InputError(
            f"Cannot save in {folder}: {error.strerror or error}. Nothing there was lost. "
            f"{remedy}, or give another folder."
        ) from raised
