"""The members of a zip file, even one that has lost the index at its end."""

import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

from citeweave.core.files import UnreadableError

Members = Iterator[tuple[str, Callable[[int], bytes] | str]]

_MAGIC = b"PK\x03\x04"
_LOCAL_HEADER = struct.Struct("<4s2xHH8xI4xHH")
_ENCRYPTED, _SIZE_FOLLOWS = 0x1, 0x8
# zipfile unpacks the other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_OFFICE_PARTS = (
    *(b"[Content_Types].xml", b"_rels/", b"docProps/", b"customXml/", b"[trash]/"),
    *(b"xl/", b"word/", b"ppt/", b"mimetype"),
)
_FAULTS = (zipfile.BadZipFile, NotImplementedError, ValueError, OSError, OverflowError)


def is_archive(head: bytes) -> bool:
    """Office documents are zips too, but each is one file to its user."""
    is_zip = head.startswith((_MAGIC, b"PK\x05\x06"))
    return is_zip and not is_office_file(head)


def is_office_file(head: bytes) -> bool:
    return head.startswith(_MAGIC) and head.startswith(_OFFICE_PARTS, _LOCAL_HEADER.size)


def members(file: BinaryIO) -> Members:
    try:
        archive = zipfile.ZipFile(file)
    except _FAULTS:
        archive = None
    # In a cut file, the index that is found can belong to a zip stored inside.
    if archive is None or min((m.header_offset for m in archive.infolist()), default=0) != 0:
        yield from _salvage(file)
        raise UnreadableError(
            "the archive is cut short or damaged; download or copy it again to get the rest"
        )
    with archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.filename.endswith("/"):
                yield from _opened(archive, member)


def _opened(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Members:
    name = member.filename
    if member.flag_bits & _ENCRYPTED:
        yield name, "locked with a password; unpack the archive and add the files"
    elif member.compress_type not in _METHODS:
        yield name, "packed by a method other than deflate; unpack the archive and add the files"
    else:
        try:
            stream = archive.open(member)
        except _FAULTS:
            yield name, "damaged inside the archive; download or copy the archive again"
            return
        with stream:
            yield name, stream.read


def _salvage(file: BinaryIO) -> Members:
    """Walk the header before each member, for as long as they lead on to one another."""
    file.seek(0)
    while len(header := file.read(_LOCAL_HEADER.size)) == _LOCAL_HEADER.size:
        magic, flags, method, size, name_size, extra_size = _LOCAL_HEADER.unpack(header)
        if magic != _MAGIC or flags & _ENCRYPTED or method not in _METHODS:
            return
        name = file.read(name_size + extra_size)[:name_size].decode(errors="replace")
        start = file.tell()
        member = _Salvaged(file, size if method == zipfile.ZIP_STORED else None)
        if not name.endswith("/"):
            yield name, member.read
        if flags & _SIZE_FOLLOWS:
            # The size was written after the data, so look past where the reader stopped.
            start = file.tell()
            size = file.read(64).find(_MAGIC)
        if size < 0:
            return
        file.seek(start + size)


class _Salvaged:
    """One member's bytes: `size` stored ones, or a deflate stream, which marks its own end."""

    def __init__(self, file: BinaryIO, size: int | None) -> None:
        self._file = file
        self._left = size
        self._inflater = zlib.decompressobj(-zlib.MAX_WBITS)

    def read(self, size: int) -> bytes:
        if self._left is not None:
            data = self._file.read(min(size, self._left))
            self._left -= len(data)
            return data
        data = b""
        while not data and not self._inflater.eof:
            packed = self._inflater.unconsumed_tail or self._file.read(size)
            data = self._inflater.decompress(packed, size)
            if not (packed or data):
                break
            self._file.seek(-len(self._inflater.unused_data), 1)
        return data
