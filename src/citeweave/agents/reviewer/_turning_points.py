"""The section on turning points, each with the counts that make it one."""

from citeweave.agents.reviewer._brief import Brief
from citeweave.agents.reviewer._wording import recalled, sentence, spelt
from citeweave.core.prose import Sentence
from citeweave.retrieval.survey import Outline

_HEADING = "Turning points"


def turning_points(outline: Outline) -> Brief:
    if not outline.turning_points:
        why = (
            "On the citations that the library holds, no paper here stands out for displacing "
            "earlier work, for joining distant ideas, or for its uptake."
        )
        return Brief(_HEADING, opening=[sentence(why)])
    paragraphs = []
    for kind, tell in (("disruption", _disruption), ("novelty", _novelty), ("uptake", _uptake)):
        numbers = [number for number, turn in outline.turning_points if turn == kind]
        paragraphs.append(
            [told for at, n in enumerate(numbers) for told in tell(outline, n, not at)]
        )
    return Brief(
        _HEADING,
        evidence=list(filter(None, paragraphs)),
        task="In one paragraph, say what was new in each of these turning points, oldest first.",
        sources=[number for number, _ in outline.turning_points],
    )


def _disruption(outline: Outline, number: int, is_first: bool) -> list[Sentence]:
    found = outline.paper(number).disruption
    assert found is not None
    citers = f"{found.ni:,} of {found.ni + found.nj:,}"
    rank = f", above {int(found.percentile)}% of papers from its period" if found.percentile else ""
    score = f"(disruption {found.scinet:.2f}{rank})."
    if not is_first:
        return [
            sentence(
                "The same holds for ", recalled(outline, number), f", at {citers} citers {score}"
            )
        ]
    return [
        sentence(
            "Later work tends to cite ",
            recalled(outline, number),
            f" in place of its forerunners: {citers} citers cite none of its references {score}",
        )
    ]


def _novelty(outline: Outline, number: int, is_first: bool) -> list[Sentence]:
    paper = outline.paper(number)
    assert paper.novelty is not None
    percentile = paper.novelty.percentile
    rank = f", more novel than {int(percentile)}% of papers from its period" if percentile else ""
    did = " brought together references that earlier work had seldom cited together"
    return [
        sentence(
            recalled(outline, number),
            did if is_first else " also made an unusual combination",
            f" (z = {paper.novelty.z:.1f}{rank}), and {spelt(len(outline.citers(number)))} of the "
            "papers here cite it.",
        )
    ]


def _uptake(outline: Outline, number: int, is_first: bool) -> list[Sentence]:
    citing, later = outline.uptake(number)
    if not is_first:
        return [sentence("So was ", recalled(outline, number), f", by {citing} of {later}.")]
    return [
        sentence(
            recalled(outline, number),
            f" was widely taken up: it is cited by {citing} of the {later} later papers here whose "
            "references are known.",
        )
    ]
