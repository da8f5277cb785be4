"""Model-written prose in which code has checked every reference and every sentence."""

from citeweave.agents.grounding._checkers import choose_checker, in_force
from citeweave.agents.grounding._sources import Source, key_of
from citeweave.agents.grounding._support import check_claim
from citeweave.agents.grounding._verdicts import Checker, Verdict
from citeweave.agents.grounding._writing import Written, write_checked

__all__ = [
    "Checker",
    "Source",
    "Verdict",
    "Written",
    "check_claim",
    "choose_checker",
    "in_force",
    "key_of",
    "write_checked",
]
