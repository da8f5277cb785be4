"""What citing sentences say of a review's papers."""

from collections.abc import Iterable
from typing import NamedTuple

from citeweave.graph_store.protocol import Mask
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import quotation
from citeweave.retrieval.stance import Judgment
from citeweave.retrieval.stances import Context, contexts_of
from citeweave.retrieval.survey._records import Opinion, Tally

_SURE_ENOUGH = 0.6
_PARAGRAPHS_JUDGED = 300
_WORKS_IN_A_SPECIFIC_SENTENCE = 2
_CITATIONS_PER_NEWCOMER = 8


class Remark(NamedTuple):
    """What one paper says of another: its surest dispute, or else support, or else a mention."""

    citing: int
    cited: int
    context: Context
    judgment: Judgment

    @property
    def is_specific(self) -> bool:
        (_, _, paragraph), mention = self.context
        works = {m.reference for m in paragraph.mentions if m.sentence == mention.sentence}
        is_technical = self.judgment.intent == "method" or "method" in paragraph.section.lower()
        return len(works) <= _WORKS_IN_A_SPECIFIC_SENTENCE and not is_technical


def remarks_on(corpus: Corpus, keys: Iterable[int]) -> list[Remark]:
    """The surest first. A doubtful stance counts as neutral."""
    found = []
    for cited in keys:
        contexts = contexts_of(corpus.paragraphs_citing(cited)[:_PARAGRAPHS_JUDGED], cited)
        for context, judgment in zip(contexts, corpus.stances.judge(contexts), strict=True):
            if judgment.stance == "neutral" or judgment.confidence < _SURE_ENOUGH:
                judgment = judgment._replace(stance="neutral", confidence=0.0)
            found.append(Remark(context.citing.citing, cited, context, judgment))
    by_pair: dict[tuple[int, int], Remark] = {}
    for remark in sorted(found, key=_precedence):
        by_pair.setdefault((remark.citing, remark.cited), remark)
    return list(by_pair.values())


def _precedence(remark: Remark) -> tuple[bool, float, bool]:
    return (
        remark.judgment.stance != "contrasting",
        -remark.judgment.confidence,
        not remark.is_specific,
    )


def opinions(corpus: Corpus, remarks: list[Remark], numbers: dict[int, int]) -> list[Opinion]:
    """The remarks worth quoting, between the papers that `numbers` gives a number to."""
    return [
        Opinion(
            citing=numbers[one.citing],
            cited=numbers[one.cited],
            quotation=quotation(
                corpus, one.context, one.judgment if one.judgment.confidence else None
            ),
            is_specific=one.is_specific,
        )
        for one in remarks
        if one.citing in numbers
        and one.cited in numbers
        and (one.judgment.confidence or one.is_specific)
    ]


def with_disputers(
    keys: list[int], remarks: list[Remark], allowed: Mask, limit: int, kept: Iterable[int]
) -> list[int]:
    """`keys`, best first, with a few papers that dispute them in place of the weakest."""
    chosen, needed = list(keys), set(kept)
    room = limit // _CITATIONS_PER_NEWCOMER
    for citing, cited, _, judgment in remarks:
        if judgment.stance != "contrasting" or cited not in chosen or not allowed[citing]:
            continue
        if citing not in chosen:
            spare = [key for key in chosen if key not in needed and key != cited]
            if not room or not (spare or len(chosen) < limit):
                continue
            if len(chosen) >= limit:
                chosen.remove(spare[-1])
            chosen.append(citing)
            room -= 1
        needed |= {citing, cited}
    return chosen


def tally(remarks: Iterable[Remark], key: int) -> Tally:
    stances = [remark.judgment.stance for remark in remarks if remark.cited == key]
    return Tally(
        judged=len(stances),
        supporting=stances.count("supporting"),
        contrasting=stances.count("contrasting"),
    )
