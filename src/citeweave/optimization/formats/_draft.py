"""A model as a reader gathers it."""

import math
from array import array

import numpy as np
from scipy.sparse import csr_array

from citeweave.core.optima import Sense
from citeweave.optimization.linear import Axis, Group, LinearModel

OBJECTIVE = -1
"""The row number of a cost."""
NO_LIMIT = 1e20
"""A limit this large means none, to every solver that writes these files."""


class FormatError(Exception):
    """What is wrong with a file, and on which line if that is known."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.line = line


def unsupported(what: str, line: int = 0) -> FormatError:
    return FormatError(
        f"The model has {what}. Only linear and mixed-integer linear models can be solved: "
        "restate that part with linear rows and binary variables.",
        line,
    )


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return repr(text if len(text) <= 60 else text[:57] + "...")


def number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        try:
            value = float(text.lower().replace("d", "e"))  # Fortran's exponent
        except ValueError:
            value = math.nan
    if value != value or "_" in text:
        raise FormatError(f"{quoted(text)} is not a number. Write it as in -1234.5 or 1e-3.")
    return value


def limit(text: str) -> float:
    value = number(text)
    return value if abs(value) < NO_LIMIT else math.copysign(math.inf, value)


class Draft:
    def __init__(self) -> None:
        self.name = ""
        self.sense: Sense = "minimize"
        self.offset = 0.0
        self.notes: list[str] = []
        self.columns: dict[str, int] = {}
        self.lower: dict[int, float] = {}
        self.upper: dict[int, float] = {}
        self.integers: set[int] = set()
        self.rows: list[str] = []
        self.row_lower: list[float] = []
        self.row_upper: list[float] = []
        self.entry_rows = array("i")
        self.entry_columns = array("i")
        self.entry_values = array("d")

    def finish(self, fallback_name: str) -> LinearModel:
        """The model, with repeated entries added up."""
        width = len(self.columns)
        rows, columns = np.asarray(self.entry_rows), np.asarray(self.entry_columns)
        values = np.asarray(self.entry_values)
        if not np.isfinite(values).all():
            name = list(self.columns)[columns[np.argmin(np.isfinite(values))]]
            raise FormatError(f"{quoted(name)} has an infinite coefficient. Give it a number.")
        if not math.isfinite(self.offset):
            raise FormatError("The objective's constant is infinite. Give it a number.")
        costs, inside = rows == OBJECTIVE, rows >= 0
        cost = np.bincount(columns[costs], values[costs], width).astype(float)
        entries = (values[inside], (rows[inside], columns[inside]))
        matrix = csr_array(entries, shape=(len(self.rows), width))
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        lower, upper = np.zeros(width), np.full(width, np.inf)
        lower[list(self.lower)] = list(self.lower.values())
        upper[list(self.upper)] = list(self.upper.values())
        integer = np.zeros(width, dtype=bool)
        integer[list(self.integers)] = True
        return LinearModel(
            name=self.name or fallback_name,
            sense=self.sense,
            cost=cost,
            offset=self.offset + 0.0,
            matrix=matrix,
            variables=Axis([Group(name, 1) for name in self.columns], lower, upper),
            rows=Axis(
                [Group(name, 1) for name in self.rows],
                np.array(self.row_lower, dtype=float),
                np.array(self.row_upper, dtype=float),
            ),
            integer=integer,
            notes=tuple(self.notes),
        )
