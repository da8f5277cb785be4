import pytest

from citeweave import InputError
from citeweave.ingest.files import openalex
from citeweave.ingest.streaming.wanted import Wanted
from tests.support.cli import run, run_json
from tests.support.papers import record
from tests.support.snapshot import snapshot
from tests.support.works import label, lines, work

DRAWING = label(
    "Graph Drawing and Visualization",
    "T10001",
    subfield=label("Computer Graphics", "subfields/1704"),
    field=label("Computer Science", "fields/17"),
    domain=label("Physical Sciences", "domains/3"),
)
GRAPHENE = label("Graphene Research", "T100011", field=label("Materials Science", "fields/25"))
PAPERS = [
    work(1, title="A", primary_topic=DRAWING),
    work(2, title="B", topics=[GRAPHENE, DRAWING]),
    work(3, title="C graph drawing", topics=[GRAPHENE], concepts=[label("Écologies", "C18")]),
    work(4, title="D", topics=[], abstract_inverted_index={"Drawing": [0], "graphs": [1]}),
    {"title": "E: drawing", "abstract": "A large graph.", "year": 1995},
    {"title": "F graph"},
]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "papers").write_text(lines(PAPERS))
    return tmp_path / "papers"


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"topic": "GRAPH drawing"}, "ABDE"),
        ({"topic": "drawing graph"}, "DE"),
        ({"topic": "graph"}, "ABDEF"),
        ({"topic": "visualisations"}, "AB"),
        ({"topic": "t10001"}, "AB"),
        ({"topic": "https://openalex.org/T100011"}, "BC"),
        ({"topic": "subfields/1704"}, "AB"),
        ({"topic": "https://openalex.org/fields/25"}, "BC"),
        ({"topic": "physical sciences"}, "AB"),
        ({"topic": "ecology"}, "C"),
        ({"topic": ["C18", "domains/3"]}, "ABC"),
        ({"topic": []}, "ABCDEF"),
        ({"year_from": 1994}, "DE"),
        ({"year_to": 1992}, "AB"),
        ({"topic": "graph drawing", "year_from": 1992, "year_to": 1994}, "BD"),
    ],
)
def test_what_is_kept(library, file, filters, kept):
    report = library.add(file, embed=False, **filters)
    papers = snapshot(library._store)["papers"].values()
    assert "".join(sorted(paper["title"][0] for paper in papers if not paper["stub"])) == kept
    assert (report.read, report.left_out, report.skipped) == (len(kept), 6 - len(kept), [])


def test_other_formats_are_filtered_by_their_words(library, tmp_path):
    (file := tmp_path / "a.csv").write_text("title,year\nMoss in shade,2001\nFerns,2001\nMoss,1990")
    report = library.add(file, topic="moss", year_from=2000, embed=False)
    assert (report.read, report.left_out) == (1, 2)


def test_a_work_that_is_left_out_is_never_converted(library, tmp_path, monkeypatch):
    (file := tmp_path / "f").write_text(lines(PAPERS[:3]))
    monkeypatch.setattr(openalex, "read", None)
    report = library.add(file, topic="moss")
    assert (report.left_out, report.skipped) == (3, [])


def test_an_exported_paper_keeps_all_its_records(library, tmp_path, library_of):
    twice = [{"doi": "10.5555/a", "abstract": "Moss."}, {"doi": "10.5555/a", "year": 2001}]
    library_of([*twice, {"title": "Ferns"}], tmp_path / "other").export(tmp_path / "out.jsonl")
    report = library.add(tmp_path / "out.jsonl", topic="moss")
    assert (report.read, report.left_out, library.show("10.5555/a").year) == (2, 1, 2001)


@pytest.mark.parametrize(
    ("filters", "advice"),
    [
        ({"topic": "computer scence"}, "Did you mean “Computer Science”"),
        ({"topic": ["graph", "zoology"]}, "the topic “zoology”. Try fewer words"),
        ({"year_from": 2020}, "all 6 records lie outside the years"),
    ],
)
def test_a_filter_that_matches_nothing_is_named(library, file, filters, advice):
    assert advice in library.add(file, embed=False, **filters).warnings[0]


@pytest.mark.parametrize(
    "filters",
    [{"topic": " "}, {"topic": "of the"}, {"topic": 3}, {"year_from": 2001, "year_to": 2000}],
)
def test_unusable_filters_are_refused(library, file, filters):
    with pytest.raises(InputError):
        library.add(file, **filters)


def test_the_order_and_case_of_topics_make_no_other_import(library, file):
    one = library.add(file, topic=["Graph", "C18"], embed=False)
    assert library.add(file, topic=["c18", "graph"], embed=False).import_id == one.import_id


def test_the_commands(tmp_path, file):
    place = ["--library", tmp_path / "library"]
    assert "left out 6" in run("add", file, "--topic", "moss", *place).stdout
    assert not (tmp_path / "library").exists()
    filters = ["--topic", "C18", "--topic", "T10001", "--year-from", 1992, "--year-to", 2000]
    report = run_json("add", file, *filters, "--no-embed", *place)
    assert (report["added"], report["left_out"]) == (2, 4)
    assert "“C18” or “T10001”, 1992–2000" in run("info", *place).stdout
    assert run_json("index", *place)["papers"] == 2


@pytest.mark.parametrize("word", ["process", "virus", "bias", "gas", "approach", "cache", "box"])
def test_a_plural_in_es_is_the_same_word(word):
    plural = f"{word.removesuffix('e')}es"
    for topic, title in [(word, plural), (plural, word)]:
        assert next(Wanted((topic,)).sift([record(title=title)])).kept


@pytest.mark.parametrize("topic", ["ecology", "T10001"])
def test_labels_may_be_plain_names_or_ids(library, tmp_path, topic):
    works = [work(1, topics=["Ecology", "T10001"]), work(2, primary_topic="Optics")]
    (file := tmp_path / "f").write_text(lines(works))
    report = library.add(file, topic=topic, embed=False)
    assert (report.read, report.left_out) == (1, 1)


def test_a_path_does_not_say_which_of_its_imports_to_remove(library, file):
    early = library.add(file, year_to=1992, embed=False)
    late = library.add(file, year_from=1994, embed=False)
    with pytest.raises(InputError, match=f"{late.import_id} .from 1994 on"):
        library.remove_import(file)
    assert library.remove_import(late.import_id).removed == late.added
    assert library.remove_import(file).removed == early.added
