from dataclasses import dataclass, field
from typing import Literal

from citeweave.core.errors import CiteweaveError
from citeweave.optimization.linear import LinearModel

FailureKind = Literal[
    "syntax",
    "import",
    "lookup",  # a table, column, parameter, index or name that does not exist
    "runtime",
    "replaced",  # a component assigned twice
    "no_model",
    "objective",
    "nonlinear",
    "unsupported",
    "number",  # NaN, or infinity where it has no meaning
    "limit",
    "result",  # what came out of the sandbox is not a model
]


class BuildError(CiteweaveError):
    """A program gave no model. The message says where, why and how to repair it."""

    def __init__(self, kind: FailureKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


@dataclass(frozen=True)
class Built:
    """A column that is neither used nor unused could not be tried in the time allowed."""

    model: LinearModel
    unused_tables: list[str] = field(default_factory=list)
    unused_columns: dict[str, list[str]] = field(default_factory=dict)
    """By table, leaving out the tables that are unused as a whole."""
    unused_parameters: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    used_columns: dict[str, list[str]] = field(default_factory=dict)
    """Changing one of these changed the model, or stopped it from being built."""
    program: str = ""
    """The text to keep: mended, where needed, to define `build(tables, parameters)` by itself."""
