"""The citation graph as arrays indexed by key: what every relation is computed from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from citeweave.core.errors import LibraryError
from citeweave.graph_store.array_cache import Arrays, Saved, load_arrays, save_arrays
from citeweave.graph_store.protocol import GraphStore, Keys, Mask, damaged

Links = csr_array

_COLUMNS = {
    "years": np.int32,
    "imported": np.bool_,
    "references_known": np.bool_,
    "fingerprints": np.int64,
}
# With more of the papers changed than this, reading them all is quicker than picking.
_MOST_CHANGED = 0.25
MOST_CITATIONS = 2**31 - 1


@dataclass(frozen=True)
class CitationGraph:
    """It may have cycles, and citations that point forward in time."""

    cites: Links
    """`cites[a, b]` is 1 when a cites b."""
    years: NDArray[np.int32]
    """0 when unknown."""
    imported: Mask
    references_known: Mask
    fingerprints: Keys
    """0 for a key with no text."""
    revision: str = ""
    """The store's graph token when it was read."""

    @classmethod
    def load(cls, store: GraphStore, revision: str) -> Self:
        """The graph of that revision, or of a later one if the store has moved on."""
        saved = load_arrays(store.index_folder, "graph")
        if saved is None or saved.revision != revision:
            saved = _current(store, saved)
        arrays = saved.arrays
        # SciPy wants a value for each link. Both directions share them, and they are not stored.
        ones = np.ones(len(arrays["cited"]), dtype=np.int32)
        shape = (len(arrays["years"]),) * 2
        cites = csr_array((ones, arrays["cited"], arrays["cited_starts"]), shape=shape)
        graph = cls(cites, revision=saved.revision, **{name: arrays[name] for name in _COLUMNS})
        vars(graph)["cited_by"] = csr_array(
            (ones, arrays["citing"], arrays["citing_starts"]), shape=shape
        )
        return graph

    def __len__(self) -> int:
        return len(self.years)

    @cached_property
    def cited_by(self) -> Links:
        return csr_array(self.cites.T)

    @cached_property
    def citation_counts(self) -> Keys:
        return np.diff(self.cited_by.indptr).astype(np.int64)

    @cached_property
    def reference_counts(self) -> Keys:
        return np.diff(self.cites.indptr).astype(np.int64)

    def references(self, key: int) -> Keys:
        return _row(self.cites, key)

    def citers(self, key: int) -> Keys:
        return _row(self.cited_by, key)


def _row(links: Links, key: int) -> Keys:
    return links.indices[links.indptr[key] : links.indptr[key + 1]].astype(np.int64)


def _current(store: GraphStore, saved: Saved | None) -> Saved:
    """The arrays as the store is now, reading only what has changed since `saved` if it can."""
    with store.reading():
        revision = store.revision().graph
        if saved and saved.revision == revision:
            return saved
        changed = store.changed_since(saved.revision) if saved else None
        if saved and changed is not None and _can_patch(saved.arrays, changed):
            before, listed = saved.arrays, changed.tolist()
            outline, pairs = store.outline(listed), store.citations(listed)
        else:
            before, changed = _empty(), np.empty(0, dtype=np.int64)
            outline, pairs = store.outline(), store.citations()
        end = store.next_key()
    # SciPy checks no bounds, so a garbled key would crash the process.
    for keys in (outline["key"], pairs):
        if len(keys) and not 0 <= keys.min() <= keys.max() < end:
            raise damaged(store.location, "it refers to a paper that it never held")
    arrays = _patched(before, changed, outline, pairs)
    save_arrays(store.index_folder, "graph", revision, arrays)
    return Saved(revision, arrays)


def _can_patch(arrays: Arrays, changed: Keys) -> bool:
    return len(changed) < _MOST_CHANGED * len(arrays.get("exists", ()))


def _empty() -> Arrays:
    columns: Arrays = {name: np.empty(0, dtype=kind) for name, kind in _COLUMNS.items()}
    links = {"cited": np.empty(0, np.int32), "cited_starts": np.zeros(1, np.int32)}
    return columns | links | {"exists": np.empty(0, dtype=bool)}


def _patched(
    before: Arrays, changed: Keys, outline: NDArray[np.void], pairs: NDArray[np.int32]
) -> Arrays:
    """`before` without the changed papers, and with the given papers and citations."""
    is_kept = before["exists"].copy()
    is_kept[changed[changed < len(is_kept)]] = False
    kept, keys = np.flatnonzero(is_kept), outline["key"]
    size = int(max(kept.max(initial=-1), keys.max(initial=-1), pairs.max(initial=-1))) + 1
    columns = {
        "years": outline["year"],
        "imported": ~outline["stub"],
        "references_known": outline["references_known"],
        "fingerprints": outline["fingerprint"],
        "exists": True,
    }
    arrays: Arrays = {}
    for name, values in columns.items():
        arrays[name] = np.zeros(size, dtype=before[name].dtype)
        arrays[name][kept], arrays[name][keys] = before[name][kept], values

    old_lengths = np.diff(before["cited_starts"])
    lengths = np.bincount(pairs[:, 0], minlength=size)
    is_new = lengths > 0
    lengths[kept] = old_lengths[kept]
    if lengths.sum() > MOST_CITATIONS:
        raise LibraryError(
            f"The library has more than {MOST_CITATIONS:,} citations, the most that can be "
            "indexed. Divide the corpus among libraries, with `citeweave add --topic`."
        )
    is_new = is_new.repeat(lengths)
    cited = np.empty(len(is_new), dtype=np.int32)
    cited[is_new], cited[~is_new] = pairs[:, 1], before["cited"][is_kept.repeat(old_lengths)]
    starts = np.cumsum(np.pad(lengths, (1, 0)), dtype=np.int32)
    # Only the pattern is wanted, so any values of that length will do.
    cited_by = csr_array((is_new, cited, starts), shape=(size, size)).T.tocsr()
    return arrays | {
        "cited": cited,
        "cited_starts": starts,
        "citing": cited_by.indices,
        "citing_starts": cited_by.indptr,
    }
