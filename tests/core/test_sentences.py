import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeweave.core.sentences import sentences_around, split
from citeweave.core.text import clean


def sentences(marked, *, raised=False):
    """Split text in which each marker lies between braces."""
    text, markers = "", []
    for number, piece in enumerate(marked.replace("}", "{").split("{")):
        if number % 2:
            markers.append((len(text), len(text) + len(piece)))
        text += piece
    return [text[start:end] for start, end in split(text, markers, markers if raised else ())]


@pytest.mark.parametrize(
    "expected",
    [
        ["Roe et al. (2001) saw it.", "Did it grow?", "Yes!"],
        ["It was seen by Roe et al.", "However, it died."],
        ["See Fig. 2, e.g. The Moss Book, vs. Eq. 3."],
        ["E. coli and S. Typhi grew 2.5 times.", "mRNA fell.", "12 cells died."],
        ["It came from Z. Roe (St. Moss, U.S.A.) in May."],
        ["It needs vitamin A.", "The rest is water."],
        ["It took 5 ms.", "Cells released NO.", "Others did not."],
        ["It grew (slowly. See below) in the dark."],
        ["It grew (slowly.", "Then it died."],
        ['They said "it grows."', "It did."],
        ["1. Moss grows."],
        ["It grows ({Roe, 2001}).", "wingless does not."],
        ["It grows {(Roe. Poe. 2001)} fast."],
        ["It grows.{1},{2}", "It dies.{3}–{5}", "So it goes."],
        ["It grows.[{1}]", "It dies. {[2]}", "So it goes."],
        ["It grows.", "{[3]} showed why."],
        ["It grows. ({Roe, 2001}; {Poe, 2002}).", "It dies. ({Doe, 2003})"],
        ["It grows.", "{Roe (2001)} showed why.", "{de Poe (2002)} did not."],
        ["As in Roe et al. ({2001}).", "Moss grows."],
        ["Roe et al.{12} showed it."],
        [],
    ],
)
def test_splitting(expected):
    plain = [sentence.replace("{", "").replace("}", "") for sentence in expected]
    assert sentences(" ".join(expected)) == plain


def test_a_superscript_belongs_to_the_sentence_before_even_after_a_space():
    assert sentences("It grows. {12} mRNA falls.", raised=True) == ["It grows. 12", "mRNA falls."]


PIECES = st.sampled_from([". ", ".", " ", "A", "The", "al", "1", "(", ")", "[", "]", ",", "?", "é"])


@given(st.lists(PIECES, min_size=1, max_size=30), st.data())
def test_sentences_cover_the_text_and_hold_their_markers(pieces, data):
    text = clean("x" + "".join(pieces))
    letters = st.sampled_from([at for at, char in enumerate(text) if char != " "])
    pairs = data.draw(st.lists(st.tuples(letters, letters), max_size=4))
    markers = [(min(pair), max(pair) + 1) for pair in pairs]
    raised = markers[::2]
    assert " ".join(text[start:end] for start, end in split(text, markers, raised)) == text
    for marker, sentence in zip(markers, sentences_around(text, markers, raised), strict=True):
        assert sentence[0] <= marker[0] < marker[1] <= sentence[1]
