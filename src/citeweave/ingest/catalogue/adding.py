"""Adding one batch of records."""

from collections.abc import Sequence
from itertools import product

from citeweave.core import identifiers
from citeweave.core.records import Note, Record, Skipped, Work
from citeweave.core.reports import ImportReport
from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.catalogue import copies
from citeweave.ingest.catalogue.dossier import Dossier, load_dossiers
from citeweave.ingest.catalogue.editing import rework, separates
from citeweave.ingest.catalogue.fields import titles_differ
from citeweave.ingest.catalogue.notes import concerned, read_notes, write_note
from citeweave.ingest.catalogue.prepared import Prepared
from citeweave.ingest.catalogue.update import Update


def add_batch(
    store: GraphStore, records: Sequence[Prepared], import_id: str, run: str, report: ImportReport
) -> None:
    """Use it inside `store.writing()`. The counts and skipped records are added to `report`."""
    records = _without_reused_keys(store, records, report.skipped)
    update = Update(store)
    incoming = [update.amended(record.source(import_id, run)) for record in records]
    update.add(records, incoming)
    known = set(update.sources)
    for source in incoming:
        update.sources[source.name] = copies.inheriting(source, update.sources.get(source.name))
    dossiers = [dossier for dossier in update.apply() if dossier.sources]

    fresh = {source.name for source in incoming}
    successors = copies.successors(dossiers, fresh)
    known.update(successors, successors.values())
    added = sum(all(source.name not in known for source in d.sources) for d in dossiers)
    report.read += len(records)
    report.added += added
    report.merged += len(records) - added
    if successors:
        copies.drop_outdated(store, dossiers, successors)
    report.warnings += _doubtful_merges(dossiers, fresh, set(successors))


def add_notes(store: GraphStore, notes: list[Note], import_id: str, report: ImportReport) -> None:
    """Take an export's corrections, except where this library has settled the same matter."""
    own = {(note.kind, note.key): note for note in read_notes(store)}
    splits, joins = ([n for n in own.values() if n.kind == kind] for kind in ("split", "join"))

    def is_overruled(note: Note) -> bool:
        rivals = {"join": product(splits, [note]), "split": product([note], joins)}
        clashes = (separates(s, {j.about[0]}, {j.about[1]}) for s, j in rivals.get(note.kind, []))
        return own.get((note.kind, note.key), note).value != note.value or any(clashes)

    overruled = sum(map(is_overruled, notes))
    taken = [n for n in notes if (n.kind, n.key) not in own and not is_overruled(n)]
    for note in taken:
        write_note(store, note.model_copy(update={"imported_by": import_id}))
    rework(store, concerned(store, taken))
    if taken:
        report.warnings.append(
            f"Corrections and followed topics taken from the file: {len(taken):,}."
        )
    if overruled:
        report.warnings.append(f"Corrections left out because yours differ: {overruled:,}.")


def _doubtful_merges(dossiers: list[Dossier], fresh: set[str], outdated: set[str]) -> list[str]:
    warnings = []
    for dossier in dossiers:
        kept = [source for source in dossier.sources if source.name not in outdated]
        for best, other in product(kept[:1], kept[1:]):
            shared = set(best.head.identifiers) & set(other.head.identifiers)
            is_new = best.name in fresh or other.name in fresh
            if is_new and shared and titles_differ(best.head.title, other.head.title):
                warnings.append(
                    f"“{best.head.title}” and “{other.head.title}” both claim {min(shared)}, so "
                    "they count as one paper. If that is a mistake, use `citeweave split`."
                )
                break
    return warnings


def _without_reused_keys(
    store: GraphStore, records: Sequence[Prepared], skipped: list[Skipped]
) -> list[Prepared]:
    """Keys such as "1" recur between files, and would send references to the wrong paper."""
    holders = store.holders(name for record in records for name in _own_keys(record.head))
    heads = (s.head for dossier in load_dossiers(store, holders).values() for s in dossier.sources)
    owners = {name: head for head in heads for name in _own_keys(head)}
    kept = []
    for record in records:
        head = record.head
        rivals = (owners.setdefault(name, head) for name in _own_keys(head))
        if rival := next((other for other in rivals if _plainly_differ(head, other)), None):
            reason = (
                f"its id already names another paper, “{rival.title}”. Ids are shared across the "
                "library: give this record another, or remove that paper."
            )
            skipped.append(Skipped(place=record.place, reason=reason))
        else:
            kept.append(record)
    return kept


def _own_keys(record: Record) -> list[str]:
    """The keys that a person made up. A database's accession numbers never recur."""
    made_up = record.format in ("jsonl", "edited")
    return [name for name in record.identifiers if made_up and name.startswith("id:")]


def _plainly_differ(one: Work, other: Work) -> bool:
    if one is other:
        return False
    if any(not name.startswith("id:") for name in set(one.identifiers) & set(other.identifiers)):
        return False
    if all(identifiers.doi_among(work.identifiers) for work in (one, other)):
        return True
    return titles_differ(one.title, other.title)
