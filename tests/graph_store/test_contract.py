"""What every store must do. Each test runs on SQLite and on a real Neo4j server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from citeweave.core.records import Work
from citeweave.graph_store import open_store
from citeweave.graph_store.protocol import StoredVector, fingerprint
from citeweave.ingest.catalogue.dossier import load_dossiers
from citeweave.ingest.catalogue.removal import remove_papers
from citeweave.ingest.pipeline import import_records
from tests.support.papers import paragraph, record

HOSTILE = "'); DROP TABLE papers; -- \"}) DETACH DELETE n // $key {x} \\u0041 %s 世界 🙂"


def key(store, identifier):
    return store.keys_for([identifier])[identifier]


def stored(store, identifier):
    return store.papers([key(store, identifier)])[key(store, identifier)]


def edges(store):
    papers = store.papers(store.outline()["key"])
    return sorted((papers[a].id, papers[b].id) for a, b in store.citations().tolist())


def embed(store, identifier, values=b"\0\0\x80?", encoder="e"):
    vector = StoredVector(key(store, identifier), fingerprint(stored(store, identifier)), values)
    with store.writing():
        store.put_vectors(encoder, [vector])


def test_an_empty_store_answers_every_read(store):
    assert store.counts("e") == (0, 0, 0, 0, 0)
    assert store.keys_for(["id:a"]) == store.papers([0]) == {}
    assert store.dossiers([0]) == store.bodies(["a"]) == {}
    assert store.holders(["id:a"]) == store.citers([0]) == set()
    assert len(store.outline()) == len(store.citations()) == 0
    assert store.paragraphs_citing(0) == store.unembedded("e") == list(store.vectors("e")) == []
    assert store.paragraphs_of([0]) == store.paragraphs_at([(0, 0)]) == []
    assert store.with_paragraphs() == set()
    assert store.index_folder is None


def test_a_paper_comes_back_whole_from_a_new_connection(store, location):
    fields = {"title": HOSTILE, "abstract": HOSTILE, "venue": HOSTILE, "year": 1999}
    names = ("pmid:1", "doi:10.5555/a", f"id:{HOSTILE}")
    import_records(store, [record(*names, authors=("Lab 1", HOSTILE), cites=[], **fields)])
    with closing(open_store(location)) as again:
        paper = stored(again, f"id:{HOSTILE}")
    assert paper.model_dump(exclude_defaults=True) == fields | {
        "id": "doi:10.5555/a",
        "doi": "10.5555/a",
        "identifiers": ["doi:10.5555/a", "pmid:1", f"id:{HOSTILE}"],
        "authors": ["Lab 1", HOSTILE],
        "references_known": True,
    }


def test_unknown_references_differ_from_none(store):
    import_records(store, [record("id:unknown"), record("id:none", cites=[])])
    assert not stored(store, "id:unknown").references_known
    assert stored(store, "id:none").references_known


def test_a_stub_becomes_a_paper_and_keeps_its_citers(store):
    import_records(store, [record("id:a", cites=["id:b"])])
    assert store.counts("e")[:3] == (1, 1, 1)
    assert import_records(store, [record("id:b", year=1990)]).added == 1
    assert store.counts("e")[:3] == (2, 0, 1)
    assert edges(store) == [("id:a", "id:b")]
    assert sorted(store.outline()["year"]) == [0, 1990]


def test_contexts_come_back_with_their_paragraphs(store):
    texts = (paragraph("One.", 0, 1, 0), paragraph(HOSTILE, 1), paragraph("Three.", 0))
    texts = tuple(replace(text, page=4) for text in texts)
    import_records(store, [record("id:a", cites=["id:b", "id:c"], paragraphs=texts)])
    a, b, c = (key(store, f"id:{name}") for name in "abc")
    assert store.paragraphs_citing(c) == [
        (a, 0, replace(paragraph("One.", b, c, b), page=4)),
        (a, 1, replace(paragraph(HOSTILE, c), page=4)),
    ]
    assert store.counts("e").contexts == 5


def test_a_papers_own_paragraphs_come_back_in_order(store):
    texts = (paragraph("One.", 0), paragraph(HOSTILE), replace(paragraph("Three."), page=2))
    papers = [record(f"id:{name}", cites=["id:c"], paragraphs=texts) for name in "ab"]
    import_records(store, [*papers, record("id:c")])
    a, b, c = (key(store, f"id:{name}") for name in "abc")
    own = [(a, 0, paragraph("One.", c)), (a, 1, texts[1]), (a, 2, texts[2])]
    assert store.paragraphs_of([c, a, a]) == own
    assert store.paragraphs_at([(b, 1), (a, 2), (a, 0), (a, 9)]) == sorted(
        [own[0], own[2], (b, 1, texts[1])], key=lambda found: found[:2]
    )
    assert store.with_paragraphs() == {a, b}


def test_importing_again_changes_nothing(store):
    cited = ["id:b", "id:b", "id:a", Work(title="A work that has no identifier", year=1980), Work()]
    records = [
        record("id:a", cites=cited, paragraphs=(paragraph("See.", 0, 2, 3),)),
        record("id:b"),
    ]
    first = import_records(store, records)
    before = store.counts("e"), edges(store)
    second = import_records(store, records)
    assert (first.added, first.merged, second.added, second.merged) == (2, 0, 0, 2)
    assert (store.counts("e"), edges(store)) == before
    assert before[0] == (2, 2, 3, 2, 0)


def test_a_failed_batch_leaves_nothing_and_earlier_batches_stay(store, monkeypatch):
    apply = store.apply

    def fail_on_the_second_batch(changes):
        apply(changes)
        if store.keys_for(["id:c"]):
            raise KeyboardInterrupt

    records = [record("id:a", cites=["id:b"]), record("id:c", cites=["id:a", "id:d"])]
    with monkeypatch.context() as patch:
        patch.setattr(store, "apply", fail_on_the_second_batch)
        with pytest.raises(KeyboardInterrupt):
            import_records(store, records, batch_size=1)
    assert edges(store) == [("id:a", "id:b")]
    assert store.counts("e")[:2] == (1, 1)
    import_records(store, records)
    assert len(edges(store)) == 3


def test_two_stubs_join_when_a_record_shows_them_to_be_one(store):
    import_records(
        store,
        [
            record("id:a", cites=["doi:10.5555/x"]),
            record("id:b", cites=["pmid:7"], paragraphs=(paragraph("See.", 0),)),
            record("id:c", cites=["pmid:7", "doi:10.5555/x"]),
        ],
    )
    highest = store.next_key()
    import_records(store, [record("doi:10.5555/x", "pmid:7")])
    assert edges(store) == [(f"id:{name}", "doi:10.5555/x") for name in "abc"]
    assert len(store.paragraphs_citing(key(store, "pmid:7"))) == 1
    assert store.counts("e") == (4, 0, 3, 1, 0)
    assert store.next_key() == highest


@pytest.mark.parametrize("with_text", [{"doi:10.5555/x"}, {"pmid:7"}, {"doi:10.5555/x", "pmid:7"}])
def test_two_papers_join_with_their_references_and_one_text(store, with_text):
    def copy(name, cites):
        texts = (paragraph("See.", 0, 1), paragraph("Also.", 0)) if name in with_text else ()
        return record(name, cites=cites, paragraphs=texts)

    copies = [
        copy("doi:10.5555/x", ["id:r", "pmid:7"]),
        copy("pmid:7", ["id:r", "doi:10.5555/x", "id:s"]),
    ]
    import_records(store, copies)
    for name in ("doi:10.5555/x", "pmid:7"):
        embed(store, name)
    assert import_records(store, [record("doi:10.5555/x", "pmid:7")]).merged == 1
    assert edges(store) == [("doi:10.5555/x", "id:r"), ("doi:10.5555/x", "id:s")]
    assert store.counts("e")[:4] == (1, 2, 2, 2)
    assert {found for found, _ in store.vectors("e")} <= {key(store, "pmid:7")}
    assert [found.citing for found in store.paragraphs_citing(key(store, "id:r"))] == [
        key(store, "pmid:7")
    ] * 2


def test_a_vector_belongs_to_one_encoder_and_one_text(store):
    import_records(
        store, [record("id:a", cites=["id:stub"]), record("id:b"), record("id:c", title="")]
    )
    a, b = key(store, "id:a"), key(store, "id:b")
    embed(store, "id:b")
    assert (store.unembedded("e"), store.unembedded("other")) == ([a], [a, b])
    assert list(store.vectors("e")) == [(b, b"\0\0\x80?")]
    import_records(store, [record("id:b", abstract="New words.")])
    assert (store.unembedded("e"), list(store.vectors("e"))) == ([a, b], [])
    embed(store, "id:b", b"1234")
    assert list(store.vectors("e")) == [(b, b"1234")]


def test_each_kind_of_write_changes_its_own_revision(store):
    import_records(store, [record("id:a")])
    first = store.revision()
    embed(store, "id:a")
    second = store.revision()
    import_records(store, [record("id:b")])
    assert first.graph == second.graph != store.revision().graph
    assert first.vectors != second.vectors == store.revision().vectors


def test_simultaneous_imports_neither_clash_nor_duplicate(store, location):
    def run(prefix):
        with closing(open_store(location)) as own:
            records = [record(f"id:{prefix}{n}", cites=[f"id:shared{n}"]) for n in range(10)]
            return import_records(own, records, batch_size=1).added

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, "abc")) == [10, 10, 10]
    assert store.counts("e")[:3] == (30, 10, 30)


def test_notes_are_kept_replaced_and_deleted(store):
    with store.writing():
        for kind, name, text in [("b", "1", "old"), ("a", HOSTILE, HOSTILE), ("b", "1", "new")]:
            store.put_note(kind, name, text)
        store.put_note("b", "2", "gone")
        store.put_note("b", "2", None)
    assert (store.notes(), store.notes("b")) == ([HOSTILE, "new"], ["new"])


def test_removing_every_paper_leaves_nothing_behind(store):
    import_records(store, [record("id:a", cites=["id:b"], paragraphs=(paragraph("See.", 0),))])
    embed(store, "id:a")
    a = key(store, "id:a")
    body = load_dossiers(store, [a])[a].sources[0].name
    assert list(store.bodies([body])) == [body]
    with store.writing():
        remove_papers(store, [a])
    assert store.counts("e") == (0, 0, 0, 0, 0)
    assert store.bodies([body]) == store.dossiers([0, 1]) == {}
    assert store.holders(["id:a", "id:b"]) == set()
