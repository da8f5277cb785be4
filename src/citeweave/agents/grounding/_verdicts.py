"""What a checker is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

UNSUPPORTED = "the cited source does not seem to say this"
CONTRADICTED = "the cited source seems to say otherwise"


@dataclass(frozen=True)
class Verdict:
    problem: str | None = None
    """Why the claim fails. It is shown to the user, so it never repeats a model's words."""
    support: tuple[str, ...] = ()
    """The premises that bear most on the claim."""

    @property
    def supported(self) -> bool:
        return self.problem is None


class Checker(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def caveat(self) -> str | None:
        """What a reader should know about the strength of the check."""

    def check(self, claim: str, premises: Sequence[str]) -> Verdict:
        """Whether the premises, each a sentence or more, bear the claim out."""
