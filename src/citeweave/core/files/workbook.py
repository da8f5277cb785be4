"""Opening an Excel workbook within limits, or saying why it cannot be opened."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from citeweave.core.files import UnreadableError, zip_archive

_MIB = 2**20
MAX_BYTES = 256 * _MIB
"""One workbook, unpacked."""
MAX_ROWS = 2**20
_MAX_EXPANSION = 200
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")
_OTHER = "an office file that is not read; save a table as .xlsx or CSV, and a paper as PDF"


def is_office_file(head: bytes) -> bool:
    return head.startswith(_COMPOUND_FILE) or zip_archive.is_office_file(head)


def open_workbook(data: bytes) -> Any:
    """A read-only openpyxl workbook, in which a formula gives its saved value."""
    import openpyxl

    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError(_why_compound(data))
    with damage_named():
        return openpyxl.load_workbook(
            _unpacked(data), read_only=True, data_only=True, keep_links=False
        )


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).strip()


def _why_compound(data: bytes) -> str:
    """Office keeps both its old formats and any file with a password in this container."""
    if any(name.encode("utf-16-le") in data for name in ("EncryptedPackage", "EncryptionInfo")):
        return "locked with a password; open it, remove the password and save it again"
    if "Workbook".encode("utf-16-le") in data:
        return "an old Excel file (.xls), which is not read; save it as .xlsx or CSV"
    return _OTHER


@contextmanager
def damage_named() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            yield
    except UnreadableError:
        raise
    # openpyxl passes on whatever its XML parsers, zipfile and its own checks raise.
    except Exception as error:
        raise UnreadableError(
            "the workbook is cut short or damaged; download or save it again"
        ) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook without compression. openpyxl itself would set no limit, and expand entities."""
    room = min(MAX_BYTES, _MIB + _MAX_EXPANSION * len(data))
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        for name, read in zip_archive.members(io.BytesIO(data)):
            if isinstance(read, str):
                raise UnreadableError(read)
            if not name.endswith((".xml", ".rels")):
                continue
            part = read(room + 1)
            if (room := room - len(part)) < 0:
                raise UnreadableError(
                    f"unpacks to over {MAX_BYTES // _MIB} MiB, or over "
                    f"{_MAX_EXPANSION} times its size; save it as CSV"
                )
            if b"<!DOCTYPE" in part.replace(b"\0", b""):
                raise UnreadableError("the workbook defines XML entities; save it again in Excel")
            copy.writestr(name, part)
        if not any(name.startswith("xl/workbook") for name in copy.namelist()):
            raise UnreadableError(_OTHER)
    return plain
