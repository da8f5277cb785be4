"""The words of questions, and the forms that their answers take. Model-written."""

import re
from typing import NamedTuple


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{text})(?!\w)", re.IGNORECASE)


NUMBER = (
    r"(?:\d[\d,.]{0,15}|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|(?:thir|four|fif|six|seven|"
    r"eigh|nine)teen|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozens?|hundreds?|"
    r"thousands?|[mb]illions?)"
)
PEOPLE = "participants subjects volunteers people patients observers respondents adults students"
TIME = r"(?:ms|s|secs?|(?:milli)?seconds?|mins?|minutes?|h|hrs?|hours?|d|days?|nights?|weeks?|"
TIME += r"months?|years?|decades?|centur(?:y|ies))"
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
OUR_WORK = r"(?:our|this|the (?:present|current)) (?:\w+ )?(?:study|work|paper|approach|method|"
OUR_WORK += r"analys[ie]s|experiments?|model|design|results|data|findings|system)"
METHODS_WORDS = (
    "method|material|procedure|experiment|set-?up|design|participants|subjects|implement"
)
AMOUNT = (
    r"\d[\d.,]{0,15} ?(?:[mµμunp]?(?:g|(?-i:M)|mol|l(?=/))|(?:milli|micro)(?:grams?|molar)|moles?|"
)
AMOUNT += rf"IU|U|Gy|Gray|k?rads?|ppm|%)|{NUMBER} (?:(?:milli|micro)?grams?|moles?)"
DOSE = r"dos(?:es?|ages?)|concentrations?"

SYNONYMS = [
    f"{PEOPLE} users",
    "mice mouse murine",
    "children child",
    "women woman female",
    "men man male",
    "larvae larva larval",
    "measure quantify determine determination assess record monitor",
    "anesthetized anaesthetized anesthesia anesthetic",
    "kill euthanized sacrificed",
    "house kept maintained reared raised",
    "grow grown grew cultured cultivated",
    "radiation irradiation",
    "recruit enrolled",
    "buy bought purchased obtained",
    "deposit submitted",
    "align map",
    "isolate extract",
    "medium media broth",
    "spectrometer spectrometry",
    "cytometer cytometry",
    "potent potency",
    "pay paid compensated reimbursed",
    "exclude exclusion discarded removed",
    "analyze analysis analyses",
    "increase rise rose elevated",
    "decrease reduce reduction fell",
    "choose chose chosen select",
    "begin began begun start",
    "build built construct",
    "write wrote written",
    "win won",
    "lose lost loss",
    "die died death",
]
"""Words that may stand for one another."""

FRAMING = frozenset(
    """according achieve achieved acknowledge actually al all also any anything article assume
    author authors being called conducted could describe described did discuss doing done during
    each employ employed et exactly find found get give given he her here him his i its kind kinds
    know known last library like long made make many me mention mentioned mentions might much must
    my name named often one other paper papers perform performed please report reported reports
    researchers s said say says she should some sort stated studies study suggest take tell them
    took type types us use used uses using value where whether whom whose why work would you
    """.split()  # noqa: SIM905
)
"""Words of a question that its answer need not repeat."""


class Form(NamedTuple):
    """What an answer must look like, whatever it is about."""

    asked: re.Pattern[str]
    stated: re.Pattern[str]


