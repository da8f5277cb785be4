"""Taking papers and whole imports out."""

from collections.abc import Iterable
from dataclasses import replace

from citeweave.core.progress import Progress, silent
from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.catalogue.anchors import move_notes, moves
from citeweave.ingest.catalogue.dossier import load_dossiers
from citeweave.ingest.catalogue.editing import rework
from citeweave.ingest.catalogue.notes import UNFINISHED, concerned, delete_note, read_notes
from citeweave.ingest.catalogue.update import Update, import_label

PAPERS_PER_STEP = 2000


def remove_papers(store: GraphStore, keys: Iterable[int]) -> None:
    """A paper that others cite stays as a stub, described only by their references."""
    _forget_unfinished(store)
    dossiers = load_dossiers(store, keys)
    update = Update(store)
    update.load(dossiers)
    update.drop([source.name for dossier in dossiers.values() for source in dossier.sources])
    update.apply()


def remove_import(store: GraphStore, import_id: str, progress: Progress = silent) -> None:
    """Records that another import also brought stay, and so do the user's own corrections."""
    _forget_unfinished(store)
    brought = [
        note
        for note in read_notes(store)
        if note.imported_by == import_id
        or (note.kind, note.key) in {("import", import_id), ("topic", import_id)}
    ]
    for note in brought:
        delete_note(store, note)
    keys = sorted(store.holders([import_label(import_id)]))
    steps = [keys[at : at + PAPERS_PER_STEP] for at in range(0, len(keys), PAPERS_PER_STEP)]
    moved: dict[str, str] = {}
    for dossier in (found for step in steps for found in load_dossiers(store, step).values()):
        moved |= moves(dossier, [s.head for s in dossier.sources if s.imports != (import_id,)])
    move_notes(store, moved, ["field", "stance"])
    for done, step in enumerate(steps):
        progress("Removing", done * PAPERS_PER_STEP, len(keys))
        _take_back(store, import_id, step)
    rework(store, concerned(store, brought))


def _take_back(store: GraphStore, import_id: str, keys: Iterable[int]) -> None:
    update = Update(store)
    update.touch(keys)
    for name, source in update.sources.items():
        others = tuple(found for found in source.imports if found != import_id)
        update.sources[name] = replace(source, imports=others)
    update.drop([name for name, source in update.sources.items() if not source.imports])
    update.apply()


def _forget_unfinished(store: GraphStore) -> None:
    """An import that resumed would pass over records that are no longer stored."""
    for note in read_notes(store, UNFINISHED):
        delete_note(store, note)
