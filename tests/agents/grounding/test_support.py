import pytest

from citeweave.agents.grounding import Verdict, choose_checker, in_force
from citeweave.agents.grounding._particulars import WRONG_NAME, WRONG_NUMBER
from citeweave.agents.grounding._references import BACKWARDS
from citeweave.agents.grounding._support import IDLE_CITATION, NOT_SAID, UNCITED
from citeweave.agents.grounding._verdicts import CONTRADICTED, UNSUPPORTED
from tests.conftest import unavailable
from tests.support.sources import findings

FAITHFUL = [
    "Roe et al. (2006) showed that shade reduces the water that moss cushions lose [@moss].",
    "[@moss] followed 12 shaded walls over 6 years.",
    "On shaded walls moss grew nearly 30% faster than on sunlit ones [@moss].",
    "The MossCam rig took more than two thousand photographs [@moss].",
    "However, the authors found that lime mortar did not harm the moss [@moss].",
    "Twelve papers in the library cite it [@moss].",
    "Roe's paper is the most disruptive of 40 scored papers on wall plants [@moss].",
    "Each wall was “sampled monthly” (p. 4) [@moss].",
    "Okafor and Lund [@lichen] could not reproduce the shade effect of Roe et al. [@moss].",
    "The shade effect [@moss] was disputed by a paper that could not reproduce it [@lichen].",
    "Moss grew faster on shaded walls [@moss], while lichens survived drought [@lichen].",
    "Lichens survived drought on granite and ferns root in soot deposits [@lichen, @fern].",
]
UNFAITHFUL = {
    "Moss grew 82% faster on shaded walls [@moss].": WRONG_NUMBER,
    "Moss grew 12% faster on shaded walls [@moss].": WRONG_NUMBER,
    "They followed shaded walls for twelve years [@moss].": WRONG_NUMBER,
    "Moss grew for 90 days on walls [@moss], and lichens survived drought [@lichen].": WRONG_NUMBER,
    "Moss grew faster on shaded walls under LED lamps [@moss].": WRONG_NAME,
    "The MossCam2 rig took photographs [@moss].": WRONG_NAME,
    "Shade increases water loss from the cushions [@moss].": CONTRADICTED,
    "Shade does not reduce water loss from the cushions [@moss].": CONTRADICTED,
    "Lime mortar harmed the moss [@moss].": CONTRADICTED,
    "Moss grew faster on sunlit walls than on shaded walls [@moss].": CONTRADICTED,
    "Shade reduces water loss from the cushions, and so cools city air [@moss].": UNSUPPORTED,
    "Moss purifies city air and cools buildings [@moss].": UNSUPPORTED,
    "Spores travel on the draught of passing trains [@moss].": UNSUPPORTED,
    "Ferns root in soot [@lichen], while pigments screen ultraviolet light [@fern].": UNSUPPORTED,
    "Shade reduces water loss from the cushions [@moss][@fern].": IDLE_CITATION,
    "Roe et al. [@moss] disputed the shade effect of Okafor and Lund [@lichen].": BACKWARDS,
    "Moss will cover every city soon.": UNCITED,
    "The library does not say, but moss is useless.": UNCITED,
}


@pytest.fixture(params=["words", "entailment"])
def checker(request, monkeypatch):
    if request.param == "entailment":
        pytest.importorskip("torch")
        monkeypatch.delenv("CITEWEAVE_ENTAILMENT")
        if (loaded := in_force(choose_checker(None))).name == "none":
            unavailable(loaded.caveat)
    return choose_checker(None)


def problem(sentence, checker=None):
    [found] = findings(sentence, checker)
    assert not found.is_false_reference
    return found.verdict.problem


@pytest.mark.parametrize("sentence", FAITHFUL)
def test_a_faithful_sentence_passes(sentence, checker):
    assert problem(sentence, checker) is None


@pytest.mark.parametrize(("sentence", "reason"), UNFAITHFUL.items())
def test_an_unfaithful_sentence_fails(sentence, reason, checker):
    by_checker = {UNSUPPORTED, CONTRADICTED}
    is_either = checker.name != "none" and reason in by_checker
    assert problem(sentence, checker) in (by_checker if is_either else {reason})


class Credulous:
    name, caveat = "credulous", None

    def __init__(self):
        self.claims = []

    def check(self, claim, premises):
        self.claims.append(claim)
        return Verdict()


def test_numbers_and_names_are_checked_whatever_the_checker_says():
    assert problem("Moss grew 82% faster [@moss].", Credulous()) == WRONG_NUMBER
    assert problem("Moss grew under LEDs [@moss].", Credulous()) == WRONG_NAME


@pytest.mark.parametrize(
    "frame",
    [
        "Roe et al. (2006) showed that",
        "[@moss] argues that",
        "According to Ann Roe,",
        'The paper by Roe in 2006, titled "Shaded Walls Keep Moss Alive: A Field Trial," says that',
        "In contrast, a 2006 study by Roe and colleagues found that",
        "“Shaded Walls Keep Moss Alive: A Field Trial” also reports that",
    ],
)
def test_the_checker_sees_the_claim_without_its_frame(frame):
    checker = Credulous()
    findings(f"{frame} moss grows (Roe, 2006) [@moss].", checker)
    assert checker.claims == ["Moss grows."]


def test_support_is_the_source_s_own_words():
    [found] = findings("Shade reduces water loss [@moss].")
    assert found.verdict.support == ("Shade reduces water loss from the cushions.",)


def test_an_uncited_sentence_gets_the_citation_of_the_source_it_came_from():
    [found] = findings("Spores travel on the draught of trains.")
    assert found.draft.parts == ["Spores travel on the draught of trains ", 3, "."]
    assert found.verdict.supported


@pytest.mark.parametrize(
    "sentence",
    [NOT_SAID, "The sources do not report a sample size.", "Several lines of work followed."],
)
def test_a_sentence_that_claims_nothing_needs_no_citation(sentence):
    assert problem(sentence) is None


def test_saying_that_a_work_is_missing_does_not_name_it():
    [found] = findings("The library does not hold Smith et al. (2019).")
    assert found.draft.parts == [NOT_SAID]
