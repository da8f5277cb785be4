"""The lineage timeline: a row for each paper, with its dot at its year."""

import plotly.graph_objects as go

from citeweave.core.answers import Hit
from citeweave.core.browsing import CitationMap
from citeweave.export.labels import byline, shortened, title_of
from citeweave.export.lanes import oldest_first, without_short_cuts
from citeweave.ui.web.figures._marks import Point, arrows, dots
from citeweave.ui.web.figures._style import blank, empty, literal

_ROW = 40
_MARGINS = {"l": 160, "r": 16, "t": 50, "b": 70}
_NAME_COLUMNS, _TITLE_COLUMNS = 17, 24
_MOST_TICKS = 5


def lineage_timeline(found: CitationMap) -> go.Figure:
    """A citation that a longer path implies is drawn only if it takes a stance."""
    papers = {paper.id: paper for paper in found.papers}
    years = [paper.year for paper in found.papers if paper.year]
    if not years:
        return empty(
            "The library knows the year of none of these papers, so it cannot place them in time."
            if papers
            else "There is no lineage to show. Ask how one paper led to another, or for a review."
        )
    first, last = min(years), max(years)
    step = next(
        s for s in (1, 2, 5, 10, 20, 50, 100, 1000, 10**9) if last - first < s * _MOST_TICKS
    )
    ticks = {year: str(year) for year in range(first, last + 1) if year % step == 0}
    undated = last + step
    if len(years) < len(papers):
        ticks[undated] = "n.d."
    order = oldest_first(
        {paper.id: paper.year for paper in found.papers},
        [(link.cited, link.citing) for link in found.links],
    )
    rows = {name: row for row, name in enumerate(order)}
    places = {name: (papers[name].year or undated, row) for name, row in rows.items()}
    shown = _main_links(found, rows)
    figure = blank(_MARGINS["t"] + _ROW * len(rows) + _MARGINS["b"])
    pad = max((last - first) * 0.08, 0.6)

    def bend(citing: Point, cited: Point) -> Point:
        """Dots lie near a diagonal, along which straight lines would hide one another."""
        return cited[0] - pad, (4 * citing[1] + cited[1]) / 5

    figure.add_traces([*arrows(shown, places, bend), *dots(shown, places)])
    return figure.update_layout(
        margin=_MARGINS,
        showlegend=True,
        xaxis={
            "side": "top",
            "showgrid": True,
            "range": [first - pad, max(last, *ticks) + pad],
            "tickvals": list(ticks),
            "ticktext": list(ticks.values()),
            "tickangle": 0,
            "tickfont": {"size": 11},
        },
        yaxis={
            "showgrid": True,
            "automargin": True,
            "ticklabelstandoff": 6,
            "range": [len(rows) - 0.5, -0.5],
            "tickvals": list(rows.values()),
            "ticktext": [_label(papers[name]) for name in order],
        },
    )


def _main_links(found: CitationMap, rows: dict[str, int]) -> CitationMap:
    pairs = [(rows[link.cited], rows[link.citing]) for link in found.links]
    kept = set(without_short_cuts(len(rows), pairs))
    links = [
        link
        for link, (cited, citing) in zip(found.links, pairs, strict=True)
        if (cited, citing) in kept or cited > citing or link.stance not in (None, "neutral")
    ]
    return found.model_copy(update={"links": links})


def _label(paper: Hit) -> str:
    title = shortened(title_of(paper), _TITLE_COLUMNS)
    name = f"{shortened(byline(paper), _NAME_COLUMNS)} {paper.year or ''}".strip()
    return f"<b>{literal([name])}</b><br>{literal([title])}"
