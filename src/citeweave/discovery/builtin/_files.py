"""Opening the user's arrays and tables."""

import math
import zipfile
import zlib
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from numpy.lib import format as npy
from numpy.typing import NDArray

from citeweave.core.errors import InputError
from citeweave.core.tables import identifier, read_bytes, read_table, unused_name
from citeweave.discovery._own_data import MOST_BYTES, files_in
from citeweave.discovery.builtin._labelled import Array

if TYPE_CHECKING:
    import pandas as pd

_SUFFIXES = (".npy", ".npz", ".csv", ".tsv", ".xlsx")


def data_files(path: Path) -> dict[str, Path]:
    """By the name of its data set: the file itself, or each array and table in a folder."""
    found: dict[str, Path] = {}
    for file in files_in(path):
        if file == path or file.suffix.lower() in _SUFFIXES:
            found[unused_name(identifier(file.stem), found)] = file
    if not found:
        raise InputError(f"{path} holds no data. Give files that end in {', '.join(_SUFFIXES)}.")
    return found


def read_arrays(file: Path) -> dict[str, NDArray[Any]] | None:
    """The arrays by lower-case name, or None if it is not NumPy's kind of file."""
    data = read_bytes(file)
    try:
        if data.startswith(npy.MAGIC_PREFIX) or file.suffix.lower() == ".npy":
            return {"": _array(BytesIO(data), MOST_BYTES)}
        if file.suffix.lower() != ".npz":
            return None
        with zipfile.ZipFile(BytesIO(data)) as archive:
            names = archive.namelist()
            if not names:
                raise ValueError("it is empty")
            arrays, room = {}, MOST_BYTES
            for name in names:
                array = arrays[name.removesuffix(".npy").lower()] = _array(archive.open(name), room)
                room -= array.nbytes
            return arrays
    except (ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{file} cannot be read ({error}). Save plain arrays with numpy.save or numpy.savez."
        ) from error


def _array(file: IO[bytes], room: int) -> NDArray[Any]:
    is_short = npy.read_magic(file) == (1, 0)
    shape, _, kind = (npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0)(file)
    if math.prod(shape) * kind.itemsize > room:
        raise ValueError(f"it unpacks to over {MOST_BYTES // 2**20} MiB")
    file.seek(0)
    return npy.read_array(file, allow_pickle=False)


def read_frame(file: Path) -> "pd.DataFrame":
    tables = list(read_table(file, "data").tables.values())
    if len(tables) != 1:
        raise InputError(f"{file} holds {len(tables)} tables. Give a file with one.")
    if tables[0].frame.empty:
        raise InputError(f"{file} has no rows. Check that it is the right file.")
    return tables[0].frame


def columns_as_numbers(file: Path, frame: "pd.DataFrame") -> Array:
    for name, kind in frame.dtypes.items():
        if kind.kind not in "biuf":
            raise InputError(
                f"{file} has text where numbers are needed, in the column {name!r}. "
                "Correct that column, or remove it."
            )
    return frame.to_numpy(dtype=float)


def numbers_in(file: Path, array: NDArray[Any]) -> Array:
    if array.dtype.kind not in "biuf":
        raise InputError(f"{file} has text where numbers are needed. Check its columns.")
    return array.astype(float)
