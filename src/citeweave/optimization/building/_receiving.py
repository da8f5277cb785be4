"""Reading what a build left behind. The program could have written any of it, so all is checked."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat
from scipy.sparse import csr_array

from citeweave.core.optima import Sense
from citeweave.optimization.building._records import FailureKind
from citeweave.optimization.linear import Axis, Group, LinearModel
from citeweave.sandbox import Outcome

_ROUNDING = 1e-9
_Name = Annotated[str, Field(min_length=1, max_length=200)]
_Key = Annotated[str, Field(max_length=1000)] | int | FiniteFloat


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class Failure(_Strict):
    kind: FailureKind
    message: str = Field(max_length=5000)
    line: int | None = None
    component: str | None = None


class Usage(_Strict):
    unused_tables: list[str]
    unused_columns: dict[str, list[str]]
    used_columns: dict[str, list[str]]
    unused_parameters: list[str]
    complete: bool

    def check_against(self, columns: dict[str, set[str]], parameters: set[str]) -> None:
        named = [*self.unused_columns.items(), *self.used_columns.items()]
        _require(
            set(self.unused_tables) <= columns.keys()
            and set(self.unused_parameters) <= parameters
            and all(table in columns and set(names) <= columns[table] for table, names in named),
            "it names inputs that were not given",
        )


class _Group(_Strict):
    name: _Name
    size: int = Field(ge=0)
    keys: list[list[_Key]] = Field(max_length=100)
    """For each index, the distinct keys."""
    indexes: list[_Name] = Field(max_length=100)


class Header(_Strict):
    name: str = Field(max_length=200)
    sense: Sense
    offset: FiniteFloat
    variables: list[_Group]
    rows: list[_Group]
    gave_booleans: bool


def read_model(header: Header, outcome: Outcome) -> LinearModel:
    """Raises ValueError unless the arrays make up the model that the header declares."""

    def array(name: str, kind: type, *shape: int) -> NDArray[Any]:
        found = outcome.array(f"{name}.npy")
        _require(found.dtype == kind and found.shape == shape, f"{name} has the wrong shape")
        return found

    width, height = (sum(group.size for group in axis) for axis in (header.variables, header.rows))
    _require(width > 0, "it has no variables")
    starts = array("starts", np.int64, height + 2)
    _require(starts[0] == 0 and (starts[1:] >= starts[:-1]).all(), "its rows are out of order")
    columns = array("columns", np.int32, starts[-1])
    _require(((columns >= 0) & (columns < width)).all(), "a term has no variable")
    integer = array("integer", np.bool_, width)
    coefficients = array("coefficients", np.float64, starts[-1])
    # Copied, since arrays from the sandbox need not be writable, nor outlive it.
    matrix = csr_array((coefficients, columns, starts.astype(np.int32)), (height + 1, width)).copy()
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    _require(np.isfinite(matrix.data).all(), "a coefficient is not finite")
    lengths = [group.size for group in (*header.variables, *header.rows) for _ in group.keys]
    codes = iter(np.split(array("keys", np.int32, sum(lengths)), np.cumsum(lengths, dtype=int)))
    row_limits = array("row_limits", np.float64, 2, height)
    # A row that says 0.1 + 0.2 == 0.3, and no more, holds.
    rounded = (np.diff(matrix.indptr)[1:] == 0) & (np.abs(row_limits) < _ROUNDING)
    return LinearModel(
        name="model" if header.name in ("", "unknown") else header.name,
        sense=header.sense,
        cost=matrix[:1].toarray()[0],
        offset=header.offset,
        matrix=matrix[1:],
        variables=_axis(header.variables, array("bounds", np.float64, 2, width), codes),
        rows=_axis(header.rows, np.where(rounded, 0.0, row_limits), codes),
        integer=integer.astype(np.uint8) != 0,
    )


def _axis(groups: list[_Group], limits: NDArray[Any], codes: Iterator[NDArray[Any]]) -> Axis:
    lower, upper = limits + 0.0
    _require(((lower < np.inf) & (upper > -np.inf)).all(), "a limit is not a number")
    _require(len({group.name for group in groups}) == len(groups), "two groups share a name")
    return Axis([_group(group, codes) for group in groups], lower, upper)


def _group(group: _Group, codes: Iterator[NDArray[Any]]) -> Group:
    _require(bool(group.keys) or group.size <= 1, "a group has no keys")
    _require(not group.size or len(group.indexes) in (0, len(group.keys)), "an index has no keys")
    keys = []
    for distinct, positions in zip(group.keys, codes, strict=False):
        _require(((positions >= 0) & (positions < len(distinct))).all(), "a member has no key")
        keys.append(np.array(distinct, dtype=object)[positions].tolist())
    return Group(group.name, group.size, keys, group.indexes)


def _require(holds: bool | np.bool_, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
