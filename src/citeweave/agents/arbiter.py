"""The arbiter: it reads the problem and rival outputs, and never learns who gave which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from pydantic import BaseModel

from citeweave.agents._plain_text import Ask, fenced, paragraphs
from citeweave.coding.task import Task

_TOKENS = 400
_ANSWER = re.compile(r"\banswer(?:[ *]+is)?[ *]*[:=]?[\s*]*(\S.*)", re.I)
_LETTER = re.compile(r"[(\[`*\"']*(?:(?i:option|output|choice) )?([A-Z])(?:[^\w\s]|\s+is\b|\s*$)")
_NONE = re.compile(r"\W*(?:none|neither)\b[*`]*[ :,.]*(.*)", re.I)
_QUOTED = re.compile(r"`([^`]+)`")
_LEAD_IN = re.compile(r"^[A-Za-z ,.]*(?:\b(?:is|be)\b:?|:)")
_INVALID = re.compile(r"\W*invalid\b", re.I)


class Opinion(BaseModel):
    kind: Literal["output", "none", "invalid", "unclear"]
    output: str | None = None
    """The right one. With `none` it is the arbiter's own, if it gave any."""


@dataclass(frozen=True)
class Arbiter:
    task: Task
    ask: Ask
    notes: Sequence[str] = ()

    def judge(self, shown_input: str, outputs: Sequence[str]) -> Opinion:
        options = dict(zip(ascii_uppercase, outputs, strict=False))
        if self.task.kind == "function":
            question = f"What must `{self.task.entry_point}({shown_input})` return?"
            listed = "\n".join(f"{letter}) {output}" for letter, output in options.items())
        else:
            question = f"What must be printed for this input?\n{fenced(shown_input)}"
            listed = "\n".join(f"{letter})\n{fenced(output)}" for letter, output in options.items())
        order = (
            "Work it out briefly, without code. End with `Answer:` and the right option's letter. "
            "If no option is right, answer NONE and then the right output. "
            "If the problem does not allow this input, answer INVALID."
        )
        problem = f"Problem:\n{self.task.statement.strip()}"
        reply = self.ask(paragraphs(problem, *self.notes, question, listed, order), _TOKENS)
        opinion = _opinion_in(reply, options)
        if opinion.kind == "none":
            opinion.output = self._own_output(opinion.output or "")
        return opinion

    def _own_output(self, words: str) -> str | None:
        """Any words could be a script's output, so those that are not quoted are taken for talk."""
        if quoted := _QUOTED.search(words):
            return quoted[1]
        output = _LEAD_IN.sub("", words).strip("*. ")
        is_talk = self.task.kind == "stdin" and " " in output and any(map(str.isalpha, output))
        return None if is_talk else output or None


def _opinion_in(reply: str, options: dict[str, str]) -> Opinion:
    """The last answer that can be read counts, or else a reply that is only an answer."""
    lines = reply.strip().splitlines()
    for answer in [*_ANSWER.findall(reply)[::-1], *lines[-1:], *lines[:1]]:
        bare = answer.strip().removesuffix(".").strip("`* ")
        if (letter := _LETTER.match(answer)) and letter[1] in options:
            return Opinion(kind="output", output=options[letter[1]])
        for output in options.values():  # Before NONE, since an output may be `None`.
            if output.strip() == bare:
                return Opinion(kind="output", output=output)
        if _INVALID.match(answer):
            return Opinion(kind="invalid")
        if none := _NONE.match(answer):
            return Opinion(kind="none", output=none[1])
    return Opinion(kind="unclear")
