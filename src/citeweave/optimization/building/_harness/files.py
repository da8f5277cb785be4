"""The tables, offered as files to a program that reads its data for itself."""

import io
import re
import sys
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from .frames import Tables
from .refusal import RefusalError

ENCODING = {"sheet_name", "engine", "encoding", "sep", "delimiter", "decimal", "thousands"}
"""Options on how a file is written, which no longer apply once its table has been read."""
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
            name = table_in_file(Path(path).stem, options.get("sheet_name", ""), self._tables)
        if name is None:
            return reader(path, **options)
        self.read.add(name)
        frame = self._tables[name]
        options = {option: value for option, value in options.items() if option not in ENCODING}
        if not options:
            return frame.copy()
        header = options.get("header", None if "names" in options else 0)
        if options.get("skiprows") or options.get("skipfooter") or header not in (0, None, "infer"):
            raise RefusalError(
                "unsupported",
                f"{path} has been read already, without any title or notes, so rows cannot be "
                f'skipped by their place in the file. Use `tables["{name}"]`, whose columns are '
                f"{', '.join(map(str, frame.columns[:12]))}.",
            )
        had_none = header is None and list(frame.columns[:1]) == ["column_1"]
        return read_csv(io.StringIO(frame.to_csv(index=False, header=not had_none)), **options)

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.read.add(Path(str(arguments[0])).stem)


def table_in_file(stem: str, sheet: object, tables: Collection[str]) -> str | None:
    for wanted in (f"{stem}_{sheet}", str(sheet), stem) if sheet else (stem,):
        if wanted in tables:
            return wanted
        if name := next((name for name in tables if _bare(name) == _bare(wanted)), None):
            return name
    return None


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
