"""Whether two sentences that share their words point the same way."""

import re

from citeweave.agents.grounding._terms import terms
from citeweave.core.text import words

_NEGATION = re.compile(
    r"\b(?:not(?! (?:only|just|merely))|no(?!-)|never|neither|none|cannot|fail(?:s|ed)? to|unable|"
    r"lack(?:s|ed|ing)?|without|absen(?:t|ce)|independent(?:ly)? of|"
    r"un(?:related|affected|changed|likely|necessary)|in(?:effective|sufficient)|dispensable)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"[;:]|,? \b(?:but|while|whereas|although|though|because|however)\b|, (?:and|which)\b"
)
_COMPARISON = re.compile(r"(?:^|(?<=[;:(]))([^;:(]+) than ([^;:,.()]+)")
_UP = terms(
    """increase raise rise rose higher greater more enhance promote boost elevate upregulate
    stimulate activate induce accelerate improve gain augment facilitate larger longer faster
    better stronger most positive"""
)
_DOWN = terms(
    """decrease reduce reduction lower fall fell less fewer inhibit suppress diminish decline
    downregulate impair prevent block attenuate slow worsen loss repress abolish smaller shorter
    slower worse weaker least negative"""
)
_PAIRS = """more/less more/fewer most/least higher/lower high/low highest/lowest
    increase/decrease increase/reduce raise/lower raise/reduce faster/slower
    fastest/slowest fast/slow fast/slower faster/slow quickly/slowly fast/slowly
    better/worse best/worst larger/smaller large/small longer/shorter
    stronger/weaker strong/weak above/below before/after positive/negative
    improve/worsen improve/impair promote/inhibit promote/suppress enhance/inhibit
    enhance/reduce activate/inhibit gain/loss accelerate/slow
    upregulate/downregulate supports/disputes confirms/disputes agree/disagree
    common/rare easier/harder sensitive/resistant stable/unstable
    consistent/inconsistent effective/ineffective succeed/fail"""
_OPPOSITES = [tuple(map(terms, pair.split("/"))) for pair in _PAIRS.split()]


def negation_differs(claim: str, sentence: str) -> bool:
    """Whether just one is negated, going by the clause of the sentence most like the claim."""
    if _NEGATION.search(claim):
        return not _NEGATION.search(sentence)
    clause = max(_CLAUSE.split(sentence), key=lambda one: len(terms(one) & terms(claim)))
    denied = (words(clause[found.end() :])[:4] for found in _NEGATION.finditer(clause))
    return any(terms(" ".join(scope)) & terms(claim) for scope in denied)


def has_opposite(claim: str, sentence: str) -> bool:
    """Whether the claim has put a word's opposite in its place."""
    added, dropped = terms(claim) - terms(sentence), terms(sentence) - terms(claim)
    return any(
        (a <= added and b <= dropped) or (b <= added and a <= dropped) for a, b in _OPPOSITES
    )


def comparison_is_reversed(claim: str, sentence: str) -> bool:
    """Whether "A is faster than B" has become "B is faster than A"."""
    ours, theirs = _COMPARISON.search(claim), _COMPARISON.search(sentence)
    if not (ours and theirs) or has_opposite(ours[0], theirs[0]):
        return False
    (first, second), (own_first, own_second) = (map(terms, one.groups()) for one in (ours, theirs))
    return bool(
        first & (own_second - own_first)
        and second & (own_first - own_second)
        and not second & (own_second - own_first)
    )


def direction_differs(claim: str, sentence: str) -> bool:
    """Whether one speaks only of rises and the other only of falls."""
    return _direction(claim) * _direction(sentence) < 0


def _direction(text: str) -> int:
    return bool(terms(text) & _UP) - bool(terms(text) & _DOWN)
