"""Related work: text matches, plus what the best of them cite and are cited with."""

from typing import Any, NamedTuple

import numpy as np

from citeweave.core.answers import Evidence, Findings
from citeweave.core.papers import Paper
from citeweave.graph_store.graph import CitationGraph
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.retrieval.algorithms.spreading import Weights, added, spread, summed
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.filters import allowed_by
from citeweave.retrieval.hits import hits, limits, nothing_matches
from citeweave.retrieval.matching import Scores, likeness, match, ranking
from citeweave.retrieval.request import Request
from citeweave.retrieval.search import match_evidence, search
from citeweave.retrieval.vocabulary import absence_warnings

# Log-odds that a new paper on the text would cite a candidate. scripts/fit_related.py fits them.
WEIGHTS = {
    "text": 0.41,
    "cited_by_seeds": 0.43,
    "cited_with_seeds": 0.71,
    "cites_seeds": 0.46,
    "age": -0.92,
    "recent_citations": 0.32,
    "meaning": 5.39,
}
WEIGHTS_WITH_WORDS_ALONE = {
    "text": 1.62,
    "cited_by_seeds": 0.5,
    "cited_with_seeds": 0.68,
    "cites_seeds": 0.52,
    "age": -0.83,
    "recent_citations": 0.39,
}

_SEEDS = 100
_SEED_SHARPNESS = 4
_CANDIDATES_PER_SOURCE = 500
_STUB_CANDIDATES = 60  # Their titles are embedded on the spot.
_RECENT_YEARS = 3
_SEEDS_IN_EVIDENCE = 20


class Candidates(NamedTuple):
    keys: Keys
    features: dict[str, Scores]
    seeds: Keys
    """The best text matches, best first."""


class _Times(NamedTuple):
    typical: float
    latest: float
    recent_citations: Keys
    """For every key."""


def related(corpus: Corpus, request: Request) -> Findings:
    subjects = corpus.papers(request.subjects)
    text = " ".join(filter(None, [request.topic, *(paper.text for paper in subjects)]))
    if not (text or subjects):
        return search(corpus, request)
    allowed = allowed_by(corpus, request.filters)
    allowed[request.subjects] = False
    keys, features, seeds = candidates(corpus, text, allowed, request.subjects)
    weights = WEIGHTS if corpus.vectors else WEIGHTS_WITH_WORDS_ALONE
    scores = np.sum([weight * features[name] for name, weight in weights.items()], axis=0)
    order = ranking(keys, scores, request.limit)
    cosines = dict(zip(keys.tolist(), features["meaning"], strict=True)) if corpus.vectors else {}
    shown_text = request.topic or " ".join(paper.title for paper in subjects)

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        links = _link_evidence(corpus, key, seeds[:_SEEDS_IN_EVIDENCE])
        return {"evidence": match_evidence(shown_text, paper, cosines.get(key)) + links}

    papers = hits(corpus, keys[order], scores[order], findings)
    warnings = corpus.words_only_warnings() + absence_warnings(corpus, request.topic or "")
    reason = None if papers else _why_none(request, subjects)
    return Findings(papers=papers, reason=reason, warnings=warnings)


def _why_none(request: Request, subjects: list[Paper]) -> str:
    if not subjects:
        return nothing_matches(request)
    named = " or ".join(paper.label for paper in subjects)
    if request.filters:
        return f"No work that is related to {named} {limits(request)}."
    return (
        f"No other titled work in the library shares words or citations with {named}. "
        "Import more of its field, or its references."
    )


def candidates(corpus: Corpus, text: str, allowed: Mask, subjects: list[int]) -> Candidates:
    graph = corpus.graph
    # Seeds ignore the filters: a paper from 2020 can still point to the right one from 1995.
    matches = match(corpus, text, graph.imported, _CANDIDATES_PER_SOURCE)
    by_text = summed(matches.keys, matches.scores)
    seeds = np.union1d(matches.keys[:_SEEDS], np.array(subjects, dtype=np.int64))
    seed = Weights(
        seeds, np.where(np.isin(seeds, subjects), 1, by_text.of(seeds) ** _SEED_SHARPNESS)
    )

    cited_by_seeds = spread(graph.cites, seed.times(graph.reference_counts[seeds] > 0).shares())
    # Citing a famous paper, or citing it in a long list, says less about one's subject.
    citing = spread(graph.cited_by, seed.times((1 + graph.citation_counts[seeds]) ** -0.5))
    cites_seeds = citing.times(graph.reference_counts[citing.keys] ** -0.5).shares()
    cited_with_seeds = spread(graph.cites, cites_seeds)

    linked = added(cited_by_seeds, cited_with_seeds, cites_seeds)
    listable = allowed[linked.keys] & (graph.fingerprints[linked.keys] != 0)
    imported = graph.imported[linked.keys]
    sources = [
        matches.keys[allowed[matches.keys]],
        _heaviest(linked, listable & imported, _CANDIDATES_PER_SOURCE),
        _heaviest(linked, listable & ~imported, _STUB_CANDIDATES),
    ]
    keys = np.unique(np.concatenate(sources))

    times = corpus.once("times of related work", lambda: _times(graph))
    years = np.where(graph.years[keys] > 0, graph.years[keys], times.typical)
    features = {
        "text": by_text.of(keys),
        "cited_by_seeds": np.log(cited_by_seeds.of(keys) + 0.01),
        "cited_with_seeds": np.log(cited_with_seeds.of(keys) + 0.01),
        "cites_seeds": np.log(cites_seeds.of(keys) + 0.003),
        "age": np.log1p((times.latest - years).clip(0)),
        "recent_citations": np.log1p(times.recent_citations[keys]),
    }
    if corpus.vectors:
        features["meaning"] = likeness(corpus, text, keys)
    return Candidates(keys, features, matches.keys)


def _heaviest(weights: Weights, eligible: Mask, top: int) -> Keys:
    keys = weights.keys[eligible]
    return keys[ranking(keys, weights.values[eligible], top)]


def _times(graph: CitationGraph) -> _Times:
    dated = graph.years[graph.imported & (graph.years > 0)]
    # Not the maximum, which one mistyped year would set.
    typical, latest = np.percentile(dated, [50, 99]) if len(dated) else (0, 0)
    recent = (graph.years > latest - _RECENT_YEARS).astype(np.int32)
    return _Times(typical, latest, graph.cited_by @ recent)


def _link_evidence(corpus: Corpus, key: int, seeds: Keys) -> list[Evidence]:
    graph = corpus.graph
    others = seeds[seeds != key]
    citers = graph.citers(key)
    # Through the seeds' citers, since those of a famous work cite too much to go through.
    is_citer = corpus.mask_of(citers)
    share_a_citer = np.array([is_citer[graph.citers(other)].any() for other in others], dtype=bool)
    links = {
        "cited by": is_citer[others],
        "cited together with": share_a_citer,
        "cites": np.isin(others, graph.references(key)),
    }
    parts = [f"{link} {found.sum()}" for link, found in links.items() if found.any()]
    if not parts:
        return []
    linked = corpus.papers(others[np.any(list(links.values()), axis=0)])
    text = f"Of the {len(seeds)} best text matches: {', '.join(parts)}."
    return [Evidence(kind="counts", text=text, papers=[paper.id for paper in linked])]
