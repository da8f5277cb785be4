"""The section on disputes, in the disputing papers' own sentences."""

from citeweave.agents.reviewer._brief import Brief
from citeweave.agents.reviewer._wording import Parts, all_named, named, quoted, sentence, spelt
from citeweave.core.prose import Sentence
from citeweave.retrieval.survey import Opinion, Outline

_HEADING = "Disputes"
_DEBATES_TOLD = 5
_QUOTED_AGAINST = 2


def disputes(outline: Outline) -> Brief:
    debated = [number for number in outline.numbers if _holding(outline, number, "contrasting")]
    debated.sort(key=lambda number: -outline.tallies[number - 1].contrasting)
    told, untold = sorted(debated[:_DEBATES_TOLD]), sorted(debated[_DEBATES_TOLD:])
    evidence = [_debate(outline, number) for number in told]
    outside = [
        n for n in outline.numbers if outline.tallies[n - 1].contrasting and n not in debated
    ]
    last = []
    if untold:
        last.append(sentence("Papers here also differ from ", all_named(outline, untold), "."))
    if outside:
        opening = "Papers in the library but outside this review differ from "
        last.append(sentence(opening, all_named(outline, outside), "."))
    critics = [o.citing for n in told for o in _holding(outline, n, "contrasting")[:1]]
    return Brief(
        _HEADING,
        opening=_basis(outline, any_found=bool(debated or outside)),
        evidence=[*evidence, last] if last else evidence,
        task="In one paragraph, say what these papers disagree about, and what each side found.",
        sources=list(dict.fromkeys(n for pair in zip(told, critics, strict=True) for n in pair)),
    )


def _basis(outline: Outline, *, any_found: bool) -> list[Sentence]:
    judged = sum(tally.judged for tally in outline.tallies)
    if not judged:
        return [
            sentence(
                "The library has none of the sentences in which these papers are cited, so it "
                "cannot tell whether any of them has been disputed."
            ),
            sentence("Import the citing papers' PDFs or XML to find out."),
        ]
    total = max(sum(paper.citations for paper in outline.papers), judged)
    known = "all" if judged == total else f"{judged:,} of the"
    basis = f"The library has the citing sentences for {known} {total:,} citations of these papers"
    if not any_found:
        return [sentence(basis, ", and none of them was judged to be a dispute.")]
    return [
        sentence(basis, "."),
        sentence("A classifier picked those below, so read its evidence."),
    ]


def _holding(outline: Outline, cited: int, stance: str) -> list[Opinion]:
    return [o for o in outline.opinions if o.cited == cited and o.quotation.stance == stance]


def _debate(outline: Outline, number: int) -> list[Sentence]:
    paper, tally = outline.paper(number), outline.tallies[number - 1]
    support = f" and supported by {spelt(tally.supporting)}" * bool(tally.supporting)
    told = [
        sentence(
            f"“{paper.title or paper.id}” by ",
            named(outline, number, dated=True),
            f" is disputed by {spelt(tally.contrasting, 'paper')}{support}.",
        )
    ]
    against = _holding(outline, number, "contrasting")
    for at, opinion in enumerate(sorted(against[:_QUOTED_AGAINST], key=lambda o: o.citing)):
        who = named(outline, opinion.citing, dated=True, first=True)
        told.append(_quoting(opinion, [*who, " added: " if at else " wrote: "]))
    if others := sorted(opinion.citing for opinion in against[_QUOTED_AGAINST:]):
        told.append(sentence("See also ", all_named(outline, others), "."))
    for opinion in _holding(outline, number, "supporting")[:1]:
        who = named(outline, opinion.citing, dated=True)
        told.append(_quoting(opinion, ["In its favour, ", *who, " wrote: "]))
    return told


def _quoting(opinion: Opinion, opening: Parts) -> Sentence:
    words = opinion.quotation.text
    return sentence(opening, quoted(words), quoting=[words])
