"""What a task's words allow an answer to vary in."""

import re

from citeweave.coding.comparing import Comparison

_ANY_ORDER = re.compile(
    r"\bin (any|arbitrary|no particular) order|order (?:[\w ]{0,40})"
    r"(does not|doesn't|doesn’t|is not|isn't) (matter|important)|order is (irrelevant|arbitrary)",
    re.I,
)
_ABOUT_OUTPUT = re.compile(r"\b(return|print|output|answer|result|listed)", re.I)
_ABOUT_INPUT = re.compile(r"\b(given|input|arrive|perform|appl|operations?|visit|moves?)", re.I)
_ANY_CASE = re.compile(r"\b(print|output)\b[^.\n]{0,60}\bin (any|arbitrary) (case|register)", re.I)
_ABOUT_ERROR = re.compile(r"\b(error|precision|tolerance|accura|within)", re.I)
_SMALL_NUMBER = re.compile(
    r"(?:\b1(?:\.0)?e|10 ?(?:\^|\*\*)[ {(]*)[-−] ?(\d\d?)\b|\b0\.(0{0,14}1)\b"
)
_SEVERAL = re.compile(
    r"\b(print|output|return) any(one| one| of| valid|\.)"
    r"|\bany (of them|valid \w+) (is|will be) accept",
    re.I,
)


def comparison_in(words: str) -> Comparison:
    sentences = re.split(r"(?<=[.!?])\s+|\n\s*\n", words)
    sentences = [" ".join(sentence.split()) for sentence in sentences]
    stated = [
        10.0 ** -(int(power) if power else len(decimals))
        for sentence in sentences
        if _ABOUT_ERROR.search(sentence)
        for power, decimals in _SMALL_NUMBER.findall(sentence)
    ]
    return Comparison(
        # A stated tolerance never tightens ours, since examples are printed with few digits.
        tolerance=max([Comparison().tolerance, *(each for each in stated if each <= 0.01)]),
        unordered=any(map(_frees_order, sentences)),
        ignore_case=bool(_ANY_CASE.search(words)),
    )


def allows_several_answers(words: str) -> bool:
    return bool(_SEVERAL.search(words))


def _frees_order(sentence: str) -> bool:
    """Inputs and steps may come in any order too, and that frees nothing."""
    if not (phrase := _ANY_ORDER.search(sentence)):
        return False
    if re.search(r"\b(not|never|cannot|given|input)\b[\w ]{0,20}$", sentence[: phrase.start()]):
        return False
    if _ABOUT_OUTPUT.search(sentence, 0, phrase.end()):
        return True
    return not phrase[1] and not _ABOUT_INPUT.search(sentence)
