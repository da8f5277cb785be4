"""Unpacking gzip, tar and zip as streams, within the limits, down to the files inside."""

import gzip
import io
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import BinaryIO

from citeweave.core.records import Item, Record, Skipped
from citeweave.core.text import clean
from citeweave.ingest.files import limits, tar_archive, zip_archive
from citeweave.ingest.files.readers import read_source
from citeweave.ingest.files.source import Source, UnreadableError

Read = Callable[[int], bytes]


class _ExpansionError(Exception):
    """Ends the whole outer file, however deep it is raised."""


class _Allowance:
    """The bytes that one file on disk may still unpack to, over all its layers."""

    def __init__(self, size: int) -> None:
        self._left = limits.FREE_EXPANSION_BYTES + limits.MAX_EXPANSION * size

    def charged(self, read: Read) -> Read:
        def charged_read(size: int) -> bytes:
            data = read(size)
            self._left -= len(data)
            if self._left < 0:
                raise _ExpansionError
            return data

        return charged_read


def is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def read_file(place: str, file: BinaryIO) -> Iterator[Item]:
    allowance = _Allowance(os.fstat(file.fileno()).st_size)
    try:
        yield from _read(Source(place, file.read), allowance, 0, file if file.seekable() else None)
    except _ExpansionError:
        reason = (
            f"unpacks to over {limits.MAX_EXPANSION} times its size, so the rest was not read; "
            "if you trust it, unpack it and add the files"
        )
        yield Skipped(place=place, reason=reason)


def _read(
    source: Source, allowance: _Allowance, depth: int, file: BinaryIO | None = None
) -> Iterator[Item]:
    reason = ""
    try:
        for item in _unpack(source, allowance, depth, file):
            if isinstance(item, Record) and not item.origin:
                item = replace(item, origin=source.origin)
            yield item
    except UnreadableError as error:
        reason = str(error)
    # Damage underneath is the cause of whatever the reader made of it.
    if reason := source.damage or reason:
        yield Skipped(place=source.place, reason=reason)


def _unpack(
    source: Source, allowance: _Allowance, depth: int, file: BinaryIO | None
) -> Iterator[Item]:
    is_gzip, is_tar = source.head.startswith(b"\x1f\x8b"), tar_archive.accepts(source)
    if not (is_gzip or is_tar or zip_archive.accepts(source)):
        yield from read_source(source)
    elif depth >= limits.MAX_ARCHIVE_NESTING:
        raise UnreadableError(
            f"packed in over {limits.MAX_ARCHIVE_NESTING} layers; unpack it and add the files"
        )
    elif is_gzip:
        with gzip.GzipFile(fileobj=io.BufferedReader(source)) as unpacked:
            inner = Source(source.place, allowance.charged(unpacked.read1))
            yield from _read(inner, allowance, depth + 1)
    elif is_tar:
        yield from _read_members(source.place, tar_archive.members(source), allowance, depth)
    else:
        members = zip_archive.members(file or io.BytesIO(source.whole()))
        yield from _read_members(source.place, members, allowance, depth)


def _read_members(
    archive: str, members: Iterator[tuple[str, Read | str]], allowance: _Allowance, depth: int
) -> Iterator[Item]:
    """`members` gives each name with its read function, or with the reason that it has none."""
    empty = True
    for name, read in members:
        if any(map(is_hidden, name.replace("\\", "/").split("/"))):
            continue
        empty = False
        place = f"{archive}: {clean(name).removeprefix('./')}"
        if isinstance(read, str):
            yield Skipped(place=place, reason=read)
        else:
            yield from _read(Source(place, allowance.charged(read)), allowance, depth + 1)
    if empty:
        raise UnreadableError("the archive holds no files, or only hidden ones; pack it again")
