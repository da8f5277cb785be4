"""Unpacking gzip, tar and zip as streams, within the limits, down to the files inside."""

import gzip
import io
import os
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import BinaryIO, Generic, TypeVar

from citeweave.core.files import zip_archive
from citeweave.core.records import Skipped
from citeweave.core.text import clean
from citeweave.ingest.files import limits, snapshot, tar_archive
from citeweave.ingest.files.source import Source, UnreadableError

Read = Callable[[int], bytes]
Found = TypeVar("Found")


class ExpansionError(Exception):
    """Ends the whole outer file, however deep it is raised."""


def is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def unpack(
    place: str, file: BinaryIO, read: Callable[[Source], Iterator[Found]]
) -> Iterator[Found | Skipped]:
    """What `read` makes of the file, or of each that is packed in it."""
    unpacking = _Unpacking(read, os.fstat(file.fileno()).st_size)
    try:
        if file.seekable():
            yield from unpacking.read(Source(place, file.read), 0, file)
        else:
            yield from unpacking.read(Source(place, unpacking.credited(file.read)), 0)
    except ExpansionError:
        reason = (
            f"unpacks to over {limits.MAX_EXPANSION} times its size, so the rest was not read; "
            "if you trust it, unpack it and add the files"
        )
        yield Skipped(place=place, reason=reason)


class _Unpacking(Generic[Found]):
    """One file on disk, and the bytes that it may still unpack to, over all its layers."""

    def __init__(self, read_inner: Callable[[Source], Iterator[Found]], size: int) -> None:
        self._read_inner = read_inner
        self._allowance = limits.FREE_EXPANSION_BYTES + limits.MAX_EXPANSION * size

    def credited(self, read: Read) -> Read:
        """A pipe has no size, so it earns its allowance as it is read."""

        def credited_read(size: int) -> bytes:
            data = read(size)
            self._allowance += limits.MAX_EXPANSION * len(data)
            return data

        return credited_read

    def _charged(self, read: Read) -> Read:
        def charged_read(size: int) -> bytes:
            data = read(size)
            self._allowance -= len(data)
            if self._allowance < 0:
                raise ExpansionError
            return data

        return charged_read

    def read(
        self, source: Source, depth: int, file: BinaryIO | None = None
    ) -> Iterator[Found | Skipped]:
        reason = ""
        try:
            yield from self._unpack(source, depth, file)
        except UnreadableError as error:
            reason = str(error)
        # Damage underneath is the cause of whatever the reader made of it.
        if reason := source.damage or reason:
            yield Skipped(place=source.place, reason=reason)

    def _unpack(
        self, source: Source, depth: int, file: BinaryIO | None
    ) -> Iterator[Found | Skipped]:
        is_gzip, is_tar = source.head.startswith(b"\x1f\x8b"), tar_archive.accepts(source)
        if not (is_gzip or is_tar or zip_archive.is_archive(source.head)):
            if snapshot.holds_other_entities(source):
                raise UnreadableError(snapshot.NOT_WORKS)
            yield from self._read_inner(source)
        elif depth >= limits.MAX_ARCHIVE_NESTING:
            raise UnreadableError(
                f"packed in over {limits.MAX_ARCHIVE_NESTING} layers; unpack it and add the files"
            )
        elif is_gzip:
            with gzip.GzipFile(fileobj=io.BufferedReader(source)) as unpacked:
                yield from self.read(Source(source.place, self._charged(unpacked.read1)), depth + 1)
        elif is_tar:
            yield from self._read_members(source.place, tar_archive.members(source), depth)
        else:
            members = zip_archive.members(file or io.BytesIO(source.whole()))
            yield from self._read_members(source.place, members, depth)

    def _read_members(
        self, archive: str, members: Iterator[tuple[str, Read | str]], depth: int
    ) -> Iterator[Found | Skipped]:
        """`members` gives each name with its read function, or with the reason that it has none."""
        why_empty = "the archive holds no files, or only hidden ones; pack it again"
        for name, read in members:
            path = PurePosixPath(name.replace("\\", "/"))
            if any(map(is_hidden, path.parts)):
                continue
            if snapshot.is_aside(path):
                why_empty = why_empty and snapshot.NOT_WORKS
                continue
            why_empty = ""
            place = f"{archive}: {clean(name).removeprefix('./')}"
            if isinstance(read, str):
                yield Skipped(place=place, reason=read)
            else:
                yield from self.read(Source(place, self._charged(read)), depth + 1)
        if why_empty:
            raise UnreadableError(why_empty)
