"""How research papers word the things that readers ask about. Model-written."""

import re
from typing import NamedTuple


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{text})(?!\w)", re.IGNORECASE)


NUMBER = (
    r"(?:\d[\d,.]*|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|(?:thir|four|fif|six|seven|"
    r"eigh|nine)teen|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozens?|hundreds?|"
    r"thousands?|[mb]illions?)"
)
_PEOPLE = "participants subjects volunteers people patients observers respondents adults students"
_ANIMALS = "mice rats monkeys macaques flies worms larvae fish zebrafish birds embryos"
_SAMPLED = "|".join(
    f"{_PEOPLE} {_ANIMALS} animals children infants women men individuals users donors".split()
)
_TIME = r"(?:ms|s|secs?|(?:milli)?seconds?|mins?|minutes?|h|hrs?|hours?|d|days?|nights?|weeks?|"
_TIME += r"months?|years?|decades?|centur(?:y|ies))"
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_OURS = r"(?:our|this|the (?:present|current)) (?:\w+ )?(?:study|work|paper|approach|method|"
_OURS += r"analys[ie]s|experiments?|model|design|results|data|findings|system)"
_METHODS = "method|material|procedure|experiment|set-?up|design|participants|subjects|implement"
_ENDING = "discussion|conclu|limitation|future|outlook"

SYNONYMS = [
    f"{_PEOPLE} individuals users",
    "mice mouse murine",
    "children child",
    "women woman female",
    "men man male",
    "larvae larva larval",
    "measure quantify assess record monitor",
    "anesthetized anaesthetized anesthesia anesthetic",
    "kill euthanized sacrificed",
    "house kept maintained reared raised",
    "grow grown grew cultured cultivated",
    "recruit enrolled",
    "buy bought purchased obtained",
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
    """according achieve achieved acknowledge actually al all also any anything article author
    authors being called conducted could describe described did discuss doing done during each
    employ employed et exactly find found get give given he her here him his i its kind kinds know
    known last library like long made make many me mention mentioned mentions might much must my
    name named often one other paper papers perform performed please report reported reports
    researchers s said say says she should some sort stated studies study suggest take tell them
    took type types us use used uses using where whether whom whose why work would you
    """.split()  # noqa: SIM905
)
"""Words of a question that its answer need not repeat."""


class Form(NamedTuple):
    """What an answer must look like, whatever it is about."""

    asked: re.Pattern[str]
    stated: re.Pattern[str]


FORMS = [
    Form(_pattern(asked), _pattern(stated))
    for asked, stated in [
        (r"what (?:percent\w*|proportion|fraction|share)", rf"{NUMBER} ?(?:%|per ?cent)|half|"
         rf"thirds?|quarters?|fifths?|{NUMBER} (?:out )?of (?:the )?{NUMBER}"),
        (r"how long|(?:what|which)(?: \w+){0,2} duration(?: of)?",
         rf"(?:{NUMBER}[ -]?|(?:an?|one|several)[ -])(?:\w+ )?(?:{_TIME}|[kcmµμn]?m|"
         r"\w*met(?:er|re)s|miles|feet|bp|kb)|overnight"),
        (r"how (?:often|frequently)", r"every|each|per|once|twice|times|daily|weekly|monthly|"
         r"annually|\d+ ?k?Hz"),
        (r"^when|(?:what|which) (?:year|date|decade|century|month)",
         rf"1\d{{3}}s?|20\d\ds?|(?-i:{_MONTH})|century|{NUMBER}[ -]?{_TIME}|after|before|during"),
        (r"how (?:many|much|large|big|far|fast|high|thick|deep|wide|tall|heavy)|"
         r"what (?:was the |is the )?number of", rf"{NUMBER}\w*|one|half|twice"),
    ]
]  # fmt: skip


class Aspect(NamedTuple):
    """A part of a study that is asked about in other words than it is reported in."""

    asked: re.Pattern[str]
    stated: re.Pattern[str]
    """A sentence that does not match is no answer."""
    plainly: re.Pattern[str]
    """Marks the best of those that do."""
    sections: re.Pattern[str]
    heading: re.Pattern[str]
    """Under such a heading any sentence may be an answer."""


