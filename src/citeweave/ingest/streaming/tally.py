"""What an import's filters left out, and what to tell the user about it."""

from dataclasses import dataclass, field

from rapidfuzz import process, utils

from citeweave.core.text import counted
from citeweave.ingest.streaming.wanted import Verdict, Wanted

_MOST_SIMILAR = 200
_MOST_SUGGESTED = 3


@dataclass
class Tally:
    kept: int = 0
    left_out: int = 0
    outside_years: int = 0
    topics: set[str] = field(default_factory=set)
    """Those that matched."""
    similar: set[str] = field(default_factory=set)

    def count(self, verdict: Verdict) -> None:
        self.kept += verdict.kept
        self.left_out += not verdict.kept
        self.outside_years += not verdict.in_years
        self.topics.update(verdict.topics)
        self.similar.update(verdict.similar)

    def add(self, other: "Tally") -> None:
        self.kept += other.kept
        self.left_out += other.left_out
        self.outside_years += other.outside_years
        self.topics |= other.topics
        self.similar = set(sorted(self.similar | other.similar)[:_MOST_SIMILAR])

    def warnings(self, wanted: Wanted) -> list[str]:
        if not (self.kept or self.left_out):
            return []
        if self.outside_years == self.left_out and not self.kept:
            return [
                f"Nothing matched: all {counted(self.left_out, 'record')} lie outside the years "
                "asked for, or have no year. Widen `--year-from` or `--year-to`."
            ]
        return [self._unmatched(topic) for topic in wanted.topics if topic not in self.topics]

    def _unmatched(self, topic: str) -> str:
        where = " in those years" if self.outside_years else ""
        names = process.extract(
            topic, sorted(self.similar), processor=utils.default_process, score_cutoff=70
        )
        advice = (
            f"Did you mean {' or '.join(f'“{name}”' for name, *_ in names[:_MOST_SUGGESTED])}?"
            if names
            else "Try fewer words, or an OpenAlex id such as T10001. A record that has OpenAlex's "
            "topics is judged by their names, and any other by its title and abstract."
        )
        return f"Nothing matched the topic “{topic}”{where}. {advice}"
