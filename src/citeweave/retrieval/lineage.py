"""How one paper led to another: a chain of real citations that stays on their subject."""

from itertools import pairwise
from typing import Any

import numpy as np

from citeweave.core.answers import Evidence, Findings
from citeweave.core.papers import Paper
from citeweave.core.questions import MAX_HOPS
from citeweave.core.text import counted
from citeweave.retrieval import caveats
from citeweave.retrieval.algorithms import paths
from citeweave.retrieval.algorithms.corridors import Corridor, corridor, fewest_hops
from citeweave.retrieval.algorithms.hops import levels_from
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import hits, sentences
from citeweave.retrieval.matching import Scores, likeness
from citeweave.retrieval.request import Request

# A step earns its place when it is nearly as close to the subject as the best step there is.
_SHARE_OF_THE_CLOSEST = 0.88
_LEAST_CLOSENESS = 0.35
# About the reward factor of a well-cited step, so that no detour pays for itself cheaply.
_DETOUR_PENALTY = 5
_ORIGINS_CONSIDERED = 300


def lineage(corpus: Corpus, request: Request) -> Findings:
    warnings: list[str] = []
    result = request.subjects[-1]
    if len(request.subjects) > 1:
        origin = request.subjects[0]
    elif (chosen := _likeliest_origin(corpus, result, request.max_hops)) is None:
        return Findings(reason=caveats.no_references(corpus.paper(result)))
    else:
        origin = chosen
        warnings.append(
            "No starting point was named, so this starts from a well-cited ancestor on the subject."
        )
    if origin == result:
        return Findings(reason=f"Both ends are the same paper, {corpus.paper(origin).label}.")

    way = _corridor(corpus, origin, result, request.max_hops, warnings)
    if way is None:
        return Findings(reason=_why_no_path(corpus, origin, result, request.max_hops))
    if request.rule == "shortest":
        way = way._replace(max_hops=way.fewest_hops() or way.max_hops)
    else:
        warnings += _if_narrowed(way, request.max_hops)
    citations = corpus.graph.citation_counts[way.members]
    if request.rule == "citations":
        closeness, weights = None, citations.astype(np.float64)
    else:
        closeness = _closeness(corpus, way)
        weights = subject_weights(way, closeness, citations)
        warnings += corpus.words_only_warnings()
    path = paths.heaviest_path(way, weights)
    members = np.searchsorted(way.members, path.papers)
    if not path.proven_best:
        warnings.append("These papers cite each other so densely that a better path may exist.")
    if closeness is not None and (closeness[members[1:-1]] < _LEAST_CLOSENESS).any():
        warnings.append("Some steps are far from the two ends' subject; no closer path was found.")

    previous = {later: earlier for earlier, later in pairwise(path.papers)}

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        if key not in previous:
            return {}
        evidence = _hop(corpus, key, paper, previous[key])
        first = path.papers[0]
        if key == path.papers[-1] and first != previous[key]:
            evidence += _shortcut(corpus, key, paper, first)
        return {"evidence": evidence}

    papers = hits(corpus, np.array(path.papers), weights[members], findings)
    return Findings(papers=papers, warnings=warnings)


def subject_weights(way: Corridor, closeness: Scores, citations: np.ndarray) -> Scores:
    """What each member adds to a path: more if close and well cited, less than 0 if off subject."""
    steps = np.delete(closeness, [way.origin, way.result])
    margin = closeness - max(_SHARE_OF_THE_CLOSEST * steps.max(initial=0), _LEAST_CLOSENESS)
    return margin * np.where(margin > 0, np.log(2 + citations), _DETOUR_PENALTY)


def _closeness(corpus: Corpus, way: Corridor) -> Scores:
    ends = corpus.papers(way.members[[way.origin, way.result]])
    each = [likeness(corpus, end.text, way.members) for end in ends if end.text]
    return np.mean(each, axis=0) if each else np.zeros(len(way.members))


def _corridor(
    corpus: Corpus, origin: int, result: int, max_hops: int, warnings: list[str]
) -> Corridor | None:
    """The way between two papers, in whichever direction there is one. Adds to `warnings`."""
    for in_order in (True, False):
        for ends in ((origin, result), (result, origin)):
            if way := corridor(corpus.graph, *ends, max_hops, in_order=in_order):
                if ends[0] != origin:
                    warnings.append("The citations run the other way, so the ends were swapped.")
                if not in_order:
                    warnings.append(
                        "Every path has a step that cites a paper dated later than itself, as "
                        "happens with preprints; the order shown is that of the citations."
                    )
                return way
    return None


def _if_narrowed(way: Corridor, max_hops: int) -> list[str]:
    if way.max_hops == max_hops:
        return []
    return [
        "So many papers lie between these two that only chains of at most "
        f"{counted(way.max_hops, 'citation')} were compared; a longer one may be better."
    ]


def _likeliest_origin(corpus: Corpus, result: int, max_hops: int) -> int | None:
    graph = corpus.graph
    levels, titled = [], 0
    for level in levels_from(graph.cites, result, max_hops):
        levels.append(level)
        titled += int(np.count_nonzero(graph.fingerprints[level]))
        if titled >= _ORIGINS_CONSIDERED:
            break
    if not levels:
        return None
    ancestors = np.concatenate(levels)
    hops = np.arange(len(levels)).repeat([len(level) for level in levels])
    citations = graph.citation_counts[ancestors]
    nearest_first = np.lexsort((-citations, hops, graph.fingerprints[ancestors] == 0))
    ancestors = ancestors[nearest_first[:_ORIGINS_CONSIDERED]]
    closeness = likeness(corpus, corpus.paper(result).text, ancestors).clip(0.01)
    years = graph.years[ancestors]
    age = np.where(years > 0, graph.years[result] - years, 0).clip(0)
    merit = closeness**3 * np.log(2 + graph.citation_counts[ancestors]) * np.log(2 + age)
    return int(ancestors[merit.argmax()])


def _hop(corpus: Corpus, key: int, paper: Paper, cited: int) -> list[Evidence]:
    earlier = corpus.paper(cited)
    own = corpus.paragraphs_of(key)
    hop = Evidence(kind="hop", text=f"Cites {earlier.label}.", papers=[paper.id, earlier.id])
    return [hop, *sentences(corpus, own, cited)[:1]]


def _shortcut(corpus: Corpus, key: int, paper: Paper, origin: int) -> list[Evidence]:
    if origin not in corpus.graph.references(key):
        return []
    first = corpus.paper(origin)
    text = f"Also cites {first.label} directly."
    return [Evidence(kind="hop", text=text, papers=[paper.id, first.id])]


def _why_no_path(corpus: Corpus, one: int, other: int, max_hops: int) -> str:
    graph = corpus.graph
    origin, result = (other, one) if graph.years[one] > graph.years[other] > 0 else (one, other)
    earlier, later = corpus.papers([origin, result])
    reason = f"No chain of at most {counted(max_hops, 'citation')} in the library leads from "
    reason += f"{earlier.label} to {later.label}."
    if not graph.reference_counts[result]:
        return f"{reason} {caveats.no_references(corpus.paper(result))}"
    if needed := fewest_hops(graph, origin, result, MAX_HOPS):
        return f"{reason} The shortest takes {needed}: use `lineage` with --max-hops {needed}."
    return reason
