"""Which papers each figure shows, for an answer, for one paper or for the whole library."""

from typing import Any, NamedTuple

from citeweave.api import Library
from citeweave.core.answers import Answer
from citeweave.core.reviews import Review
from citeweave.ui.web import figures

KINDS = {"map": "Citation map", "timeline": "Lineage timeline", "stance": "Stance chart"}
_ON_A_MAP = 60
_NEIGHBOURS = 25
_ON_A_TIMELINE = 25


class Plot(NamedTuple):
    figure: Any
    caption: str
    warnings: list[str]


def of_answer(library: Library, kind: str, answer: Answer, caption: str) -> Plot:
    if kind == "stance":
        return of_paper(library, kind, (answer.subjects or answer.papers)[0].id)
    papers = [*answer.subjects, *answer.papers]
    if kind == "timeline" and isinstance(answer, Review) and answer.lineage.papers:
        papers = [answer.papers[number - 1] for number in answer.lineage.papers]
    return _of_papers(library, kind, [paper.id for paper in papers], caption)


def of_paper(library: Library, kind: str, name: str) -> Plot:
    paper = library.show(name)
    if kind == "stance":
        citers = library.citing(paper.id)
        return Plot(
            figures.stance_chart(citers), f"How its citers took {paper.label}", citers.warnings
        )
    if kind == "timeline" and (path := library.run_tool("lineage", {"result": paper.id}).papers):
        return _of_papers(library, kind, [each.id for each in path], f"What led to {paper.label}")
    return _of_papers(library, kind, [paper.id], f"Around {paper.label}", _NEIGHBOURS)


def of_library(library: Library, kind: str) -> Plot:
    names = [paper.id for paper in library.browse(limit=_ON_A_MAP).papers]
    if kind == "stance":
        return of_paper(library, kind, names[0])
    return _of_papers(library, kind, names, "The library’s most cited papers")


def _of_papers(library: Library, kind: str, ids: list[str], caption: str, near: int = 0) -> Plot:
    ids, most = list(dict.fromkeys(ids)), _ON_A_MAP if kind == "map" else _ON_A_TIMELINE
    found = library.citation_map(ids[:most], neighbours=near)
    draw = figures.citation_map if kind == "map" else figures.lineage_timeline
    return Plot(draw(found), caption + f" (the first {most})" * (len(ids) > most), found.warnings)
