"""What passes between an import and its child processes: JSON, and the files' own bytes."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple

from pydantic import TypeAdapter

from citeweave.ingest.streaming.task import Parsed, parse
from citeweave.ingest.streaming.units import Lines, WholeFile
from citeweave.ingest.streaming.wanted import Wanted

_RESULTS = TypeAdapter(list[Parsed])


def question(units: Sequence[WholeFile | Lines], wanted: Wanted) -> bytes:
    """A line that describes the units, and then their contents."""
    contents = [
        unit.text.encode(errors="surrogatepass") if isinstance(unit, Lines) else unit.data
        for unit in units
    ]
    described = [
        (unit.place, unit.origin, unit.first_line if isinstance(unit, Lines) else None, len(data))
        for unit, data in zip(units, contents, strict=True)
    ]
    return b"".join([json.dumps([astuple(wanted), described]).encode(), b"\n", *contents])


def answer(message: bytes) -> bytes:
    stream = io.BytesIO(message)
    (topics, *years), described = json.loads(stream.readline())
    wanted = Wanted(tuple(topics), *years)
    found = []
    for place, origin, first_line, size in described:
        data = stream.read(size)
        unit = (
            WholeFile(place, origin, data)
            if first_line is None
            else Lines(place, origin, data.decode(errors="surrogatepass"), first_line)
        )
        found.append(parse(([unit], wanted)))
    return _RESULTS.dump_json(found)


def results(message: bytes) -> Iterator[Parsed]:
    """One for each unit of the question."""
    return iter(_RESULTS.validate_json(message))
