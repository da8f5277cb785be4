"""The look that the figures share, and text that Plotly shows as it is."""

import re
from collections.abc import Iterable

import plotly.graph_objects as go

from citeweave.core.answers import Hit
from citeweave.core.questions import Stance
from citeweave.core.text import counted, main_title
from citeweave.export.bibliographies import family_and_given
from citeweave.export.labels import byline, shortened, title_of, wrapped

# The grey with about the same contrast against a white page and a nearly black one.
INK = "#757a84"
GRID = "rgba(128,134,144,0.2)"
CLEAR = "rgba(0,0,0,0)"
FONT_SIZE = 12
# Blue against orange, which colour-blind readers can tell apart.
STANCE_COLOURS: dict[Stance | None, str] = {
    "supporting": "#2f86d0",
    "contrasting": "#e07000",
    "neutral": "#8c929c",
    None: "rgba(140,146,156,0.4)",
}
HOVER_COLUMNS = 36


def literal(lines: Iterable[str]) -> str:
    """Plotly reads tags, entities, $maths$ and %{fields} in any text."""
    return "<br>".join(re.sub("[<>&$%]", lambda c: f"&#{ord(c[0])};", line) for line in lines)


def blank(height: int) -> go.Figure:
    axis = {"gridcolor": GRID, "zeroline": False, "showgrid": False}
    layout = {
        "template": "none",
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 28, "b": 8},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"color": INK, "size": FONT_SIZE, "family": "Helvetica, Arial, sans-serif"},
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": "#222831",
            "bordercolor": INK,
            "font": {"color": "#fff"},
            "align": "left",
        },
        "legend": {
            "orientation": "h",
            "xref": "container",
            "yref": "container",
            "y": 0,
            "yanchor": "bottom",
            "x": 0,
        },
        "modebar": {
            "bgcolor": CLEAR,
            "color": INK,
            "activecolor": STANCE_COLOURS["supporting"],
            # The first would upload the figure to Plotly.
            "remove": ["sendChartToCloud", "select", "lasso", "autoscale"],
        },
        "xaxis": axis,
        "yaxis": axis,
    }
    return go.Figure(layout=layout)


def empty(explanation: str) -> go.Figure:
    figure = blank(220).update_xaxes(visible=False).update_yaxes(visible=False)
    text = literal(wrapped(explanation, 42, 8))
    return figure.add_annotation(
        text=text, font_size=14, showarrow=False, x=0.5, y=0.5, xref="paper", yref="paper"
    )


def short_label(paper: Hit) -> str:
    """`Roe 2001`, or the start of the title for a group's paper."""
    family, given = family_and_given(paper.authors[0]) if paper.authors else ("", "")
    is_a_person = given or len(family.split()) == 1
    name = family if is_a_person else main_title(title_of(paper))
    return " ".join(filter(None, [shortened(name, 16), str(paper.year or "")]))


def hover(paper: Hit) -> str:
    facts = [
        ", ".join(filter(None, [byline(paper), str(paper.year or "")])),
        shortened(paper.venue, HOVER_COLUMNS),
        f"Cited by {counted(paper.citations, 'paper')} in the library",
        "RETRACTED" * paper.retracted,
        "Cited only, not imported" * paper.stub,
    ]
    title = literal(wrapped(title_of(paper), HOVER_COLUMNS, 5))
    return f"<b>{title}</b><br>{literal(filter(None, facts))}"
