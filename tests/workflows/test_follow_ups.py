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
        "papers on sleep and how it is measured",
        "what makes it hard to charge a cell quickly",
        "does it take long to recover from bleaching?",
        "papers on shape it up: an approach to growing coral in tanks",
        "now papers on coral",
        "just show me papers on coral",
        "anything on coral?",
        "by example learning during sleep",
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
    assert ask("what about older ones?").understood.order == "earliest"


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


@pytest.mark.parametrize(
    ("words", "limits"),
    [
        ("hmm, actually, since 2015 please", {"year_from": 2015}),
        ("any from 2015 on?", {"year_from": 2015}),
        ("how many of those are from 2015 or later", {"year_from": 2015}),
        ("can I see only the ones before 2015", {"year_to": 2014}),
        ("could you show me 2 more", {"top": 12}),
        ("fewer", {"top": 5}),
    ],
)
def test_a_limit_applies_to_the_list_even_after_a_look_at_one_paper(sample, ask, words, limits):
    plain = ids(ask("papers on coral"))
    ask("tell me about the second one")
    assert ids(ask(words)) == ids(sample.search("coral", **limits)) != plain


def test_limits_can_be_lifted_one_at_a_time(ask):
    author = ask("papers on coral").papers[0].authors[0]
    ask("since 2001")
    assert ask(f"anything by {author}?").understood.filters.author == author
    assert ask("never mind the years").understood.filters.in_words() == [f"by {author}"]
    assert ask("not by her").understood.filters.in_words() == [f"not by {author}"]


@pytest.mark.parametrize(
    ("words", "at"),
    [("who cites teh secnod one", 1), ("who cites 3?", 2), ("Great, who cites the fourht?", 3)],
)
def test_loose_ways_of_counting(ask, words, at):
    listed = ids(ask("papers on coral"))
    assert subject(ask(words)) == listed[at]


def test_two_bare_numbers_are_two_listed_papers(ask):
    listed = ids(ask("papers on coral"))
    assert [paper.id for paper in ask("who cites both 1 and 3?").subjects] == listed[0:3:2]


def test_the_extremes_of_a_list(ask):
    years = [hit.year for hit in ask("papers on solid electrolytes").papers]
    answers = [ask("who cites the oldest one?"), ask("and the newest?")]
    assert [(one.intent, one.subjects[0].year) for one in answers] == [
        ("citing", min(years)),
        ("citing", max(years)),
    ]


def test_the_best_scored_of_a_list_is_the_same_however_it_is_reached(ask):
    listed = ids(ask("papers on solid electrolytes"))
    best = ids(ask("which is the most novel?"))[0]
    assert subject(ask("who wrote it?")) == best != listed[0]
    ask("papers on solid electrolytes")
    assert subject(ask("who cites the most novel one?")) == best


def test_going_back_to_the_list(ask):
    listed = ids(ask("papers on coral"))
    ask("what does the second one cite?")
    assert subject(ask("back to the list: who cites the fourth?")) == listed[3]


def test_a_fragment_borrows_the_topic_or_the_paper(sample, ask):
    ask("papers on coral")
    assert ids(ask("any novel ones?")) == ids(sample.novel("coral"))
    assert ids(ask("the most disruptive papers in this area")) == ids(sample.disruptive("coral"))
    contested = subject(ask(f"Who cites {CONTESTED}?"))
    for words, intent in [
        ("only the critical ones", "contrasting"),
        ("any replications?", "supporting"),
        ("and its references?", "references"),
        ("how many cells did they have?", "content"),
        ("what's the sample size?", "content"),
    ]:
        answer = ask(words)
        assert (answer.intent, subject(answer)) == (intent, contested)


def test_other_work_by_the_same_author(ask):
    author = ask("papers on coral").papers[1].authors[0]
    answer = ask("what else did the authors of the second one write?")
    assert (answer.understood.filters.author, bool(answer.papers)) == (author, True)
    described = ask(f"who cites {author}'s most cited paper?")
    assert author in described.subjects[0].authors


def test_it_is_not_guessed_after_a_name_that_found_no_paper(ask):
    ask("Who cites Quillglass?")
    ask("Who cites Sandcastles of Mars?")
    answer = ask("who disputed it?")
    assert (answer.subjects, "did not settle" in answer.reason) == ([], True)


def test_a_follow_up_that_is_not_understood_says_so_and_forgets_nothing(ask):
    listed = ids(ask("papers on coral"))
    assert "not understood" in ask("that's too many, show 3").reason
    answer = ask("why is the second one disruptive?")
    assert (answer.intent, subject(answer)) == ("disruptive", listed[1])


def test_an_answer_about_several_papers_says_how_far_it_reaches(ask):
    ask("top 12 papers on coral")
    answer = ask("who cites them since 2015?")
    assert answer.answer.startswith("## Papers that cite any of 10 papers, from 2015 on")
    assert "Only the first 10 of the 12 papers were taken." in answer.warnings
