"""From the paths a user names to the files under them."""

import re
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.core.records import Item, Skipped
from citeweave.core.text import clean
from citeweave.ingest.files import snapshot
from citeweave.ingest.files.containers import is_hidden, unpack
from citeweave.ingest.files.readers import read_file

# Reading them would drop this process's locks on the database, and no import could resume.
_LIBRARYS_OWN = re.compile(
    r"(?:library|runs)\.(?:sqlite(?:-\w+)?|lock|queue|new|running|files)|citeweave-index"
)


def read_paths(paths: Iterable[Path]) -> Iterator[Item]:
    """Stream the papers in files, folders and archives, with a `Skipped` for whatever is unusable.

    Raises `InputError` at once, before anything is read, if a path does not exist.
    """
    return (item for found in walk(paths) for item in _read(found))


def walk(
    paths: Iterable[Path], on_aside: Callable[[Path], object] = lambda _: None
) -> Iterator[Path | Skipped]:
    """The files to read, in order. `on_aside` hears of what a snapshot holds besides works."""
    paths = list(paths)
    if missing := [place_of(path) for path in paths if _is_missing(path)]:
        raise InputError(f"No such file or folder: {', '.join(missing)}. Check the path.")
    return (found for path in paths for found in _walk_root(path, on_aside))


def unopened(path: Path, error: OSError) -> Skipped:
    remedy = "check its permissions" if isinstance(error, PermissionError) else "check the path"
    return Skipped(place=place_of(path), reason=f"cannot be opened ({error.strerror}); {remedy}")


def place_of(path: Path) -> str:
    return clean(str(path))


def _is_missing(path: Path) -> bool:
    try:
        path.stat()
    except PermissionError:
        return False
    except (OSError, ValueError):
        return True
    return False


def _read(found: Path | Skipped) -> Iterator[Item]:
    if isinstance(found, Skipped):
        yield found
        return
    try:
        with found.open("rb") as file:
            yield from unpack(place_of(found), file, read_file)
    except OSError as error:
        yield unopened(found, error)


def _walk_root(root: Path, on_aside: Callable[[Path], object]) -> Iterator[Path | Skipped]:
    asides: list[Path] = []
    empty = True
    for found in _walk(root, asides):
        empty = False
        yield found
    if empty:
        yield Skipped(place=place_of(root), reason=snapshot.NOT_WORKS if asides else _why(root))
    else:
        for aside in asides:
            on_aside(aside)


def _why(empty: Path) -> str:
    if any(empty.glob("library.sqlite")):
        return "the folder is a library; export it as JSON Lines, and add that file"
    return "the folder holds no files, or only hidden ones; name a folder with papers in it"


def _is_passed_over(name: str) -> bool:
    return is_hidden(name) or bool(_LIBRARYS_OWN.fullmatch(name))


def _walk(root: Path, asides: list[Path]) -> Iterator[Path | Skipped]:
    visited = set()
    pending = [root]
    while pending:
        path = pending.pop()
        try:
            status = path.stat()
            if stat.S_ISDIR(status.st_mode):
                if (folder := path.resolve()) in visited:
                    continue
                visited.add(folder)
                children = [child for child in path.iterdir() if not _is_passed_over(child.name)]
                unwanted = snapshot.asides(path, children)
                asides += sorted(unwanted)
                children = [child for child in children if child not in unwanted]
                if snapshot.is_parquet(children):
                    yield Skipped(place=place_of(path), reason=snapshot.PARQUET)
                else:
                    pending += sorted(children, reverse=True)
            # A pipe is read only when named: one met in a folder could block for ever.
            elif stat.S_ISREG(status.st_mode) or (path is root and stat.S_ISFIFO(status.st_mode)):
                yield path
            else:
                reason = "not a regular file; save its content to a file and add that"
                yield Skipped(place=place_of(path), reason=reason)
        except OSError as error:
            yield unopened(path, error)
