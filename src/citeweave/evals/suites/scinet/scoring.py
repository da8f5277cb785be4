"""SciNet's metrics, with the library's graph as the truth."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import fmean

import numpy as np

from citeweave.core import identifiers
from citeweave.core.errors import PaperLookupError
from citeweave.core.questions import Question
from citeweave.evals.metrics import recall
from citeweave.evals.suites.scinet.formats import Entry
from citeweave.retrieval.algorithms.co_mention import shared_citers, shared_paragraphs
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.disruptive import DisruptionScores
from citeweave.retrieval.hits import best_keys
from citeweave.retrieval.lineage import lineage
from citeweave.retrieval.novel import novelty_scores
from citeweave.retrieval.request import Request
from citeweave.retrieval.resolve import resolve
from citeweave.retrieval.topics import scope_of

_TOP_SCORED = 5
_TOP_OF_THE_FIELD = 50

# An answer's papers; None for one that the library does not hold, which counts as wrong.
Listed = list[int | None]


def score(corpus: Corpus, question: Question, entries: list[Entry]) -> dict[str, float]:
    """An empty answer scores 0 if the library could have given one, and else is left out."""
    if question.intent not in _SCORERS:
        return {}
    try:
        subjects = [resolve(corpus, name).key for name in question.papers]
    except PaperLookupError:
        return {}
    keys = [_key(corpus, entry) for entry in entries]
    # A paper counts once, however often it is listed.
    listed = [key for at, key in enumerate(keys) if key is None or key not in keys[:at]]
    return _SCORERS[question.intent](corpus, question, subjects, listed)


def _key(corpus: Corpus, entry: Entry) -> int | None:
    if known := corpus.store.keys_for([identifiers.parse_key(entry["id"])]):
        return next(iter(known.values()))
    try:
        found = resolve(corpus, entry["title"])
    except PaperLookupError:
        return None
    return None if found.warnings else found.key


def _ego(corpus: Corpus, question: Question, _: list[int], listed: Listed) -> dict[str, float]:
    if question.intent == "novel":
        name, values, sign = "novelty", novelty_scores(corpus).z, -1
    else:
        name, values, sign = "disruption", DisruptionScores(corpus).ratios, 1
    scores = {}
    field = corpus.mask_of(scope_of(corpus, Request(topic=question.topic)).keys) & ~np.isnan(values)
    if field.any():
        best = best_keys(sign * values, field, _TOP_OF_THE_FIELD).tolist()
        scores[f"{name}_recall"] = recall(listed, best)
    top = values[[key for key in listed[:_TOP_SCORED] if key is not None]]
    if not np.isnan(top).all():
        scores[f"{name}_mean_top5"] = float(np.nanmean(top))
    return scores


def _citers(corpus: Corpus, _: Question, subjects: list[int], listed: Listed) -> dict[str, float]:
    return _accuracy("cite_accuracy", listed, corpus.graph.citers(subjects[0]))


def _co_mentions(
    corpus: Corpus, _: Question, subjects: list[int], listed: Listed
) -> dict[str, float]:
    target = subjects[0]
    sharing = shared_citers(corpus.graph, target).keys
    scores = _accuracy("co_mention_accuracy", listed, sharing)
    if paragraphs := corpus.store.paragraphs_citing(target):
        close = shared_paragraphs(paragraphs, target)
        scores |= _accuracy("paragraph_co_mention_accuracy", listed, close)
    return scores


def _path(corpus: Corpus, _: Question, subjects: list[int], listed: Listed) -> dict[str, float]:
    reference = lineage(corpus, Request(subjects=subjects, rule="citations")).papers
    if not (listed or reference):
        return {}
    has_its_ends = (
        len(listed) > 1 and listed[-1] in subjects and {*subjects} <= {listed[0], listed[-1]}
    )
    connected = has_its_ends and all(
        later is not None and earlier in corpus.graph.references(later).tolist()
        for earlier, later in pairwise(listed)
    )
    scores = {"path_connectivity": float(connected)}
    if reference:
        on_path = corpus.store.keys_for(paper.id for paper in reference).values()
        scores |= _accuracy("path_precision", listed if has_its_ends else [], on_path)
    return scores


def _accuracy(name: str, listed: Listed, right: Iterable[int]) -> dict[str, float]:
    accepted = set(right)
    if not listed:
        return {name: 0.0} if accepted else {}
    return {name: fmean(key in accepted for key in listed)}


_SCORERS: dict[str, Callable[[Corpus, Question, list[int], Listed], dict[str, float]]] = {
    "novel": _ego,
    "disruptive": _ego,
    "supporting": _citers,
    "co_mentioned": _co_mentions,
    "lineage": _path,
}
