import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.sources import KEYS, findings

CLAIM = "shade reduces water loss from the cushions"
INVENTED_ENDINGS = [
    "[3]", "[1, 2]", "[@moss, 3]", "(3)", "^3", "³", "[^1]", "［3］", "&#91;3&#93;", "<sup>3</sup>",
    "(ref. 3)", "(Source 2)", "(ibid.)", "[citation needed]", "[k123456]", "(k12)", "(kzzzzzz)",
    r"\cite{smith}", r"\footnote{Smith}", "@smith2019", "(smith2019)", "[Smi19]",
    "(Smith, 2019)", "(Smith & Lee, 2019)", "(Smith 2019; Lee 2020)", "(Smith, n.d.)", "(Smith)",
    "(see smith et al)", "(Smith e\u200bt al.)", "(Roe, 2009)", "(Roe & Smith, 2006)", "(2011)",
    "(Tansley et al., 1935)", "(Nature, 2006)", "(Li, 2019a, p. 3)",
    "(doi:10.1000/xyz)", "(arXiv:1901.00001)", "(1901.00001)", "(PMID 12345)",
    "(PMC12345)", "(https://example.org/x)", "(www.example.org)", "(example.org)",
    "(Smith '19)", "(cf. Shady Cushions)", "[here](moss.html)",
    "![a](x.png)", '<a href="x">this</a>',
    "(“Moss for Everyone”)", "(*Moss for everyone today*)", "(Deep Cushions of Northern Europe)",
]  # fmt: skip
INVENTED_OPENINGS = [
    "Smith et al. (2019) showed that", "Smith and colleagues found that", "Smith showed that",
    "A 2019 Nature study by Smith found that", "A study in Nature found that", "As Smith notes,",
    "According to Müller,", "In the work of van der Waals,", "Unlike Smith, they say",
    "Smith and Jones measured how", "Smith's team found that", "In Smith 2019,", "Dr. Smith thinks",
    "In the Journal of Walls,", "A paper titled moss for everyone says", "As Tansley showed,",
    "'Moss for everyone' shows that", '"Shaded Walls Keep Moss Happy" shows that',
    "Roe says “shade stops all water loss”, as", "In 2011, Roe showed that",
    "Berg et al. showed that", "He et al. say", "Per Smith,", "Per Tansley,",
    "Building on Wilkinson,", "Smith explores how", "The paper Shady cushions of the north says",
    "Smith models how", "Smith, too, makes clear that", "Smith links shade to moss, as",
    "Rowe and Çelik think", "Jo Roe thinks", "In line with McNamara,", "Unlike WALLCAM,",
    "In the paper shady cushions of the north,", "A study called shady cushions says",
    "Echoing the book why moss matters,", "**Smith et al. (2019):**",
]  # fmt: skip
SWAPPED_OPENINGS = [
    "Okafor et al. showed that", "Okafor and Lund (2012) showed that", "For Marsh,",
    "In 2012 it emerged that", "Ferns of disused railway tunnels shows that",
    "“Lichens outlast drought on granite” shows that",
    "Since “their pigments screen ultraviolet light”,",
]  # fmt: skip
TRUE = [
    "Roe et al. (2006) showed that", "Roe, van der Berg and Çelik (2006) showed that",
    "Ann Roe and colleagues found that", "In 2006, Roe found that", "According to Roe,",
    "A 2006 Wall Ecology study by Roe found that", "Later experiments showed that",
    "“Shaded Walls Keep Moss Alive” shows that", "*Shaded Walls Keep Moss Alive* (2006) shows that",
    "In Shaded Walls Keep Moss Alive, Roe shows that", "MossCam showed that", "Over 40 m²,",
    "Since “moss grew 28% faster … than on sunlit walls”,", "As doi:10.1000/moss shows,",
    "Roe's paper says that", "On walls (1) in shade and (2) in sun,", "With “dry” weather,",
    "**Roe et al. (2006)** found that", "**Roe et al. (2006):**", "Remarkably, Roe and Çelik say",
    "Damp corners are proof that", "In the paper by Roe,", "Unlike MossCam,",
]  # fmt: skip


def survivors(reply):
    return [found.draft.text for found in findings(reply) if not found.is_false_reference]


@pytest.mark.parametrize("ending", INVENTED_ENDINGS)
def test_an_invented_citation_takes_its_claim_with_it(ending):
    claim = CLAIM.capitalize()
    for reply in (
        f"{claim} {ending}.",
        f"{claim} {ending} [@moss].",
        f"{claim} [@moss] {ending}.",
        f"{claim} [@moss]. {ending}",
    ):
        assert survivors(reply) == [], reply


