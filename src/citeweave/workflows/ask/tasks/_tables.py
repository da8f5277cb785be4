"""Putting newly attached tables in the place of a saved model's own."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from citeweave.core.tables import Table


class Replacements(NamedTuple):
    tables: "dict[str, Table]"
    """By the name that the model knows, or else by their own."""
    strangers: list[str]
    """Those that stand for none of the model's."""
    warnings: list[str]


def replacements(files: Sequence[Path], known: "Mapping[str, Table]") -> Replacements:
    """A corrected table is seldom saved under the same name, so its columns count too."""
    from citeweave.core.tables import read_tables

    if not files:
        return Replacements({}, [], [])
    read, tables = read_tables(files), {}
    for name, table in sorted(read.tables.items(), key=lambda pair: pair[0] not in known):
        free = [old for old in known if old not in tables]
        alike = [old for old in free if set(known[old].frame) == set(table.frame)]
        named = [old for old in alike if old.casefold() in name.casefold()]
        same = [old for old in free if old.casefold() == name.casefold()]
        tables[next((one[0] for one in (same, named, alike) if len(one) == 1), name)] = table
    return Replacements(tables, [name for name in tables if name not in known], [*read.warnings])


def written(tables: "Mapping[str, Table]", folder: Path) -> list[Path]:
    from citeweave.core.tables import write_table

    files = [folder / "tables" / f"{name}.csv" for name in tables]
    for file, table in zip(files, tables.values(), strict=True):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_table(table.frame, file)
    return files
