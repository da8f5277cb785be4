"""The section on disputes, in the disputing papers' own sentences."""

from citeweave.agents.reviewer._brief import Brief
from citeweave.agents.reviewer._wording import (
    all_named,
    citing_words,
    named,
    sentence,
    spelt,
    titled,
)
from citeweave.core.prose import Sentence
from citeweave.core.text import counted
from citeweave.retrieval.survey import Opinion, Outline

_DEBATES_TOLD = 5
_QUOTED_AGAINST = 2


def disputes(outline: Outline) -> Brief:
    against = {number: outline.said_of(number, "contrasting") for number in outline.numbers}
    debated = [number for number in outline.numbers if against[number]]
    debated.sort(key=lambda n: -sum(one.quotation.confidence or 0 for one in against[n]))
    told, untold = sorted(debated[:_DEBATES_TOLD]), sorted(debated[_DEBATES_TOLD:])
    outside = [n for n in outline.numbers if outline.tally(n).contrasting and not against[n]]
    quoted: set[str] = set()
    # A sentence that disputes one paper while backing another is shown as the dispute.
    reserved = {one.quotation.text for number in told for one in against[number]}
    evidence = [_debate(outline, number, quoted, reserved) for number in told]
    rest = {
        "Work here was also judged to dispute ": untold,
        "Work outside this review was judged to dispute ": outside,
    }
    evidence.append([sentence(who, all_named(outline, ns), ".") for who, ns in rest.items() if ns])
    return Brief(
        "Disputes",
        opening=_basis(outline, any_found=bool(debated or outside)),
        evidence=evidence,
        task="In one paragraph, say what these papers disagree about, and what each side found.",
        sources=list(dict.fromkeys(n for one in told for n in (one, against[one][0].citing))),
    )


def _basis(outline: Outline, *, any_found: bool) -> list[Sentence]:
    judged = sum(tally.judged for tally in outline.tallies)
    if not judged:
        return [
            sentence(
                "The library has none of the sentences in which the work here is cited, so it "
                "cannot tell whether any of it has been disputed."
            ),
            sentence("Import the citing papers' PDFs or XML to find out."),
        ]
    total = max(sum(paper.citations for paper in outline.papers), judged)
    known = "each" if judged == total else f"{judged:,}"
    basis = (
        f"The work here has {counted(total, 'citation')} in the library, which holds the citing "
        f"sentence for {known}"
    )
    if not any_found:
        return [sentence(basis, ". None was judged to be a dispute, though some may be missed.")]
    return [sentence(basis, ". A classifier judged them, and it makes mistakes both ways.")]


def _debate(outline: Outline, number: int, quoted: set[str], reserved: set[str]) -> list[Sentence]:
    tally = outline.tally(number)
    support = f" and supported by {spelt(tally.supporting)}" * bool(tally.supporting)
    count = f" is disputed by {spelt(tally.contrasting, 'paper')}{support}."
    told = [sentence(titled(outline, number), count)]
    against = outline.said_of(number, "contrasting")
    for opinion in sorted(against[:_QUOTED_AGAINST], key=lambda one: one.citing):
        if opinion.quotation.text in quoted:
            told.append(sentence("See the sentence of ", named(outline, opinion.citing), " above."))
        else:
            told.append(_quoting(outline, opinion, ""))
        quoted.add(opinion.quotation.text)
    if others := sorted(opinion.citing for opinion in against[_QUOTED_AGAINST:]):
        told.append(sentence("See also ", all_named(outline, others), "."))
    for opinion in outline.said_of(number, "supporting"):
        if opinion.is_sure and opinion.quotation.text not in quoted | reserved:
            quoted.add(opinion.quotation.text)
            return [*told, _quoting(outline, opinion, "In its favour, ")]
    return told


def _quoting(outline: Outline, opinion: Opinion, opening: str) -> Sentence:
    found = opinion.quotation
    basis = "as you marked it" if found.corrected else f"confidence {found.confidence:.2f}"
    who = named(outline, opinion.citing, dated=True)
    return sentence(
        opening, who, f" wrote ({basis}): ", citing_words(opinion), quoting=[found.text]
    )
