"""Papers as dots and citations as arrows, wherever a figure has placed them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import plotly.graph_objects as go

from citeweave.core.answers import Hit
from citeweave.core.browsing import CitationMap, Link
from citeweave.core.questions import Stance
from citeweave.ui.web.figures._style import INK, STANCE_COLOURS, hover, literal, short_label

Point = tuple[float, float]
Places = Mapping[str, Point]
Bend = Callable[[Point, Point], Point]
"""Gives the control point of a curve between two points."""

_SMALLEST, _LARGEST = 7, 22
_MANY_LINKS = 80
# Past the middle, so that two papers that cite each other show both arrows.
_STRAIGHT = (0, 0.6, 1)
_CURVED = tuple(step / 16 for step in range(17))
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


def arrows(found: CitationMap, places: Places, bend: Bend | None = None) -> Iterator[go.Scatter]:
    """Each points from the citing paper to the cited one."""
    labels = {paper.id: short_label(paper) for paper in found.papers}
    faint = f"rgba(140,146,156,{0.3 if len(found.links) > _MANY_LINKS else 0.8})"
    for stance, verb in _VERBS.items():
        links = [link for link in found.links if _taken(link) == stance]
        if not links:
            continue
        colour = STANCE_COLOURS[stance] if stance else faint
        routes = [_route(places[link.citing], places[link.cited], bend) for link in links]
        middle = len(routes[0]) // 2
        points = [point for route in routes for point in (*route, (None, None))]
        said = [literal([labels[link.citing], verb, labels[link.cited]]) for link in links]
        yield go.Scatter(
            x=[x for x, _ in points],
            y=[y for _, y in points],
            mode="lines+markers",
            hoverinfo="skip",
            legendgroup=verb,
            showlegend=False,
            line={
                "color": colour,
                "width": 1.5 if stance else 1,
                "backoff": 0,
                "dash": "dot" if stance == "contrasting" else "solid",
            },
            marker={
                "symbol": "arrow",
                "angleref": "previous",
                "size": ([0] * middle + [9] + [0] * (middle + 1)) * len(links),
                "color": colour,
                "opacity": 1,
                "line": {"width": 0},
            },
        )
        # Unseen points carry the hover text, which the ends of a line would take from the dots.
        yield go.Scatter(
            x=[route[middle][0] for route in routes],
            y=[route[middle][1] for route in routes],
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


def _route(start: Point, end: Point, bend: Bend | None) -> list[Point]:
    """A straight line or a Bézier curve, whose middle point takes the arrow."""
    (x0, y0), (x2, y2) = start, end
    x1, y1 = bend(start, end) if bend else ((x0 + x2) / 2, (y0 + y2) / 2)
    return [
        (
            round((1 - t) ** 2 * x0 + 2 * t * (1 - t) * x1 + t**2 * x2, 3),
            round((1 - t) ** 2 * y0 + 2 * t * (1 - t) * y1 + t**2 * y2, 3),
        )
        for t in (_CURVED if bend else _STRAIGHT)
    ]
