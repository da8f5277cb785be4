"""What a question needs of a sentence that answers it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from rapidfuzz import fuzz

from citeweave.core.papers import Paper
from citeweave.core.text import STOP_WORDS, main_title, name_words, search_words, words
from citeweave.graph_store.text_index import stems
from citeweave.retrieval.content._aspects import ASPECTS, DOSAGE, Aspect
from citeweave.retrieval.content._vocabulary import (
    FORMS,
    FRAMING,
    METHODS,
    PROCEDURE,
    SERIOUS,
    SYNONYMS,
    THEIR_DOING,
    VALUES,
    WHICH_ONE,
    Form,
    Value,
)

_WORDS_IN_A_TITLE = 3
_WORDS_IN_A_SHORT_QUESTION = 3
_MOST_OF_A_TITLE = 0.6
_SAME_WORD = 80
_IDENTIFIER = re.compile(r"\S*(?:\b10\.\d{4,}/|://|\b(?:id|doi|arxiv|pmid):|\d{4}\.\d{4})\S*", re.I)
_UNNAMED = re.compile(
    r"\b(?:(?:did|does|do|was|were|is|are|have|funded) (?:they|their|its?)|were (?:the|there)|"
    r"was the \w+ (?:of|in) the|the authors?|(?:the|this|that) (?:paper|study|article|work))\b",
    re.IGNORECASE,
)
_HOW_DONE = re.compile(r"how (?:did|was|were)\b", re.IGNORECASE)
_IDLE = re.compile(
    r"\b(?:(?:took|take|taking) part|participated?|in total|(?:were|was) (?:there|included|tested)|"
    r"(?:they|authors) (?:test|include|have|run)|(?<=the )main|carried out)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Asked:
    text: str
    """Without the names of the papers."""
    words: list[str]
    """Those that an answer, or the text around it, should hold."""
    aspect: Aspect | None
    form: Form | None
    values: list[tuple[Value, set[str]]]
    """Each with the stems that it should stand beside. One of them is enough."""
    kind: list[str]
    """The stems of "flow cytometer" in "which flow cytometer did they use?"."""
    is_about_procedure: bool
    """If so, what others did is no answer."""
    sections: re.Pattern[str] | None
    """Where the answer is likeliest."""
    means_one_paper: bool

    @property
    def is_short(self) -> bool:
        """With few words, each one matters."""
        return len(self.words) <= _WORDS_IN_A_SHORT_QUESTION

    @property
    def is_specific(self) -> bool:
        """Whether it wants a number, a date or a part of a study, which code can recognise."""
        return bool(
            self.aspect or self.form or any(value.cost >= SERIOUS for value, _ in self.values)
        )


def read_question(question: str, about: Sequence[Paper] = ()) -> Asked:
    text = question
    for paper in about:
        text = _without_name(text, paper)
    aspect = next((one for one in ASPECTS if one.asked.search(text)), None)
    wants_a_method = bool(_HOW_DONE.match(text))
    if wants_a_method and aspect is DOSAGE:
        aspect = None
    form = next((one for one in FORMS if one.asked.search(text)), None)
    values = [
        (value, _with_synonyms(stems(nouns)))
        for value in VALUES
        if (thing := value.asked.search(text)) and (nouns := _nouns(thing[1]))
        if not (aspect and aspect.asked.search(thing[1]))
    ]
    which = None if aspect or form or values else WHICH_ONE.search(text)
    rest = text
    for kind in filter(None, [aspect, form]):
        rest = kind.asked.sub(" ", rest)
    rest = _IDLE.sub(" ", rest)
    needed = list(dict.fromkeys(word for word in search_words(rest) if word not in FRAMING))
    return Asked(
        text=text,
        words=needed,
        aspect=aspect,
        form=form,
        values=values if needed and not wants_a_method else [],
        kind=stems(_nouns(which[1])) if which else [],
        is_about_procedure=bool(aspect or THEIR_DOING.search(text)),
        sections=aspect.sections if aspect else METHODS if PROCEDURE.search(text) else None,
        means_one_paper=bool(_UNNAMED.search(text)),
    )


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    groups = [frozenset(stems(search_words(group))) for group in SYNONYMS]
    return {stem: group for group in groups for stem in group}


def synonyms_of(stem: str) -> frozenset[str]:
    return _synonyms().get(stem, frozenset([stem]))


def _with_synonyms(listed: Iterable[str]) -> set[str]:
    return {other for stem in listed for other in synonyms_of(stem)}


def _nouns(phrase: str) -> list[str]:
    """The words before the verb in "adult mice were"."""
    runs = groupby(words(phrase), lambda word: word in STOP_WORDS or word in FRAMING)
    first = next((search_words(" ".join(run)) for is_small, run in runs if not is_small), [])
    return [word for word in first if not word.isdigit()]


def _without_name(text: str, paper: Paper) -> str:
    """A paper's text need not repeat its title, authors or DOI, so they are no part of the need."""
    text = _IDENTIFIER.sub("", text)
    tokens = list(re.finditer(r"[^\W_]+", text))
    typed = ["".join(words(token[0])) for token in tokens]
    start, end = _title_among(typed, [token[0][0].isupper() for token in tokens], paper.title)
    names = {word for author in paper.authors for word in name_words(author)}
    own_ids = {name.partition(":")[2].lower() for name in paper.identifiers}
    for at, token in reversed(list(enumerate(tokens))):
        is_author = typed[at] in names and not token[0].islower() and at > 0
        if start <= at < end or is_author or typed[at] in {str(paper.year), *own_ids}:
            text = text[: token.start()] + text[token.end() :]
    return " ".join(re.sub(r"\bet al\b\.?|[\"“”]|\(\W*\)", "", text).split())


def _title_among(typed: list[str], capitals: list[bool], title: str) -> tuple[int, int]:
    """Most of the title, its main part, or a capitalised piece. Other shared words are a topic."""
    whole, main = words(title), words(main_title(title))
    start, end = _longest_run(typed, whole)
    if end - start >= _WORDS_IN_A_TITLE and (
        end - start >= _MOST_OF_A_TITLE * len(whole) or (start and capitals[start])
    ):
        return start, end
    start, end = _longest_run(typed, main)
    return (start, end) if end - start == len(main) else (0, 0)


def _longest_run(typed: list[str], title: list[str]) -> tuple[int, int]:
    """Where the question follows the title for longest, slips of the keyboard allowed."""
    best, lengths = (0, 0), [0] * (len(title) + 1)
    for end, word in enumerate(typed, 1):
        lengths = [0] + [
            length + 1 if fuzz.ratio(word, other) >= _SAME_WORD else 0
            for length, other in zip(lengths, title, strict=False)
        ]
        if max(lengths) > best[1] - best[0]:
            best = (end - max(lengths), end)
    return best
