import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeweave.core.questions import Filters
from citeweave.retrieval.request import Request
from citeweave.retrieval.survey import outline, subject_of
from citeweave.retrieval.survey._main_paths import main_paths
from tests.support.papers import names, paper
from tests.support.surveys import tide_papers


def outline_of(library, topic, top=40, **more):
    return outline(library._corpus(), Request(topic, top=top, **more))


@pytest.mark.parametrize(
    ("topic", "subject"),
    [
        ("A Systematic Literature Review on Tides", "Tides"),
        ("The state of the art in tides", "tides"),
        ("Tides: State of the Art and Future Challenges", "Tides"),
        ("Ebb: a survey of tides", "Ebb: tides"),
        ("Tides - a review", "Tides"),
        ("peer review of grants", "peer review of grants"),
        ("survey design", "survey design"),
        ("a survey of the", "a survey of the"),
    ],
)
def test_words_that_only_ask_for_a_review_are_dropped(topic, subject):
    assert subject_of(topic) == subject


def test_strands_become_themes_with_their_own_names(library_of):
    found = outline_of(library_of(tide_papers()), "a survey of tides")
    themes = {
        theme.label.partition(" and ")[0]: {names(found)[n - 1][:5] for n in theme.papers}
        for theme in found.themes
    }
    assert themes == {"Harbour gauges": {"gauge"}, "Satellite altimetry": {"radar"}}
    assert [names(found)[n - 1] for n in found.foundations] == ["gauge0", "radar0"]
    assert names(found)[found.recent[-1] - 1] == "radar6"


def test_the_graph_brings_in_a_founder_that_uses_other_words(library_of):
    papers = [each | {"references": [*each["references"], "moon"]} for each in tide_papers()[:14]]
    papers += [*tide_papers()[14:], paper("moon", [], 1900, title="The pull of the moon")]
    found = outline_of(library_of(papers), "tides", top=10)
    assert names(found)[found.foundations[0] - 1] == "moon"
    assert len(found.papers) == 10


def test_a_thin_topic_is_not_padded(sample):
    found = outline_of(sample, "ocean acidification")
    assert "sample-reef-13" in names(found)
    assert len(found.papers) <= 3
    assert any("not 40" in warning for warning in found.warnings)


def test_a_topic_stays_in_its_field(sample):
    found = outline_of(sample, "coral bleaching", top=100)
    assert len(found.papers) >= 20
    assert all(name.startswith("sample-reef") for name in names(found))
    assert "sample-reef-05" in [names(found)[n - 1] for n in found.foundations]
    assert 8 <= len(found.lineage.papers) <= 12
    assert set(found.lineage.links) <= set(found.links)
    assert found == outline_of(sample, "coral bleaching", top=100)


def test_filters_hold_for_disputers_too(sample):
    found = outline_of(sample, "coral bleaching", filters=Filters(year_to=2009))
    assert max(hit.year for hit in found.papers) == 2009
    assert any(tally.contrasting for tally in found.tallies)


def test_notices_and_second_copies_are_left_out(library_of):
    first = tide_papers()[0]
    copy = paper("copy", [], 2005, title=first["title"], authors=["Bo Other"])
    notice = paper("notice", [], 2005, title="Correction: tides at Aden")
    found = set(names(outline_of(library_of([*tide_papers(), copy, notice]), "tides")))
    assert len(found & {"gauge0", "copy"}) == 1
    assert "notice" not in found


@given(st.lists(st.tuples(st.integers(1, 25), st.integers(1, 25)), max_size=120))
def test_the_figure_is_a_small_acyclic_part_of_the_citations(links):
    path, figure = main_paths(links)
    forward = nx.DiGraph(link for link in links if link[0] < link[1])
    reduced = nx.transitive_reduction(forward.subgraph(figure.papers))
    assert set(figure.links) == set(reduced.edges)
    assert min(len(forward), 10) <= len(figure.papers) <= 12
    assert not list(nx.isolates(reduced))
    assert not path or nx.is_path(forward, path)


def test_the_papers_run_oldest_first(library_of):
    listed = outline_of(library_of(tide_papers()), "tides", top=5)
    assert len(listed.papers) == 5
    assert [hit.year for hit in listed.papers] == sorted(hit.year for hit in listed.papers)
