"""The files that a result leaves for its user, as a browser gets them."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from markupsafe import Markup

from citeweave.core.errors import InputError

FOLDER = "result"
"""What the zip unpacks to, and so what an answer calls the server's folder."""

_TEXTS = (".md", ".json")
_LARGEST_TEXT = 5_000_000
_GIVEN = r"/\w+/(?:attached|tables|[0-9a-f]{32})/"
_WRITTEN = r"/\w+(?:/[0-9a-f]{8,32}\b)?"


def names_of(files: list[str]) -> list[str]:
    """Each from the folder that holds them all."""
    folder = os.path.commonpath([Path(file).parent for file in files]) if files else ""
    return [Path(file).relative_to(folder).as_posix() for file in files]


def without_paths(text: str, roots: Iterable[Path]) -> str:
    """A path on the server is of no use in a browser, and is not a visitor's business."""
    for root in roots:
        start = "|".join({re.escape(str(root)), re.escape(Markup.escape(root))})
        text = re.sub(f"(?:{start}){_GIVEN}", "", text)
        text = re.sub(f"(?:{start}){_WRITTEN}", FOLDER, text)
    return text


def checked(file: str, folder: Path) -> Path:
    """A result may name any file, but only those in its own folder are sent."""
    path = Path(file).resolve()
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        raise InputError(f"{path.name} is no longer kept on the server. Ask again.")
    return path


def reworded(file: Path, reword: Callable[[str], str]) -> bytes | None:
    """A report's content, if it has paths to be taken out."""
    if file.suffix in _TEXTS and file.stat().st_size <= _LARGEST_TEXT:
        text = file.read_bytes().decode(errors="surrogateescape")
        if (new := reword(text)) != text:
            return new.encode(errors="surrogateescape")
    return None


def pack(files: dict[str, Path], reword: Callable[[str], str], into: IO[bytes]) -> None:
    with zipfile.ZipFile(into, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, file in files.items():
            if content := reworded(file, reword):
                archive.writestr(f"{FOLDER}/{name}", content)
            else:
                archive.write(file, f"{FOLDER}/{name}")
