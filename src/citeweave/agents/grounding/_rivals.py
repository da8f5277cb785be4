"""Keys exchanged between similar sources, where the wrong one shares words enough to pass."""

from collections.abc import Collection, Sequence

from citeweave.agents.grounding._claims import substance
from citeweave.agents.grounding._sources import Source, premises_of
from citeweave.agents.grounding._terms import pieces, terms

MISPLACED = "another source says this more nearly than the cited one"

_MOST_OF_IT = 0.7
_CLEAR_LEAD = 0.2
_LEAST_LEAD = 2


def has_rival(claim: str, cited: Collection[int], sources: Sequence[Source]) -> bool:
    """Whether one sentence of another source has clearly more of the claim than any two cited.

    Only a rival's own title and abstract count, as its passages may tell of the cited paper.
    """
    said = substance(claim)
    own = [said & terms(one) for n in cited for one in pieces(premises_of(sources[n - 1]))]
    best = max(own, key=len, default=frozenset())
    held = max((len(best | other) for other in own), default=0)
    needed = max(_MOST_OF_IT * len(said), held + max(_LEAST_LEAD, _CLEAR_LEAD * len(said)))
    return any(
        len(said & (terms(sentence) | terms(source.paper.title))) >= needed
        for number, source in enumerate(sources, 1)
        if number not in cited
        for sentence in pieces([source.paper.abstract]) or [""]
    )
