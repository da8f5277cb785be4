"""The stance chart: how a paper's citers took it, year by year."""

from collections import defaultdict

import plotly.graph_objects as go

from citeweave.core.answers import Answer, Hit
from citeweave.core.questions import Stance
from citeweave.core.text import counted
from citeweave.export.labels import shortened, title_of, wrapped
from citeweave.ui.web.figures._style import (
    FONT_SIZE,
    HOVER_COLUMNS,
    STANCE_COLOURS,
    blank,
    empty,
    literal,
)

_PAPERS_ON_HOVER = 5
_UNDATED = "n.d."


def stance_chart(answer: Answer) -> go.Figure:
    """For an answer that lists citers. Each counts once, by its surest sentence with a stance."""
    if not answer.papers:
        return empty(answer.reason or "There are no citers to chart. Choose a paper that has some.")
    groups: dict[Stance | None, dict[str, list[Hit]]] = defaultdict(lambda: defaultdict(list))
    for paper in answer.papers:
        groups[_stance(paper)][str(paper.year or _UNDATED)].append(paper)
    years = [paper.year for paper in answer.papers if paper.year]
    columns = list(map(str, range(min(years), max(years) + 1))) if years else []
    columns += [_UNDATED] * (len(years) < len(answer.papers))
    figure = blank(380)
    for stance in filter(groups.__contains__, STANCE_COLOURS):
        figure.add_trace(_bars(stance, groups[stance], columns))
    tallest = max(sum(len(group.get(c, [])) for group in groups.values()) for c in columns)
    return figure.update_layout(
        barmode="stack",
        showlegend=True,
        legend={"traceorder": "normal"},
        margin={"l": 48, "t": 84, "b": 76},
        title={"text": _title(answer), "font": {"size": FONT_SIZE + 1}, "x": 0.02, "y": 0.93},
        xaxis={"type": "category", "nticks": 7, "tickangle": 0},
        yaxis={"title": "Citing papers", "showgrid": True, "dtick": 1 if tallest < 8 else None},
    )


def _stance(paper: Hit) -> Stance | None:
    judged = [item for item in paper.evidence if item.stance]
    surest = max(judged, key=lambda e: (e.stance != "neutral", e.confidence or 1), default=None)
    return surest.stance if surest else None


def _bars(stance: Stance | None, by_year: dict[str, list[Hit]], columns: list[str]) -> go.Bar:
    name = (stance or "no sentence").capitalize()
    cells = [by_year.get(column, []) for column in columns]
    return go.Bar(
        name=f"{name} ({sum(map(len, cells)):,})",
        x=columns,
        y=list(map(len, cells)),
        hovertext=[_hover(f"{name}, {c}", cell) for c, cell in zip(columns, cells, strict=True)],
        hoverinfo="text",
        marker={
            "color": STANCE_COLOURS[stance],
            "pattern": {"shape": "/" if stance == "contrasting" else "", "fillmode": "overlay"},
        },
    )


def _hover(heading: str, papers: list[Hit]) -> str:
    titles = [shortened(title_of(paper), HOVER_COLUMNS) for paper in papers[:_PAPERS_ON_HOVER]]
    titles += [f"and {len(papers) - len(titles):,} more"] * (len(papers) > len(titles))
    return f"<b>{heading}: {counted(len(papers), 'paper')}</b><br>{literal(titles)}"


def _title(answer: Answer) -> str:
    shown = len(answer.papers)
    part = f"{shown:,} of {answer.total:,} citers" if (answer.total or 0) > shown else "Citers"
    subject = "".join(f" of {paper.label}" for paper in answer.subjects[:1])
    lines = wrapped(part + subject, 48, 2)
    if not any(map(_stance, answer.papers)):
        lines.append("Import the citers' full texts to see their stances.")
    return literal(lines)
