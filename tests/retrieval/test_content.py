"""Questions about content: what is quoted, and when nothing is."""

from contextlib import closing

import pytest

import citeweave
from citeweave.core.encoder import LazyEncoder
from citeweave.core.records import Paragraph
from citeweave.graph_store import open_store
from citeweave.ingest.pipeline import import_records
from citeweave.retrieval.content import content
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.request import Request
from tests.support.papers import names, paper, paragraph, record, write_papers

NOT_SAID = "the library does not say"
EARLIER = "Earlier work tested 90 mice [1]."
MICE = "A total of 24 adult mice were used."
DOSE = "Animals received ketamine (80 mg/kg) before surgery."
LIMIT = "We only studied <b>males</b>, in *one* room."
WHISKERS = paper(
    "w",
    ["old"],
    title="Whiskerwise: how mice feel their way in the dark",
    year=2019,
    authors=["Ann Smith"],
    abstract="Mice steer by touch. We show that trimming whiskers slows them.",
    paragraphs=[
        {
            "section": "Introduction",
            "text": EARLIER,
            "citations": [{"reference": "old", "marker": "[1]"}],
        },
        {"section": "Methods", "page": 3, "text": f"{MICE} They were bred on site."},
        {"section": "Methods > Surgery", "page": 4, "text": DOSE},
        {"section": "Methods", "text": "Xylazine was given too, and tissue fixed in 4% formalin."},
        {"section": "Results", "text": "The rats were slower, as Figure 2 shows (p = 0.01)."},
        {"section": "Discussion > Limitations", "text": LIMIT},
    ],
)
OWLS = paper("o", title="Owlsight: hunting at dusk", abstract="We followed 12 birds at dusk.")
MOTHS = paper("m", title="Mothlight: lamps", paragraphs=[{"text": "Traps were lit for six hours."}])


@pytest.fixture(scope="module", params=["words", "meaning"])
def library(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("content")
    name = request.getfixturevalue("encoder").name if request.param == "meaning" else "none"
    with citeweave.open(folder / "library", encoder=name) as opened:
        opened.add(write_papers(folder / "papers.jsonl", [WHISKERS, OWLS, MOTHS]))
        yield opened


def put(library, question, paper=None, **filters):
    return library.run_tool("content", {"question": question, "paper": paper, **filters})


def first(answer):
    return answer.papers[0].evidence[0]


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("What sample size did they use?", MICE),
        ("How many mice were in Smith 2019?", MICE),
        ("How many mice were in Whiskerwise: how mice feel thier way in the dark?", MICE),
        ("What dose of ketamine was given?", DOSE),
        ("What are the limitations?", LIMIT),
        ("What did they find?", "We show that trimming whiskers slows them."),
        ("Where were they bred?", f"{MICE} They were bred on site."),
    ],
)
def test_the_answering_sentence_is_quoted_first(library, question, quoted):
    assert first(put(library, question, "w")).text == quoted


def test_a_quotation_says_where_it_stands_and_stays_text(library):
    answer = put(library, "How many mice?", "w")
    found = first(answer)
    assert (found.kind, found.papers, found.page) == ("passage", ["id:w"], 3)
    assert found.paragraph == f"{MICE} They were bred on site."
    assert found.source == f"{WHISKERS['title']} (2019), Methods, page 3"
    assert f"“{MICE}” *Page 3, Methods.*" in answer.answer
    assert "&lt;b&gt;males&lt;/b&gt;, in \\*one\\*" in put(library, "Limitations?", "w").answer


@pytest.mark.parametrize(
    "question",
    [
        "How many rats were used?",
        "What dose of xylazine was given?",
        "What dose of caffeine was given?",
        "How long did surgery take?",
        "What software did they use?",
        "What did they do?",
    ],
)
def test_a_passage_on_the_topic_is_not_an_answer(library, question):
    answer = put(library, question, "w")
    assert answer.papers == []
    assert NOT_SAID in answer.reason
    assert "only the abstract" not in answer.reason


def test_with_only_the_abstract_it_says_how_to_get_more(library):
    assert first(put(library, "What was the sample size?", "o")).section == "Abstract"
    reason = put(library, "What apparatus did they use?", "o").reason
    assert all(part in reason for part in (NOT_SAID, "only the abstract", "citeweave add"))


def test_each_of_several_papers_answers_or_is_said_not_to(library):
    answer = put(library, "What was the sample size?", ["w", "o", "m"])
    assert sorted(names(answer)) == ["o", "w"]
    assert any("Mothlight" in warning for warning in answer.warnings)


def test_the_whole_library_is_searched_down_to_its_methods(library):
    question = "What does the library say about the dose of ketamine?"
    assert first(put(library, question)).text == DOSE
    assert NOT_SAID in put(library, question, year_to=2010).reason
    unanswered = put(library, "What is the wingspan of birds?")
    assert NOT_SAID in unanswered.reason
    assert unanswered.candidates[0].id == "id:o"


def test_they_are_the_only_paper_with_text_or_else_unknown(library, library_of):
    question = "What sample size did they use?"
    assert "Which paper" in put(library, question).reason
    answer = put(library_of([WHISKERS, OWLS]), question)
    assert first(answer).text == MICE
    assert "taken to be about Whiskerwise" in answer.warnings[0]