def _aspect(
    asked: str, stated: str, plainly: str, sections: str = _METHODS, heading: str = "(?!)"
) -> Aspect:
    where = re.compile(sections, re.IGNORECASE)
    return Aspect(_pattern(asked), _pattern(stated), _pattern(plainly), where, _pattern(heading))


_DESCRIBING = rf"(?!(?:of|in|for|and|to|was|were|between|per|{_TIME})\b)[\w/-]+"
_ENROLLED = r"took part|participated|recruited|enrolled|(?:a|in) total|were (?:used|tested|"
_ENROLLED += (
    r"included|studied)|we (?:used|tested|studied)|(?:sample|survey|cohort) (?:of|comprised)"
)
_USED = r"(?:we|were|was|is|are) (?:\w+ )?(?:used?|performed|evaluated?|trained|train)|using"
_TESTS = (
    r"t[- ]?tests?|\w*ANC?OVAs?|Wilcoxon|Mann.Whitney|Kruskal.Wallis|chi.squared?|χ ?2|log.rank|"
    r"Fisher.s exact|Kolmogorov.Smirnov|(?:permutation|rank.sum|signed.rank|binomial) tests?|"
    r"(?:linear|logistic|Cox) regression|mixed.(?:effects? )?models?|analysis of variance"
)
_AMOUNT = r"\d[\d.,]* ?(?:[mµμunp]?(?:g|(?-i:M)|mol|l)|(?:milli|micro)(?:grams?|molar)|moles?|"
_AMOUNT += rf"IU|U|Gy|ppm|%)|{NUMBER} (?:(?:milli|micro)?grams?|moles?)"
_DOSE = r"dos(?:es?|ages?)|concentrations?"

