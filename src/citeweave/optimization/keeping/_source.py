"""A model as its program and its inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Specification

Author = Literal["chat", "user", "citeweave"]

PROGRAM = "model.py"
PARAMETERS = "parameters.json"
WORDS = "problem.md"
SPECIFICATION = "specification.json"
DATA = "data"
FLAT = "model.mps"


@dataclass(frozen=True)
class Baseline:
    """What a saved model came to, before it was changed."""

    digest: str | None = None
    """Of its MPS file."""
    objective: float | None = None


@dataclass(frozen=True)
class Source:
    """All that it takes to build a model again, with no chat model."""

    problem: Problem
    specification: Specification | None
    program: str
    parameters: dict[str, Any]
    author: Author = "chat"
    """Who wrote the program."""
    changes: Sequence[str] = ()
    """How this differs from what was saved, in plain text."""
    baseline: Baseline = Baseline()


def is_numeric(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(is_numeric, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float)


def is_named(name: str, program: str) -> bool:
    """Whether the program seems to ask for a table or a parameter."""
    return any(f"{quote}{name}{quote}" in program for quote in "'\"")
