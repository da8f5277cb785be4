"""The parts of a study that readers ask about, and how papers report each. Model-written."""

import re
from typing import NamedTuple

from citeweave.retrieval.content._vocabulary import (
    AMOUNT,
    DOSE,
    METHODS_WORDS,
    NUMBER,
    OUR_WORK,
    PEOPLE,
    TIME,
    pattern,
)

_ANIMALS = "mice rats monkeys macaques flies worms larvae fish zebrafish birds embryos"
_SAMPLED = (
    f"{PEOPLE} {_ANIMALS} animals children infants women men individuals users donors samples "
    "specimens colonies plants dogs pigs sheep goats cattle households"
).replace(" ", "|")
# Papers name these without saying what kind of thing they are.
_MEMBERS = {
    r"ana?esthe\w+": r"\w+flurane|halothane|ketamine|urethane|\w*barbital|propofol|tricaine",
    "detergents?": r"Triton|Tween|NP-?40|CHAPS|digitonin|DDM|\w*(?:malto|gluco)(?:pyrano)?side",
    r"sequenc(?:ers?|ing platforms?)": r"\w+Seq ?\d+|(?:Hi|Mi|Nova|Next)Seq|Genome Analyzer|PacBio",
    "microscopes?": r"(?<!^)(?-i:[A-Z])\w+ .{0,60}microscopes?|"
    r"microscopes? \((?!Fig)(?-i:[A-Z])\w+",
    "fixatives?": r"\w*formaldehyde|formalin|glutaraldehyde|PFA",
    "optimi[sz]ers?": r"(?-i:Adam\w*)|SGD|RMSProp|Ada(?:grad|delta)|gradient descent|L-BFGS",
}
_ENDING = "discussion|conclu|limitation|future|outlook"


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
    asked: str, stated: str, plainly: str, sections: str = METHODS_WORDS, heading: str = "(?!)"
) -> Aspect:
    where = re.compile(sections, re.IGNORECASE)
    return Aspect(pattern(asked), pattern(stated), pattern(plainly), where, pattern(heading))


_DESCRIBING = rf"(?!(?:of|in|for|and|to|was|were|between|per|{TIME})\b)[\w/-]+"
_ENROLLED = r"took part|participated|recruited|enrolled|(?:a|in) total|were (?:used|tested|"
_ENROLLED += (
    r"included|studied)|we (?:used|tested|studied)|(?:survey|cohort) (?:of|comprised)|"
    r"(?:subjects|participants) were"
)
_USED = r"(?:we|were|was|is|are) (?:\w+ )?(?:used?|performed|evaluated?|trained|train)|using"
_TESTS = (
    r"t[- ]?tests?|\w*ANC?OVAs?|Wilcoxon|Mann.Whitney|Kruskal.Wallis|chi.squared?|χ ?2|log.rank|"
    r"Fisher.s exact|Kolmogorov.Smirnov|(?:permutation|rank.sum|signed.rank|binomial) tests?|"
    r"(?:linear|logistic|Cox) regression|mixed.(?:effects? )?models?|analysis of variance"
)

_COMPUTED = (
    r"(?:analy[sz]ed|processed|implemented|aligned|mapped|fit(?:ted)?|computed|refined|plotted|"
    r"simulated|(?:analys[ie]s|statistics|mapping|alignments?|simulations) (?:was|were) \w+)"
)
_KEPT = (
    r"maintained|reared|raised|housed|grown|cultured|obtained|purchased|isolate|performed (?:on|in)"
)
_CELL_LINE = r"(?-i:HeLa|Vero|Jurkat|[A-Z][A-Za-z]{0,9}[ -]?\d[\w./-]{0,9}|[A-Z]{3,4})"
_HUSBANDRY = "animal|strain|husbandry|care|culture|material(?!s? and)|stock|mice|subjects|cell line"

