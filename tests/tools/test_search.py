"""Finding one tool among hundreds."""

from itertools import product

import pytest

from citeweave.tools import Registry, built_in_registry, tool

QUANTITIES = [
    *("density", "viscosity", "entropy", "enthalpy", "heat capacity", "thermal conductivity"),
    *("boiling point", "refractive index", "surface tension", "diffusion length", "half-life"),
    *("reference spectrum", "mean free path", "charge", "turning radius", "reaction order"),
]
SUBJECTS = [
    *("gas", "alloy", "polymer", "protein", "crystal", "plasma", "solvent", "ceramic", "enzyme"),
    *("isotope", "semiconductor", "electrolyte", "membrane", "aerosol", "colloid", "glass"),
    *("mineral", "catalyst", "lipid", "fuel"),
]


def calculator(quantity, subject):
    def calculate(sample: str, temperature: float = 298) -> float:
        return temperature

    calculate.__doc__ = (
        f"Calculate the {quantity} of a {subject}.\n\nThe method follows a widely cited paper, "
        "and gives results for one sample from measured data."
    )
    return tool(group="physics", name=name_of(quantity, subject))(calculate)


def name_of(quantity, subject):
    return f"{subject} {quantity}".replace(" ", "_").replace("-", "_")


@pytest.fixture(scope="module")
def registry():
    generated = [calculator(*pair) for pair in product(QUANTITIES, SUBJECTS)]
    assert len(generated) > 300
    return Registry([*built_in_registry().values(), *generated])


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        ("who disagreed with this paper", "citing"),
        ("has anyone replicated the study?", "citing"),
        ("which papers cite it", "citing"),
        ("find articles about coral bleaching", "search"),
        ("what should I read next, similar to this one", "related"),
        ("the most original work on sleep", "novel"),
        ("which papers broke new ground", "disruptive"),
        ("disruptve papers", "disruptive"),
        ("what is usually discussed together with it", "co_mentioned"),
        ("how did one idea lead to another", "lineage"),
        ("what is in its bibliography", "references"),
        ("who wrote it, and was it retracted", "show"),
        ("what sample size did they use", "content"),
        ("write a survey of the field", "review"),
        ("how big is my library", "library_info"),
        ("download papers from arXiv", "fetch"),
        ("densities of alloys", "alloy_density"),
    ],
)
def test_a_plain_request_finds_its_tool_first(registry, request_, name):
    assert registry.search(request_, 1) == [registry[name]]


def test_every_tool_is_found_by_its_name_and_by_what_it_does(registry):
    assert all(registry.search(name, 1)[0].name == name for name in registry)
    for quantity, subject in product(QUANTITIES, SUBJECTS):
        plural = subject + ("es" if subject.endswith("s") else "s")
        (best,) = registry.search(f"I need the {quantity} for these {plural}", 1)
        assert best.name == name_of(quantity, subject)


@pytest.mark.parametrize("text", ["", "the of", "zebra", "?! \x00"])
def test_words_that_fit_nothing_find_nothing(registry, text):
    assert registry.search(text) == []
    assert Registry([]).search(text) == []
