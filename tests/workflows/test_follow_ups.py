"""Several-step questions and follow-ups, with no model."""

import pytest

from tests.support.papers import names

CONTESTED = "Stiff solid electrolytes stop lithium dendrites"


@pytest.fixture
def ask(sample, request):
    return lambda question: sample.ask(question, conversation=request.node.name)


def ids(answer):
    return [paper.id for paper in answer.papers]


def subject(answer):
    (paper,) = answer.subjects
    return paper.id


@pytest.mark.parametrize(
    ("question", "intent", "described", "rank"),
    [
        ("Who disputed the most disruptive paper on coral?", "contrasting", "disruptive", 0),
        ("who confirmed the second most disruptive paper on coral", "supporting", "disruptive", 1),
        ("What does the most novel paper on coral cite?", "references", "novel", 0),
        ("Who wrote the most disruptive paper on coral?", "show", "disruptive", 0),
        ("Find the most novel paper on coral. Who cites it?", "citing", "novel", 0),
    ],
)
def test_a_described_paper_is_looked_up_first(sample, question, intent, described, rank):
    meant = getattr(sample, described)("coral").papers[rank]
    answer = sample.ask(question)
    assert (answer.intent, subject(answer)) == (intent, meant.id)
    assert answer.steps[0].tool == described
    assert meant.title in answer.answer.splitlines()[0]


def test_both_ends_of_a_lineage_may_be_described(sample):
    answer = sample.ask("How did the earliest paper on coral lead to the latest paper on coral?")
    ends = [sample.ask(f"the {end} papers on coral").papers[0] for end in ("earliest", "latest")]
    assert [paper.id for paper in answer.subjects] == [paper.id for paper in ends]


def test_a_question_about_several_papers_is_asked_of_each(sample):
    answer = sample.ask("What are the most disruptive papers on sleep, and who confirmed them?")
    each = [sample.citing(id_, stance="supporting") for id_ in ids(sample.disruptive("sleep"))]
    assert set(ids(answer)) == {id_ for one in each for id_ in ids(one)} != set()
    assert all(hit.evidence[0].text.startswith("Supports ") for hit in answer.papers)


def test_a_failed_look_up_is_the_reason(sample):
    answer = sample.ask("Who disputed the most disruptive paper on coral before 1900?")
    assert (answer.intent, answer.papers) == ("contrasting", [])
    assert "first step found no paper" in answer.reason


@pytest.mark.parametrize(
    "question",
    [
        "What is the most disruptive paper on sleep?",
        "Show me the three most cited papers on coral",
        "Is it true that sleep helps memory?",
        "the first paper on anode-free cells",
        "papers on the second law of battery ageing",
    ],
)
def test_a_plain_question_stays_one_step_whatever_came_before(sample, ask, question):
    ask("Who cites Quillglass?")
    answer = ask(question)
    assert (len(answer.steps), answer.subjects) == (1, [])
    assert ids(answer) == ids(sample.ask(question))


@pytest.mark.parametrize(
    ("words", "at"),
    [
        ("and the second one?", 1),
        ("What about the 3rd?", 2),
        ("tell me more about #2", 1),
        ("[4]", 3),
        ("summarise the last one", -1),
        ("number five", 4),
    ],
)
def test_pointing_at_a_listed_paper_shows_it(ask, words, at):
    listed = ask("papers on sleep spindles").papers
    answer = ask(words)
    assert (answer.intent, ids(answer)) == ("show", [listed[at].id])
    assert listed[at].abstract[:30] in answer.answer


def test_counting_goes_on_along_the_same_list(ask):
    listed = ids(ask("papers on solid electrolytes"))
    questions = ["who cites the first one?", "and the second one?", "who cites the third?", "next"]
    answers = [ask(question) for question in questions]
    assert [(one.intent, subject(one)) for one in answers] == [
        ("citing", id_) for id_ in listed[:4]
    ]


def test_a_several_step_question_can_be_followed_up(sample, ask):
    ask("Who confirmed the most disruptive paper on coral?")
    assert subject(ask("and the second one?")) == ids(sample.disruptive("coral"))[1]
    answer = ask("what about sleep?")
    assert (answer.intent, subject(answer)) == ("supporting", ids(sample.disruptive("sleep"))[1])


def test_it_is_the_paper_in_view(sample, ask):
    contested = subject(ask(f"Who confirmed {CONTESTED}?"))
    assert ids(ask("who disputed it?")) == ids(sample.citing(contested, stance="contrasting"))
    for question, intent in [
        ("what does it cite", "references"),
        ("is that paper disruptive?", "disruptive"),
        ("what sample size did they use?", "content"),
    ]:
        answer = ask(question)
        assert (answer.intent, subject(answer)) == (intent, contested)


def test_limits_build_on_each_other(sample, ask):
    ask("papers on coral")
    assert ids(ask("only since 2015")) == ids(sample.search("coral", year_from=2015))
    assert ids(ask("top 3")) == ids(sample.search("coral", year_from=2015, top=3))
    assert ids(ask("and on sleep?")) == ids(sample.search("sleep", year_from=2015, top=3))
    assert ids(ask("before 2005")) == ids(sample.search("sleep", year_to=2004, top=3))
    assert ids(ask("all years")) == ids(sample.search("sleep", top=3))
    assert ids(ask("show more")) == ids(sample.search("sleep", top=6))
    years = [hit.year for hit in ask("newest first").papers]
    assert years == sorted(years, reverse=True) != sorted(years)


def test_the_same_question_of_another_paper(sample, ask):
    ask("Who cites Quillglass since 2015?")
    answer = ask("what about Spindlelatch?")
    assert ids(answer) == ids(sample.citing("Spindlelatch", year_from=2015, top=10))


def test_a_limit_that_cannot_apply_is_reported(ask):
    ask("How did Spindlelatch lead to Hearthsleep?")
    assert "“from 2020 on” was not applied" in ask("only since 2020").warnings[0]


def test_ranking_a_list(ask):
    listed = ids(ask("papers on solid electrolytes"))
    answer = ask("which of those are the most disruptive?")
    scores = [hit.score for hit in answer.papers]
    assert set(ids(answer)) <= set(listed)
    assert scores == sorted(scores, reverse=True) != sorted(scores)


def test_a_review_of_what_is_in_view(ask):
    ask("papers on coral bleaching")
    review = ask("write a review of that")
    assert (review.intent, review.understood.topic) == ("review", "coral bleaching")
    assert names(review)[0].startswith("sample-reef")


@pytest.mark.parametrize("question", ["and the second one?", "who disputed it?"])
def test_pointing_at_nothing_says_so(sample, ask, question):
    sample.ask("papers on coral", conversation="someone else's")
    answer = ask(question)
    assert (answer.papers, "No earlier answer" in answer.reason) == ([], True)


def test_pointing_past_the_end_says_so_and_forgets_nothing(ask):
    listed = ids(ask("three papers on coral"))
    assert "no number 7" in ask("who cites the seventh one?").reason
    assert subject(ask("who cites the third one?")) == listed[2]


def test_choosing_among_candidates(ask):
    candidates = ask('Who cites "Fast charging of graphite cells"?').candidates
    answer = ask("the second one")
    assert (answer.intent, subject(answer)) == ("citing", candidates[1].id)


def test_a_run_names_a_conversation(sample):
    first = sample.ask("papers on coral")
    assert ids(sample.ask("the second one", conversation=first.run_id)) == ids(first)[1:2]
