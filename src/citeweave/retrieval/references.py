"""What one paper is, and what it cites."""

from typing import Any

import numpy as np

from citeweave.core.answers import Evidence, Findings
from citeweave.core.papers import Paper
from citeweave.core.text import counted
from citeweave.retrieval import caveats
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import hits, in_order, limits, sentences
from citeweave.retrieval.matching import ranking
from citeweave.retrieval.popularity import share_of_most_cited
from citeweave.retrieval.request import Request
from citeweave.retrieval.topics import scope_of


def show(corpus: Corpus, request: Request) -> Findings:
    graph = corpus.graph

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        cites = counted(graph.reference_counts[key], "work")
        if not graph.references_known[key]:
            cites = f"at least {cites}" if graph.reference_counts[key] else "works that are unknown"
        citers = graph.citation_counts[key]
        text = f"Cited by {counted(citers, 'paper')} in the library. It cites {cites}."
        return {"evidence": [Evidence(kind="counts", text=text), *caveats.held(paper, citers)]}

    return Findings(papers=hits(corpus, np.array(request.subjects), [1], findings))


def references(corpus: Corpus, request: Request) -> Findings:
    """The first subject's references. Any further subjects are the ones to look for among them."""
    graph = corpus.graph
    source, *sought = request.subjects
    subject = corpus.paper(source)
    listed = graph.references(source)
    if not len(listed):
        return Findings(reason=caveats.no_references(subject))
    wanted = np.intersect1d(listed, sought) if sought else listed
    scope = scope_of(corpus, request, wanted)
    keys = scope.keys
    # A bare identifier tells a reader nothing, so works with a title go first.
    known = (graph.fingerprints[keys] != 0) + share_of_most_cited(corpus, keys)
    scores = in_order(corpus, request, known, keys)
    best = ranking(keys, scores, request.limit)
    paragraphs = corpus.paragraphs_of(source)

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        text = f"One of its {counted(len(listed), 'known reference')}."
        hop = Evidence(kind="hop", text=text, papers=[subject.id, paper.id])
        return {"evidence": sentences(corpus, paragraphs, key) or [hop]}

    found = Findings(
        papers=hits(corpus, keys[best], scores[best], findings),
        total=len(keys),
        warnings=scope.warnings,
    )
    if not graph.references_known[source]:
        found.warnings.append(f"Only part of its reference list is known. {caveats.ADD_REFERENCES}")
    among = f"the {counted(len(listed), 'known reference')} of {subject.label}"
    if not len(wanted):
        verdict = "No" if graph.references_known[source] else "Not as far as is known"
        found.reason = f"{verdict}: {corpus.paper(sought[0]).label} is not among {among}."
        if source in graph.references(sought[0]):
            found.reason += " The citation runs the other way."
    elif not found.papers:
        found.reason = f"None of {among} {limits(request)}."
    return found
