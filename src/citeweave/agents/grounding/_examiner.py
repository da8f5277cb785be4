"""Checking a whole reply, as it streams and once it is complete."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from citeweave.agents.grounding import _judge
from citeweave.agents.grounding._checkers import WORDS_ONLY, ChatChecker, WordChecker, in_force
from citeweave.agents.grounding._reply import CITED, Draft, read
from citeweave.agents.grounding._sources import Source, keys_of, premises_of
from citeweave.agents.grounding._support import Finding, examine
from citeweave.agents.grounding._verdicts import Checker, Verdict
from citeweave.core.errors import ModelError
from citeweave.core.stopping import check_stop
from citeweave.core.text import words

if TYPE_CHECKING:
    from citeweave.llm import Budget

# Anything longer is a model that has run away, and would be slow to check.
_LONGEST_SENTENCE = 1500


class Examiner:
    """Remembers its findings, so that no sentence is checked twice."""

    def __init__(self, sources: Sequence[Source], checker: Checker, budget: "Budget") -> None:
        checker = in_force(checker)
        self.caveat = checker.caveat
        self._sources, self._budget = sources, budget
        self._keys = keys_of(sources)
        self._judge = checker.model if isinstance(checker, ChatChecker) else None
        self._checker = WordChecker() if self._judge else checker
        self._findings: dict[Draft, Finding] = {}

    def drafts(self, reply: str, *, finished: bool = True) -> list[list[Draft]]:
        numbers = {key: number for number, key in enumerate(self._keys, 1)}
        return [
            self._joined([draft for draft in paragraph if len(draft.text) <= _LONGEST_SENTENCE])
            for paragraph in read(reply, numbers, finished=finished)
        ]

    def finding(self, draft: Draft) -> Finding:
        check_stop(self._budget.stop)
        if draft not in self._findings:
            self._findings[draft] = examine(draft, self._sources, self._checker)
        return self._findings[draft]

    def judge(self, drafts: Sequence[Draft]) -> None:
        """Put those that code has passed to the chat model, if that is the checker."""
        passed = {
            draft: found
            for draft in drafts
            if (found := self.finding(draft)).verdict.supported and found.draft.cited
        }
        if not (self._judge and passed):
            return
        cases = [self._case(found.draft) for found in passed.values()]
        try:
            problems = _judge.problems(self._judge, self._budget, cases)
        except ModelError as error:
            self._judge = None
            self.caveat = f"{WORDS_ONLY} The chat model could not judge them: {error}"
            return
        for (draft, found), problem in zip(passed.items(), problems, strict=True):
            self._findings[draft] = replace(found, verdict=Verdict(problem, found.verdict.support))

    def with_keys(self, draft: Draft) -> str:
        """The sentence as the model should see it again."""
        parts = draft.parts
        return "".join(f"[{self._keys[p - 1]}]" if isinstance(p, int) else p for p in parts)

    def _joined(self, drafts: list[Draft]) -> list[Draft]:
        """Uncited sentences after a false reference rest on it, and so share its fate."""
        joined: list[Draft] = []
        for draft in drafts:
            last = joined[-1] if joined else None
            if last and not draft.cited and self.finding(last).is_false_reference:
                joined[-1] = replace(last, text=f"{last.text} {draft.text}")
                self._findings[joined[-1]] = replace(self.finding(last), draft=joined[-1])
            else:
                joined.append(draft)
        return [draft for draft in joined if not self._is_lead_in(draft)]

    def _is_lead_in(self, draft: Draft) -> bool:
        is_bare = draft.text.endswith(":") and not draft.cited
        return is_bare and not self.finding(draft).is_false_reference

    def _case(self, draft: Draft) -> tuple[str, list[str]]:
        premises = [text for n in draft.cited for text in premises_of(self._sources[n - 1])]
        return re.sub(f" ?{CITED}+", "", re.sub(f"^{CITED}+", "This paper", draft.text)), premises


def without_repeats(paragraphs: Sequence[Sequence[Draft]]) -> list[list[Draft]]:
    firsts: dict[object, tuple[int, Draft]] = {}
    for place, paragraph in enumerate(paragraphs):
        for draft in paragraph:
            firsts.setdefault(identity(draft), (place, draft))
    return [[one for at, one in firsts.values() if at == place] for place in range(len(paragraphs))]


def identity(draft: Draft) -> object:
    return tuple(words(draft.text)), frozenset(draft.citations)