DOSAGE = _aspect(DOSE, AMOUNT, f"{DOSE}|kg")
ASPECTS = [
    _aspect(
        r"sample sizes?|(?:how (?:large|big) (?:was|is)|size of) (?:the|their|its) (?:sample|"
        r"cohort)|(?<=the )n(?=\?|$)",
        rf"n ?= ?\d+|(?<![\w.-]){NUMBER} (?:{_DESCRIBING} ){{0,3}}(?:{_SAMPLED}|"
        r"\w+s (?:\([^()]*\) )?(?:\w+ly )?(?:participated|took part|were recruited))|"
        rf"sample (?:sizes? )?(?:of|was|were) {NUMBER}",
        _ENROLLED,
        f"{METHODS_WORDS}|abstract",
    ),
    _aspect(
        r"limitations?|weakness(?:es)?|caveats?|shortcomings?|drawbacks?|threats to validity",
        r"limitations?|caveats?|shortcomings?|drawbacks?|weakness(?:es)?|we (?:cannot|can ?not|"
        r"could not) (?:\w+ )?(?:rule|exclude|determine|say)|(?:may|might) not generali[sz]e|"
        rf"{OUR_WORK} (?:is|was|are|were) (?:\w+ )?(?:limited|restricted)",
        rf"{OUR_WORK}|(?:one|a|another|main) (?:\w+ )?(?:limitation|caveat)",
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
        r"conclu(?:de|ded|sions?)|take-?(?:home message|aways?)|bottom line|(?:findings|results|"
        r"what (?:did|does|do|was|have) (?:\S+ ){0,3}(?:find|found|show))(?=\W*$)",
        r"we (?:\w+ ){0,2}(?:show|shown|find|found|demonstrated?|conclude|report|present|propose|"
        r"introduce)|in (?:conclusion|summary)|(?:results|findings|data) (?:\w+ )?(?:show|suggest|"
        r"indicate|demonstrate|reveal)",
        r"we (?:\w+ )?(?:show|find|found|demonstrate|conclude|report|identif\w+|discover\w*)|"
        r"in (?:conclusion|summary)|results|findings|reveal(?:s|ed)?",
        "^(?:abstract|conclu)",
        "abstract|conclusions?",
    ),
    _aspect(
        r"hypothes[ie]s|aims?|goals?|purpose|objectives?(?= of|\W*$)|research questions?",
        r"we (?:\w+ )?(?:hypothesi[sz]ed?|aim(?:ed)?|sought|set out|investigated?|"
        r"(?:tested|asked) (?:whether|how|if))|(?:aim|goal|purpose|objective|"
        r"hypothesis) (?:\w+ ){0,4}(?:is|was) (?:to|that)",
        rf"here|{OUR_WORK}",
        "abstract|intro|background",
    ),
    _aspect(
        r"(?:data|code)(?=.{0,60} (?:availab|deposit))|availab(?:le|ility)(?=\W*$)|"
        r"(?:share|release|deposit)(?=.{0,30} (?:data|code))|deposited|download|"
        r"accession(?: numbers?)?",
        r"(?:available|deposited|accessible|released?|downloaded|submitted) (?:\w+ ){0,2}(?:at|in|"
        r"from|on|under|upon|through|via|to the)|accession|github|(?:publicly|freely) available",
        r"github|accession|deposited|submitted|available",
        "availab|data|code",
    ),
    _aspect(
        r"data ?sets?|corp(?:us|ora)|benchmarks?|(?<=what )data|(?<=which )data",
        r"data ?sets?|corp(?:us|ora)|benchmarks?|databases?|data (?:\w+ ){0,2}from|collection of",
        rf"{_USED}|consists?|contain(?:s|ing)|compris\w+",
        f"{METHODS_WORDS}|data|evaluat",
    ),
    _aspect(
        r"(?:statistical(?:ly)? (?:tests?|analys[ie]s|methods?)|statistics)(?<!for statistics)"
        r"(?! (?:software|package|program))",
        _TESTS,
        rf"{_USED}|statistical\w*",
        "statistic|analys",
    ),
    _aspect(
        r"(?:software|program)(?: packages?)?|programming languages?|toolbox(?:es)?",
        r"software|toolbox|packages?|MATLAB|Python|ImageJ|Fiji|Prism|SPSS|Stata|PyTorch|TensorFlow|"
        rf"(?:in|using|with) (?-i:R)|{_COMPUTED} (?:\w+ ){{0,3}}(?:in|with|using) (?:the )?"
        r"(?!an? |Fig|Table|Student|\w*ANOVA)(?-i:[a-z]*[A-Z])[\w-]+"
        r"(?! (?:test|method|buffer|kit))",
        r"software|version|statistical|(?:using|with) \w+ v?\d+\.[\d.]+",
    ),
    _aspect(
        r"fund(?:ed|ing|ers?|s)?|paid for(?: the research)?|sponsor(?:ed|s)?",
        r"funded|funding|grants?|fellowships?|financial support|work was supported",
        r"funded by|supported by",
        "fund|acknowledg",
        "funding",
    ),
    _aspect(
        r"ethic(?:s|al)(?: (?:approval|committee|board))?|IRB|who approved",
        r"approved by|ethic\w+ (?:\w+ )?(?:approval|committee|board)|review board|IRB|IACUC",
        "approved",
        f"{METHODS_WORDS}|ethic",
    ),
    _aspect(
        r"(?:conflicts? of|competing) interests?",
        r"(?:conflicts? of|competing(?: \w+)?) interests?",
        "declares?",
        "interest",
    ),
    DOSAGE,
    _aspect(
        r"(?:what|which)(?: was the| is the)? temperatures?|how (?:hot|warm|cold)",
        rf"{NUMBER} ?(?:[°º˚] ?[CF]?|℃|degrees|(?-i:K))|room temperature",
        "temperatures?|maintained|kept",
    ),
    _aspect(
        r"how old|(?:what|which)(?: (?:was|were|is) the)?(?: mean| average)? ages?(?: range)?",
        rf"{TIME}[ -](?:old|of age)|age[ds]?\W{{1,3}}(?:\w+\W{{1,3}}){{0,2}}{NUMBER}|"
        r"(?-i:[PE])\d{1,2}[–-](?-i:[PE])?\d+",
        _SAMPLED,
    ),
    _aspect(
        r"apparatus|equipment|hardware|instruments?|devices?",
        r"apparatus|equipment|equipped|instruments?|devices?|\w+(?:scope|ometer)s?|scanner|camera|"
        r"amplifier|monitor|simulator|cycler|[GCT]PUs?|headband|loggers?",
        _USED,
        f"{METHODS_WORDS}|apparatus",
    ),
    _aspect(
        r"(?<=what |hich )(?:model )?(?:species|organisms?|animals?|animal models?)",
        rf"{_ANIMALS.replace(' ', '|')}|mouse|rat|yeast|Drosophila|Arabidopsis|Xenopus|"
        r"(?-i:[A-Z]\. [a-z]{4,}|[A-Z][a-z]{3,}(?:a|us|um) [a-z]{3,}(?:a|us|is|um|ae|i))",
        rf"{_KEPT}|we (?:used|studied)|strains?|males?|females?",
        f"{_HUSBANDRY}|abstract",
    ),
    _aspect(
        r"(?<=what |hich )cell(?: lines?| types?|s(?= did| were))",
        rf"{_CELL_LINE} cell lines?|^(?=.*(?:{_KEPT})).*{_CELL_LINE} cells|"
        rf"cell lines? .{{0,30}}{_CELL_LINE}(?<!CO2)",
        _KEPT,
        _HUSBANDRY,
    ),
    _aspect(
        r"(?:(?<=what )|(?<=which )|(?<=the ))(?:sex(?:es)?|genders?)(?= of| w| did|\W*$)",
        r"(?:fe)?males?|(?:wo)?men|(?:both|either) sex(?:es)?",
        rf"{_KEPT}|{_ENROLLED}",
        f"{METHODS_WORDS}|{_HUSBANDRY}",
    ),
    _aspect(
        r"(?:ex|in)clusion criteri(?:a|on)|eligib\w+",
        r"(?:ex|in)clusion criteri(?:a|on)|eligib\w+|we (?:\w+ )?excluded|"
        rf"(?:{_SAMPLED}|trials|cells|neurons|recordings|data) .{{0,120}}(?:were|was) (?:\w+ )?"
        r"(?:excluded|discarded|included (?:only )?if)",
        "criteri(?:a|on)|if|because",
    ),
    _aspect(
        r"where (?:was|were) (?:it|the \w+) (?:in )?(?:conducted|done|carried out|run|performed)",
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
        "abstract",
    ),
    *(
        _aspect(rf"(?<=what |hich )(?:{kind})", members, _USED)
        for kind, members in _MEMBERS.items()
    ),
    _aspect(
        r"baselines?",
        r"baselines?|we compared? (?:\w+ ){0,4}(?:with|to|against)",
        "compared?",
        f"{METHODS_WORDS}|baseline",
    ),
    _aspect(
        r"(?:evaluation )?metrics?",
        r"metrics?|F1|accuracy|precision|recall|nDCG|AUC|BLEU|RMSE|mean (?:\w+ )error",
        r"we (?:report|use|measure|evaluate)|metrics?",
        f"{METHODS_WORDS}|evaluat",
    ),
    _aspect(
        r"accuracy|how accurate",
        rf"accura\w+ .{{0,60}}\d[\d.]{{0,15}}|\d[\d.]{{0,15}} ?%? (?:\w+ ){{0,3}}accura\w+|"
        rf"{NUMBER}% (?:of|"
        r"correct)",
        r"achiev\w+|reach\w+",
        "abstract|result|evaluat",
    ),
]
