"""What each paper is about: mostly one subtopic, and partly a second that may be far away."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from benchmarks.generated.chance import Numbers, Shares, zipf
from benchmarks.generated.words import MOST_TOPICS

_PAPERS_A_SUBTOPIC = 200
_SECOND_IN_SAME_TOPIC = 0.7


@dataclass(frozen=True)
class Subjects:
    topic_of: Numbers
    """For each subtopic. A topic's subtopics are numbered consecutively."""
    first: Numbers
    second: Numbers
    lean: Shares
    """How much of each paper belongs to its second subtopic."""

    @classmethod
    def draw(cls, papers: int, rng: np.random.Generator) -> Self:
        count = int(np.clip(papers**0.6 / 10, 2, MOST_TOPICS))
        topics = zipf(rng.random(papers), count, flat=3)
        sizes = np.bincount(topics, minlength=count) // _PAPERS_A_SUBTOPIC + 2
        starts = np.cumsum(sizes) - sizes

        def within(chosen: Numbers) -> Numbers:
            return starts[chosen] + zipf(rng.random(papers), sizes[chosen], flat=4)

        stays = rng.random(papers) < _SECOND_IN_SAME_TOPIC
        others = np.where(stays, topics, rng.permutation(topics))
        topic_of = np.repeat(np.arange(count), sizes)
        return cls(topic_of, within(topics), within(others), rng.random(papers) / 2)
