"""Plotly figures that read on light and dark pages, down to a phone's width."""

from citeweave.ui.web.figures._map import citation_map
from citeweave.ui.web.figures._stances import stance_chart
from citeweave.ui.web.figures._timeline import lineage_timeline

__all__ = ["citation_map", "lineage_timeline", "stance_chart"]
