"""The citation map: papers lie close when few citations separate them."""

from collections import Counter

import numpy as np
import plotly.graph_objects as go

from citeweave.core.browsing import CitationMap
from citeweave.ui.web.figures._marks import arrows, diameters, dots
from citeweave.ui.web.figures._placing import HEIGHT, WIDTH, place_dots, place_labels
from citeweave.ui.web.figures._style import FONT_SIZE, blank, empty, literal, short_label

_TOP, _LEGEND = 28, 70


def citation_map(found: CitationMap) -> go.Figure:
    """The most cited papers are labelled as far as there is room; all have hover text."""
    if not found.papers:
        return empty("There are no papers to map. Search the library, or ask a question first.")
    cited_here = Counter(link.cited for link in found.links)
    papers = sorted(found.papers, key=lambda p: (-cited_here[p.id], -p.citations, p.id))
    index = {paper.id: at for at, paper in enumerate(papers)}
    sizes = np.array(list(diameters(papers).values()))
    labels = list(map(short_label, papers))
    widths = np.array(list(map(_width, labels)))
    pairs = [(index[link.citing], index[link.cited]) for link in found.links]
    points = place_dots(pairs, sizes, widths)
    places = dict(zip(index, map(tuple, points.tolist()), strict=True))
    annotations = [
        {
            "text": literal([labels[at]]),
            "x": points[at, 0],
            "y": points[at, 1],
            "xshift": right,
            "yshift": up,
            "xanchor": "center",
            "yanchor": "middle",
            "showarrow": False,
        }
        for at, (right, up) in place_labels(points, sizes, widths).items()
    ]
    figure = blank(_TOP + HEIGHT + _LEGEND)
    figure.add_traces([*arrows(found, places), *dots(found, places)])
    figure.update_layout(
        annotations=annotations,
        margin={"t": _TOP, "b": _LEGEND},
        showlegend=True,
        xaxis={"visible": False, "range": [0, WIDTH]},
        yaxis={"visible": False, "range": [0, HEIGHT]},
    )
    if not found.links:
        note = "The library knows of no citation among these."
        figure.update_layout(title={"text": note, "font": {"size": FONT_SIZE}, "x": 0.02})
    return figure


def _width(label: str) -> float:
    """In pixels, on the generous side."""
    ems = (1 if c in "MWmw…" or ord(c) > 0x2000 else 0.74 if c.isupper() else 0.55 for c in label)
    return FONT_SIZE * sum(ems) + 2
