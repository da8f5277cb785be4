"""Draft, check, rewrite once, and flag or remove what still fails."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from citeweave.agents.grounding import _prompt
from citeweave.agents.grounding._examiner import Examiner, identity, without_repeats
from citeweave.agents.grounding._reply import Draft
from citeweave.agents.grounding._sources import Source
from citeweave.agents.grounding._support import Finding
from citeweave.agents.grounding._verdicts import Checker
from citeweave.core.errors import ModelError
from citeweave.core.prose import Prose, Sentence
from citeweave.core.secrets import redact
from citeweave.core.text import counted

if TYPE_CHECKING:
    from citeweave.llm import Budget, ChatModel

# With fewer than one sentence in this many passing, what code writes will serve better.
_WORST_ODDS = 4
_MOST_REWRITES = 12
_NUMBERED = re.compile(r"^[ *]*(\d{1,2})[.):]\** ?(?!\d)", re.MULTILINE)
_SENTENCE_BREAK = re.compile(r"[.!?\]][\"”)]?\s+\w")


@dataclass(frozen=True)
class Written:
    paragraphs: Prose
    """Citations index the sources from 1."""
    warnings: list[str]
    caveat: str | None = None
    """The warning that is about the checker rather than this text, if there is one."""


def write_checked(
    model: "ChatModel",
    budget: "Budget",
    task: str,
    sources: Sequence[Source],
    checker: Checker,
    *,
    max_tokens: int = 600,
    on_draft: Callable[[Prose], None] | None = None,
) -> Written:
    """The model's prose for the task, citing only the sources, with every sentence checked.

    A sentence that its sources do not bear out is flagged. One with a false reference, or none, is
    removed whole. `on_draft` gets the checked sentences so far.
    Raises ModelError when too little passes.
    """
    if not sources:
        raise ModelError("There are no papers for the model to write from. Try other words.")
    messages = _prompt.writing(task, sources, model.prompt_characters)
    examiner = Examiner(sources, checker, budget)
    display = _Display(examiner, on_draft)
    reply = model.text(
        messages, budget, max_tokens=max_tokens, on_text=display.stream if on_draft else None
    )
    paragraphs = without_repeats(examiner.drafts(reply))
    drafts = list(chain(*paragraphs))
    examiner.judge(drafts)
    display.show(paragraphs)

    warnings = []
    failed = [draft for draft in drafts if not examiner.finding(draft).verdict.supported]
    if failed := failed[:_MOST_REWRITES]:
        request = _prompt.rewriting(task, [_explained(draft, examiner) for draft in failed])
        try:
            messages = _prompt.writing(request, sources, model.prompt_characters)
            reply = model.text(messages, budget, max_tokens=max_tokens)
        except ModelError as error:
            warnings.append(f"Sentences that failed their check could not be rewritten. {error}")
        else:
            paragraphs = _mended(paragraphs, _rewrites(reply, failed, drafts, examiner), examiner)

    findings = [examiner.finding(draft) for draft in chain(*paragraphs)]
    _refuse_rubbish(findings, model.name)
    caveat = examiner.caveat and redact(examiner.caveat)
    warnings = [*_failures(findings), *warnings, *filter(None, [caveat])]
    return Written(display.show(paragraphs), list(map(redact, warnings)), caveat)


class _Display:
    """Passes on checked sentences, whenever they change."""

    def __init__(self, examiner: Examiner, on_draft: Callable[[Prose], None] | None) -> None:
        self._examiner, self._on_draft = examiner, on_draft
        self._shown: Prose = []
        self._breaks = 0

    def stream(self, text: str) -> None:
        if (breaks := len(_SENTENCE_BREAK.findall(text))) != self._breaks:
            self._breaks = breaks
            self.show(without_repeats(self._examiner.drafts(text, finished=False)))

    def show(self, paragraphs: list[list[Draft]]) -> Prose:
        found = (map(self._examiner.finding, paragraph) for paragraph in paragraphs)
        kept = ([_sentence(one) for one in some if one.is_shown] for some in found)
        prose = list(filter(None, kept))
        if self._on_draft and prose != self._shown:
            self._on_draft(prose)
        self._shown = prose
        return prose


def _sentence(found: Finding) -> Sentence:
    verdict = found.verdict
    support = list(map(redact, verdict.support))
    return Sentence(parts=found.draft.parts, basis="model", flag=verdict.problem, support=support)


def _explained(draft: Draft, examiner: Examiner) -> tuple[str, str]:
    return examiner.with_keys(draft), examiner.finding(draft).verdict.problem or ""


def _rewrites(
    reply: str, failed: list[Draft], drafts: list[Draft], examiner: Examiner
) -> dict[Draft, list[Draft]]:
    """What is offered for each failed sentence; nothing at all if the model withdraws it."""
    _, *numbered = _NUMBERED.split(reply)
    offers: dict[Draft, list[Draft]] = {}
    for number, text in zip(map(int, numbered[::2]), numbered[1::2], strict=True):
        offered = list(chain(*examiner.drafts(text.strip().partition("\n")[0])))
        if 1 <= number <= len(failed) and text.strip(" *\n").startswith(_prompt.WITHDRAWN):
            offers[failed[number - 1]] = []
        elif 1 <= number <= len(failed) and offered:
            offers[failed[number - 1]] = offered
    if numbered:
        return offers
    # Some models leave the numbers out, or send the whole text again.
    passed = {identity(draft) for draft in drafts if draft not in failed}
    new = [[draft] for draft in chain(*examiner.drafts(reply)) if identity(draft) not in passed]
    return dict(zip(failed, new, strict=True)) if len(new) == len(failed) else {}


def _mended(
    paragraphs: list[list[Draft]], offers: dict[Draft, list[Draft]], examiner: Examiner
) -> list[list[Draft]]:
    """A rewrite must pass, or a claim could outlive its false reference under a real key."""
    examiner.judge(list(chain(*offers.values())))
    better = {
        old: new
        for old, new in offers.items()
        if all(examiner.finding(one).verdict.supported for one in new)
    }
    return without_repeats(
        [[new for old in paragraph for new in better.get(old, [old])] for paragraph in paragraphs]
    )


def _refuse_rubbish(findings: list[Finding], name: str) -> None:
    claims = [found for found in findings if not found.claims_nothing]
    passed = sum(found.verdict.supported for found in claims)
    if not passed or passed * _WORST_ODDS < len(claims):
        share = f"{passed} of {counted(len(claims), 'sentence')}" if claims else "it made no claim"
        raise ModelError(
            f"Too little of what the model {name} wrote passed the check against its sources "
            f"({share}). Try a stronger model."
        )


def _failures(findings: list[Finding]) -> list[str]:
    removed = sum(found.is_false_reference for found in findings)
    uncited = sum(not found.is_shown for found in findings) - removed
    flagged = sum(found.is_shown and not found.verdict.supported for found in findings)
    notes = {
        f"Removed {counted(removed, 'sentence')} in which the model gave a reference, name "
        "or quotation that does not match its sources.": removed,
        f"Removed {counted(uncited, 'sentence')} that cited nothing and that no source bears "
        "out.": uncited,
        f"Marked {counted(flagged, 'sentence')} that could not be verified against the "
        "sources.": flagged,
    }
    return [note for note, count in notes.items() if count]
