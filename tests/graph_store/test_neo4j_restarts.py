"""A real server that goes away in the middle of an import."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import citeweave
from citeweave.graph_store import neo4j_connection
from citeweave.ingest import pipeline
from citeweave.ingest.pipeline import import_records
from citeweave.ingest.streaming import cutting
from tests.support.papers import names, random_papers, record, write_papers
from tests.support.snapshot import snapshot


def test_an_import_outlives_a_kill(own_neo4j, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "BATCH_WEIGHT", 40)
    monkeypatch.setattr(cutting, "PIECE_BYTES", 1500)
    file = write_papers(tmp_path / "papers.jsonl", random_papers(seed=1, size=120))
    own_neo4j.start()

    with citeweave.open(own_neo4j.url) as library, ThreadPoolExecutor() as pool:
        store, apply = library._store, library._store.apply

        def kill_before_the_third_commit(changes):
            apply(changes)
            batches.append(store.counts("none").papers)
            if len(batches) == 3:
                own_neo4j.kill()

        # A batch that is cut off fails, with the remedy. So does a read, once it has waited.
        batches = []
        with monkeypatch.context() as patch:
            patch.setattr(store, "apply", kill_before_the_third_commit)
            patch.setattr(neo4j_connection, "_SECONDS_TO_WAIT_FOR_A_RESTART", 0.1)
            with pytest.raises(citeweave.LibraryError, match="run the command again"):
                library.add(file)
            with pytest.raises(citeweave.LibraryError, match="server is running"):
                library.info()

        # A read, or a batch that has not begun, only waits.
        monkeypatch.setattr(neo4j_connection, "_SECONDS_TO_WAIT_FOR_A_RESTART", 300)
        read, write = (
            pool.submit(library.info),
            pool.submit(import_records, store, [record("id:x")]),
        )
        own_neo4j.start()
        assert read.result().papers - batches[1] in (0, 1)
        assert write.result().added == 1

        report = library.add(file)
        assert (report.resumed, report.added) == (batches[1], 120)

        with citeweave.open(tmp_path / "undisturbed") as undisturbed:
            undisturbed.add(file)
            import_records(undisturbed._store, [record("id:x")])
            assert snapshot(store) == snapshot(undisturbed._store)
            assert names(library.disruptive()) == names(undisturbed.disruptive()) != []
