"""Each visitor's latest results from the Tools tab, on disk until the server stops."""

import json
import re
import secrets
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from citeweave.core.errors import InputError
from citeweave.ui.web._kept import names_of

_KEPT = 10
_ID = re.compile(r"tool-[0-9a-f]{16}")


class Kept(NamedTuple):
    tool: str
    data: Any
    """Plain JSON data."""
    is_answer: bool
    files: list[str]


def is_result_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


class Results:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def folder(self, owner: str, result_id: str) -> Path:
        return self._folder / owner / f"{result_id}.files"

    def keep(self, owner: str, result: Kept) -> str:
        """With copies of its files."""
        folder, result_id = self._folder / owner, f"tool-{secrets.token_hex(8)}"
        folder.mkdir(parents=True, exist_ok=True)
        kept = (file for file in folder.iterdir() if is_result_id(file.name))
        for file in sorted(kept, key=lambda file: -file.stat().st_mtime_ns)[_KEPT - 1 :]:
            file.unlink()
            shutil.rmtree(self.folder(owner, file.name), ignore_errors=True)
        copies = [self.folder(owner, result_id) / name for name in names_of(result.files)]
        for original, copy in zip(result.files, copies, strict=True):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
        result = result._replace(files=list(map(str, copies)))
        (folder / result_id).write_text(json.dumps(result), encoding="ascii")
        return result_id

    def get(self, owner: str, result_id: str) -> Kept:
        file = self._folder / owner / result_id
        if not (is_result_id(result_id) and file.exists()):
            raise InputError("That result is no longer kept. Run the tool again.")
        return Kept(*json.loads(file.read_bytes()))
