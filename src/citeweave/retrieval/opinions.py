"""Who supports a paper, and who disputes it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from citeweave.core.answers import Evidence, Findings
from citeweave.core.papers import Paper
from citeweave.core.questions import Stance
from citeweave.core.text import counted
from citeweave.retrieval import caveats
from citeweave.retrieval.algorithms.spreading import weights_of
from citeweave.retrieval.citers import citing
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import SENTENCES_SHOWN, hits, in_order, marked, quotation
from citeweave.retrieval.matching import ranking
from citeweave.retrieval.request import Request
from citeweave.retrieval.stance import Judgment
from citeweave.retrieval.stances import Context, contexts_of
from citeweave.retrieval.topics import scope_of

_WORTH_AN_ALERT = 0.5
_GET_SENTENCES = (
    "For the citing sentences, import the citers' PDFs or XML, or fetch the paper with "
    "`--depth 1 --service semanticscholar`."
)

# By citer, the surest first.
_Opinions = dict[int, list[tuple[Context, Judgment]]]


def with_stance(corpus: Corpus, request: Request, stance: Stance) -> Findings:
    """Citers with a sentence of that stance, the surest first. One citer may hold two stances."""
    graph = corpus.graph
    (target,) = request.subjects
    opinions = _opinions(corpus, target)
    corrected = {
        pair[0]: said for pair, said in corpus.stances.corrected.items() if pair[1] == target
    }
    citers = graph.citers(target).tolist()
    judged = {key for key in citers if key in opinions or key in corrected}
    if not judged:
        found = citing(corpus, request)
        if found.papers:
            found.warnings.append(
                "The library has no sentence that cites this paper, so every citer is listed, "
                f"whether it supports the paper, disputes it or only mentions it. {_GET_SENTENCES}"
            )
        return found

    holding = _holding(opinions, stance)
    sureness = weights_of(
        {
            key: holding[key][0][1].confidence if key in holding else corrected.get(key) == stance
            for key in judged
        }
    )
    scope = scope_of(corpus, request, sureness.keys[sureness.values > 0])
    keys = scope.keys
    scores = in_order(corpus, request, sureness.of(keys), keys)
    best = ranking(keys, scores, request.limit)
    subject = corpus.paper(target)

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        quotes = [quotation(corpus, *pair) for pair in holding.get(key, [])[:SENTENCES_SHOWN]]
        return {"evidence": quotes or [marked(paper, subject, stance)]}

    papers = hits(corpus, keys[best], scores[best], findings)
    warnings = scope.warnings + caveats.few_held([(subject, len(citers))])
    if unknown := len(citers) - len(judged):
        warnings.append(
            f"The stance is unknown for {unknown:,} of its {len(citers):,} citers, whose text the "
            f"library lacks. {_GET_SENTENCES}"
        )
    within = " within those limits" if request.topic or request.filters else ""
    reason = (
        f"Of the {counted(len(judged), 'citer')} of {subject.label} whose stance could be judged, "
        f"none{within} is {stance}."
    )
    return Findings(
        papers=papers,
        total=len(keys),
        stance=stance,
        reason=None if papers else reason,
        warnings=warnings,
    )


def disputes(corpus: Corpus, targets: Iterable[int]) -> dict[tuple[int, int], Evidence]:
    """The surest contrasting sentence for each citing and cited key that have one."""
    return {
        (key, target): quotation(corpus, *found[0])
        for target in targets
        for key, found in _holding(_opinions(corpus, target), "contrasting").items()
        if found[0][1].confidence >= _WORTH_AN_ALERT
    }


def _opinions(corpus: Corpus, target: int) -> _Opinions:
    contexts = contexts_of(corpus.paragraphs_citing(target), target)
    judged = zip(contexts, corpus.stances.judge(contexts), strict=True)
    opinions: _Opinions = defaultdict(list)
    for context, judgment in sorted(judged, key=lambda pair: -pair[1].confidence):
        opinions[context.citing.citing].append((context, judgment))
    return dict(opinions)


def _holding(opinions: _Opinions, stance: Stance) -> _Opinions:
    """A citer is neutral only if all its sentences are."""
    holding = {}
    for key, judged in opinions.items():
        matching = [pair for pair in judged if pair[1].stance == stance]
        if matching and (stance != "neutral" or len(matching) == len(judged)):
            holding[key] = matching
    return holding