FORMS = [
    Form(pattern(asked), pattern(stated))
    for asked, stated in [
        (r"what (?:percent\w*|proportion|fraction|share)", rf"{NUMBER} ?(?:%|per ?cent)|half|"
         rf"thirds?|quarters?|fifths?|{NUMBER} (?:out )?of (?:the )?{NUMBER}"),
        (r"how long|(?:what|which)(?: \w+){0,2} duration(?: of)?",
         rf"(?:{NUMBER}[ -]?|(?:an?|one|several)[ -])(?:\w+ )?(?:{TIME}|[kcmµμn]?m|"
         r"\w*met(?:er|re)s|miles|feet|bp|kb)|overnight"),
        (r"defined?|definition|meant? by",
         r"defin(?:e[sd]?|ition)|refers? to|denotes?|we call|termed|(?:calculated|computed) as"),
        (r"how (?:often|frequently)", r"every|each|per|once|twice|times|daily|weekly|monthly|"
         r"annually|\d+ ?k?Hz"),
        (r"^when|(?:what|which) (?:year|date|decade|century|month)",
         rf"1\d{{3}}s?|20\d\ds?|(?-i:{_MONTH})|century|{NUMBER}[ -]?{TIME}|after|before|during"),
        (r"how (?:many|much|large|big|far|fast|high|thick|deep|wide|tall|heavy)|"
         r"what (?:was the |is the )?number of", rf"{NUMBER}\w*|one|half|twice"),
    ]
]  # fmt: skip


class Value(NamedTuple):
    """What should stand within a few words of the thing asked about, as 24 does in "24 mice"."""

    asked: re.Pattern[str]
    """Its group is the thing."""
    stated: re.Pattern[str]
    words_before: int
    words_after: int
    cost: float
    """Of its absence."""


SERIOUS = 1
_FIGURE = rf"(?<![\w.-]){NUMBER}(?![\d.,]{{0,15}}-?(?-i:[A-Z][a-z]{{3}}))[^\W\d]*"
_QUANTITIES = (
    r"(?:\w*prevalence|incidence|rate|size|resolution|conductivity|capacity|efficiency|frequency|"
    r"ratio|point|mass|weight|length|thickness|diameter|speed|pressure|voltage|yield|score|ph|"
    r"dilution|threshold|cut-?off|volume|wavelength|magnification|depth|humidity|intensity|"
    r"resistance)"
)
_COUNT = (
    rf"(?<![\w.:/-])(?<!same ){NUMBER}(?-i:[KMB]?)"
    r"(?![\d.,]{0,15}(?:[-–/:%°]| to | other | [µμmnk][mlg]\b))|one(?! other)|no"
)
_THING = r"([\w-]+(?: [\w-]+){0,2})(?![\w-])"
VALUES = [
    Value(re.compile(asked, re.IGNORECASE), pattern(stated), before, after, cost)
    for asked, stated, before, after, cost in [
        (rf"\b(?:how many|number of) {_THING}", _COUNT, 0, 4, 1),
        (rf"\b(?:how many|number of) {_THING}", r"n ?= ?\d+", 8, 4, 1),
        (rf"\b(?:{DOSE}) of {_THING}", AMOUNT, 5, 3, 3),
        (rf"\b(?!what|which|the)([\w-]+) (?:{DOSE})\b", AMOUNT, 5, 3, 3),
        (r"\bwhat values? (?:of|for) (\w+)", _FIGURE, 3, 1, 1),
        (rf"^what (?:(?:is|was) the )?(?:[\w-]+ ){{0,2}}({_QUANTITIES})\b", _FIGURE, 8, 5, 1),
    ]
]

WHICH_ONE = pattern(rf"^(?:what|which) {_THING}.*\b(?:did|was|were)\b.*\bused?")
NAME = re.compile(r"(?<=[ (])[\w-]*[A-Z](?:[\w-]+|\. [a-z]{3,})|^\w+[A-Z\d][\w-]*")
"""What "which one?" is answered with. The capital that opens a sentence does not make one."""
THEIR_DOING = pattern(r"(?:did|do) (?:they |the authors )?(?:use|test|measure)|(?:was|were) used")
PROCEDURE = pattern(r"used?|^how (?:\w+ )?(?:was|were|did)")
"""Marks a question about how a study was done."""
METHODS = re.compile(METHODS_WORDS, re.IGNORECASE)
OTHERS_WORK = re.compile("intro|background|related work|prior work", re.IGNORECASE)
OURS = pattern(OUR_WORK)
FIRST_PERSON = pattern("we|our|here")
