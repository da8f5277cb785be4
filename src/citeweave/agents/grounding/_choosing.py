"""Which checker is in force."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from citeweave.agents.grounding._verdicts import UNSUPPORTED, Checker, Verdict
from citeweave.core.text import content_words

if TYPE_CHECKING:
    from citeweave.llm import ChatModel


class WordChecker:
    name = "none"
    caveat = "Sentences were checked only for the words that they share with their sources."

    def check(self, claim: str, premises: Sequence[str]) -> Verdict:
        said = {word[:5] for word in content_words(claim)}
        known = {word[:5] for word in content_words(" ".join(premises))}
        return Verdict(None if 2 * len(said & known) >= len(said) else UNSUPPORTED)


def choose_checker(model: "ChatModel | None") -> Checker:
    return WordChecker()
