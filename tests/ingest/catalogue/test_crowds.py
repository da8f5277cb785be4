from contextlib import closing

import pytest

from citeweave.graph_store import open_store
from citeweave.ingest.catalogue.removal import remove_import
from citeweave.ingest.matching import CROWD
from citeweave.ingest.pipeline import import_records
from tests.support.papers import record
from tests.support.snapshot import snapshot


def templated(*identifiers, title):
    return record(*identifiers, title=title, authors=("Jo Doe",), year=2000)


def crowd(scheme):
    return [
        templated(f"{scheme}{n}", title=f"Field notes on moss from the valley, plot {n}")
        for n in range(CROWD + 20)
    ]


TWINS = [
    templated(title="Field notes on mosses from volcanic valleys"),
    templated(title="Field notes on mosses from volcenic valleys"),
]


@pytest.fixture
def store(tmp_path):
    with closing(open_store(str(tmp_path / "library"))) as opened:
        yield opened


@pytest.mark.parametrize("scheme", ["doi:10.5555/", "openalex:W"])
def test_adding_to_a_crowd_loads_only_the_same_title(store, monkeypatch, scheme):
    *earlier, last = crowd(scheme)
    import_records(store, earlier)
    loaded, dossiers = set(), store.dossiers
    monkeypatch.setattr(store, "dossiers", lambda keys: loaded.update(keys) or dossiers(keys))
    report = import_records(store, [last, templated(title=earlier[3].title)])
    assert (report.added, report.merged, loaded) == (1, 1, {3})


@pytest.mark.parametrize("scheme", ["doi:10.5555/", "openalex:W"])
@pytest.mark.parametrize("batch_size", [1, 30])
@pytest.mark.parametrize("step", [1, -1])
def test_order_and_batches_do_not_matter(store, tmp_path, scheme, batch_size, step):
    records = [*TWINS, *crowd(scheme)]
    import_records(store, records[::step], batch_size=batch_size)
    with closing(open_store(str(tmp_path / "at once"))) as other:
        import_records(other, records)
        assert snapshot(store) == snapshot(other)


def test_a_clue_is_used_again_when_its_crowd_has_gone(store):
    report = import_records(store, crowd("openalex:W"), inputs=["crowd"])
    assert import_records(store, TWINS).added == 2
    with store.writing():
        remove_import(store, report.import_id)
    assert store.counts("none").papers == 1
