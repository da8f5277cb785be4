"""What a domain is made of. The built-in ones and the user's are declared alike."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from citeweave.core.errors import InputError

if TYPE_CHECKING:
    from numpy.random import Generator

    from citeweave.discovery._session import Session


class Result(NamedTuple):
    """What one run on one data set achieved."""

    metric: float
    """In the domain's own unit."""
    skill: float
    """0 for a trivial method and 1 for a perfect one, so that data sets can be compared."""


@dataclass(frozen=True)
class Dataset:
    about: str
    """A few words, which say whether the data is real or generated."""
    load: "Callable[[Generator], Any]"
    """Gives the data or environment of one run. It is called outside the sandbox."""


@dataclass(frozen=True)
class Domain:
    name: str
    goal: str
    """What an agent is told of the problem, its budget and its score."""
    metric: str
    modules: Mapping[str, str]
    """The baseline source of each module that can be made editable."""
    fixed: Mapping[str, str]
    """The rest of the code that runs in the sandbox. `main` defines `Program(rng)`."""
    datasets: Mapping[str, Dataset]
    evaluate: "Callable[[Any, Session, Generator], Result]"
    """Given a run's data, calls the program through the session, and scores what it returns."""
    read_data: Callable[[Path], Mapping[str, Dataset]] | None = None
    """The data sets in a user's file or folder, by name."""

    def __post_init__(self) -> None:
        odd = [name for name in (self.name, *self.modules, *self.fixed) if not name.isidentifier()]
        faults = {
            f"names that are not identifiers: {', '.join(odd)}": odd,
            "no editable module": not self.modules,
            "no fixed module named main": "main" not in self.fixed,
            "a module that is both fixed and editable": self.modules.keys() & self.fixed.keys(),
            "fewer than two data sets": len(self.datasets) < 2,
        }
        for fault, is_found in faults.items():
            if is_found:
                raise InputError(f"The domain {self.name} has {fault}. Correct its definition.")


def sources(folder: Path, *names: str) -> dict[str, str]:
    """The text of some Python files, by module name."""
    return {name: (folder / f"{name}.py").read_text(encoding="utf-8") for name in names}


def interface_of(source: str) -> str:
    """The module's imports, types, signatures and docstrings, without its method."""
    lines = source.splitlines()
    for node in reversed(ast.parse(source).body):
        _empty(node, lines)
    return re.sub(r"\n{2,}(?=def |class |@)", "\n\n\n", "\n".join(lines)).rstrip() + "\n"


def _empty(node: ast.stmt, lines: list[str]) -> None:
    match node:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) if (
            name.startswith("_") and not name.endswith("__")
        ):
            decorators = getattr(node, "decorator_list", [])
            end = node.end_lineno or node.lineno
            while end < len(lines) and not lines[end].strip():
                end += 1
            del lines[min(each.lineno for each in (node, *decorators)) - 1 : end]
        case ast.ClassDef():
            for member in reversed(node.body):
                _empty(member, lines)
        case ast.FunctionDef(body=[first, *_]) if first.lineno > node.lineno:
            start = first.end_lineno if ast.get_docstring(node) else first.lineno - 1
            lines[start : node.end_lineno] = [" " * first.col_offset + "raise NotImplementedError"]
