"""Taking papers and whole imports out."""

from collections.abc import Iterable
from dataclasses import replace

from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.catalogue.anchors import move_notes, moves
from citeweave.ingest.catalogue.dossier import load_dossiers
from citeweave.ingest.catalogue.notes import concerned, delete_note, read_notes
from citeweave.ingest.catalogue.update import Update, import_label


def remove_papers(store: GraphStore, keys: Iterable[int]) -> None:
    """A paper that others cite stays as a stub, described only by their references."""
    _forget_unfinished(store)
    dossiers = load_dossiers(store, keys)
    update = Update(store)
    update.load(dossiers)
    update.drop([source.name for dossier in dossiers.values() for source in dossier.sources])
    update.apply()


def remove_import(store: GraphStore, import_id: str) -> None:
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
    dossiers = load_dossiers(store, store.holders([import_label(import_id)]))
    moved: dict[str, str] = {}
    for dossier in dossiers.values():
        moved |= moves(dossier, [s.head for s in dossier.sources if s.imports != (import_id,)])
    move_notes(store, moved, ["field", "stance"])

    update = Update(store)
    update.touch({*dossiers, *concerned(store, brought)})
    for name, source in update.sources.items():
        others = tuple(found for found in source.imports if found != import_id)
        update.sources[name] = replace(source, imports=others)
    update.drop([name for name, source in update.sources.items() if not source.imports])
    update.apply()


def _forget_unfinished(store: GraphStore) -> None:
    """An import that resumed would pass over records that are no longer stored."""
    for note in read_notes(store, "unfinished"):
        delete_note(store, note)
