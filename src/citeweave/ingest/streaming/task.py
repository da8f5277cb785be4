"""Turning units into what the catalogue stores: the same task, wherever it runs."""

from dataclasses import dataclass, field

from citeweave.core.records import Note, Record, Skipped
from citeweave.core.reports import MOST_LISTED
from citeweave.ingest.catalogue.prepared import Prepared, prepare
from citeweave.ingest.streaming import units
from citeweave.ingest.streaming.tally import Tally
from citeweave.ingest.streaming.units import Unit
from citeweave.ingest.streaming.wanted import Wanted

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
