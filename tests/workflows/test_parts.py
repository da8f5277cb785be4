"""Every part of a question is applied, or the answer says that it was not."""

import pytest

import citeweave
from citeweave.core.papers import Paper
from citeweave.core.questions import Question
from citeweave.core.text import search_words
from citeweave.retrieval import subjects
from citeweave.retrieval.resolve import Resolved
from tests.support.cli import run_json
from tests.support.papers import names, paper, write_papers

OLD = ["r1", "r2", "r3"]
DOE, ROE = {"authors": ["Jane Doe"], "venue": "Coast"}, {"authors": ["Ray Roe"]}
PAPERS = [
    paper("first", OLD, 1990, title="Harbour records from tide gauges", **DOE),
    paper("river", ["first", "r4", "r5"], 1995, title="TideRiver: better tide gauges", **ROE),
    paper("flow", ["river", "r4", "r6"], 2000, title="SandFlow: drifting dune fields", **DOE),
    paper("storm", ["river", "flow", "r7"], 2005, title="Storm surges at tide gauges", **ROE),
    paper("warn", ["storm"], 2010, title="Warnings of storm surges"),
    paper("genes", [], 2010, title="Colour genes regulated by Notch"),
    paper("lone", None, 2010, title="Odours"),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    with citeweave.open(folder) as opened:
        opened.add(write_papers(folder / "papers.jsonl", PAPERS))
        yield opened


@pytest.mark.parametrize(
    ("question", "listed", "said"),
    [
        ("What did SandFlow cite?", "river r4 r6", "Works cited by SandFlow"),
        ("Does SandFlow cite TideRiver?", "river", "Yes"),
        ("Does TideRiver cite SandFlow?", "", "runs the other way"),
        ("What did Odours cite?", "", "fetch --missing"),
        ("Who wrote TideRiver?", "river", "is by Ray Roe"),
        ("How disruptive is TideRiver?", "river", "Of 2 citers, 1 cited none"),
        ("How disruptive is Odours?", "", "its references are unknown"),
        ("How novel is TideRiver?", "", "has no novelty score"),
        ("earliest papers on tide gauges", "first river storm", "earliest first"),
        ("latest papers on tide gauges", "storm river first", "latest first"),
        ("the single most cited paper on tide gauges", "river", "most cited first"),
        ("Which papers citing TideRiver are about dune fields?", "flow", "dune fields"),
        ("Which papers citing TideRiver are the most disruptive?", "storm", "that cite"),
        ("least disruptive papers", "flow", "least disruptive"),
        ("papers on tide gauges not by Roe", "first", "not by Roe"),
        ("papers on dune fields but not deserts", "flow", "“but not deserts” was not applied"),
        ("How did TideRiver lead to SandFlow since 2003?", "river flow", "was not applied"),
        ("Which papers cite both TideRiver and SandFlow?", "storm", "and SandFlow"),
        ("Which papers cite both TideRiver and MudFlow?", "", "called “MudFlow”"),
        ('Who cites "TideRiver and SandFlow"?', "", "No paper in the library is called"),
        ("How did tide gauges lead to storm surges?", "river storm", "read as an idea"),
        ('How did "tide gauges" lead to SandFlow?', "", "Several papers fit"),
        ("How did Notch lead to SandFlow?", "", "called “Notch”"),
        ("How did notch lead to SandFlow?", "", "called “notch”"),
        ("How did storm surges lead to tide gauges in 1 step?", "", "No chain of at most 1"),
        ("What is cited with TideRiver in the same paragraph?", "", "in a paragraph with"),
        ("papers on dune fields since 2020", "", "(from 2020 on)"),
        ("What is regulated by Notch?", "genes", "regulated by Notch"),
        ("papers by Jane Dow", "", "no author called “Jane Dow”. The nearest: Jane Doe"),
        ("papers on dune fields published in IEEE Coast", "", "The nearest: Coast"),
        ("papers on color", "genes", "Shares the words: color"),
        ("papers on martian dune fields", "flow", "has “martian”"),
        ("Related work on stomr sugres", "", "Did you mean “storm surges”?"),
    ],
)
def test_answers(library, question, listed, said):
    answer = library.ask(question)
    assert names(answer) == listed.split()
    assert said in str(answer)


@pytest.mark.parametrize("author", ["Jane M. Doe", "Doe JM", "Doe, Jane Mary", "Doe J."])
def test_a_middle_name_need_not_be_stored(library, author):
    assert names(library.search("dune", author=author)) == ["flow"]
    assert names(library.search("dune", author=author.replace("J", "K"))) == []


def test_the_shortest_lineage(library_of):
    lists = {"a": [], "b": ["a"], "c": ["a", "b"]}
    library = library_of([paper(name, cited, title="Tides") for name, cited in lists.items()])
    assert names(library.lineage("a", "c")) == ["a", "b", "c"]
    assert names(library.lineage("a", "c", rule="shortest")) == ["a", "c"]


def test_related_to_named_papers(library):
    assert len(library.ask("papers related to TideRiver and SandFlow").subjects) == 2
    assert [found.id for found in library.related("TideRiver").subjects] == ["id:river"]
    assert library.related("odours").subjects == []
    assert "shares words or citations with Odours" in library.related("Odours").reason


def test_a_retracted_subject_gets_a_warning(monkeypatch):
    retracted = Resolved(0, Paper(id="id:a", retracted=True), [])
    monkeypatch.setattr(subjects, "resolve", lambda corpus, name: retracted)
    found = subjects.resolve_papers(None, Question(intent="citing", papers=["a"]))
    assert "has been retracted" in found.warnings[0]


def test_a_library_without_titles(library_of):
    (warning, *_) = library_of([paper("a", title="")]).search("tides").warnings
    assert "No imported paper has a title" in warning


def test_the_co_mentioned_command_takes_filters(library):
    found = run_json("co-mentioned", "TideRiver", "--author", "Doe", "-l", library.info().location)
    assert [one["id"] for one in found["papers"]] == ["id:flow"]


def test_spellings_fold_without_harming_other_words():
    british = "analysed neighbourhood centres modelling haemoglobin oestrogen grey organisation"
    american = "analyzed neighborhood centers modeling hemoglobin estrogen gray organization"
    assert search_words(british) == search_words(american) == american.split()
    same = "noise precise supervised rise four hour genre analysis aerial"
    assert search_words(same) == same.split()


def test_a_word_shared_by_chance_makes_no_topic(library_of, encoder):
    abstract = "We extend the agenda of Cook for analysing network traffic logs with linked views."
    title = "Visual analytics for intrusion detection"
    library = library_of([paper("a", title=title, abstract=abstract)], encoder=encoder.name)
    assert "is about “cooking”" in library.disruptive("cooking").reason
