"""Asking for a new prompt, given the earlier ones and how they did."""

import re
from collections import Counter
from collections.abc import Sequence

from citeweave.agents.discoverer._prompt_file import LONGEST_PROMPT
from citeweave.core.discoveries import PromptTrial, TaskResult
from citeweave.llm import Budget, ChatModel, UnusableReplyError

_REPLY_TOKENS = 700
_FEWEST_WORDS = 5
_MARKED = re.compile(r"<prompt>(.*?)(?:</prompt>|\Z)", re.S | re.I)

_SETTING = (
    "An agent improves machine-learning algorithms by rewriting one Python module at a time. An "
    "edit is kept if it clearly raises the score on the meta-train data sets. At the end its "
    "modules are scored on other, meta-test data sets. A gain of 0 equals the baseline. Here are "
    "system prompts that the agent was given, from worst to best, with their results on the same "
    "tasks."
)
_REQUEST = (
    "Write a new system prompt that should give a higher meta-test gain on tasks from any domain. "
    "Give general advice in at most 200 words, with no code. Put it between <prompt> and </prompt>."
)


def propose_prompt(model: ChatModel, budget: Budget, trials: Sequence[PromptTrial]) -> str | None:
    """None if the reply holds no prompt. The model is told no data set's name."""
    shown = [_described(trial) for trial in sorted(trials, key=lambda trial: trial.merit)]
    room = model.prompt_characters - len(_SETTING + _REQUEST)
    while len(shown) > 1 and len("\n\n".join(shown).encode()) > room:
        shown.pop(0)
    request = "\n\n".join([_SETTING, *shown, _REQUEST])
    try:
        reply = model.text([{"role": "user", "content": request}], budget, max_tokens=_REPLY_TOKENS)
    except UnusableReplyError:
        return None
    prompt = (_MARKED.findall(reply) or [reply])[-1].strip()
    is_usable = len(prompt.split()) >= _FEWEST_WORDS and len(prompt) <= LONGEST_PROMPT
    return prompt if is_usable else None


def _described(trial: PromptTrial) -> str:
    lines = [f"<prompt>{trial.prompt}</prompt>", f"Mean meta-test gain: {trial.merit:+.3f}"]
    return "\n".join([*lines, *map(_line, trial.results)])


def _line(result: TaskResult) -> str:
    gains = (
        f"{phase} {'did not run' if gain is None else f'{gain:+.3f}'}"
        for phase, gain in (("meta-train", result.meta_train), ("meta-test", result.meta_test))
    )
    edits = ", ".join(f"{count} {outcome}" for outcome, count in Counter(result.outcomes).items())
    return f"- {result.domain}: {', '.join(gains)}; edits: {edits or 'none'}"
