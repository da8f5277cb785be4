"""Papers introduced one after another in their own words, joined by their citations."""

from collections.abc import Sequence
from itertools import cycle, groupby, pairwise
from math import ceil

from citeweave.agents.reviewer._claims import Claim, claim_of, stems_of
from citeweave.agents.reviewer._cues import POINTS_BACK
from citeweave.agents.reviewer._wording import (
    Parts,
    all_named,
    citing_words,
    listed,
    named,
    namesakes,
    quoted,
    sentence,
    spelt,
    titled,
)
from citeweave.core.prose import Prose, Sentence
from citeweave.retrieval.survey import Opinion, Outline

_PAPERS_IN_A_PARAGRAPH = 4
_WORDS_IN_A_DESCRIPTION = 45
_WORDS_SHARED_WITH_THE_TITLE = 2


def narrate(outline: Outline, numbers: Sequence[int], *, in_full: bool = False) -> Prose:
    """Paragraphs of even length. `in_full` adds each title, and how many of the others cite it."""
    count = ceil(len(numbers) / (_PAPERS_IN_A_PARAGRAPH - in_full))
    breaks = [len(numbers) * at // count for at in range(count + 1)] if count else []
    narrator = _Narrator(outline, in_full)
    return [narrator.paragraph(numbers[start:end]) for start, end in pairwise(breaks)]


class _Narrator:
    """Remembers what a section has said, so that it can refer back and not repeat itself."""

    def __init__(self, outline: Outline, in_full: bool) -> None:
        self._outline = outline
        self._in_full = in_full
        self._told: list[int] = []
        self._previous: int | None = None
        """The paper that the last sentence was about."""
        self._last_opening = ""
        self._quoted: set[str] = set()
        self._building = cycle(["Building on", "Drawing on", "Citing"])
        self._saying = cycle(["wrote", "reported"])

    def paragraph(self, numbers: Sequence[int]) -> list[Sentence]:
        self._previous = None
        told: list[Sentence] = []
        for is_bare, group in groupby(numbers, self._is_bare):
            run = list(group)
            if is_bare:
                told.append(self._listed(run))
                self._told += run
                self._previous = None
            else:
                told += [one for number in run for one in self._introduced(number)]
        return told

    def _is_bare(self, number: int) -> bool:
        return not (claim_of(self._outline.paper(number)) or self._description(number))

    def _description(self, number: int) -> Opinion | None:
        """What another of the papers cites it for, in a sentence that is mostly about it."""
        title = stems_of(self._outline.paper(number).title)
        fitting = (
            opinion
            for opinion in self._outline.opinions
            if opinion.cited == number
            and opinion.is_specific
            and opinion.quotation.stance != "contrasting"
            and opinion.quotation.text not in self._quoted
            and not POINTS_BACK.match(opinion.quotation.text)
            and len(opinion.quotation.text.split()) <= _WORDS_IN_A_DESCRIPTION
            and len(title & stems_of(opinion.quotation.text)) >= _WORDS_SHARED_WITH_THE_TITLE
            and not self._outline.paper(opinion.citing).retracted
        )
        return min(fitting, key=lambda one: one.quotation.stance is not None, default=None)

    def _listed(self, numbers: list[int]) -> Sentence:
        works = [[*titled(self._outline, n), self._standing(n, " ({})")] for n in numbers]
        if self._told and all(map(self._is_bare, self._told)):
            return sentence("It also includes ", listed(works), ".")
        return sentence("The work includes ", listed(works), ", with nothing here to quote.")

    def _introduced(self, number: int) -> list[Sentence]:
        outline = self._outline
        if claim := claim_of(outline.paper(number)):
            told = [self._in_its_words(number, claim)]
            self._previous = number
        elif opinion := self._description(number):
            self._quoted.add(opinion.quotation.text)
            work = [*titled(outline, number), self._standing(number, " ({})")]
            opening = ["Citing ", *work, ", ", *named(outline, opinion.citing), " wrote: "]
            told = [sentence(opening, citing_words(opinion), quoting=[opinion.quotation.text])]
            self._previous = None
        else:
            told = [self._listed([number])]
        self._told.append(number)
        if critics := sorted(
            one.citing for one in outline.said_of(number, "contrasting") if one.is_sure
        ):
            told.append(sentence("That work was disputed by ", all_named(outline, critics), "."))
            self._previous = None
        return told

    def _in_its_words(self, number: int, claim: Claim) -> Sentence:
        outline = self._outline
        if self._in_full:
            title = outline.paper(number).title
            opening: Parts = [f"In “{title}”", self._standing(number, ", {}"), ", "]
            subject = [*opening, *named(outline, number, dated=True)]
        elif link := self._link(number):
            subject = [*link, ", ", *named(outline, number, dated=True)]
        else:
            time = self._time(number)
            subject = [time, *named(outline, number, dated=not time)]
        if outline.paper(number).retracted:
            return sentence(subject, " claimed: ", quoted(claim.words), quoting=[claim.words])
        said = f" {claim.verb} " if claim.verb else f" {next(self._saying)}: "
        return sentence(subject, said, quoted(claim.rest or claim.words), quoting=[claim.words])

    def _standing(self, number: int, frame: str) -> str:
        if not self._in_full:
            return ""
        whom = "" if self._told else " of the papers here"
        return frame.format(f"cited by {spelt(len(self._outline.citers(number)))}{whom}")

    def _link(self, number: int) -> Parts:
        """An opening that names the latest of the papers already told that this one cites."""
        outline = self._outline
        stances = {o.cited: o.quotation.stance for o in outline.opinions if o.citing == number}
        cited = [
            other
            for other in self._told
            if other in outline.references(number)
            and stances.get(other) != "contrasting"
            and not outline.paper(other).retracted
        ]
        if not cited:
            return []
        earlier = cited[-1]
        if earlier != self._previous:
            if self._last_opening in ("link", "sequel"):
                return []
            self._last_opening = "link"
            return [f"{next(self._building)} ", *named(outline, earlier)]
        is_own = not set(outline.paper(number).authors).isdisjoint(outline.paper(earlier).authors)
        is_sequel = is_own and self._last_opening != "sequel"
        self._last_opening = "sequel" if is_sequel else "link"
        return ["Following this up" if is_sequel else f"{next(self._building)} this work"]

    def _time(self, number: int) -> str:
        year = self._outline.paper(number).year
        earlier = self._outline.paper(self._previous).year if self._previous else None
        gaps = {0: "The same year, ", 1: "A year later, "}
        # A namesake is given its year in any case.
        opening = f"In {year}, " if year and not namesakes(self._outline, number) else ""
        if opening and year and earlier:
            opening = gaps.get(year - earlier, opening)
        is_repeat = opening[:3] == self._last_opening
        self._last_opening = "" if is_repeat else opening[:3]
        return "" if is_repeat else opening
