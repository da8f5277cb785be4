"""The wording by which an abstract's sentences show what they are for."""

import re


def _past_forms(verbs: str, **irregular: str) -> dict[str, str]:
    """The past tense of each form of each verb."""
    pasts = {verb: verb.removesuffix("e") + "ed" for verb in verbs.split()} | irregular
    return {form: past for verb, past in pasts.items() for form in (verb, f"{verb}s", past)}


_OFFERING = _past_forms(
    "present propose introduce describe develop contribute derive design create", build="built"
)
_FINDING = _past_forms(
    "show demonstrate report reveal observe discover conclude argue establish suggest uncover",
    find="found",
    identify="identified",
    prove="proved",
)
_STUDYING = _past_forms(
    """explore investigate examine evaluate compare extend analyze analyse survey review provide
    offer discuss conduct characterize measure test address""",
    study="studied",
)
PAST = _OFFERING | _FINDING | _STUDYING

_PAPER = r"(?:this|the present|our) (?:paper|article|work|study|research|note|report|survey)"
_AUTHORS = rf"\b(?:we|the authors?|{_PAPER})(?: (?:have|here|now|therefore|thus|first|\w+ly))*"
_RESULTS = r"\b(?:(?:our|these|the) (?:\w+ )?)?(?:results|findings|data|analys[ie]s|experiments)"
_SHOWING = r"(?:show|suggest|indicate|reveal|demonstrate|identif|establish)\w*"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _we(verbs: dict[str, str]) -> str:
    return rf"{_AUTHORS} (?:{'|'.join(verbs)})\b"


OFFERS = _compiled(
    rf"{_we(_OFFERING)}|\b(?:is|are) (?:presented|proposed|described|introduced(?! (?:in|by)))\b"
)
FINDS = _compiled(rf"(?:{_we(_FINDING)}|{_RESULTS} {_SHOWING})(?: here)? that\b")
_REPORTS = _compiled(rf"{_we(_FINDING)}|{_RESULTS} {_SHOWING}")
STUDIES = _compiled(rf"{_we(_STUDYING)}|\b(?:purpose|aim|goal) of (?:this|our) .{{1,50}} is to\b")
KINDS = [(OFFERS, 4.0), (FINDS, 4.0), (_REPORTS, 2.0), (STUDIES, 1.5)]
"""A sentence is of the first kind that fits."""

ASIDE = _compiled(
    r"https?:|www\.|©|copyright|\bdoi\b|available (?:at|online)|\?$|case stud|future (?:work|res)"
    r"|\bdiscuss (?:\w+ )?implications"
    r"|\b(?:demonstrat|show|illustrat|evaluat|validat)\w* (?:the|its|our|this) (?:\w+ness|utility"
    r"|advantages|benefits|value|use|approach|method|technique|system|efficacy|potential)\b"
)
MOTIVE = _compiled(
    r"\b(?:remains?|is|are) (?:\w+ )?(?:unclear|unknown|elusive|challenging|difficult|important"
    r"|essential|crucial|critical|(?:poorly|not|well) understood)\b|little is known"
    r"|\bha(?:s|ve) become\b|^(?:unfortunately|despite)\b"
    r"|\b(?:we (?:have )?previously|previously,? we)\b"
)
SIGNS = [
    (ASIDE, -5.0),
    (MOTIVE, -2.5),
    (_compiled(r"^(?:based on|from|given|using|building on) (?:these|this|our)\b"), -2.5),
    (_compiled(r"^(?:furthermore|moreover|finally|lastly|additionally|in addition)\b"), -1.0),
    (_compiled(rf"^(?:here|in {_PAPER})\b"), 1.0),
    (_compiled(r"\b(?:we|our)\b"), 0.5),
    (_compiled(r"\b(?:a|an) (?:new|novel)\b"), 0.5),
    (_compiled(r"\d ?(?:%|-?fold|times)|\b(?:twice|doubled?|halve[sd]|tripled)\b"), 1.5),
    (_compiled(r"^(?:however|but|yet|although|while|first|second|third)\b"), -1.0),
    (
        _compiled(
            r"\b(?:also|further(?:more)?|moreover|finally|lastly|additionally|in addition|then)\b"
        ),
        -2.0,
    ),
    (
        _compiled(r"\b(?:our|this|the proposed) (?:approach|method|technique|system|algorithm)"),
        -1.5,
    ),
]

POINTS_BACK = _compiled(rf"(?!{_PAPER})(?:this|these|those|it|its|they|their|such|both|however)\b")
DANGLES = _compiled(
    r"\bthe same\b(?! (?:\w+ ){1,3}as\b)"
    r"|\bsuch (?!as|that)|\bthese (?!(?:results|findings|data)\b)"
)
"""Words that lean on a sentence before, wherever they stand."""
VAGUE = _compiled(
    r"\bsuch (?!as)|\b(?:this|these|the) "
    r"(?:problem|issue|limitation|challenge|gap|question|shortcoming)s?\b"
)
SAYS_WHAT_WAS_DONE = _compiled(r"\b(?:we|was|were)\b")
# Only openings that can go without changing what is claimed.
RETOLD = _compiled(
    rf"(?:(?:here|in {_PAPER}|therefore|thus|hence|overall|together|collectively|to [^,]+,"
    r"|to \w+ th(?:is|ese) \w+),? ){0,2}"
    rf"(?:{_AUTHORS} (?P<verb>{'|'.join(PAST)})(?: here)?(?P<that> that)?"
    rf"|{_RESULTS} (?:show|reveal|demonstrate)(?:e?d)? that) (?P<rest>(?!and |or |with |that,).+)"
)
SECOND_VERB = re.compile(
    rf"(?:[,;]| and| but) (?:we|then|{'|'.join(PAST)}|apply|use)\b|^[^,]*, and "
)
LABEL = _compiled(r"(?:abstract|background|methods?|results?|conclusions?|findings)[:.] ")
