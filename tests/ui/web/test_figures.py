import html
import re
from itertools import combinations

import pytest
from hypothesis import given, settings

from citeweave.core.answers import Evidence, Hit
from citeweave.core.browsing import CitationMap, Link
from citeweave.ui.web.figures import citation_map, lineage_timeline, stance_chart
from citeweave.ui.web.figures._map import _width
from tests.support.reviews import awkward, review_with


def map_of(*years, links=()):
    papers = [Hit(id=f"id:{n}", title=f"Paper {n}", year=year) for n, year in enumerate(years)]
    return CitationMap(papers=papers, links=[Link(f"id:{a}", f"id:{b}") for a, b in links])


def dots(figure):
    traces = (trace for trace in figure.data if trace.customdata)
    return {name: (x, y) for t in traces for name, x, y in zip(t.customdata, t.x, t.y, strict=True)}


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts(inner)


@settings(max_examples=15)
@given(awkward)
def test_text_stays_text(text):
    answer = review_with(f"<i>$%{{x}}{text}")
    answer.subjects = answer.papers[:1]
    found = CitationMap(papers=answer.papers, links=[Link("id:b", answer.papers[0].id)])
    for figure in (citation_map(found), lineage_timeline(found), stance_chart(answer)):
        written = " ".join(texts(figure.to_dict()))
        assert not re.search("[<>&$%]", re.sub(r"</?b>|<br>|&#\d+;", "", written))
        assert "<i>$%{x}" in html.unescape(written)


def test_the_map_is_repeatable_and_labels_its_hubs_without_overlap(sample):
    found = sample.citation_map([paper.id for paper in sample.browse("coral").papers])
    figure = citation_map(found)
    assert figure == citation_map(found)
    assert len(set(dots(figure).values())) == len(found.papers)
    labels = [(a.x + a.xshift, a.y + a.yshift, _width(a.text)) for a in figure.layout.annotations]
    assert "ScorchTally 2002" in [label.text for label in figure.layout.annotations]
    for (x, y, width), (other_x, other_y, other_width) in combinations(labels, 2):
        assert abs(y - other_y) >= 14 or abs(x - other_x) >= (width + other_width) / 2


@pytest.mark.parametrize("draw", [citation_map, lineage_timeline])
@pytest.mark.parametrize("years", [[2000], [2000, 2000], [1665, None, 2020]])
def test_small_maps_with_rings(draw, years):
    ring = [(n, (n + 1) % len(years)) for n in range(len(years))] if years[1:] else []
    places = dots(draw(map_of(*years, links=ring)))
    assert len(set(places.values())) == len(years)
    assert all(abs(x) + abs(y) < 10_000 for x, y in places.values())


def test_the_timeline_runs_by_year_and_its_arrows_point_at_the_cited():
    figure = lineage_timeline(map_of(2010, 1990, 2000, links=[(0, 2), (2, 1), (0, 1)]))
    assert dots(figure) == {"id:1": (1990, 0), "id:2": (2000, 1), "id:0": (2010, 2)}
    line = figure.data[0].x
    assert (line.count(None), line[0], line[line.index(None) - 1]) == (2, 2010, 2000)


def test_each_citer_counts_once_in_its_year():
    answer = review_with()
    answer.papers[1].evidence = [
        Evidence(kind="sentence", text="", stance=stance, confidence=confidence)
        for stance, confidence in [("neutral", 0.9), ("contrasting", 0.7), ("supporting", 0.6)]
    ]
    figure = stance_chart(answer)
    assert figure.data[0].x == ("2001", "2002", "2003", "2004", "n.d.")
    assert {bars.name: bars.y for bars in figure.data} == {
        "Contrasting (1)": (0, 0, 0, 1, 0),
        "No sentence (3)": (1, 0, 0, 1, 1),
    }


def test_empty_figures_explain_themselves():
    for figure, words in [
        (citation_map(CitationMap()), "no papers"),
        (lineage_timeline(CitationMap()), "no lineage"),
        (lineage_timeline(map_of(None)), "year"),
        (stance_chart(review_with(papers=[], reason="Nobody cites it.")), "Nobody"),
    ]:
        assert words in figure.layout.annotations[0].text
