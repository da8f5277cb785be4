"""Each visitor's latest results from the Tools tab, on disk until the server stops."""

import json
import re
import secrets
from pathlib import Path
from typing import Any, NamedTuple

from citeweave.core.errors import InputError

_KEPT = 10
_ID = re.compile(r"tool-[0-9a-f]{16}")


class Result(NamedTuple):
    tool: str
    data: Any
    """Plain JSON data."""
    is_answer: bool


def is_result_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


class Results:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, owner: str, result: Result) -> str:
        folder, result_id = self._folder / owner, f"tool-{secrets.token_hex(8)}"
        folder.mkdir(parents=True, exist_ok=True)
        newest_first = sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime_ns)
        for file in newest_first[_KEPT - 1 :]:
            file.unlink()
        (folder / result_id).write_text(json.dumps(result), encoding="ascii")
        return result_id

    def get(self, owner: str, result_id: str) -> Result:
        file = self._folder / owner / result_id
        if not (is_result_id(result_id) and file.exists()):
            raise InputError("That result is no longer kept. Run the tool again.")
        return Result(*json.loads(file.read_bytes()))
