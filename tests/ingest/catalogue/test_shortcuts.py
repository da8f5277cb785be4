"""References that are one identifier take shortcuts, which must change nothing."""

import random
from contextlib import closing

import pytest

from citeweave.graph_store import open_store, sqlite_citations
from citeweave.ingest.catalogue import fields, links, prepared, removal, update
from citeweave.ingest.matching import clustering
from citeweave.ingest.pipeline import import_records
from tests.support.papers import record
from tests.support.snapshot import snapshot

TITLES = ["Tides in shallow bays", "Memory for faint odours", "Dunes that move at night", "Moss"]


def tangle(rng, origin):
    """Records whose identifiers overlap and clash, citing by whichever identifier."""

    def name():
        return rng.choice(["doi:10.5555/", "pmid:1", "openalex:W", "id:k"]) + str(rng.randrange(5))

    return [
        record(
            *dict.fromkeys(name() for _ in range(rng.randint(1, 3))),
            cites=[name() for _ in range(rng.randrange(6))],
            title=rng.choice(TITLES),
            year=rng.choice([2000, 2010]),
            format="openalex",
            origin=origin,
        )
        for _ in range(5)
    ]


def history(folder, imports, batch_size):
    """The library after each import, and after the second is taken back."""
    with closing(open_store(str(folder))) as store:
        reports, states = [], []
        for number, records in enumerate(imports):
            reports.append(
                import_records(store, records, inputs=[str(number)], batch_size=batch_size)
            )
            states.append(snapshot(store))
        with store.writing():
            removal.remove_import(store, reports[1].import_id)
        return [*states, snapshot(store)]


@pytest.mark.parametrize("seed", range(40))
def test_they_give_the_library_that_the_long_way_gives(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    imports = [tangle(rng, origin) for origin in "abc"]
    with monkeypatch.context() as small:
        small.setattr(sqlite_citations, "CITATIONS_PER_ERA", 4)
        small.setattr(removal, "PAPERS_PER_STEP", 1)
        small.setattr(links, "_CITERS_READ_FIRST", 1)
        quick = history(tmp_path / "quick", imports, batch_size=rng.choice([1, 8, 1000]))
    for module in (clustering, fields, links, prepared, update):
        monkeypatch.setattr(module, "bare_name", lambda work: None)
    assert quick == history(tmp_path / "long", imports, batch_size=1000)
    assert quick[-1]["citations"]


def test_citing_a_known_paper_again_does_not_load_it(tmp_path, monkeypatch):
    with closing(open_store(str(tmp_path))) as store:
        import_records(store, [record("pmid:1"), record("pmid:2", cites=["pmid:1"])])
        loaded, dossiers = [], store.dossiers
        monkeypatch.setattr(store, "dossiers", lambda keys: loaded.extend(keys) or dossiers(keys))
        import_records(store, [record("pmid:3", cites=["pmid:1"])])
        assert loaded == []
        assert snapshot(store)["citations"] == [("pmid:2", "pmid:1"), ("pmid:3", "pmid:1")]
