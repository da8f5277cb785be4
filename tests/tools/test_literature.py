"""The literature tools, and the way back to them from a question."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citeweave
from citeweave.core.errors import EmptyLibraryError, InputError, PaperLookupError
from citeweave.core.questions import Filters, Question
from citeweave.retrieval.answering import answer
from citeweave.retrieval.intents import RETRIEVALS
from citeweave.tools import built_in_registry
from citeweave.tools.literature import call_for
from tests.services import scholarly_server

NAMES = ["Spindlelatch", "Hearthsleep", "Mazeecho"]
# Their tools give more than an Answer.
OWN_RESULTS = ("show", "review")


@pytest.fixture(scope="module")
def library():
    with citeweave.open("sample") as opened:
        yield opened


@pytest.mark.parametrize("name", list(built_in_registry().in_groups("literature").read_only()))
def test_each_example_runs_on_the_sample_and_says_that_it_is_fictional(library, name):
    tool = library.tools[name]
    assert tool.examples
    for example in tool.examples:
        result = library.run_tool(name, example)
        data = tool.to_json(result)
        assert data.get("papers") or data.get("cited_by") or data["subjects"]
        assert tool.to_text(result).count("Its papers are fictional") == 1


def test_a_tool_and_its_method_agree(library):
    found = library.run_tool("citing", {"paper": "Quillglass", "stance": "supporting", "top": "3"})
    assert found == library.citing("Quillglass", stance="supporting", top=3)
    assert library.run_tool("show", {"paper": "Quillglass"}) == library.show("Quillglass")


@pytest.mark.parametrize(
    ("name", "arguments", "advice"),
    [
        ("search", {"text": "coral", "top": 10**6}, "less than or equal to 1000"),
        ("search", {"text": "coral " * 999}, "Shorten it"),
        ("search", {"text": "coral", "year_from": 2020, "year_to": 2010}, "Swap them"),
        ("novel", {"among": "citers"}, "Give `paper`"),
        ("citing", {"paper": "A", "also_citing": "B", "stance": "neutral"}, "one paper"),
        ("show", {"paper": " "}, "is empty"),
    ],
)
def test_an_unusable_call_is_refused(library, name, arguments, advice):
    with pytest.raises(InputError, match=advice):
        library.run_tool(name, arguments)


def test_fetch_fills_an_empty_library(tmp_path):
    with scholarly_server.running(), citeweave.open(tmp_path / "library") as empty:
        with pytest.raises(EmptyLibraryError, match="no papers yet"):
            empty.run_tool("search", {"text": "moss"})
        added = empty.run_tool("fetch", {"query": "moss", "limit": 2}).added
        assert empty.run_tool("library_info").papers == added == 2


@st.composite
def questions(draw):
    """Any question that the intents can take, including parts that they do not read."""

    def maybe(*values):
        return draw(st.sampled_from([None, *values]))

    intent = draw(st.sampled_from([one for one in RETRIEVALS if one not in OWN_RESULTS]))
    takes = RETRIEVALS[intent]
    count = draw(st.integers(takes.least_papers, min(takes.most_papers, len(NAMES))))
    is_a_measure = intent in ("novel", "disruptive")
    limit = maybe(
        *({"year_from": 2010}, {"year_to": 2012}, {"venue": "Neuroscience"}),
        *({"author": "Sample Lab 45"}, {"not_author": "Sample Lab 45"}),
    )
    return Question(
        intent=intent,
        topic="How were spindles timed?" if intent == "content" else maybe("sleep", "Mazeecho"),
        papers=draw(st.permutations(NAMES))[:count],
        filters=Filters(**limit or {}) if intent != "lineage" else Filters(),
        top=maybe(2),
        order=maybe(*takes.orders),
        among=maybe("citers", "references") if is_a_measure and count else None,
        stance=maybe("neutral") if intent == "citing" and count == 1 else None,
        same_paragraph=intent == "co_mentioned" and draw(st.booleans()),
        max_hops=draw(st.sampled_from([5, 1])),
        rule=draw(st.sampled_from(["subject", "shortest", "citations"])),
    )


@settings(max_examples=300)
@given(questions())
def test_the_call_for_a_question_gives_its_answer(library, question):
    name, arguments = call_for(question)
    found = library.tools[name].run(arguments, library._supplies())
    expected = answer(library._corpus(), question)
    assert found.model_dump(exclude={"understood"}) == expected.model_dump(exclude={"understood"})
    assert call_for(found.understood) == (name, arguments)


@pytest.mark.parametrize(
    ("question", "call"),
    [
        ({"intent": "novel"}, ("novel", {})),
        ({"intent": "search", "top": 10**6}, ("search", {"text": "", "top": 1000})),
        ({"intent": "lineage", "papers": ["B"]}, ("lineage", {"result": "B"})),
        ({"intent": "show", "papers": ["A"], "top": 2}, ("show", {"paper": "A", "most_citers": 1})),
        (
            {"intent": "review", "topic": "x", "papers": ["A"], "top": 9},
            ("review", {"topic": "x", "papers": ["A"], "citations": 9}),
        ),
        (
            {"intent": "review", "topic": "x", "filters": {"year_to": 2020}},
            ("review", {"topic": "x", "year_to": 2020}),
        ),
    ],
)
def test_a_call_holds_only_what_is_needed(question, call):
    assert call_for(Question(**question)) == call


@pytest.mark.parametrize("papers", [[], NAMES])
def test_no_named_paper_is_dropped_or_made_up(papers):
    with pytest.raises(PaperLookupError):
        call_for(Question(intent="co_mentioned", papers=papers))


def test_show_can_list_only_the_most_cited_citers(library):
    whole = library.show("Quillglass")
    brief = library.run_tool("show", {"paper": "Quillglass", "most_citers": 1})
    assert brief.cited_by == whole.cited_by[:1] != whole.cited_by
    assert f"Cited by ({len(whole.cited_by)})" in brief.summary
