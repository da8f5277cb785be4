"""GraphML, for Gephi, Cytoscape and NetworkX. An edge runs from the citing to the cited paper."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from citeweave.export.entries import Selection

_TYPES = {
    "label": "string",
    "title": "string",
    "doi": "string",
    "year": "int",
    "authors": "string",
    "venue": "string",
    "stub": "boolean",
    "retracted": "boolean",
}
_PAPERS_PER_REPORT = 1000
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def graphml(selection: Selection) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for name, kind in _TYPES.items():
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    graph, keys = selection.graph, selection.keys
    is_node = np.zeros(len(graph), dtype=bool)
    is_node[keys] = is_node[graph.cites[keys].indices] = True
    ids = {}
    nodes = replace(selection, keys=np.flatnonzero(is_node))
    for key, paper in zip(nodes.keys.tolist(), nodes.papers(), strict=True):
        ids[key] = paper.id
        flags = {name: str(getattr(paper, name)).lower() for name in ("stub", "retracted")}
        values = dict(paper) | flags | {"label": paper.label, "authors": "; ".join(paper.authors)}
        data = (
            f'<data key="{name}">{escape(str(values[name]))}</data>'
            for name in _TYPES
            if values[name]
        )
        yield _line(f"<node id={quoteattr(paper.id)}>{''.join(data)}</node>")
    for done, key in enumerate(keys.tolist()):
        if done % _PAPERS_PER_REPORT == 0:
            selection.progress("Exporting citations", done, len(keys))
        source = quoteattr(ids[key])
        for cited in sorted(ids[reference] for reference in graph.references(key).tolist()):
            yield _line(f"<edge source={source} target={quoteattr(cited)}/>")
    yield "</graph>\n</graphml>\n"


def _line(markup: str) -> str:
    return _NOT_XML.sub("", markup) + "\n"
