"""Reading what an untrusted program left behind."""

import json
import math
import os
import re
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from citeweave.core.errors import CiteweaveError
from citeweave.sandbox._limits import MIB
from citeweave.sandbox._workspace import relative_name

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOST_JSON_BYTES = 256 * MIB
MOST_DEPTH = 100
_LONGEST_HEADER = 4096
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))


class ResultError(CiteweaveError):
    """A result that a sandboxed program should have left is missing or malformed."""


@contextmanager
def opened(folder: Path, name: str) -> Iterator[BinaryIO]:
    """A regular file within the folder, reached through no link."""
    path = relative_name(name)
    if path is None:
        raise ResultError(f"{name!r} is not a name within the scratch folder.")
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    with ExitStack() as stack:
        descriptor = None
        try:
            for part in (str(folder), *path.parts):
                descriptor = os.open(part, flags, dir_fd=descriptor)
                stack.callback(os.close, descriptor)
        except FileNotFoundError:
            raise ResultError(f"The program left no {name}.") from None
        except OSError as error:
            raise ResultError(f"{name} is not a plain, readable file.") from error
        if descriptor is None or not stat.S_ISREG(os.fstat(descriptor).st_mode):
            raise ResultError(f"{name} is not a plain, readable file.")
        yield stack.enter_context(os.fdopen(descriptor, "rb", closefd=False))


def read_json(file: BinaryIO, name: str) -> Any:
    if (size := os.fstat(file.fileno()).st_size) > MOST_JSON_BYTES:
        raise ResultError(f"{name} is larger than {MOST_JSON_BYTES // MIB} MiB. Use arrays.")
    return parse_json(file.read(size), name)


def parse_json(data: bytes, name: str) -> Any:
    if data.count(b"[") + data.count(b"{") > MOST_DEPTH and _is_too_deep(data):
        raise ResultError(f"{name} is nested more than {MOST_DEPTH} deep.")
    try:
        return json.loads(data.decode())
    except (ValueError, RecursionError) as error:
        raise ResultError(f"{name} is not valid JSON: {error}.") from error


def _is_too_deep(data: bytes) -> bool:
    marks = re.sub(rb"\\.", b"", data).translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(map(_STEPS.__getitem__, brackets)), default=0) > MOST_DEPTH


def read_array(file: BinaryIO, name: str) -> "NDArray[Any]":
    """The header must describe exactly the bytes that follow, so it cannot ask for more memory."""
    import numpy as np
    from numpy.lib import format as npy

    try:
        is_short = npy.read_magic(file) == (1, 0)
        if (
            int.from_bytes(os.pread(file.fileno(), 2 if is_short else 4, 8), "little")
            > _LONGEST_HEADER
        ):
            raise ValueError("its header is too long")
        read_header = npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0
        shape, is_fortran, kind = read_header(file)
        if kind.kind not in "biufcSUmM" or not kind.itemsize:
            raise ValueError("it holds objects or records, not numbers or text")
        size = os.fstat(file.fileno()).st_size - file.tell()
        if min(shape, default=0) < 0 or math.prod(shape) * kind.itemsize != size:
            raise ValueError("its header does not match its size")
        if math.prod(filter(None, shape)) > max(size, 2**31):
            raise ValueError("its shape is absurd")
        return np.fromfile(file, kind, math.prod(shape)).reshape(
            shape, order="F" if is_fortran else "C"
        )
    except Exception as error:  # NumPy's parser of headers raises many kinds.
        raise ResultError(f"{name} is not a usable .npy array: {str(error)[:200]}.") from error
