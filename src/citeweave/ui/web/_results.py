"""Each visitor's latest results from the Tools tab, on disk until the server stops."""

import json
import re
import secrets
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from citeweave.core.errors import InputError

_KEPT = 10
_ID = re.compile(r"tool-[0-9a-f]{16}")


class Kept(NamedTuple):
    tool: str
    data: Any
    """Plain JSON data."""
    is_answer: bool
    files: list[str]


def new_result_id() -> str:
    return f"tool-{secrets.token_hex(8)}"


def is_result_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


class Results:
    def __init__(self, folder: Path) -> None:
        self.root = folder

    def folder(self, owner: str, result_id: str) -> Path:
        """For the files that its tool writes. It need not exist."""
        return self.root / owner / f"{result_id}.files"

    def keep(self, owner: str, result_id: str, result: Kept) -> None:
        folder = self.root / owner
        folder.mkdir(parents=True, exist_ok=True)
        kept = (file for file in folder.iterdir() if is_result_id(file.name))
        for file in sorted(kept, key=lambda file: -file.stat().st_mtime_ns)[_KEPT - 1 :]:
            self.discard(owner, file.name)
        (folder / result_id).write_text(json.dumps(result), encoding="ascii")

    def discard(self, owner: str, result_id: str) -> None:
        (self.root / owner / result_id).unlink(missing_ok=True)
        shutil.rmtree(self.folder(owner, result_id), ignore_errors=True)

    def get(self, owner: str, result_id: str) -> Kept:
        file = self.root / owner / result_id
        if not (is_result_id(result_id) and file.exists()):
            raise InputError("That result is no longer kept. Run the tool again.")
        return Kept(*json.loads(file.read_bytes()))
