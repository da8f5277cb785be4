"""Working out afresh the papers that a change touches, and writing the difference."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain, filterfalse

from citeweave.core.records import Work
from citeweave.graph_store.protocol import Changes, Clue, GraphStore, Outgoing
from citeweave.ingest import matching
from citeweave.ingest.catalogue import crowds, fields, links
from citeweave.ingest.catalogue.corrections import Corrections
from citeweave.ingest.catalogue.dossier import (
    Body,
    Dossier,
    Source,
    body_from,
    finder,
    load_bodies,
    load_dossiers,
)
from citeweave.ingest.catalogue.grouping import group
from citeweave.ingest.catalogue.prepared import Prepared
from citeweave.ingest.matching import bare_name


def import_label(import_id: str) -> str:
    """The clue under which an import's papers are found."""
    return f"import:{import_id}"


class Update:
    """One change to the library. Use it inside `store.writing()`.

    Matching only ever joins works along shared clues. So it is enough to load every paper that a
    chain of clues leads to, and to group those again.
    """

    def __init__(self, store: GraphStore) -> None:
        self._store = store
        self._corrections = Corrections(store)
        self.amended = self._corrections.amended
        self._clues: dict[Work, list[str]] = {}
        self._followed: set[str] = set()
        self._crowded: set[str] = set()
        self._touched: set[int] = set()
        self._before: dict[int, Dossier] = {}
        self._bodies: dict[str, Body] = {}
        self._cited_names: dict[str, list[str]] = {}
        """Stands in for the bodies of new sources that hold nothing more."""
        self._filed: dict[str, int] = {}
        """Where bare references go. One that is filed already needs no paper loaded."""
        self._changes = Changes()
        self._references: dict[Work, None] = {}
        self.sources: dict[str, Source] = {}
        """Those of the papers loaded, by name. Change or delete entries before `apply`."""

    def load(self, keys: Iterable[int], clues: Iterable[str] = ()) -> None:
        keys, clues = set(keys), set(clues)
        named = frozenset(keys)
        while True:
            clues = (clues | self._corrections.joined_to(clues)) - self._followed
            self._followed |= clues
            holders, crowded = crowds.follow(self._store, clues, leaving=named)
            self._crowded |= crowded
            keys = (keys | holders) - self._before.keys()
            if not keys:
                return
            found = load_dossiers(self._store, keys)
            self._before |= found
            keys, clues = set(), set()
            for dossier in found.values():
                clues.update(dossier.names, dossier.clues)
                self._references |= dict.fromkeys(dossier.cited_as)
                for stored in dossier.sources:
                    source = self.sources[stored.name] = self.amended(stored)
                    if source is not stored:
                        clues.update([finder(source.head), *self._clues_of(source.head)])

    def touch(self, keys: Iterable[int]) -> None:
        """Have these papers rewritten even if their dossiers stay the same."""
        self._touched.update(keys)
        self.load(self._touched)

    def add(self, records: Collection[Prepared], sources: Collection[Source]) -> None:
        """Load what some new records touch. The caller then puts their sources in `sources`."""
        names: list[str] = []
        references: dict[Work, None] = {}
        for record in records:
            self._clues[record.head] = record.clues
            if record.cited_names is not None:
                self._cited_names[record.name] = record.cited_names
                names += record.cited_names
            else:
                body = self._bodies[record.name] = body_from(record.body)
                references |= dict.fromkeys(body.references)
        self._filed = self._store.cited_keys({*names, *filter(None, map(bare_name, references))})
        new = [work for work in references if bare_name(work) not in self._filed]
        unfiled = dict.fromkeys(filterfalse(self._filed.__contains__, names))
        new += [Work(identifiers=(name,)) for name in unfiled]
        works = [*(source.head for source in sources), *new]
        self.load((), chain(map(finder, works), *map(self._clues_of, works)))
        self._references |= dict.fromkeys(new)
        self._changes.bodies |= {r.name: r.body for r in records if r.name not in self.sources}

    def drop(self, names: Collection[str]) -> None:
        """Take out loaded sources, and the descriptions that only their references gave."""
        orphans = links.cited_only_by(self._store, names)
        self.load(orphans.values())
        for work in orphans:
            del self._references[work]
        for name in names:
            del self.sources[name]
            self._changes.bodies[name] = None

    def apply(self) -> list[Dossier]:
        """Write the changes, and return the dossiers of all the papers considered."""
        dossiers = group(
            self.sources.values(),
            self._references,
            self._corrections,
            self._clues_of,
            self._crowded,
        )
        after = self._with_keys(dossiers)
        changes, nothing = self._changes, Dossier()
        changes.removed = sorted(self._before.keys() - after.keys())
        for key in [*changes.removed, *after]:
            old, new = self._before.get(key, nothing), after.get(key, nothing)
            if old == new and key not in self._touched:
                continue
            old_clues, new_clues = stored_clues(key, old), stored_clues(key, new)
            changes.dropped_clues += old_clues - new_clues
            changes.added_clues += new_clues - old_clues
            if key in after:
                paper = fields.compose(new, self._corrections.fields(new))
                changes.papers[key] = (paper, new.to_json())
        self._relink(after)
        self._store.apply(changes)
        return dossiers

    def _clues_of(self, work: Work) -> list[str]:
        if (found := self._clues.get(work)) is None:
            found = self._clues[work] = matching.clues(work)
        return found

    def _with_keys(self, dossiers: list[Dossier]) -> dict[int, Dossier]:
        """A paper keeps a key that it had, and so its vector, wherever it can."""
        old_keys: dict[str | Work, int] = {}
        for key, dossier in self._before.items():
            old_keys |= dict.fromkeys([*_source_names(dossier), *dossier.cited_as], key)
        keyed: dict[int, Dossier] = {}
        fresh = self._store.next_key()
        for dossier in dossiers:
            parts: list[str | Work] = [*_source_names(dossier), *dossier.cited_as]
            had = (old_keys[part] for part in parts if part in old_keys)
            key = next((key for key in had if key not in keyed), fresh)
            fresh += key == fresh
            keyed[key] = dossier
        return keyed

    def _relink(self, after: Mapping[int, Dossier]) -> None:
        """Redo the citations of papers whose sources changed, or whose references moved."""
        homes = {work: key for key, dossier in after.items() for work in dossier.cited_as}
        left = [
            key
            for key, dossier in self._before.items()
            if any(homes.get(work) != key for work in dossier.cited_as)
        ]
        # A paper that cites itself stores no edge, but has one once it is split.
        stale = self._store.citers(left).union(left).difference(self._changes.removed)
        nothing = Dossier()
        stale |= {
            key
            for key, dossier in after.items()
            if _source_names(dossier) != _source_names(self._before.get(key, nothing))
        }
        citing = load_dossiers(self._store, stale - after.keys())
        citing |= {key: after[key] for key in sorted(stale & after.keys())}
        filed = self._filed | {name: key for w, key in homes.items() if (name := bare_name(w))}
        for key, dossier in list(citing.items()):
            names = _source_names(dossier)
            if len(names) == 1 and names[0] in self._cited_names:
                cited = {filed[name] for name in self._cited_names[names[0]]}
                self._changes.outgoing[key] = Outgoing(cited - {key}, [])
                del citing[key]
        self._relink_from_bodies(citing, homes)

    def _relink_from_bodies(self, citing: Mapping[int, Dossier], homes: dict[Work, int]) -> None:
        names = {name for dossier in citing.values() for name in _source_names(dossier)}
        bodies = self._bodies | {
            name: Body(tuple(Work(identifiers=(each,)) for each in self._cited_names[name]))
            for name in names.intersection(self._cited_names)
        }
        bodies |= load_bodies(self._store, names - bodies.keys())
        elsewhere = (w for name in names for w in bodies[name].references if w not in homes)
        homes |= links.locate(self._store, elsewhere)
        for key, dossier in citing.items():
            self._changes.outgoing[key] = links.outgoing(key, dossier, bodies, homes)


def _source_names(dossier: Dossier) -> list[str]:
    return [source.name for source in dossier.sources]


def stored_clues(key: int, dossier: Dossier) -> set[Clue]:
    labels = [import_label(found) for source in dossier.sources for found in source.imports]
    names, cited = dossier.names, set(map(bare_name, dossier.cited_as))
    texts = (*names, *dossier.clues, *labels)
    return {Clue(text, key, text in names, text in cited) for text in texts}
