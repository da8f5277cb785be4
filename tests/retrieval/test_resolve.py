import pytest

import citeweave
from tests.support.papers import paper, write_papers

PAPERS = [
    paper(
        "river",
        ["doi:10.5555/stub", {"title": "An old treatise on estuaries", "year": 1950}],
        title="TideRiver: visualizing currents over time",
        authors=["Harbour Consortium", "Estuary Team"],
        doi="10.5555/River",
        pmid="123456",
        arxiv="2101.00001",
        openalex="W1234567",
    ),
    paper("maps", title="Reef-maps: a space-filling view of coral"),
    paper("cubed", title="R³ Rapid Reef Rendering"),
    paper("one", title="Sediment transport in lagoons, Part I"),
    paper("two", title="Sediment transport in lagoons, Part II"),
    paper("probe", title="Probing KELP for bias"),
    paper("not", title="Salinity is not all you need"),
    paper("plot", title="Stacking water columns", abstract="We introduce Brinegraph, a chart."),
    paper("initials", title="Latent Current Allocation"),
    paper("supervised", title="Supervised mapping of seagrass"),
    paper("twin1", title="Editorial", year=2001),
    paper("twin2", title="Editorial", year=2002),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("resolve")
    with citeweave.open(folder) as opened:
        opened.add(write_papers(folder / "papers.jsonl", PAPERS))
        yield opened


@pytest.mark.parametrize(
    "name",
    [
        "10.5555/RIVER",
        "https://doi.org/10.5555/river",
        "123456",
        "arXiv:2101.00001v2",
        "W1234567",
        "river",
        "tideriver visualizing currents over time.",
        "TideRiver",
        "tide river",
        "the TideRiver paper",
        "TideRiver (2000)",
    ],
)
def test_sure_names_need_no_note(library, name):
    found = library.show(name)
    assert (found.doi, found.warnings) == ("10.5555/river", [])


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("TideRivre", "TideRiver"),
        ("TideRiver: visualising curents over time", "TideRiver"),
        ("visualizing currents", "TideRiver"),
        ("Consortium et al. 2000", "TideRiver"),
        ("R3", "R³"),
        ("Brinegraph", "Stacking"),
        ("LCA", "Latent"),
        ("treatise on estuaries", "An old"),
        ("sediment transport part II", "Sediment transport in lagoons, Part II"),
    ],
)
def test_looser_names_say_which_paper_was_taken(library, name, title):
    found = library.show(name)
    assert found.title.startswith(title)
    assert found.title in found.warnings[0]


@pytest.mark.parametrize(
    "name",
    [
        "10.5555/absent",
        "TideLake",
        "KELP",
        "Salinity is all you need",
        "Unsupervised mapping of seagrass",
        "Sediment transport in lagoons, Part III",
        "TideRiver 1987",
        "Consortium et al. 2005",
        "the",
        "???",
    ],
)
def test_a_different_paper_is_never_taken(library, name):
    with pytest.raises(citeweave.PaperNotFoundError):
        library.show(name)


@pytest.mark.parametrize(
    ("name", "ids"),
    [("Editorial", ["id:twin1", "id:twin2"]), ("Sediment transport", ["id:one", "id:two"])],
)
def test_several_that_fit_are_listed(library, name, ids):
    with pytest.raises(citeweave.AmbiguousPaperError) as raised:
        library.show(name)
    assert [candidate.id for candidate in raised.value.candidates] == ids


def test_a_year_settles_a_tie(library):
    assert library.show("Editorial 2002").id == "id:twin2"


def test_long_titles_that_fit_a_misspelling_equally_are_both_offered(library_of):
    title = "Mapping seagrass meadows along turbid tropical"
    others = [paper(f"n{n}", title=f"{title} coasts, survey {n}") for n in range(40)]
    twins = [paper(str(year), title=f"{title} coasts", year=year) for year in (2001, 2002)]
    library = library_of([*others, *twins, paper("bays", title=f"{title} bays")])
    assert library.show(f"{title} bays".replace("meadows", "maedows")).id == "id:bays"
    with pytest.raises(citeweave.AmbiguousPaperError) as raised:
        library.show(f"{title} coasts".replace("meadows", "maedows"))
    assert [found.id for found in raised.value.candidates[:2]] == ["id:2001", "id:2002"]
