"""The words of an abstract that say what the paper contributes or finds."""

import re
from itertools import pairwise
from typing import NamedTuple

from citeweave.agents.reviewer import _cues as cues
from citeweave.core import sentences
from citeweave.core.papers import Paper
from citeweave.core.sentences import Span
from citeweave.core.text import clean, main_title, search_words
from citeweave.graph_store.text_index import stems

_LONGEST_ABSTRACT = 6000
_SENTENCES_QUOTED = 2
_LEAST_WORDS = 6
_COMFORTABLE_WORDS = 40
_MOST_WORDS = 70
_MOST_WORDS_IN_TWO_SENTENCES = 58
_WORDS_THAT_SAY_ENOUGH = 10
_WEIGHT_OF_THE_TITLE = 3
_LEAST_SCORE = -3.5
_COST_OF_AN_ACRONYM = 1.5
_DEFINED = re.compile(r"\(([A-Z]{2,6})s?\)")
_RUN_ON = re.compile(r"(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )")


class Claim(NamedTuple):
    words: str
    """One or two sentences, exactly as in the abstract."""
    verb: str = ""
    """When they can be retold as "X presented “rest”": the verb, in the past tense."""
    rest: str = ""


def claim_of(paper: Paper) -> Claim | None:
    """None when the abstract has no sentence worth quoting."""
    text = clean(paper.abstract)
    spans = _sentences(text)
    said = [text[slice(*span)] for span in spans]
    title = stems_of(paper.title)
    acronyms = [short for short in _DEFINED.findall(text) if short not in paper.title]
    # An abstract opens with its motive, and what follows its main claim is detail.
    scores = [
        _score(sentence, title, acronyms) - (at / len(said) if at else 0.75)
        for at, sentence in enumerate(said)
    ]
    if not scores or max(scores) < _LEAST_SCORE:
        return None
    first = last = scores.index(max(scores))
    is_all = len(said) == _SENTENCES_QUOTED
    if first and _needs_previous(said[first], said[first - 1], paper.title, is_all):
        first -= 1
    elif said[last + 1 :] and _needs_next(said[last], said[last + 1], is_all):
        last += 1
    return _retold(said[first], text[spans[first][0] : spans[last][1]])


def _sentences(text: str) -> list[Span]:
    spans = []
    for start, end in sentences.split(text[: _LONGEST_ABSTRACT + 1]):
        cuts = [start, *(gap.start() for gap in _RUN_ON.finditer(text, start, end)), end]
        for opening, closing in pairwise(cuts):
            label = cues.LABEL.match(text, opening, closing)
            spans.append((label.end() if label else opening, closing))
    return [span for span in spans if span[1] <= _LONGEST_ABSTRACT]


def stems_of(text: str) -> set[str]:
    return set(stems(search_words(text)))


def _score(sentence: str, title: set[str], acronyms: list[str]) -> float:
    length = len(sentence.split())
    if not _LEAST_WORDS <= length <= _MOST_WORDS:
        return float("-inf")
    return (
        next((weight for kind, weight in cues.KINDS if kind.search(sentence)), 0)
        + sum(weight for sign, weight in cues.SIGNS if sign.search(sentence))
        + _WEIGHT_OF_THE_TITLE * len(title & stems_of(sentence)) / max(len(title), 1)
        - max(length - _COMFORTABLE_WORDS, 0) / 15
        - bool(cues.POINTS_BACK.match(sentence))
        - _COST_OF_AN_ACRONYM * any(a in sentence and f"({a}" not in sentence for a in acronyms)
    )


def _fit_together(first: str, second: str) -> bool:
    return len(f"{first} {second}".split()) <= _MOST_WORDS_IN_TWO_SENTENCES


def _needs_previous(sentence: str, previous: str, title: str, is_all: bool) -> bool:
    """A bare result means little without the sentence that says what was done."""
    if not _fit_together(previous, sentence):
        return False
    if any(kind.search(sentence) for kind, _ in cues.KINDS):
        return bool(cues.FINDS.search(sentence) and cues.DANGLES.search(_core(sentence)))
    introduces_name = main_title(title) != title and main_title(title) in previous
    is_setting = is_all or introduces_name or cues.SAYS_WHAT_WAS_DONE.search(previous)
    return bool(
        cues.POINTS_BACK.match(sentence) or (is_setting and not cues.MOTIVE.search(previous))
    )


def _needs_next(sentence: str, following: str, is_all: bool) -> bool:
    """So does "We present a new method", or any plain statement, without the one after."""
    if not _fit_together(sentence, following) or cues.ASIDE.search(following):
        return False
    if cues.FINDS.search(sentence) or cues.MOTIVE.search(following):
        return False
    core = _core(sentence)
    is_slight = len(search_words(core)) < _WORDS_THAT_SAY_ENOUGH or cues.VAGUE.search(core)
    return bool(is_all or is_slight or not cues.OFFERS.search(sentence))


def _core(sentence: str) -> str:
    found = cues.RETOLD.fullmatch(sentence)
    return found["rest"] if found else sentence


def _retold(sentence: str, words: str) -> Claim:
    found = cues.RETOLD.fullmatch(sentence)
    if not found or cues.SECOND_VERB.search(found["rest"]):
        return Claim(words)
    verb = (
        cues.PAST[found["verb"].lower()] + (found["that"] or "") if found["verb"] else "found that"
    )
    return Claim(words, verb, words[found.start("rest") :])
