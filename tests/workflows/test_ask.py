import json
import re
from itertools import pairwise

import pytest
from langgraph.checkpoint.memory import InMemorySaver

import citeweave
from tests.support.papers import names, paper

CONTESTED = "Stiff solid electrolytes stop lithium dendrites"


@pytest.mark.parametrize(
    ("question", "intent", "first"),
    [
        ("Which papers broke new ground on coral bleaching?", "disruptive", "sample-reef-05"),
        ("Which papers are the most novel?", "novel", "sample-ml-31"),
        ("What is discussed alongside ScorchTally?", "co_mentioned", "sample-reef-06"),
        ("How did Spindlelatch lead to Hearthsleep?", "lineage", "sample-sleep-07"),
        ("Find papers on anode-free cells", "search", "sample-battery-"),
        ("What should I read about sleep spindles?", "related", "sample-sleep-"),
        ("Who cites Quillglass?", "citing", "sample-battery-"),
        ("Write a review of coral bleaching", "review", "sample-reef-"),
    ],
)
def test_every_kind_of_question_gets_a_cited_answer(sample, question, intent, first):
    answer = sample.ask(question)
    assert (answer.intent, names(answer)[0][: len(first)]) == (intent, first)
    assert all(found.evidence for found in answer.papers[1:])
    numbered = re.findall(r"^(\d+)\. ", answer.answer, re.MULTILINE)
    assert numbered == [str(number + 1) for number in range(len(answer.papers))]
    assert "fictional" in answer.warnings[-1]


def test_a_lineage_is_a_chain_of_real_citations(sample):
    answer = sample.ask("How did Brinelock lead to Hearthfoil?")
    assert len(answer.papers) > 2
    for cited, citing in pairwise(answer.papers):
        assert cited.id in {reference.id for reference in sample.show(citing.id).references}


def test_a_lineage_with_one_end_says_that_it_chose_the_start(sample):
    answer = sample.ask("What led to Hearthsleep?")
    assert names(answer)[-1] == "sample-sleep-34"
    assert names(answer)[0].startswith("sample-sleep")
    assert "No starting point" in answer.warnings[0]


@pytest.mark.parametrize(
    ("verb", "intent", "holders", "opponents"),
    [
        ("confirmed", "supporting", {11, 17, 23}, {14, 20, 27}),
        ("disputed", "contrasting", {14, 20, 27}, {11, 17, 23}),
    ],
)
def test_who_confirmed_and_who_disputed(sample, verb, intent, holders, opponents):
    answer = sample.ask(f"Who {verb} {CONTESTED}?")
    numbers = {int(name[-2:]) for name in names(answer)}
    assert (answer.intent, len(numbers & holders) >= 2, numbers & opponents) == (
        intent,
        True,
        set(),
    )
    quote = answer.papers[0].evidence[0]
    assert (quote.stance, 0.5 < quote.confidence <= 1) == (intent, True)
    assert f"{intent.capitalize()} (confidence" in answer.answer


def test_without_sentences_every_citer_is_listed_and_stance_is_called_unknown(library_of):
    answer = library_of([paper("a", title="TideRiver"), paper("b", ["a"])]).ask(
        "Who disputed TideRiver?"
    )
    assert (answer.intent, names(answer), answer.stance) == ("contrasting", ["b"], None)
    assert "stance is unknown" in answer.answer


def test_years_and_counts_are_obeyed_and_repeated(sample):
    answer = sample.ask("Show me three papers on coral published since 2015")
    assert [found.year >= 2015 for found in answer.papers] == [True] * 3
    assert "from 2015 on" in answer.answer
    assert len(sample.ask("Show me three papers on coral", top=1).papers) == 1


def test_an_unknown_paper_is_not_swapped_for_another(sample):
    answer = sample.ask('Who cites "Coral bleaching on the moons of Jupiter"?')
    assert (answer.intent, answer.papers) == ("citing", [])
    assert "No paper in the library is called" in answer.answer


def test_several_fitting_papers_are_listed(sample):
    answer = sample.ask('Who cites "Fast charging of graphite cells"?')
    assert (answer.papers, len(answer.candidates)) == ([], 2)
    assert "Part I:" in answer.answer
    assert "Part II:" in answer.answer


def test_cue_words_inside_an_unquoted_title(library_of):
    title = "A novel review of disruptive tides from 1990 to 2000"
    library = library_of([paper("a", title=title), paper("b", ["a"], 2020)])
    answer = library.ask(f"who cites {title.lower()}")
    assert (answer.intent, names(answer)) == ("citing", ["b"])


@pytest.mark.parametrize("question", ["", "  \n", "tides " * 1000])
def test_unusable_questions(sample, question):
    with pytest.raises(citeweave.InputError, match="The question"):
        sample.ask(question)


def test_the_graph_streams_and_resumes_from_plain_state(sample):
    graph = sample.ask_graph(InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    question = {"question": "Who cites Quillglass?"}
    first = list(graph.stream(question, thread, interrupt_before=["call"]))
    rest = list(graph.stream(None, thread))
    steps = [name for update in first + rest for name in update if name != "__interrupt__"]
    assert steps == ["plan", "resolve", "call", "write"]
    state = json.loads(json.dumps(graph.get_state(thread).values))
    assert citeweave.Answer(**state["answer"]).papers == sample.ask(question["question"]).papers
