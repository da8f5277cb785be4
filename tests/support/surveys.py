"""A small made-up field with two strands, and ways to read a review of it."""

import re

from tests.support.papers import paper

_STRANDS = {
    "gauge": ("Harbour gauges", "pressure sensors on the quay"),
    "radar": ("Satellite altimetry", "orbital radar over the ocean"),
}
_PLACES = ["Aden", "Brest", "Cork", "Dakar", "Eilat", "Faro", "Genoa"]


def tide_papers():
    """In each strand, every paper cites all those before it. Three papers are on bees."""
    papers = [
        paper(
            f"{strand}{n}",
            [f"{strand}{earlier}" for earlier in range(n)],
            1990 + 4 * n + (strand == "radar"),
            title=f"{name} for tides at {place}",
            abstract=f"Tides are important to shipping. We show that {means} measure tides at "
            f"{place} within {n + 10 * len(name)} centimetres.",
            authors=[f"Ann {place}{strand}"],
        )
        for strand, (name, means) in _STRANDS.items()
        for n, place in enumerate(_PLACES)
    ]
    bees = [paper(f"bee{n}", [], title=f"Honeybee dances in {_PLACES[n]}") for n in range(3)]
    return papers + bees


def sentences(review, heading=None):
    return [
        sentence
        for section in review.sections
        if heading in (None, section.heading)
        for paragraph in section.paragraphs
        for sentence in paragraph
    ]


def text(review, heading=None):
    return " ".join(sentence.to_markdown() for sentence in sentences(review, heading))


def cited(review, heading=None):
    numbers = (number for sentence in sentences(review, heading) for number in sentence.cited)
    return [review.papers[n - 1].id.removeprefix("id:") for n in dict.fromkeys(numbers)]


def assert_sound(review):
    """Every paper is cited, in order of first appearance, and quoted only in its own words."""
    assert cited(review) == [found.id.removeprefix("id:") for found in review.papers]
    assert all(found.evidence for found in review.papers)
    for sentence in sentences(review):
        if sentence.basis == "quoted":
            papers = [review.papers[number - 1] for number in sentence.cited]
            quotations = [item.text for found in papers for item in found.evidence]
            known = [found.abstract for found in papers]
            known += [item.paragraph or "" for found in papers for item in found.evidence]
            for words in sentence.support:
                assert words in quotations
                assert any(words in source for source in known)
    shown = {int(number) for number in re.findall(r"(?<!\\)\[(\d+)\]", review.answer)}
    assert shown == set(range(1, len(review.papers) + 1))
