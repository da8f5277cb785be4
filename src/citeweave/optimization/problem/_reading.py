"""Reading a problem from words, a file of them, or an instance."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.core.files.decoding import decode, is_binary
from citeweave.core.tables import read_bytes, read_tables
from citeweave.optimization.problem._instance import read_instance
from citeweave.optimization.problem._problem import Problem
from citeweave.optimization.problem._prose import lift_tables, sentences_of, without_samples

_INSTANCE = "instance.json"
_MAX_BYTES = 8 * 2**20
_MAX_CHARACTERS = 2**20
_FORMS = "Give the problem as plain text, Markdown or a MIPLIB-NL instance"


def read_problem(source: Path | str, data: Sequence[Path] = ()) -> Problem:
    """A str is the words themselves. A table in `data` replaces an instance's of the same name."""
    if isinstance(source, str):
        problem, place = Problem("problem", source, []), "the problem"
    else:
        source = _file_of(source)
        problem, place = _read(source), str(source)
    if len(problem.text) > _MAX_CHARACTERS:
        raise InputError(
            f"There are over {_MAX_CHARACTERS:,} characters in {place}. Move its data into tables."
        )
    own = [Path(table.place) for table in problem.tables.values()]
    extra = read_tables(data, without=own if isinstance(source, str) else [source, *own])
    tables, warnings = dict(problem.tables), [*problem.warnings, *extra.warnings]
    by_file = {Path(table.place).stem: name for name, table in problem.tables.items()}
    for name, table in extra.tables.items():
        name = name if name in tables else by_file.get(name, name)
        if name in tables:
            warnings.append(f"The table {name} was replaced by {table.place}.")
        tables[name] = replace(table, name=name)
    words, written, said = lift_tables(problem.text, place, tables)
    if not (sentences := sentences_of(words)):
        raise InputError(f"There are no words in {place}. Describe what is to be decided.")
    for name, description in problem.descriptions.items():
        sentences += [f"Table {name}: {s}" for s in sentences_of(without_samples(description))]
    return replace(problem, sentences=sentences, tables=tables | written, warnings=warnings + said)


def _file_of(source: Path) -> Path:
    if not os.path.isdir(source):  # noqa: PTH112 (which never raises)
        return source
    if os.path.exists(source / _INSTANCE):  # noqa: PTH110
        return source / _INSTANCE
    raise InputError(
        f"{source} is a folder with no {_INSTANCE}. Give the file that describes the problem, "
        "and the folder of tables as --data."
    )


def _read(path: Path) -> Problem:
    content = read_bytes(path, _MAX_BYTES)
    text, notes = decode(content)
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls"):
        raise InputError(f"{path} is a table. {_FORMS}, and tables as --data.")
    if is_binary(text[:16_384]) or content.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
        raise InputError(f"{path} is not plain text. {_FORMS}.")
    if path.suffix.lower() == ".json" or (text.lstrip()[:1] == "{" and "abstract_problem" in text):
        return read_instance(path, text)
    warnings = [f"In {path}, {note}." for note in notes]
    return Problem(path.stem, "\n".join(text.splitlines()).strip(), [], warnings=warnings)