@pytest.mark.parametrize("ending", ["(Okafor, 2012)", "(10.1000/lichen)"])
def test_another_source_s_reference(ending):
    assert survivors(f"{CLAIM.capitalize()} {ending} [@moss].") == []
    [uncited] = findings(f"{CLAIM.capitalize()} {ending}.")
    assert uncited.verdict.problem
    assert not uncited.draft.cited


@pytest.mark.parametrize("opening", INVENTED_OPENINGS + SWAPPED_OPENINGS)
def test_an_invented_or_swapped_work(opening):
    assert survivors(f"{opening} {CLAIM} [@moss].") == []


@pytest.mark.parametrize("opening", TRUE)
def test_a_true_reference_stays(opening):
    assert len(survivors(f"{opening} {CLAIM} [@moss].")) == 1


@pytest.mark.parametrize("aside", ["across Europe", "in Bayesian terms", "on Victorian walls"])
def test_a_proper_noun_that_is_no_reference_is_only_flagged(aside):
    [found] = findings(f"{CLAIM.capitalize()} {aside} [@moss].")
    assert (found.is_false_reference, found.verdict.supported) == (False, False)


@pytest.mark.parametrize(
    "reply",
    [
        "Roe found that lichens survive [@lichen], while Okafor found that moss grows [@moss].",
        "Roe et al. [@lichen] and Okafor et al. [@moss] studied stone.",
        "Roe et al. (2006) found that lichens survive drought [@lichen].",
    ],
)
def test_keys_exchanged_between_sources(reply):
    assert survivors(reply) == []


def test_a_source_may_be_named_by_one_that_discusses_it():
    assert survivors("Okafor and Lund dispute the shade effect of Roe et al. (2006) [@lichen].")


@st.composite
def garbled_keys(draw):
    key = KEYS["moss"]
    start = draw(st.integers(0, len(key)))
    end = draw(st.integers(start, min(start + 2, len(key))))
    return key[:start] + draw(st.text("0123456789abcdefkxz -", max_size=2)) + key[end:]


@settings(max_examples=150)
@given(garbled_keys(), st.sampled_from(["[{}]", "({})", "[@moss, {}]", "[@moss] [{}]"]))
def test_a_garbled_key_is_never_taken_for_a_citation(key, form):
    assume(KEYS["moss"] not in re.split("[ -]", key))
    assert survivors(f"{CLAIM.capitalize()} {form.format(key)}.") == []


SURNAMES = st.from_regex(
    r"(van |O'|Mc)?[ZQXÖŠ][aeiou][bdklmnrt][aeiou](ski|son|z|ng)?", fullmatch=True
)
AUTHOR_FORMS = [
    "{a} et al. ({y}) showed that {c}", "{c} ({a} & {b}, {y})", "{c} ({a} {y})",
    "{a} and {b} argued that {c}", "{c}, as a {y} study by {a} found", "according to {a}, {c}",
    "{c} (see {a} et al)", "{a}'s results mean that {c}", "{c}, which {a} and coworkers knew",
    "{c} [{a} {y}]", "{c} in {a}, {b} and Roe ({y})", "{c}, as shown by {a}",
    "*{a} et al.* say {c}", "{a} ({y}) says {c}",
]  # fmt: skip


@settings(max_examples=150)
@given(SURNAMES, SURNAMES, st.integers(1950, 2030), st.sampled_from(AUTHOR_FORMS), st.booleans())
def test_an_invented_author_never_appears_and_neighbours_stay(a, b, year, form, is_cited):
    bad = form.format(a=a, b=b, y=year, c=CLAIM) + (" [@moss]." if is_cited else ".")
    reply = f"Tunnel ferns root [@fern].\n\n{bad}\n\nLichens survive [@lichen]."
    assert [text.split()[0] for text in survivors(reply)] == ["Tunnel", "Lichens"]


PIECES = [*INVENTED_ENDINGS, *'[]()“”"*_.\n', " ", ". ", "[@moss]", "@fern", CLAIM, "Moss", "12"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map(" ".join))
def test_no_jumble_lets_a_reference_through(reply):
    for text in survivors(reply):
        assert not re.search(r"(?i)\[\d|smith|tansley|example\.org|10\.1000|k\d\w{5}|\\cite", text)
