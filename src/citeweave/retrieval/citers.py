"""Who cites a paper, and what they cite beside it."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import reduce
from itertools import chain, permutations
from typing import Any

import numpy as np

from citeweave.core.answers import CoMention, Evidence, Findings
from citeweave.core.papers import Paper
from citeweave.core.text import counted
from citeweave.graph_store.protocol import CitingParagraph
from citeweave.retrieval import caveats
from citeweave.retrieval.algorithms.co_mention import shared_citers, shared_paragraphs
from citeweave.retrieval.algorithms.spreading import weights_of
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import hits, in_order, limits, marked, quotation, sentences
from citeweave.retrieval.matching import ranking
from citeweave.retrieval.popularity import share_of_most_cited
from citeweave.retrieval.request import Request
from citeweave.retrieval.stances import Context
from citeweave.retrieval.topics import scope_of

# A citer that puts two works in one paragraph counts this much more than one that only lists both.
_PARAGRAPH_BONUS = 2
_CITERS_IN_EVIDENCE = 20


def citing(corpus: Corpus, request: Request) -> Findings:
    """The papers that cite every subject: those that discuss them most, then the most cited."""
    graph = corpus.graph
    targets, subjects = request.subjects, corpus.papers(request.subjects)
    scope = scope_of(corpus, request, reduce(np.intersect1d, map(graph.citers, targets)))
    paragraphs: dict[tuple[int, int], list[CitingParagraph]] = defaultdict(list)
    mentions: Counter[int] = Counter()
    for target in targets:
        for found in corpus.paragraphs_citing(target):
            paragraphs[found.citing, target].append(found)
            mentions[found.citing] += sum(m.reference == target for m in found.paragraph.mentions)
    citers = scope.keys
    scores = weights_of(mentions).of(citers) + share_of_most_cited(corpus, citers)
    scores = in_order(corpus, request, scores, citers)
    best = ranking(citers, scores, request.limit)

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        if mentions[key]:
            quoted = (sentences(corpus, paragraphs[key, target], target) for target in targets)
            return {"evidence": list(chain.from_iterable(quoted))}
        noun = "reference" if graph.references_known[key] else "known reference"
        listed = counted(graph.reference_counts[key], noun)
        text = f"Lists {'them' if targets[1:] else 'it'} among {listed}."
        ids = [paper.id, *(subject.id for subject in subjects)]
        marks = [
            marked(paper, subject, stance)
            for target, subject in zip(targets, subjects, strict=True)
            if (stance := corpus.stances.corrected.get((key, target)))
        ]
        return {"evidence": [Evidence(kind="hop", text=text, papers=ids), *marks]}

    papers = hits(corpus, citers[best], scores[best], findings)
    conditions = [f"also cites {subject.label}" for subject in subjects[1:]]
    conditions += [limits(request)] * bool(request.topic or request.filters)
    reason = _why_none(corpus, targets[0], f"None of them {' and '.join(conditions)}.")
    held = list(zip(subjects, graph.citation_counts[targets].tolist(), strict=True))
    return Findings(
        papers=papers,
        total=len(citers),
        reason=None if papers else reason,
        warnings=scope.warnings + caveats.few_held(held),
    )


def co_mentioned(corpus: Corpus, request: Request) -> Findings:
    graph = corpus.graph
    (target,) = request.subjects
    together = shared_citers(graph, target)
    mentioning = corpus.paragraphs_citing(target)
    paragraphs = shared_paragraphs(mentioning, target)
    close = weights_of({key: len({p.citing for p in found}) for key, found in paragraphs.items()})
    keys = close.keys if request.same_paragraph else together.keys
    # Only a topic needs to be told of them, and a famous paper has hundreds of thousands.
    scope = scope_of(corpus, request, keys if request.topic else None)
    keys = keys[scope.has(keys)]
    citers = together.of(keys)
    # Below 1, so it only orders ties: a work seldom cited without the target goes first.
    devotion = citers / (graph.citation_counts[keys] + 1)
    scores = citers + _PARAGRAPH_BONUS * close.of(keys) + devotion
    best = ranking(keys, scores, request.limit)
    cites_target = corpus.mask_of(graph.citers(target))

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        shared = paragraphs.get(key, [])
        own = graph.citers(key)
        both = own[cites_target[own]]
        text = f"Cited with it by {len(both):,} of its {graph.citation_counts[target]:,} citers"
        text += f", and in {counted(len(shared), 'shared paragraph')}." if shared else "."
        ids = [citer.id for citer in corpus.papers(np.sort(both)[:_CITERS_IN_EVIDENCE])]
        counts = Evidence(kind="counts", text=text, papers=ids)
        return {
            "co_mention": CoMention(citers=len(both), paragraphs=len(shared)),
            "evidence": [counts, *_closest_passage(corpus, shared, key, target)],
        }

    papers = hits(corpus, keys[best], scores[best], findings)
    warnings = scope.warnings
    if not mentioning and graph.citation_counts[target]:
        warnings.append(
            "The library has no full text that cites this paper, so co-mention can only go by "
            "shared citers, not by paragraph. Import the citers' PDFs or XML for that."
        )
    where = "in a paragraph with" if request.same_paragraph else "with"
    reason = _why_none(corpus, target, f"No work cited {where} it {limits(request)}.")
    return Findings(
        papers=papers,
        total=len(keys),
        reason=None if papers else reason,
        warnings=warnings,
    )


def _closest_passage(
    corpus: Corpus, shared: list[CitingParagraph], key: int, target: int
) -> list[Evidence]:
    """The shortest run of sentences that mentions both works."""
    passages = [
        (found, replace(own, sentence=(min(ends), max(ends))))
        for found in shared
        for own, other in permutations(found.paragraph.mentions, 2)
        if (own.reference, other.reference) == (key, target)
        for ends in [own.sentence + other.sentence]
    ]
    passages.sort(key=lambda passage: passage[1].sentence[1] - passage[1].sentence[0])
    return [quotation(corpus, Context(*passage)) for passage in passages[:1]]


def _why_none(corpus: Corpus, target: int, otherwise: str) -> str:
    label = corpus.paper(target).label
    if count := corpus.graph.citation_counts[target]:
        return f"{label} has {counted(count, 'citer')} in the library. {otherwise}"
    return f"No paper in the library cites {label}."
