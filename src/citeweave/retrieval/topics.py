"""The papers that a request's topic and filters leave."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citeweave.graph_store.protocol import Keys, Mask
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.filters import passing
from citeweave.retrieval.matching import Scores
from citeweave.retrieval.request import Request
from citeweave.retrieval.topic_fits import FIT_OF_A_MEMBER, Fits, topic_fits
from citeweave.retrieval.vocabulary import absence_warnings

__all__ = ["FIT_OF_A_MEMBER", "Fits", "Scope", "scope_of", "topic_fits"]

_CUT_SHORT = (
    "The topic is broad for a library of this size, so only its closest few thousand papers, and "
    "those that they cite most, were considered. A narrower topic or a filter reaches others."
)


@dataclass
class Scope:
    """Stubs can be members too.

    To stay quick on a large library, start from `listed` if there is one and otherwise from your
    own candidates, and use `has` and `fit_of`.
    """

    allowed: Mask
    """What the filters alone leave. Shared and read-only."""
    listed: Keys | None
    """The members, ascending, if a topic or another paper bounds them; else all `allowed` are."""
    fits: Fits | None
    """None without a topic."""
    warnings: list[str]

    def has(self, keys: Keys) -> Mask:
        return self.allowed[keys] if self.listed is None else np.isin(keys, self.listed)

    def fit_of(self, keys: Keys) -> Scores:
        """From 0 to 1."""
        return np.ones(len(keys)) if self.fits is None else self.fits.of(keys).clip(0, 1)

    @cached_property
    def keys(self) -> Keys:
        """The members, ascending."""
        return np.flatnonzero(self.allowed) if self.listed is None else self.listed


def scope_of(corpus: Corpus, request: Request, among: Keys | None = None) -> Scope:
    """Give `among` when only those keys can be answers, such as a paper's citers.

    On a large library they are then judged against the topic however far from its centre they lie.
    """
    allowed = passing(corpus, request.filters)
    listed = None if among is None else np.unique(among)
    if request.among:
        neighbours = corpus.graph.citers if request.among == "citers" else corpus.graph.references
        linked = neighbours(request.subjects[0])
        listed = np.intersect1d(linked, linked if listed is None else listed)
    if listed is not None:
        listed = listed[allowed[listed]]
    if not request.topic:
        return Scope(allowed, listed, None, [])
    fits = topic_fits(corpus, request.topic, allowed if listed is None else None, listed)
    members = fits.at_least(FIT_OF_A_MEMBER)
    members = members[allowed[members] if listed is None else np.isin(members, listed)]
    warnings = corpus.words_only_warnings() + absence_warnings(corpus, request.topic)
    warnings += [_CUT_SHORT] * (fits.is_cut_short and listed is None)
    return Scope(allowed, members, fits, warnings)
