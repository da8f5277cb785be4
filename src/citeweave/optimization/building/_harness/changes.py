"""Other values for an input, to see whether the model depends on it.

The first is mild, and keeps to what a program may fairly assume of its data. The rest go to
extremes, since a threshold, a minimum or an ordering can hide a small change.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

STYLES = ("mild", "high", "low", "zero", "mixed", "missing")
_FAR = 10**9


def changed_column(column: "pd.Series[Any]", style: str) -> "pd.Series[Any]":
    cells = column.tolist()
    if style == "missing":
        return pd.Series([np.nan if any(column.notna()) else 1.0] * len(cells), column.index)
    if style == "mixed":
        return column.iloc[np.roll(np.arange(len(cells))[::-1], len(cells) % 2)].set_axis(
            column.index
        )
    change = _changer(cells, style)
    textual = any(isinstance(cell, str) for cell in cells)
    filler = np.nan if style == "mild" or column.dtype.kind in "mM" else "0" if textual else 1
    return pd.Series([filler if pd.isna(cell) else change(cell) for cell in cells], column.index)


def changed_value(value: Any, style: str) -> Any:
    if style == "missing":
        return type(value)() if isinstance(value, list | dict) and value else _other_than(value)
    if style == "mixed" and isinstance(value, list):
        return value[:0:-1]
    change = _changer(list(_leaves(value)), style)

    def within(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: within(each) for key, each in part.items()}
        return [within(each) for each in part] if isinstance(part, list) else change(part)

    return within(value)


def _other_than(value: Any) -> Any:
    return 1 if value is None else None


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _leaves(part)
    else:
        yield value


def _changer(cells: list[Any], style: str) -> Callable[[Any], Any]:
    flags = all(cell in (0, 1) for cell in cells if isinstance(cell, int | float))
    return partial(_changed, style=style, flags=flags, dice=np.random.default_rng(0))


def _changed(cell: Any, *, style: str, flags: bool, dice: np.random.Generator) -> Any:
    if isinstance(cell, bool):
        return {"high": True, "low": False}.get(style, not cell)
    if isinstance(cell, int | float):
        if style in ("high", "low", "zero"):
            far = _FAR + (1000 * abs(cell) if np.isfinite(float(cell)) else 0)
            return type(cell)({"high": far, "low": -far, "zero": 0}[style])
        if flags:
            return 1 - cell
        if isinstance(cell, int):
            return cell + int(dice.integers(1, 4))
        return cell * dice.uniform(0.5, 0.95) if cell else dice.uniform(0.1, 0.9)
    if isinstance(cell, str):
        return {"high": "yes", "low": "no", "zero": ""}.get(style, f"1{cell}1")
    if isinstance(cell, pd.Timestamp | pd.Timedelta):
        days = {"high": 20_000, "low": -20_000}.get(style, int(dice.integers(1, 40)))
        return cell + pd.Timedelta(days=days, hours=int(dice.integers(1, 12)))
    return _other_than(cell)
