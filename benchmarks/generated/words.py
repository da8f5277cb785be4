"""Made-up words. A word's spelling gives its number, and the number tells whose word it is."""

from functools import cache
from typing import NamedTuple

FUNCTION_WORDS = ["the", "of", "and", "in", "to", "a", "for", "with", "on", "is", "that", "by"]
GENERAL_WORDS = 200_000
WORDS_A_TOPIC = 300
WORDS_A_SUBTOPIC = 60
MOST_TOPICS = 2000
FIRST_TOPIC_WORD = GENERAL_WORDS
FIRST_SUBTOPIC_WORD = FIRST_TOPIC_WORD + MOST_TOPICS * WORDS_A_TOPIC
FIRST_NAME = 20_000_000

_SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]
_DIGITS = {syllable: digit for digit, syllable in enumerate(_SYLLABLES)}
_BASE = len(_SYLLABLES)
# It has no factor in common with the base, so it shuffles the spellings and can be undone.
_SHUFFLE = 25_314_179


class Owner(NamedTuple):
    is_subtopic: bool
    number: int


@cache
def spell(number: int) -> str:
    """Common words are the shortest."""
    if number < len(FUNCTION_WORDS):
        return FUNCTION_WORDS[number]
    length = 2 if number < 300 else 3 if number < 20_000 else 4
    code = number * _SHUFFLE % _BASE**length
    return "".join(_SYLLABLES[code // _BASE**place % _BASE] for place in range(length))


def number_of(word: str) -> int | None:
    digits = [_DIGITS.get(word[at : at + 2], -1) for at in range(0, len(word), 2)]
    if not 2 <= len(digits) <= 4 or -1 in digits:
        return None
    modulus: int = _BASE ** len(digits)
    code: int = sum(digit * _BASE**place for place, digit in enumerate(digits))
    return code * pow(_SHUFFLE, -1, modulus) % modulus


def owner_of(number: int) -> Owner | None:
    if FIRST_TOPIC_WORD <= number < FIRST_SUBTOPIC_WORD:
        return Owner(False, (number - FIRST_TOPIC_WORD) // WORDS_A_TOPIC)
    if FIRST_SUBTOPIC_WORD <= number < FIRST_NAME:
        return Owner(True, (number - FIRST_SUBTOPIC_WORD) // WORDS_A_SUBTOPIC)
    return None
