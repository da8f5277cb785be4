"""Turning pieces into what the catalogue stores: here, in child processes, or on a cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from citeweave.core.records import Note, Record, Skipped
from citeweave.core.reports import MOST_LISTED
from citeweave.core.settings import usable_cores
from citeweave.core.workers import Workers
from citeweave.ingest.catalogue.prepared import Prepared, prepare
from citeweave.ingest.streaming import units
from citeweave.ingest.streaming.children import Children
from citeweave.ingest.streaming.cutting import Piece
from citeweave.ingest.streaming.tally import Tally
from citeweave.ingest.streaming.units import Lines, Unit, WholeFile
from citeweave.ingest.streaming.wanted import Wanted

LEAST_BYTES_FOR_CHILDREN = 8 * 2**20
"""Below this, starting a process costs more than it saves."""

Job = tuple[list[Unit], Wanted]


@dataclass
class Parsed:
    items: list[Prepared | Note] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    more_skipped: int = 0
    tally: Tally = field(default_factory=Tally)

    def add(self, other: "Parsed") -> None:
        self.items += other.items
        self.skipped += other.skipped
        self.more_skipped += other.more_skipped + len(self.skipped[MOST_LISTED:])
        del self.skipped[MOST_LISTED:]
        self.tally.add(other.tally)


def parse(job: Job) -> Parsed:
    """The task, which is the same wherever it runs."""
    parts, wanted = job
    parsed = Parsed()
    for item in (item for unit in parts for item in units.read(unit, wanted)):
        if isinstance(item, Record):
            parsed.items.append(prepare(item))
        elif isinstance(item, Note):
            parsed.items.append(item)
        elif not isinstance(item, Skipped):
            parsed.tally.count(item)
        elif len(parsed.skipped) < MOST_LISTED:
            parsed.skipped.append(item)
        else:
            parsed.more_skipped += 1
    return parsed


def parsed_pieces(
    pieces: Iterable[Piece], wanted: Wanted, workers: Workers, size: int
) -> Generator[tuple[Piece, Parsed], None, None]:
    """Each piece, less its units, with its result. `size` is what is known of the whole input's."""
    seen = 0

    def goes_away(piece: Piece) -> bool:
        nonlocal seen
        seen += piece.size
        is_large = max(size, seen) >= LEAST_BYTES_FOR_CHILDREN and usable_cores() > 1
        return (workers.is_remote or is_large) and any(map(_is_unread, piece.units))

    with Children() as children:

        def away(jobs: Iterator[Job]) -> Iterator[Parsed]:
            return workers.map(parse, jobs) if workers.is_remote else _in(children, jobs)

        for is_away, run in groupby(pieces, goes_away):
            yield from _paired(run, wanted, away if is_away else lambda jobs: map(parse, jobs))


def _paired(
    pieces: Iterator[Piece], wanted: Wanted, run: Callable[[Iterator[Job]], Iterator[Parsed]]
) -> Iterator[tuple[Piece, Parsed]]:
    waiting: deque[Piece] = deque()

    def jobs() -> Iterator[Job]:
        for piece in pieces:
            waiting.append(replace(piece, units=[]))
            yield piece.units, wanted

    for parsed in run(jobs()):
        yield waiting.popleft(), parsed


def _in(children: Children, jobs: Iterator[Job]) -> Iterator[Parsed]:
    def after_crash(job: Job) -> Parsed:
        """Try each file alone, to lose only the one that is at fault, if any is."""
        parts, wanted = job
        parsed = Parsed()
        for unit in parts:
            alone = ([unit], wanted)
            parsed.add(
                next(children.map(parse, [alone], _lost)) if _is_unread(unit) else parse(alone)
            )
        return parsed

    return children.map(parse, jobs, after_crash)


def _lost(job: Job) -> Parsed:
    ((unit,), _) = job
    assert isinstance(unit, WholeFile | Lines)
    reason = (
        "the reader crashed on it twice; check that it opens elsewhere, and that memory is free"
    )
    place = unit.span if isinstance(unit, Lines) else unit.place
    return Parsed(skipped=[Skipped(place=place, reason=reason)])


def _is_unread(unit: Unit) -> bool:
    return isinstance(unit, WholeFile | Lines)
