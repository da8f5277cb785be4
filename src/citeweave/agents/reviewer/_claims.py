"""The sentence of an abstract that says what the paper contributes or finds."""

import re
from typing import NamedTuple

from citeweave.core import sentences
from citeweave.core.papers import Paper
from citeweave.core.text import clean, search_words
from citeweave.graph_store.text_index import stems

_MOST_WORDS = 70
_COMFORTABLE_WORDS = 40
_WORDS_WITH_CONTEXT = 50
_LEAST_WORDS = 6

_OFFERING = {
    verb: verb + ("d" if verb.endswith("e") else "ed")
    for verb in "present propose introduce describe develop contribute derive design create".split()  # noqa: SIM905
}
_FINDING = {
    "show": "showed",
    "find": "found",
    "demonstrate": "reported",
    "report": "reported",
    "reveal": "reported",
    "observe": "observed",
    "discover": "found",
    "conclude": "concluded",
    "argue": "argued",
    "identify": "identified",
}
_STUDYING = {
    verb: verb + ("d" if verb.endswith("e") else "ed")
    for verb in """explore investigate examine evaluate compare extend analyze analyse survey review
    provide offer discuss conduct characterize""".split()  # noqa: SIM905
}
_PAST = _OFFERING | _FINDING | _STUDYING


def _forms(verbs: dict[str, str]) -> dict[str, str]:
    return {form: past for verb, past in verbs.items() for form in (verb, f"{verb}s", past)}


_PAST_OF = _forms(_PAST)
_PAPER = r"(?:this|the present|our) (?:paper|article|work|study|research|note|report)"
_AUTHORS = rf"\b(?:we|i|the authors?|{_PAPER})(?: (?:have|here|now|therefore|thus|first|\w+ly))*"
_RESULTS = r"\b(?:our|these|the) (?:\w+ )?(?:results|findings|data|analys[ie]s|experiments)"
_CUES = [
    (re.compile(pattern, re.IGNORECASE), weight)
    for pattern, weight in [
        (rf"{_AUTHORS} (?:{'|'.join(_forms(_OFFERING))})\b", 4),
        (rf"{_AUTHORS} (?:{'|'.join(_forms(_FINDING))})\b", 4),
        (rf"{_AUTHORS} (?:{'|'.join(_forms(_STUDYING))})\b", 2),
        (rf"{_RESULTS} (?:show|suggest|indicate|reveal|demonstrate|provide|identif|establish)", 3),
        (r"\b(?:is|are) (?:presented|proposed|introduced|described)\b", 3),
        (rf"^(?:here|in {_PAPER})\b", 1),
        (r"\b(?:a|an) (?:new|novel)\b|\bcontributions?\b", 0.5),
        (r"\d ?(?:%|-?fold|times)|\b(?:twice|doubled?|halve[sd]|tripled)\b", 1.5),
        (r"\b(?:we|our)\b", 0.5),
        (r"^(?:however|but|yet|unfortunately|although|despite|while)\b", -1),
        (r"\b(?:also|further|furthermore|moreover|finally|additionally|in addition|then)\b", -2),
        (
            r"\b(?:remains?|is|are) (?:\w+ )?(?:unclear|unknown|elusive|challenging|difficult"
            r"|important|essential|crucial|poorly understood)|little is known|\bhas become\b",
            -3,
        ),
        (r"(?:demonstrate|show|illustrate|evaluate) (?:the|its|our|this) (?:\w+ness|utility)", -3),
        (r"\b(?:our|this|the proposed) (?:approach|method|technique|system|tool|algorithm)", -1.5),
        (r"case stud|future (?:work|research)|implications", -1),
        (r"https?:|www\.|©|copyright|\bdoi\b|available (?:at|online)|\?$", -8),
    ]
]
_POINTS_BACK = re.compile(
    rf"(?!{_PAPER})(?:this|these|those|it|its|they|their|such|both|however|but|yet)\b", re.I
)
# Only openings that can go without changing what is claimed.
_OPENING = re.compile(
    rf"(?:(?:here|in {_PAPER}|therefore|thus|hence"
    r"|to (?:this end|(?:address|overcome|fill|bridge|tackle|solve) th(?:is|ese)(?: \w+)?)),? ){0,2}"
    rf"{_AUTHORS} (?P<verb>{'|'.join(_PAST_OF)})(?: here)?(?P<that> that)? (?P<rest>.+)",
    re.IGNORECASE,
)
_SECOND_VERB = re.compile(rf"(?:,| and| but) (?:we|then|{'|'.join(_PAST_OF)}|apply|use)\b")
_LABEL = re.compile(r"(?:abstract|background|methods?|results?|conclusions?|findings)[:.] ", re.I)


class Claim(NamedTuple):
    words: str
    """Exactly as in the abstract."""
    verb: str = ""
    """When the sentence can be retold as "X presented “rest”": its verb, in the past tense."""
    rest: str = ""


def claim_of(paper: Paper) -> Claim | None:
    """None when the abstract has no sentence worth quoting."""
    text = clean(paper.abstract)
    spans = [
        (label.end() if (label := _LABEL.match(text, start, end)) else start, end)
        for start, end in sentences.split(text)
    ]
    title = set(stems(search_words(paper.title)))
    scores = [_score(text[slice(*span)], at, len(spans), title) for at, span in enumerate(spans)]
    if not scores or max(scores) < -1:
        return None
    best = scores.index(max(scores))
    start, end = spans[best]
    if found := _retold(text[start:end]):
        return found
    if best and _needs_context(text[start:end], text[spans[best - 1][0] : end]):
        start = spans[best - 1][0]
    return Claim(text[start:end])


def _score(sentence: str, position: int, count: int, title: set[str]) -> float:
    length = len(sentence.split())
    if not _LEAST_WORDS <= length <= _MOST_WORDS:
        return -10
    score = sum(weight for cue, weight in _CUES if cue.search(sentence))
    score += 3 * len(title.intersection(stems(search_words(sentence)))) / max(len(title), 1)
    score -= max(length - _COMFORTABLE_WORDS, 0) / 15 + bool(_POINTS_BACK.match(sentence))
    # An abstract opens with its motive, and what follows its main claim is detail.
    return score - (0.75 if position == 0 else position / count / 2)


def _retold(sentence: str) -> Claim | None:
    found = _OPENING.fullmatch(sentence)
    if not found or _SECOND_VERB.search(found["rest"]) or found["rest"].startswith(("and ", "or ")):
        return None
    return Claim(sentence, _PAST_OF[found["verb"].lower()] + (found["that"] or ""), found["rest"])


def _needs_context(sentence: str, with_previous: str) -> bool:
    """A bare result means little without the sentence that says what was done."""
    length = len(with_previous.split())
    if _POINTS_BACK.match(sentence):
        return length <= _MOST_WORDS
    return with_previous.startswith("We ") and length <= _WORDS_WITH_CONTEXT
