"""Replacing a record with a later copy from the same place."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.catalogue.anchors import move_notes, moves
from citeweave.ingest.catalogue.dossier import Dossier, Source
from citeweave.ingest.catalogue.update import Update


def inheriting(source: Source, replaced: Source | None) -> Source:
    """A source also belongs to the imports, and any later partition, of the copy it replaces."""
    if replaced is None:
        return source
    run = replaced.run if replaced.edition > source.edition else source.run
    return replace(source, imports=tuple(sorted({*source.imports, *replaced.imports})), run=run)


def successors(dossiers: list[Dossier], fresh: set[str]) -> dict[str, str]:
    """The name of each outdated source, with that of its latest copy."""
    found = {
        old.name: new.name
        for sources in _of_one_paper(dossiers)
        if len(sources) > 1
        for new, old in permutations(sources, 2)
        if (new.name in fresh or old.name in fresh)
        and new.supersedes(old, is_fresh=new.name in fresh)
    }
    # One that is itself outdated cannot stand in for another.
    return {old: new for old, new in found.items() if new not in found}


def _of_one_paper(dossiers: list[Dossier]) -> Iterator[Sequence[Source]]:
    """A work whose DOI OpenAlex has changed is grouped as two papers, but keeps its id."""
    works = defaultdict(list)
    for dossier in dossiers:
        yield dossier.sources
        for source in dossier.sources:
            for name in source.head.identifiers if source.edition else ():
                if name.startswith("openalex:"):
                    works[name].append(source)
    yield from works.values()


def drop_outdated(
    store: GraphStore, dossiers: list[Dossier], successors: Mapping[str, str]
) -> None:
    moved: dict[str, str] = {}
    for dossier in dossiers:
        moved |= moves(dossier, [s.head for s in dossier.sources if s.name not in successors])
    move_notes(store, moved, ["field", "stance", "join"])
    update = Update(store)
    update.load((), (dossier.names[0] for dossier in dossiers))
    for old, new in successors.items():
        update.sources[new] = inheriting(update.sources[new], update.sources[old])
    update.drop(successors.keys())
    update.apply()
