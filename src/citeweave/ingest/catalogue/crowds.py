"""Following clues, except those that so many papers share that matching would ignore them.

Titles made from one template share a clue, and each batch would load all that came before it.
"""

from collections.abc import Set

from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.matching import CROWD, DESCRIPTIVE


def follow(store: GraphStore, clues: Set[str], leaving: Set[int]) -> tuple[set[int], set[str]]:
    """The papers that the clues lead to, and the clues that were too crowded to follow.

    Papers that may be `leaving` do not count, since a crowd may end with them.
    """
    descriptive = {clue for clue in clues if clue.startswith(DESCRIPTIVE)}
    counts = store.holder_counts(descriptive)
    crowded = {
        clue
        for clue, count in counts.items()
        if count > CROWD and _imported(store, store.holders([clue]) - leaving) > CROWD
    }
    return store.holders([*(clues - descriptive), *(counts.keys() - crowded)]), crowded


def _imported(store: GraphStore, keys: set[int]) -> int:
    """Stubs may be careless copies of one work, which make no crowd."""
    return int((~store.outline(keys)["stub"]).sum())
