"""Model-written prose in which code has checked every reference and every sentence."""

from citeweave.agents.grounding._choosing import choose_checker
from citeweave.agents.grounding._sources import Source, key_of
from citeweave.agents.grounding._verdicts import Checker, Verdict
from citeweave.agents.grounding._writing import Written, write_checked

__all__ = [
    "Checker",
    "Source",
    "Verdict",
    "Written",
    "choose_checker",
    "key_of",
    "write_checked",
]
