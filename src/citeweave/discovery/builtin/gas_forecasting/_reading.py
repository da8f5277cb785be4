"""The user's series, from arrays and tables."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from citeweave.core.errors import InputError
from citeweave.discovery._domain import Dataset
from citeweave.discovery.builtin._files import data_files, numbers_in, read_arrays, read_frame
from citeweave.discovery.builtin._labelled import Array
from citeweave.discovery.builtin.gas_forecasting._series import HORIZON, Series

_FEWEST, _MOST = 12, 200_000
_VALUE_NAMES = ("value", "average", "mean", "concentration")
_YEAR_NAMES = ("decimal", "decimal date", "decimal_date", "time", "year")
# NOAA's marks for a missing reading.
_MISSING = (-9.99, -99.99, -999.99)


def read_series(path: Path) -> Mapping[str, Dataset]:
    """A series for each file. NAME_train and NAME_test are the two parts of one."""
    files = data_files(path)
    found = {}
    for name, file in files.items():
        stem = name.removesuffix("_train").removesuffix("_test")
        if not {f"{stem}_train", f"{stem}_test"} <= files.keys():
            found[name] = _dataset(file, *_cut(_readings(file)))
        elif name.endswith("_train"):
            found[stem] = _dataset(file, _readings(file), _readings(files[f"{stem}_test"]))
    return found


def _cut(readings: Array) -> tuple[Array, Array]:
    years = readings[:, 0]
    is_past = years <= years[-1] - min(HORIZON, (years[-1] - years[0]) / 5)
    return readings[is_past], readings[~is_past]


def _dataset(file: Path, past: Array, future: Array) -> Dataset:
    if len(past) < _FEWEST or not len(future):
        raise InputError(f"{file} is too short. Give {_FEWEST} readings to learn from, and more.")
    if future[0, 0] <= past[-1, 0]:
        raise InputError(f"{file} overlaps its test part. End it before the test part begins.")
    return Dataset(f"your own series of {len(past):,} readings", partial(_thinned, past, future))


def _thinned(past: Array, future: Array, rng: np.random.Generator) -> Series:
    """Seeds differ in which tenth of the past is missing. What is held out never changes."""
    kept = past[np.append(rng.random(len(past) - 1) < 0.9, True)]
    return Series(kept[:, 0], kept[:, 1], future[:, 0], future[:, 1])


def _readings(file: Path) -> Array:
    """Rows of a decimal year and a value, in order of time."""
    arrays = read_arrays(file)
    if arrays is None:
        years, values = _from_table(file, read_frame(file))
    elif {"years", "values"} <= arrays.keys():
        years, values = arrays["years"], arrays["values"]
    else:
        years, values = _from_array(file, next(iter(arrays.values())))
    if years.ndim != 1 or years.shape != values.shape or len(years) > _MOST:
        raise InputError(f"{file} must have one value for each date, and at most {_MOST:,}.")
    readings = np.column_stack([numbers_in(file, years), numbers_in(file, values)])
    readings = readings[np.isfinite(readings).all(axis=1) & ~np.isin(readings[:, 1], _MISSING)]
    if not len(readings):
        raise InputError(f"{file} has no reading with both a date and a value. Check its columns.")
    return readings[np.argsort(readings[:, 0], kind="stable")]


def _from_array(file: Path, array: Array) -> tuple[Array, Array]:
    array = numbers_in(file, array)
    if array.ndim == 2 and array.shape[1] == 2:
        return array[:, 0], array[:, 1]
    if array.ndim == 2 and array.shape[1] > 2:
        for order in ([0, 1, 2], [2, 1, 0]) if array.shape[1] > 3 else ([0, 1],):
            if (array[:, order[0]] > 31).all():
                return _from_calendar(file, *array[:, order].T), array[:, -1]
    raise InputError(
        f"The dates in {file} were not found. Give rows that end with the value, and begin with a "
        "decimal year, or year, month and day, or day, month and year."
    )


def _from_table(file: Path, frame: pd.DataFrame) -> tuple[Array, Array]:
    columns = {str(name).strip().lower(): frame[name] for name in frame}
    calendar = [columns.pop(name).to_numpy() for name in ("month", "day") if name in columns]
    dated = {name: dates for name in columns if (dates := _from_text(columns[name])) is not None}
    when = next((name for name in (*dated, *_YEAR_NAMES) if name in columns), None)
    numeric = [name for name in columns if columns[name].dtype.kind in "if" and name != when]
    named = [name for name in _VALUE_NAMES if name in numeric] or numeric
    if when is None or not named or (named is numeric and len(named) > 1):
        raise InputError(
            f"The dates and values in {file} were not found. Give it a column of dates, or one "
            "named year, and name the column to forecast `value`."
        )
    years = dated[when] if when in dated else columns[when].to_numpy()
    if when == "year" and calendar:
        years = _from_calendar(file, years, *calendar)
    return years, columns[named[0]].to_numpy()


def _from_text(column: "pd.Series[str]") -> Array | None:
    if column.dtype.kind in "ifb":
        return None
    dates = pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True)
    return _decimal(dates) if dates.notna().sum() == column.notna().sum() > 0 else None


def _from_calendar(file: Path, year: Array, month: Array, day: Array | int = 15) -> Array:
    try:
        return _decimal(pd.to_datetime(pd.DataFrame({"year": year, "month": month, "day": day})))
    except ValueError as error:
        raise InputError(f"{file} has a date that does not exist. Check its columns.") from error


def _decimal(dates: "pd.Series[pd.Timestamp]") -> Array:
    days = dates.dt.day_of_year - 1 + dates.dt.hour / 24
    return np.asarray(dates.dt.year + days / (365 + dates.dt.is_leap_year), dtype=float)
