"""What a ranking leaves out, and when the library is too thin for it to mean much."""

import numpy as np

from citeweave.core.answers import Evidence
from citeweave.core.papers import Paper
from citeweave.core.text import counted
from citeweave.retrieval.corpus import Corpus

WELL_CITED = 5
_WELL_CITED_PAPERS_NEEDED = 25
_SHARE_OF_CITERS_NEEDED = 0.2

ADD_REFERENCES = (
    "Run `citeweave fetch --missing`, or import an export that includes cited references."
)


def no_references(paper: Paper) -> str:
    if paper.references_known:
        return f"{paper.label} has an empty reference list."
    return f"The references of {paper.label} are unknown. {ADD_REFERENCES}"


def held(paper: Paper, citers: int) -> list[Evidence]:
    """How many of its citers are here, when a source knows of more."""
    if (paper.world_citations or 0) <= citers:
        return []
    text = f"The library holds {citers:,} of its {paper.world_citations:,} known citers."
    return [Evidence(kind="counts", text=text)]


def few_held(papers: list[tuple[Paper, int]]) -> list[str]:
    """Given papers with their citers here, a warning about those whose citers are mostly not."""
    few = [
        f"{paper.label} ({citers:,} of {paper.world_citations:,})"
        for paper, citers in papers
        if citers < _SHARE_OF_CITERS_NEEDED * (paper.world_citations or 0)
    ]
    if not few:
        return []
    others = f" and {counted(len(few) - 1, 'other')} listed" if few[1:] else ""
    return [
        f"The library holds under a fifth of the known citers of {few[0]}{others}, so the whole "
        "literature may tell another story."
    ]


def retractions(papers: list[Paper]) -> list[str]:
    return [f"{p.label} has been retracted; do not rely on it." for p in papers if p.retracted]


def thin_library(corpus: Corpus) -> list[str]:
    graph = corpus.graph
    well_cited = corpus.once(
        "well-cited papers",
        lambda: np.count_nonzero(graph.citation_counts[graph.imported] >= WELL_CITED),
    )
    if well_cited >= _WELL_CITED_PAPERS_NEEDED:
        return []
    return [
        f"This library is too thin for the score to mean much: {well_cited:,} of its "
        f"{counted(graph.imported.sum(), 'paper')} have {WELL_CITED} or more citers in it. "
        "Add more of the field, above all the papers that cite these."
    ]
