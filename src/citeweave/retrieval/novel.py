"""The most novel papers, with the unusual pairs of references behind each."""

from typing import Any

import numpy as np

from citeweave.core.answers import CONVINCING_Z, Evidence, Findings, Hit, Novelty
from citeweave.core.papers import Paper
from citeweave.core.text import counted
from citeweave.graph_store.protocol import Keys
from citeweave.retrieval import caveats
from citeweave.retrieval.algorithms import novelty
from citeweave.retrieval.algorithms.novelty import MAX_REFERENCES, MIN_REFERENCES, Novelties
from citeweave.retrieval.algorithms.periods import Periods
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import hits, nothing_matches
from citeweave.retrieval.matching import Scores
from citeweave.retrieval.request import Request
from citeweave.retrieval.standings import Standings, has_papers
from citeweave.retrieval.stored_scores import stored_scores
from citeweave.retrieval.topics import scope_of

_NEEDS = (
    f"a year, and a whole reference list with {MIN_REFERENCES} works that earlier papers in the "
    "library also cite"
)


class NoveltyScores:
    """Get them from `novelty_scores`, which loads them once for each corpus."""

    def __init__(self, corpus: Corpus) -> None:
        stored = Novelties(**stored_scores(corpus, "novelty", novelty.digests, novelty.novelties))
        self.z, self.pairs, self.chance, self.unusual = stored
        self.strengths = novelty.strengths(stored)
        self.standings = Standings(corpus, self.strengths, np.isnan(self.z), _NEEDS)
        self._periods = Periods(self.strengths, corpus.graph.years)

    def of(self, key: int) -> Novelty | None:
        if np.isnan(self.z[key]):
            return None
        percentile = self._periods.percentile(key)
        return Novelty(z=self.z[key], pairs=self.pairs[key], percentile=percentile)


def novelty_scores(corpus: Corpus) -> NoveltyScores:
    return corpus.once("novelty", lambda: NoveltyScores(corpus))


def novel(corpus: Corpus, request: Request) -> Findings:
    if request.subjects and not request.among:
        return _of_one(corpus, request.subjects[0])
    scope = scope_of(corpus, request)
    if not has_papers(corpus, scope):
        return Findings(reason=nothing_matches(request), warnings=scope.warnings)
    standings = novelty_scores(corpus).standings
    keys, ranked, considered, scored, unscored = standings.of(corpus, scope, request)
    papers = _hits(corpus, keys, ranked)
    warnings = scope.warnings + caveats.thin_library(corpus)
    if request.order != "lowest":
        warnings += _if_weak(papers)
    warnings += unscored
    reason = (
        f"None of the {counted(considered, 'paper')} considered has a novelty score, which "
        f"needs {_NEEDS}. {caveats.ADD_REFERENCES}"
    )
    return Findings(
        papers=papers, total=scored, reason=None if papers else reason, warnings=warnings
    )


def _of_one(corpus: Corpus, key: int) -> Findings:
    scores = novelty_scores(corpus)
    if scores.of(key):
        papers = _hits(corpus, np.array([key]), scores.strengths[[key]])
        return Findings(papers=papers, warnings=caveats.thin_library(corpus) + _if_weak(papers))
    paper = corpus.paper(key)
    if not corpus.graph.references_known[key]:
        why = f"Its whole list is not known. {caveats.ADD_REFERENCES}"
    elif corpus.graph.reference_counts[key] > MAX_REFERENCES:
        why = f"A list with more than {MAX_REFERENCES:,} such works is not scored."
    else:
        why = "Too few of its references were cited before." if paper.year else "It has no year."
    return Findings(reason=f"{paper.label} has no novelty score, which needs {_NEEDS}. {why}")


def _hits(corpus: Corpus, keys: Keys, ranked: Scores) -> list[Hit]:
    scores = novelty_scores(corpus)

    def findings(key: int, paper: Paper) -> dict[str, Any]:
        found = scores.of(key)
        evidence = [_summary(found), *_unusual_pairs(corpus, scores, key)] if found else []
        return {"novelty": found, "evidence": evidence}

    return hits(corpus, keys, ranked, findings)


def _if_weak(papers: list[Hit]) -> list[str]:
    if not papers or any(hit.novelty and hit.novelty.z <= CONVINCING_Z for hit in papers):
        return []
    return [
        f"No z-score here is below {CONVINCING_Z}, so chance alone could have kept these "
        "references apart. Read it as a hint; more of the field would sharpen it."
    ]


def _summary(found: Novelty) -> Evidence:
    text = f"10th-percentile z-score {found.z:.2f} over {found.pairs:,} pairs of references"
    if found.percentile is not None:
        text += f"; more novel than {int(found.percentile)}% of papers from its period"
    ending = ". Its combinations are conventional." if found.z >= 0 else "."
    return Evidence(kind="counts", text=text + ending)


def _unusual_pairs(corpus: Corpus, scores: NoveltyScores, key: int) -> list[Evidence]:
    evidence = []
    for *ends, first_cited, second_cited, observed in scores.unusual[key].tolist():
        if not (expected := first_cited * second_cited * scores.chance[key]):
            continue
        first, second = corpus.papers(ends)
        text = (
            f"Joins “{first.label}” with “{second.label}”. Earlier papers had cited them "
            f"{first_cited:,} and {second_cited:,} times, together {observed:,} against "
            f"{expected:.1f} expected (z = {(observed - expected) / np.sqrt(expected):.2f})."
        )
        evidence.append(Evidence(kind="pair", text=text, papers=[first.id, second.id]))
    return evidence
