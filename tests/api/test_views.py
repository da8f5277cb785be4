"""One view of the library at a time, whatever the number of threads."""

import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

from citeweave.api import base
from citeweave.retrieval.corpus import Corpus
from tests.support.papers import paper, random_papers


def test_threads_share_a_new_view_which_is_made_once_the_old_one_is_freed(library_of, monkeypatch):
    library = library_of(random_papers(seed=0))
    assert library.index().papers == 60
    old = weakref.ref(library._view())
    library_of([paper("added by another")])
    old_views_alive = []

    def slowly(*arguments):
        old_views_alive.append(old() is not None)
        time.sleep(0.05)
        return Corpus(*arguments)

    monkeypatch.setattr(base, "Corpus", slowly)
    monkeypatch.setattr(base, "_KEYS_WORTH_A_COLLECTION", 0)
    gc.disable()
    try:
        with ThreadPoolExecutor(20) as pool:
            views = list(pool.map(lambda _: library._view(), range(20)))
    finally:
        gc.enable()
    assert len(set(map(id, views))) == 1
    assert old_views_alive == [False]
