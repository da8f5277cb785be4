"""Tables as JSON and plain arrays, so that they enter the sandbox with their types."""

import datetime as dt
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Tables = dict[str, pd.DataFrame]

_MOMENTS: dict[str, Any] = {"datetime": pd.Timestamp, "date": dt.date, "time": dt.time}


def pack(tables: Mapping[str, pd.DataFrame]) -> dict[str, bytes]:
    """The files that `unpack` reads, by name. A frame's own index is left behind."""
    stream = io.BytesIO()
    layout: dict[str, Any] = {}
    for name, frame in tables.items():
        columns = []
        for label, column in frame.items():
            cells, values = _pack_column(column)
            np.save(stream, cells, allow_pickle=False)
            columns.append({"name": label, "type": str(column.dtype), "values": values})
        layout[name] = {"rows": len(frame), "columns": columns}
    return {
        "tables.json": json.dumps(layout, default=_to_json).encode(),
        "tables.arrays": stream.getvalue(),
    }


def unpack(folder: Path) -> Tables:
    layout = json.loads((folder / "tables.json").read_bytes(), object_hook=_from_json)
    with (folder / "tables.arrays").open("rb") as stream:
        return {
            name: pd.DataFrame(
                {
                    column["name"]: _unpack_column(np.load(stream), column)
                    for column in table["columns"]
                },
                index=pd.RangeIndex(table["rows"]),
            )
            for name, table in layout.items()
        }


def _pack_column(column: "pd.Series[Any]") -> tuple[NDArray[Any], list[Any] | None]:
    """The cells themselves, or else their positions in a list of values."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufmM":
        return column.to_numpy(), None
    if column.dtype == object and pd.api.types.infer_dtype(column) != "string":
        # Factorising would take 1, 1.0 and True for one value.
        return np.arange(len(column)), column.tolist()
    codes, values = pd.factorize(column)
    return codes.astype(np.int32), values.tolist()


def _unpack_column(cells: NDArray[Any], column: dict[str, Any]) -> "pd.Series[Any]":
    if column["values"] is None:
        return pd.Series(cells)
    # An empty cell has the position -1.
    values = pd.Series([*column["values"], np.nan], dtype=object).astype(column["type"])
    taken: pd.Series[Any] = values.take(cells).reset_index(drop=True)
    return taken


def _to_json(value: object) -> object:
    if value is pd.NA or value is pd.NaT:
        return np.nan
    if isinstance(value, np.number | np.bool_):
        return value.item()
    for tag, kind in (("datetime", dt.datetime), ("date", dt.date), ("time", dt.time)):
        if isinstance(value, kind):
            return {"$moment": tag, "text": value.isoformat()}
    return str(value)


def _from_json(value: dict[str, Any]) -> object:
    if value.keys() == {"$moment", "text"}:
        return _MOMENTS[value["$moment"]].fromisoformat(value["text"])
    return value
