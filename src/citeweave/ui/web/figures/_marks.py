"""Papers as dots and citations as arrows, wherever a figure has placed them."""

from collections.abc import Iterator, Mapping, Sequence

import plotly.graph_objects as go

from citeweave.core.answers import Hit
from citeweave.core.browsing import CitationMap, Link
from citeweave.core.questions import Stance
from citeweave.ui.web.figures._style import INK, STANCE_COLOURS, hover, literal, short_label

Places = Mapping[str, tuple[float, float]]

_SMALLEST, _LARGEST = 7, 22
_MANY_LINKS = 80
# Past the middle, so that two papers that cite each other show both arrows.
_ARROW_AT = 0.6
_VERBS: dict[Stance | None, str] = {
    None: "cites",
    "supporting": "supports",
    "contrasting": "disputes",
}
_DOTS = {
    "Paper": ("circle", "#12a182"),
    "Neighbour": ("circle-open", INK),
    "Retracted": ("x", "#d6456b"),
}


def diameters(papers: Sequence[Hit]) -> dict[str, float]:
    """In pixels, growing with the root of the citations."""
    most = max(max(paper.citations for paper in papers), 1)
    return {p.id: _SMALLEST + (_LARGEST - _SMALLEST) * (p.citations / most) ** 0.5 for p in papers}


def dots(found: CitationMap, places: Places) -> Iterator[go.Scatter]:
    sizes, added = diameters(found.papers), set(found.neighbours)
    kinds = [
        "Retracted" if paper.retracted else "Neighbour" if paper.id in added else "Paper"
        for paper in found.papers
    ]
    for name, (symbol, colour) in _DOTS.items():
        if papers := [p for p, kind in zip(found.papers, kinds, strict=True) if kind == name]:
            yield go.Scatter(
                name=f"{name} (size: citations)" if name == "Paper" else name,
                x=[places[paper.id][0] for paper in papers],
                y=[places[paper.id][1] for paper in papers],
                customdata=[paper.id for paper in papers],
                hovertext=list(map(hover, papers)),
                hoverinfo="text",
                mode="markers",
                cliponaxis=False,
                marker={
                    "size": [sizes[paper.id] for paper in papers],
                    "symbol": symbol,
                    "color": colour,
                    "opacity": 0.95,
                    "line": {"width": 1.5 * (name == "Neighbour")},
                },
            )


def arrows(found: CitationMap, places: Places) -> Iterator[go.Scatter]:
    """Each points from the citing paper to the cited one."""
    labels = {paper.id: short_label(paper) for paper in found.papers}
    faint = f"rgba(140,146,156,{0.3 if len(found.links) > _MANY_LINKS else 0.6})"
    for stance, verb in _VERBS.items():
        links = [link for link in found.links if _taken(link) == stance]
        if not links:
            continue
        colour = STANCE_COLOURS[stance] if stance else faint
        said = [literal([labels[link.citing], verb, labels[link.cited]]) for link in links]
        yield go.Scatter(
            name=verb.capitalize(),
            x=[value for link in links for value in _along(link, places, 0)],
            y=[value for link in links for value in _along(link, places, 1)],
            mode="lines+markers",
            hoverinfo="skip",
            legendgroup=verb,
            showlegend=False,
            line={
                "color": colour,
                "width": 1.5 if stance else 1,
                "dash": "dot" if stance == "contrasting" else "solid",
            },
            marker={
                "symbol": "arrow",
                "angleref": "previous",
                "size": [0, 9, 0, 0] * len(links),
                "color": colour,
                "opacity": 1,
                "line": {"width": 0},
            },
        )
        # Unseen points carry the hover text, which the ends of a line would take from the dots.
        yield go.Scatter(
            x=[_along(link, places, 0)[1] for link in links],
            y=[_along(link, places, 1)[1] for link in links],
            mode="markers",
            marker={"opacity": 0, "size": 2},
            hovertext=said,
            hoverinfo="text",
            legendgroup=verb,
            showlegend=False,
        )
        yield go.Scatter(
            name=verb.capitalize(),
            x=[None],
            y=[None],
            mode="markers",
            legendgroup=verb,
            marker={"symbol": "triangle-right", "size": 10, "color": colour if stance else INK},
        )


def _taken(link: Link) -> Stance | None:
    return None if link.stance == "neutral" else link.stance


def _along(link: Link, places: Places, axis: int) -> list[float | None]:
    start, end = places[link.citing][axis], places[link.cited][axis]
    return [start, round(start + _ARROW_AT * (end - start), 2), end, None]