@pytest.mark.parametrize(
    ("question", "intent", "papers"),
    [
        ("How many mice were in Smith 2019?", "content", ["w"]),
        ("What are the limitations of Whiskerwise?", "content", ["w"]),
        ("what sample size did owlsight use", "content", ["o"]),
        ("How many birds were in Owlsight?", "content", ["o"]),
        ("What does Owlsight say about birds?", "content", ["o"]),
        ("Who funded Owlsight?", "content", []),
        ("For how long are traps lit?", "content", ["m"]),
        ("What are the limitations of CRISPR?", "content", []),
        ('What are the limitations of "Whiskers of Mars"?', "content", []),
        ("How do mice steer?", "search", ["w"]),
    ],
)
def test_asking_in_words(library, question, intent, papers):
    answer = library.ask(question)
    assert (answer.intent, names(answer)[:1]) == (intent, papers)


def test_the_sample_has_something_to_quote(sample):
    found = first(sample.ask("What sample size did Hushcue use?"))
    assert (found.text.split()[0], found.page) == ("Thirty-six", 3)


def test_the_index_follows_a_change_that_leaves_title_and_abstract_alone(tmp_path):
    def quoted(question):
        found = content(Corpus(store, LazyEncoder("none")), Request(question))
        return [one.text for hit in found.papers for one in hit.evidence]

    with closing(open_store(str(tmp_path))) as store:
        for drug, other in (("ketamine", "caffeine"), ("caffeine", "ketamine")):
            text = f"Each had 5 mg of {drug} daily."
            import_records(store, [record("id:a", origin="a.xml", paragraphs=(Paragraph(text),))])
            assert quoted(f"What dose of {drug}?") == [text]
            assert quoted(f"What dose of {other}?") == []


@pytest.mark.parametrize("format", ["semanticscholar", "jats"])
def test_citing_sentences_from_one_source_do_not_hide_the_text_from_another(tmp_path, format):
    citing = paragraph("As was shown.", 0)
    copies = [
        record("id:a", format=format, cites=["id:b"], paragraphs=(citing,)),
        record("id:a", format="pdf", cites=["id:b"], paragraphs=(citing, Paragraph(MICE, page=2))),
    ]
    with closing(open_store(str(tmp_path))) as store:
        import_records(store, copies)
        held = store.paragraphs_of(store.keys_for(["id:a"]).values())
        assert [found.paragraph.text for found in held] == [citing.text, MICE]
        assert store.counts("none").contexts == 1


def test_an_export_keeps_the_text_and_its_pages(library, tmp_path):
    library.export(tmp_path / "all.jsonl")
    with citeweave.open(tmp_path / "copy") as copy:
        copy.add(tmp_path / "all.jsonl")
        assert first(put(copy, "How many mice?", "w")) == first(put(library, "How many mice?", "w"))


@pytest.mark.parametrize("page", [0, "iv", 10**30])
def test_a_paragraph_with_a_bad_page_is_reported(tmp_path, page):
    bad = paper("a", paragraphs=[{"text": MICE, "page": page}])
    with citeweave.open(tmp_path / "library") as library:
        (skipped,) = library.add(write_papers(tmp_path / "a.jsonl", [bad])).skipped
    assert "page" in skipped.reason


BENCH = {
    "Introduction": "Many groups have used HeLa cells grown in flasks.",
    "Methods > Cells": "MCF-7 cells were cultured in DMEM.",
    "Methods > Animals": "Subjects were male zebra finches (n = 110).",
    "Methods > Sorting": "Cells were sorted on an Accuri C6 flow cytometer.",
    "Methods > Imaging": "The tissue was then looked at under the microscope for a while.",
    "Methods > Lysis": "Protein concentration was determined by the BCA assay.",
    "Methods > Surgery": "Birds were kept under isoflurane throughout.",
    "Methods > Analysis": "Traces were processed using Spikefit.",
    "Methods > Scores": "Song tempo was defined as syllables per second.",
}
FINDING = "Here we report that finches learn by night."


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    finches = paper(
        "f",
        title="Nightsong: learning in finches",
        year=2020,
        authors=["Ann Roe"],
        abstract=f"Birds sing to attract their mates. {FINDING}",
        paragraphs=[{"section": section, "text": text} for section, text in BENCH.items()],
    )
    with citeweave.open(folder / "library", encoder="none") as opened:
        opened.add(write_papers(folder / "papers.jsonl", [finches, OWLS]))
        yield opened


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("Which cell line did Roe 2020 use?", BENCH["Methods > Cells"]),
        ("What was the sex of the animals in Roe 2020?", BENCH["Methods > Animals"]),
        ("Which flow cytometer did Roe 2020 use?", BENCH["Methods > Sorting"]),
        ("How did Roe 2020 measure protein concentration?", BENCH["Methods > Lysis"]),
        ("What anaesthetic was used in Roe 2020?", BENCH["Methods > Surgery"]),
        ("What software did Roe 2020 use?", BENCH["Methods > Analysis"]),
        ("How is song tempo defined in Roe 2020?", BENCH["Methods > Scores"]),
        ("What is the main finding of Roe 2020?", FINDING),
        ("Which microscope did Roe 2020 use?", None),
        ("What were the exclusion criteria in Roe 2020?", None),
    ],
)
def test_a_detail_of_the_methods_is_quoted_alone_or_not_at_all(bench, question, quoted):
    answer = bench.ask(question)
    assert answer.intent == "content"
    assert [one.text for hit in answer.papers for one in hit.evidence] == [quoted] * bool(quoted)


def test_a_retracted_paper_is_quoted_with_its_mark(library_of):
    library = library_of([{**WHISKERS, "retracted": True}, OWLS])
    for name in ("w", None):
        assert "retracted" in put(library, "What dose of ketamine?", name).answer.lower()
