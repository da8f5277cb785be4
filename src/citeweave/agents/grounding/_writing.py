"""Draft, check, rewrite once, and flag or remove what still fails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from citeweave.agents.grounding import _prompt
from citeweave.agents.grounding._references import false_reference
from citeweave.agents.grounding._reply import CITED, read
from citeweave.agents.grounding._sources import Source, keys_of, premises_of
from citeweave.agents.grounding._verdicts import Checker
from citeweave.core.errors import ModelError
from citeweave.core.prose import Prose, Sentence

if TYPE_CHECKING:
    from citeweave.llm import Budget, ChatModel


@dataclass(frozen=True)
class Written:
    paragraphs: Prose
    warnings: list[str]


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
    numbers = {key: number for number, key in enumerate(keys_of(sources), 1)}
    messages = _prompt.writing(task, sources, model.prompt_characters)
    paragraphs = []
    warnings = [checker.caveat] if checker.caveat else []
    for drafts in read(model.text(messages, budget, max_tokens=max_tokens), numbers):
        paragraph = []
        for draft in drafts:
            if false_reference(draft, sources):
                warnings.append("Removed a sentence that cited a work outside the sources.")
                continue
            premises = [text for n in draft.cited for text in premises_of(sources[n - 1])]
            verdict = checker.check(draft.text.replace(CITED, ""), premises)
            paragraph.append(Sentence(parts=draft.parts, basis="model", flag=verdict.problem))
        paragraphs.append(paragraph)
    if all(sentence.flag for paragraph in paragraphs for sentence in paragraph):
        raise ModelError("Nothing that the model wrote passed the checks. Try a stronger model.")
    if on_draft:
        on_draft(paragraphs)
    return Written(list(filter(None, paragraphs)), warnings)