ASPECTS = [
    _aspect(
        r"sample sizes?|(?:how (?:large|big) (?:was|is)|size of) (?:the|their|its) (?:sample|"
        r"cohort)|(?<=the )n(?=\?|$)",
        rf"n ?= ?\d+|(?<![\w.-]){NUMBER} (?:{_DESCRIBING} ){{0,3}}(?:{_SAMPLED}|"
        r"\w+s (?:\([^()]*\) )?(?:\w+ly )?(?:participated|took part|were recruited))|"
        rf"sample (?:sizes? )?(?:of|was|were) {NUMBER}",
        _ENROLLED,
        f"{_METHODS}|abstract",
    ),
    _aspect(
        r"limitations?|weakness(?:es)?|caveats?|shortcomings?|drawbacks?|threats to validity",
        r"limitations?|caveats?|shortcomings?|drawbacks?|weakness(?:es)?|we (?:cannot|can ?not|"
        r"could not) (?:\w+ )?(?:rule|exclude|determine|say)|(?:may|might) not generali[sz]e|"
        rf"{_OURS} (?:is|was|are|were) (?:\w+ )?(?:limited|restricted)",
        rf"{_OURS}|(?:one|a|another|main) (?:\w+ )?(?:limitation|caveat)",
        _ENDING,
        "limitations?|threats to validity",
    ),
    _aspect(
        r"future (?:work|research|directions?|studies)|next steps?|open questions?",
        r"(?:future|further) (?:work|research|stud(?:y|ies)|experiments?|directions?|"
        r"investigations?)|in the future|remains? to be|we (?:plan|intend|hope) to",
        "future",
        _ENDING,
        "^future (?:work|directions)",
    ),
    _aspect(
        r"(?:main|key|major|principal) (?:findings?|results?|conclusions?|contributions?|claims?)|"
        r"conclu(?:de|ded|sions?)|(?<!be )(?:find|found|show|findings|results)(?=\W*$)",
        r"we (?:\w+ ){0,2}(?:show|shown|find|found|demonstrated?|conclude|report|present|propose|"
        r"introduce)|in (?:conclusion|summary)|(?:results|findings|data) (?:\w+ )?(?:show|suggest|"
        r"indicate|demonstrate|reveal)",
        r"we (?:\w+ )?(?:show|find|found|demonstrate|conclude)|in (?:conclusion|summary)|results",
        "abstract|conclu",
        "abstract|conclusions?",
    ),
    _aspect(
        r"hypothes[ie]s|(?:aims?|goals?|purpose|objectives?)(?! lens)|research questions?",
        r"we (?:\w+ )?(?:hypothesi[sz]ed?|aim(?:ed)?|sought|set out|asked|investigated?|tested "
        r"whether)|(?:aim|goal|purpose|objective|hypothesis) (?:\w+ ){0,4}(?:is|was) (?:to|that)",
        rf"here|{_OURS}",
        "abstract|intro|background",
    ),
    _aspect(
        r"(?:data|code)(?: \w+)? availab(?:le|ility)|deposited|download|accession(?: numbers?)?",
        r"(?:available|deposited|accessible|released?|downloaded) (?:\w+ ){0,2}(?:at|in|from|on|"
        r"under|upon|through|via)|accession|github|(?:publicly|freely) available",
        r"https?|github|accession|deposited",
        "availab|data|code",
    ),
    _aspect(
        r"data ?sets?|corp(?:us|ora)|benchmarks?|(?<=what )data|(?<=which )data",
        r"data ?sets?|corp(?:us|ora)|benchmarks?|databases?|data (?:\w+ ){0,2}from|collection of",
        rf"{_USED}|consists?|contain(?:s|ing)|compris\w+",
        f"{_METHODS}|data|evaluat",
    ),
    _aspect(
        r"statistical(?:ly)? (?:tests?|analys[ie]s|methods?)|statistics",
        _TESTS,
        rf"{_USED}|statistical\w*",
        "statistic|analys",
    ),
    _aspect(
        r"software(?: packages?)?|programming languages?|toolbox(?:es)?",
        r"software|toolbox|packages?|MATLAB|Python|ImageJ|Fiji|Prism|SPSS|Stata|PyTorch|TensorFlow|"
        r"(?:in|using|with) (?-i:R)|implemented (?:\w+ ){0,2}(?:in|with|using)",
        rf"{_USED}|version",
    ),
    _aspect(
        r"fund(?:ed|ing|ers?|s)?|paid for|sponsor(?:ed|s)?",
        r"funded|funding|grants?|fellowships?|financial support|work was supported",
        r"funded by|supported by",
        "fund|acknowledg",
        "funding",
    ),
    _aspect(
        r"ethic(?:s|al)(?: (?:approval|committee|board))?|IRB",
        r"approved by|ethic\w+ (?:\w+ )?(?:approval|committee|board)|review board|IRB|IACUC",
        "approved",
        f"{_METHODS}|ethic",
    ),
    _aspect(
        r"(?:conflicts? of|competing) interests?",
        r"(?:conflicts? of|competing(?: \w+)?) interests?",
        "declares?",
        "interest",
    ),
    _aspect(_DOSE, _AMOUNT, f"{_DOSE}|kg"),
    _aspect(
        r"(?:what|which)(?: was the| is the)? temperatures?|how (?:hot|warm|cold)",
        rf"{NUMBER} ?(?:[°º˚] ?[CF]?|℃|degrees|(?-i:K))|room temperature",
        "temperatures?|maintained|kept",
    ),
    _aspect(
        r"how old|(?:what|which)(?: (?:was|were|is) the)?(?: mean| average)? ages?(?: range)?",
        rf"{_TIME}[ -](?:old|of age)|age[ds]?\W{{1,3}}(?:\w+\W{{1,3}}){{0,2}}{NUMBER}|"
        r"(?-i:[PE])\d{1,2}[–-](?-i:[PE])?\d+",
        _SAMPLED,
    ),
    _aspect(
        r"apparatus|equipment|hardware|instruments?|devices?",
        r"apparatus|equipment|equipped|instruments?|devices?|\w+(?:scope|ometer)s?|scanner|camera|"
        r"amplifier|monitor|simulator|cycler|[GCT]PUs?|headband|loggers?",
        _USED,
        f"{_METHODS}|apparatus",
    ),
    _aspect(
        r"(?<=what |hich )(?:model )?(?:species|organisms?|animals?|animal models?)",
        rf"{_ANIMALS.replace(' ', '|')}|mouse|rat|yeast|Drosophila|Arabidopsis|Xenopus|"
        r"(?-i:[A-Z]\. [a-z]{4,})",
        rf"{_USED}|strains?|males?|females?",
        f"{_METHODS}|animal|abstract",
    ),
    _aspect(
        r"where (?:was|were) (?:it|the \w+) (?:conducted|done|carried out|run|performed)",
        r"(?:conducted|carried out|performed|recruited|collected|established|took place) "
        r"(?:\w+ ){0,3}(?:in|at|from) (?:\w+ ){0,3}(?-i:[A-Z])\w+",
        "study|conducted",
    ),
    _aspect(
        r"(?:(?<=what )|(?<=which )|(?<=the )|(?<=its )|(?<=their ))(?:methods?|methodology|"
        r"approach|(?:study|experimental) design)",
        r"we (?:\w+ )?(?:used?|\w{3,}ed|propose|present|introduce|train|compare)|using",
        "using|used?|propose|by",
        "abstract",
    ),
    _aspect(
        r"baselines?",
        r"baselines?|we compared? (?:\w+ ){0,4}(?:with|to|against)",
        "compared?",
        f"{_METHODS}|baseline",
    ),
    _aspect(
        r"(?:evaluation )?metrics?",
        r"metrics?|F1|accuracy|precision|recall|nDCG|AUC|BLEU|RMSE|mean (?:\w+ )error",
        r"we (?:report|use|measure|evaluate)|metrics?",
        f"{_METHODS}|evaluat",
    ),
    _aspect(
        r"accuracy|how accurate",
        rf"accura\w+ .{{0,60}}\d[\d.]*|\d[\d.]* ?%? (?:\w+ ){{0,3}}accura\w+|{NUMBER}% (?:of|"
        r"correct)",
        r"achiev\w+|reach\w+",
        "abstract|result|evaluat",
    ),
]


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
_FIGURE = rf"(?<![\w.-]){NUMBER}(?![\d.,]*-?(?-i:[A-Z][a-z]{{3}}))[^\W\d]*"
_QUANTITIES = (
    r"(?:\w*prevalence|incidence|rate|size|resolution|conductivity|capacity|efficiency|frequency|"
    r"ratio|point|mass|weight|length|thickness|diameter|speed|pressure|voltage|yield|score|ph)"
)
_COUNT = rf"(?<![\w.:/-]){NUMBER}(?-i:[KMB]?)(?![\d.,]*(?:[-–/:%°]| to | [µμmnk][mlg]\b))|one|no"
_THING = r"((?:[\w-]+ ?){1,3})"
VALUES = [
    Value(re.compile(asked, re.IGNORECASE), _pattern(stated), before, after, cost)
    for asked, stated, before, after, cost in [
        (rf"\b(?:how many|number of) {_THING}", _COUNT, 0, 4, 1),
        (rf"\b(?:how many|number of) {_THING}", r"n ?= ?\d+", 8, 4, 1),
        (rf"\b(?:{_DOSE}) of {_THING}", _AMOUNT, 5, 3, 3),
        (rf"\b(?!what|which|the)([\w-]+) (?:{_DOSE})\b", _AMOUNT, 5, 3, 3),
        (rf"^what (?:(?:is|was) the )?(?:[\w-]+ ){{0,2}}({_QUANTITIES})\b", _FIGURE, 8, 5, 1),
        (rf"^(?:what|which) {_THING}.*\bused?\b", r"(?<!^)(?-i:[A-Z])[\w-]+", 3, 3, 0.5),
    ]
]

PROCEDURE = _pattern(r"used?|^how (?:\w+ )?(?:was|were)")
"""Marks a question about how a study was done."""
METHODS = re.compile(_METHODS, re.IGNORECASE)
OTHERS_WORK = re.compile("intro|background|related work|prior work", re.IGNORECASE)
OURS = _pattern(_OURS)
FIRST_PERSON = _pattern("we|our|here")
