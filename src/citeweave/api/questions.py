"""Asking things of a library."""

from typing import Unpack, get_args

from citeweave.api.arguments import (
    FilterArguments,
    check_choice,
    checked_filters,
)
from citeweave.api.base import LibraryBase
from citeweave.core.answers import Answer
from citeweave.core.details import PaperDetails
from citeweave.core.questions import (
    DEFAULT_HOPS,
    MAX_HOPS,
    Intent,
    LineageRule,
    Question,
    Stance,
    checked_text,
    checked_top,
)
from citeweave.retrieval import answering
from citeweave.retrieval.details import details
from citeweave.retrieval.resolve import names_a_paper
from citeweave.retrieval.write_up import write_details


class Questions(LibraryBase):
    def search(
        self, text: str, *, top: int | None = None, **filters: Unpack[FilterArguments]
    ) -> Answer:
        """Papers that match a text, by words and by meaning."""
        return self._answer("search", topic=text, top=top, filters=filters)

    def related(
        self, text: str, *, top: int | None = None, **filters: Unpack[FilterArguments]
    ) -> Answer:
        """What to read or cite for a text, or for a paper given by its id, title or short name."""
        if names_a_paper(self._corpus(), checked_text(text, "text")):
            return self._answer("related", text, top=top, filters=filters)
        return self._answer("related", topic=text, top=top, filters=filters)

    def novel(
        self,
        topic: str | None = None,
        *,
        top: int | None = None,
        **filters: Unpack[FilterArguments],
    ) -> Answer:
        """Papers that joined references which earlier work had kept apart."""
        return self._answer("novel", topic=topic or None, top=top, filters=filters)

    def disruptive(
        self,
        topic: str | None = None,
        *,
        top: int | None = None,
        **filters: Unpack[FilterArguments],
    ) -> Answer:
        """Papers that later work cites instead of their predecessors."""
        return self._answer("disruptive", topic=topic or None, top=top, filters=filters)

    def citing(
        self,
        paper: str,
        *,
        stance: Stance | None = None,
        top: int | None = None,
        **filters: Unpack[FilterArguments],
    ) -> Answer:
        """The papers that cite one, or that take a stance on it: all, unless `top` is given."""
        check_choice("stance", stance, [None, *get_args(Stance)])
        top = len(self._corpus().graph) if top is None else top
        intent: Intent = stance if stance in ("supporting", "contrasting") else "citing"
        return self._answer(intent, paper, top=top, filters=filters, stance=stance)

    def co_mentioned(
        self,
        paper: str,
        *,
        same_paragraph: bool = False,
        top: int | None = None,
        **filters: Unpack[FilterArguments],
    ) -> Answer:
        """Works that share citers with a paper, or only those that share a paragraph with it."""
        return self._answer(
            "co_mentioned", paper, top=top, filters=filters, same_paragraph=same_paragraph
        )

    def lineage(
        self,
        origin: str,
        result: str,
        *,
        max_hops: int = DEFAULT_HOPS,
        rule: LineageRule = "subject",
    ) -> Answer:
        """A chain of citations from one paper to another, oldest first.

        The rule "subject" keeps to the two ends' subject. "citations" is SciNet's: the path with
        the highest total citation count. "shortest" takes the fewest citations.
        """
        check_choice("rule", rule, get_args(LineageRule))
        check_choice("number of hops", max_hops, range(1, MAX_HOPS + 1))
        return self._answer("lineage", origin, result, max_hops=max_hops, rule=rule)

    def show(self, paper: str) -> PaperDetails:
        """One paper, with its references, citers and disruption."""
        found = details(self._corpus(), checked_text(paper, "paper's name"))
        found.summary = write_details(found)
        found.warnings += self._standing_notes
        return found

    def _answer(
        self,
        intent: Intent,
        *papers: str,
        topic: str | None = None,
        top: int | None = None,
        filters: FilterArguments | None = None,
        stance: Stance | None = None,
        same_paragraph: bool = False,
        max_hops: int = DEFAULT_HOPS,
        rule: LineageRule = "subject",
    ) -> Answer:
        question = Question(
            intent=intent,
            topic=None if topic is None else checked_text(topic, "text"),
            papers=[checked_text(paper, "paper's name") for paper in papers],
            filters=checked_filters(filters or {}),
            top=checked_top(top),
            stance=stance,
            same_paragraph=same_paragraph,
            max_hops=max_hops,
            rule=rule,
        )
        return self._noted(answering.answer(self._corpus(), question))

    def _noted(self, answer: Answer) -> Answer:
        answer.warnings += self._standing_notes
        return answer
