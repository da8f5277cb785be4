"""The checkers, from the strongest to the one that needs no model, and which is in force."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from citeweave.agents.grounding import _judge
from citeweave.agents.grounding._entailment import DEFAULT_MODEL, CrossEncoder, has_extra
from citeweave.agents.grounding._signs import WITH_ENTAILMENT, WORDS_ALONE, Comparison
from citeweave.agents.grounding._verdicts import Checker, Verdict
from citeweave.core.errors import EncoderError

if TYPE_CHECKING:
    from citeweave.llm import ChatModel

WORDS_ONLY = (
    "Sentences were checked against their sources only for numbers, names, negation and shared "
    "words, which misses many changes of meaning."
)
_JUDGED = (
    "Sentences were checked against their sources for numbers, names and shared words, and then "
    "judged by the chat model, which may miss its own errors."
)
_INSTALL = 'For an entailment check, run pip install ".[ml]" in Citeweave\'s folder.'

_encoders: dict[str, CrossEncoder] = {}
_encoders_lock = threading.Lock()


@dataclass(frozen=True)
class WordChecker:
    caveat: str = WORDS_ONLY
    name: str = "none"

    def check(self, claim: str, premises: Sequence[str]) -> Verdict:
        comparison = Comparison.of(claim, premises)
        return comparison.verdict(comparison.word_signs(), WORDS_ALONE)


@dataclass(frozen=True)
class ChatChecker:
    """The chat model as judge. It can fail what the words pass, but never the reverse."""

    model: "ChatModel"
    caveat: str = _JUDGED
    name: str = "chat"

    def check(self, claim: str, premises: Sequence[str]) -> Verdict:
        """One claim, on a budget of its own. `write_checked` asks about a whole draft at once."""
        verdict = WordChecker().check(claim, premises)
        if not verdict.supported:
            return verdict
        [problem] = _judge.problems(self.model, self.model.budget(), [(claim, premises)])
        return replace(verdict, problem=problem)


@dataclass(frozen=True)
class EntailmentChecker:
    encoder: CrossEncoder
    fallback: WordChecker | ChatChecker

    @property
    def name(self) -> str:
        return self.encoder.name

    @property
    def caveat(self) -> str | None:
        if self.name == DEFAULT_MODEL:
            return None
        return f"Sentences were checked by {self.name}, at a threshold fitted for {DEFAULT_MODEL}."

    def check(self, claim: str, premises: Sequence[str]) -> Verdict:
        if (checker := in_force(self)) is not self:
            return checker.check(claim, premises)
        comparison = Comparison.of(claim, premises)
        signs = comparison.word_signs() | comparison.model_signs(self.encoder)
        return comparison.verdict(signs, WITH_ENTAILMENT)


def choose_checker(model: "ChatModel | None") -> Checker:
    """What CITEWEAVE_ENTAILMENT names, or else the best that is installed. Nothing loads yet."""
    chosen = os.environ.get("CITEWEAVE_ENTAILMENT", "").strip()
    fallback = ChatChecker(model) if model else WordChecker()
    if chosen.lower() == "none":
        return WordChecker()
    if chosen.lower() == "chat":
        return fallback
    if not (chosen or has_extra()):
        return replace(fallback, caveat=f"{fallback.caveat} {_INSTALL}")
    name = chosen or DEFAULT_MODEL
    with _encoders_lock:
        return EntailmentChecker(_encoders.setdefault(name, CrossEncoder(name)), fallback)


def in_force(checker: Checker) -> Checker:
    """The checker with its model loaded, or else its stand-in, whose caveat says why."""
    if isinstance(checker, EntailmentChecker):
        try:
            checker.encoder.load()
        except EncoderError as error:
            return replace(checker.fallback, caveat=f"{error} {checker.fallback.caveat}")
    return checker
