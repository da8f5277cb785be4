"""Puts a message in the plain form that the planner's rules expect."""

import re

from rapidfuzz.distance import OSA

from citeweave.agents.planner._descriptions import SUPERLATIVE
from citeweave.agents.planner._pointers import ORDINALS
from citeweave.agents.router import Wording

_INTERJECTION = r"ok(?:ay)?|h?m{2,}|hm|u[mh]+|oh|ah|alright|thanks|thx|thank you|please|pls|sorry"
# These can open a topic too ("great apes", "no free lunch"), so a pause must follow them.
_REMARK = (
    r"actually|yes|yeah|no|so|well|wait|right|good|great|nice|cool|perfect|interesting|i mean[t]?"
)
_CHATTER = (
    rf"^(?:(?:{_INTERJECTION}|actually|i meant|(?:can|could|would) you)\b[,.! ]+"
    rf"|(?:{_REMARK})[,.!]+ )+(?=\S)"
)
_POSSESSIVE = (
    rf"(?P<owner>(?-i:(?:[A-Z][\w-]+ )?)[\w-]{{2,40}})(?<!what)(?<!who)(?<!that)(?<!it)['’]s "
    rf"(?P<described>{SUPERLATIVE} (?:papers?|stud(?:y|ies)|articles?|works?))\b"
)
_PLAINER = {
    r"why (?:is|was) (.{1,40}?) (?:so )?(disruptive|novel)": r"how \2 is \1",
    r"which (?:one )?(?:is|was) the most (disruptive|novel)(?: one)?(?: of (?:th[eo]se|them))?": (
        r"which of those is the most \1"
    ),
    r"(?:(?:what about|what are|show(?: me)?|list) )?its (?:citers|citations)": "who cites it",
    r"(?:(?:what about|what are|show(?: me)?|list) )?its (?:references|bibliography)": (
        "what does it cite"
    ),
}
_THIS_TOPIC = (
    r"\b(?:this|that|the same) (?:topic|subject|area|field|theme)(?=\s*(?:[?.!,\ue001]|$))"
)
_CUES = (*ORDINALS, "the", "one", "most", "cited", "novel", "disruptive", "earliest", "paper")
# One edit from a shorter word there is often another real word, so only a swap counts.
_LETTERS_FOR_ANY_TYPO = 8


def tidied(wording: Wording) -> Wording:
    """Titles and quotations are left as they were typed."""
    text = wording.text
    for word in reversed(list(re.finditer(r"\b[a-z]{3,12}\b", wording.masked))):
        text = _replaced(text, word, _spelled(word[0]))
    if text != wording.text:
        wording = wording.reworded(text)
    if chatter := wording.find(_CHATTER):
        wording = wording.without(chatter)
    if owned := wording.find(_POSSESSIVE):
        described = f"the {owned['described']} by {owned['owner']}"
        wording = wording.reworded(_replaced(wording.text, owned, described))
    for phrase, plainer in _PLAINER.items():
        if match := wording.find(rf"\b{phrase}(?=[?.! ]{{0,5}}$)"):
            wording = wording.reworded(
                _replaced(
                    wording.text,
                    match,
                    re.sub(phrase, plainer, wording.said(match), flags=re.IGNORECASE),
                )
            )
    return wording


def with_topic(wording: Wording, topic: str | None) -> Wording:
    """Spells out "this topic"."""
    if topic and (pointer := wording.find(_THIS_TOPIC)):
        return wording.reworded(_replaced(wording.text, pointer, topic))
    return wording


def _replaced(text: str, match: re.Match[str], words: str) -> str:
    return text[: match.start()] + words + text[match.end() :]


def _spelled(word: str) -> str:
    for cue in _CUES:
        could_be = len(cue) >= _LETTERS_FOR_ANY_TYPO or sorted(word) == sorted(cue)
        if could_be and OSA.distance(word, cue) == 1:
            return cue
    return word
