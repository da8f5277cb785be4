"""Titles, abstracts, authors and venues, as word numbers drawn for many papers at once."""

from dataclasses import dataclass

import numpy as np

from benchmarks.generated import words
from benchmarks.generated.chance import Numbers, Shares, uniform, zipf
from benchmarks.generated.subjects import Subjects
from benchmarks.generated.words import spell

# The shares of function words, general words, the paper's own terms and its topic's words.
# The rest are its subtopics'.
_TITLE_MIX = (0.18, 0.22, 0.2, 0.15)
_ABSTRACT_MIX = (0.3, 0.38, 0.09, 0.1)
_OWN_TERMS = 5
_TITLE, _ABSTRACT, _TERMS, _AUTHORS, _VENUE = range(0, 25, 5)


@dataclass(frozen=True)
class Texts:
    subjects: Subjects
    seed: int

    def titles(self, numbers: Numbers) -> list[str]:
        drawn = self._words(numbers, _TITLE, _TITLE_MIX, 6, 14)
        return [" ".join(title).capitalize() for title in drawn]

    def abstracts(self, numbers: Numbers) -> list[list[str]]:
        return self._words(numbers, _ABSTRACT, _ABSTRACT_MIX, 60, 140)

    def authors(self, numbers: Numbers) -> list[list[str]]:
        """People mostly keep to one subtopic, and some family names are very common."""
        draws = uniform(numbers, 9, self.seed, _AUTHORS)
        people = self._subtopics(numbers, 8, _AUTHORS + 1) * 400 + zipf(draws[:, 1:], 400, flat=4)
        names = uniform(people.ravel(), 2, self.seed, _AUTHORS + 2)
        given = words.FIRST_NAME + zipf(names[:, 0], 5000, flat=20)
        family = words.FIRST_NAME + 5000 + zipf(names[:, 1], 200_000, flat=5)
        rows = np.stack([given, family], axis=1).reshape(len(numbers), 8, 2).tolist()
        return [
            list(dict.fromkeys(f"{spell(a)} {spell(b)}".title() for a, b in row[: extra + 1]))
            for row, extra in zip(rows, zipf(draws[:, 0], 8, flat=6).tolist(), strict=True)
        ]

    def venues(self, numbers: Numbers) -> list[str]:
        """Each topic has journals of its own, and a few take papers on anything."""
        draws = uniform(numbers, 2, self.seed, _VENUE)
        topics = self.subjects.topic_of[self.subjects.first[numbers]]
        own = words.FIRST_TOPIC_WORD + topics * words.WORDS_A_TOPIC
        names = np.where(draws[:, 0] < 0.2, 500, own) + zipf(draws[:, 1], 12)
        return [f"Journal of {spell(name).title()}" for name in names.tolist()]

    def topic_name(self, topic: int) -> str:
        first = words.FIRST_TOPIC_WORD + topic * words.WORDS_A_TOPIC
        return f"{spell(first)} {spell(first + 1)}".title()

    def _subtopics(self, numbers: Numbers, columns: int, purpose: int) -> Numbers:
        subjects = self.subjects
        leans = uniform(numbers, columns, self.seed, purpose) < subjects.lean[numbers, None]
        return np.where(leans, subjects.second[numbers, None], subjects.first[numbers, None])

    def _words(
        self, numbers: Numbers, purpose: int, mix: tuple[float, ...], fewest: int, most: int
    ) -> list[list[str]]:
        kinds = uniform(numbers, most + 1, self.seed, purpose)
        ranks = uniform(numbers, most, self.seed, purpose + 1)
        subtopics = self._subtopics(numbers, most, purpose + 2)
        topics = self.subjects.topic_of[subtopics]
        terms = _general(uniform(numbers, _OWN_TERMS, self.seed, _TERMS), flat=300)
        choices = [
            zipf(ranks, len(words.FUNCTION_WORDS)),
            _general(ranks, flat=10),
            np.take_along_axis(terms, zipf(ranks, _OWN_TERMS, flat=3), axis=1),
            words.FIRST_TOPIC_WORD + _owned(topics, ranks, words.WORDS_A_TOPIC),
            words.FIRST_SUBTOPIC_WORD + _owned(subtopics, ranks, words.WORDS_A_SUBTOPIC),
        ]
        drawn = np.choose(np.searchsorted(np.cumsum(mix), kinds[:, 1:]), choices)
        lengths = fewest + (kinds[:, 0] * (most - fewest + 1)).astype(int)
        return [
            list(map(spell, row[:length]))
            for row, length in zip(drawn.tolist(), lengths.tolist(), strict=True)
        ]


def _general(ranks: Shares, flat: float) -> Numbers:
    first = len(words.FUNCTION_WORDS)
    return first + zipf(ranks, words.GENERAL_WORDS - first, flat)


def _owned(owners: Numbers, ranks: Shares, size: int) -> Numbers:
    return owners * size + zipf(ranks, size, flat=2)
