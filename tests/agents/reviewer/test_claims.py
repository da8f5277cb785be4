import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeweave.agents.reviewer._claims import claim_of
from citeweave.core.papers import Paper
from citeweave.core.text import clean

MOTIVE = "Tides are important to every harbour in the world. "
GAUGE = "a floating gauge that records harbour water levels each minute without mains power."


def claim(abstract, title="Tide gauges"):
    return claim_of(Paper(id="id:a", title=title, abstract=abstract))


@pytest.mark.parametrize(
    ("sentence", "verb", "rest"),
    [
        (f"In this paper, we present {GAUGE}", "presented", GAUGE),
        (f"To address this problem we developed {GAUGE}", "developed", GAUGE),
        ("Here we show that tides slow the Earth.", "showed that", "tides slow the Earth."),
        ("RESULTS: We find that tides lag the moon.", "found that", "tides lag the moon."),
        ("Our results suggest that tides lag the moon.", "", ""),
        ("Only in winter, we found that tides lag the moon.", "", ""),
        ("We present a gauge and evaluate it in ten harbours.", "", ""),
    ],
)
def test_the_contribution_is_chosen_and_retold_only_where_that_is_safe(sentence, verb, rest):
    found = claim(f"{MOTIVE}{sentence} The code is available at https://example.org/tides today.")
    assert found == (sentence.removeprefix("RESULTS: "), verb, rest)


@pytest.mark.parametrize(
    "pair",
    [
        "We present a new method for this problem. It fits a curve to each day's water levels.",
        "We moved twelve gauges into sheltered water. Their error fell by 40% within a week.",
        "Floating gauges followed the tide closely in a trial. Moorings were no safer for it.",
        "Floatlog keeps a week of readings on board. It cut the losses of gauges by 40%.",
        "A tide has a fast part and a slow one. Here we show that these parts have one cause.",
    ],
)
def test_a_sentence_that_cannot_stand_alone_keeps_its_neighbour(pair):
    assert claim(MOTIVE + pair).words == pair


def test_a_closing_suggestion_yields_to_the_work_that_it_rests_on():
    work = "We compare floating gauges with radar across a range of harbours, depths and seasons."
    closing = "Based on these results, we propose ways to place them."
    assert claim(f"{MOTIVE}{work} {closing}").words.startswith(work)


def test_a_missing_space_does_not_join_the_motive_to_the_claim():
    assert claim(f"{MOTIVE.strip()}We present {GAUGE}").rest == GAUGE


@pytest.mark.parametrize(
    "abstract", ["", "None.", "Copyright 2001 by the Tide Society.", "x " * 9000]
)
def test_some_abstracts_have_nothing_to_quote(abstract):
    assert claim(abstract, title="Waves") is None


@given(
    st.lists(st.sampled_from([MOTIVE, GAUGE, "We present ", "Results: ", ".", "It ", "\n", "é"]))
)
def test_a_claim_is_verbatim(pieces):
    if found := claim("".join(pieces)):
        assert found.words in clean("".join(pieces))
        assert found.words.endswith(found.rest)
