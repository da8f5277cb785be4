"""The tables, offered as files to a program that reads its data for itself."""

import io
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from .frames import Tables

_FOLDERS = (Path(), Path("data"))


class TableFiles:
    """pandas finds a table by its file's name, in any folder. Other readers get real files."""

    def __init__(self, source: str) -> None:
        self._on_disk = ".csv" in source and bool(
            re.search(r"\b(open|exists|isfile|is_file|r?glob|listdir|read_text|\w+txt)\(", source)
        )
        self._written: Tables = {}
        self._tables: Tables = {}
        self.read: set[str] = set()
        for reader in ("read_csv", "read_excel"):
            setattr(pd, reader, partial(self._read, getattr(pd, reader), pd.read_csv))
        if self._on_disk:
            sys.addaudithook(self._note_opening)

    def offer(self, tables: Tables) -> None:
        self._tables = tables
        for name, frame in tables.items():
            if self._on_disk and self._written.get(name) is not frame:
                for folder in _FOLDERS:
                    folder.mkdir(exist_ok=True)
                    frame.to_csv(folder / f"{name}.csv", index=False)
                self._written[name] = frame
        self.read = set()

    def _read(
        self, reader: Callable[..., Any], read_csv: Callable[..., Any], path: Any, **options: Any
    ) -> Any:
        name = None
        if isinstance(path, str | Path):
            stem, sheet = Path(path).stem, options.get("sheet_name", "")
            name = self._find(f"{stem}_{sheet}") or self._find(str(sheet)) or self._find(stem)
        if name is None:
            return reader(path, **options)
        self.read.add(name)
        # The table has been read already, so how its file was laid out no longer applies.
        for layout in ("sheet_name", "engine", "encoding", "sep", "delimiter", "decimal"):
            options.pop(layout, None)
        if not options:
            return self._tables[name].copy()
        return read_csv(io.StringIO(self._tables[name].to_csv(index=False)), **options)

    def _find(self, stem: str) -> str | None:
        if stem in self._tables:
            return stem
        return next((name for name in self._tables if _bare(name) == _bare(stem)), None)

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.read.add(Path(str(arguments[0])).stem)


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
