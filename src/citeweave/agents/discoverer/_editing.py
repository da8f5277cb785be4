"""Asking for one edit. Nothing about meta-test is in a `Situation`, so none can be sent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from citeweave.agents.programs import program_in
from citeweave.core.discoveries import Attempt, Interval
from citeweave.core.text import clean
from citeweave.llm import Budget, ChatModel, Message, UnusableReplyError

_REPLY_TOKENS = 2000
_LONGEST_IDEA = 200
_ATTEMPTS_SHOWN = 8
_DEFINED = re.compile(r"^(?:def|class) +([A-Za-z]\w*)", re.M)


@dataclass(frozen=True)
class Situation:
    prompt: str
    brief: str
    modules: Mapping[str, str]
    """The editable modules as they stand."""
    broken: Mapping[str, str]
    """Why each that does not yet run fails."""
    gain: Interval | None
    """Of `modules` over the baseline, on meta-train."""
    attempts: Sequence[Attempt]
    target: str


class Edit(NamedTuple):
    module: str
    source: str | None
    idea: str = ""
    problem: str | None = None
    """Why there is no source."""


def propose_edit(model: ChatModel, budget: Budget, situation: Situation) -> Edit:
    for request in _ever_shorter(situation):
        if len((situation.prompt + request).encode()) <= model.prompt_characters:
            break
    messages: list[Message] = [
        {"role": "system", "content": situation.prompt},
        {"role": "user", "content": request},
    ]
    try:
        reply = model.text(messages, budget, max_tokens=_REPLY_TOKENS)
        source = program_in(reply)
    except UnusableReplyError:
        return Edit(situation.target, None, problem="The reply was empty.")
    except ValueError as error:
        return Edit(situation.target, None, problem=str(error))
    idea = clean(reply.partition("```")[0]) if "```" in reply else ""
    return Edit(_module_of(source, situation), source, idea[:_LONGEST_IDEA])


def _module_of(source: str, situation: Situation) -> str:
    """The one that was asked for, unless the source is plainly another."""
    defined = set(_DEFINED.findall(source))
    alike = [
        name for name, old in situation.modules.items() if defined & set(_DEFINED.findall(old))
    ]
    return alike[0] if len(alike) == 1 else situation.target


def _ever_shorter(situation: Situation) -> Iterator[str]:
    yield _request(situation, _ATTEMPTS_SHOWN, with_others=True, with_failure=True)
    yield _request(situation, _ATTEMPTS_SHOWN, with_others=False, with_failure=True)
    yield _request(situation, 2, with_others=False, with_failure=False)
    yield _request(situation, 0, with_others=False, with_failure=False)


def _request(
    situation: Situation, remembered: int, *, with_others: bool, with_failure: bool
) -> str:
    target, attempts = situation.target, situation.attempts
    parts = [situation.brief.strip()]
    if with_others:
        others = {name: source for name, source in situation.modules.items() if name != target}
        parts += [f"The module `{name}` is now:\n{_fenced(others[name])}" for name in others]
    if situation.gain:
        parts.append(f"On meta-train, the gain over the baseline is now {situation.gain}.")
    if remembered and attempts:
        parts.append("\n".join(["Attempts so far:", *map(_recalled, attempts[-remembered:])]))
        last = attempts[-1]
        if last.outcome == "failed" and last.module == target:
            code = f"\n{_fenced(last.source)}" if with_failure and last.source else ""
            parts.append(
                f"Your last attempt failed. Repair it, or try another.{code}\n{last.error}"
            )
    parts.append(f"The module `{target}` is now:\n{_fenced(situation.modules[target])}")
    if target in situation.broken:
        parts.append(f"It does not run:\n{situation.broken[target]}")
    parts.append(
        f"Write a better `{target}` module with the same interface. Give your idea in one "
        "sentence, and then the whole module, with its imports, in one ```python block."
    )
    return "\n\n".join(parts)


def _recalled(attempt: Attempt) -> str:
    by_dataset = attempt.gain.by_dataset if attempt.gain else {}
    each = ", ".join(f"{name} {gain:+.3f}" for name, gain in by_dataset.items())
    parts = [f"{attempt.number}. `{attempt.module}`:", attempt.idea, attempt.summary]
    return " ".join(filter(None, [*parts, each and f"By data set: {each}."]))


def _fenced(source: str) -> str:
    return f"```python\n{source.strip()}\n```"
