"""Separating a model's reasoning from its answer.

Reasoning comes between tags, in a field of its own (which LangChain drops), or unmarked: with only
a closing tag, because the prompt ended in the opening one. Until that tag it looks like an answer.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from citeweave.core.secrets import redact
from citeweave.llm._records import Facts, Reply, Request, encodable

_OPENERS = ("<think>", "<thinking>", "[THINK]")
_OPEN = re.compile("|".join(map(re.escape, _OPENERS)))
_CLOSE = re.compile(r"</think>|</thinking>|\[/THINK\]")


class Habits:
    """Whether and how a model reasons, learnt from its replies."""

    def __init__(self) -> None:
        self.reasons = False
        self._opens_unmarked: bool | None = None

    def answer(self, request: Request, reply: Reply, facts: Facts) -> Reply:
        opening, closing = _OPEN.search(reply.text), _CLOSE.search(reply.text)
        if closing and not (opening and opening.start() < closing.start()):
            self._opens_unmarked = True
        elif self._opens_unmarked is None and not reply.cut and not request.schema:
            self._opens_unmarked = False
        # Reasoning in its own field shows only as a reply that ran out before it began.
        unbegun = reply.cut and not reply.text.strip() and not reply.calls
        if opening or closing or reply.reasoned or unbegun:
            self.reasons = True
        doubtful = reply.cut and not closing and self._may_open_unmarked(facts)
        return replace(reply, text="" if doubtful else _answer_in(reply.text))

    def shower(self, on_text: Callable[[str], None], facts: Facts) -> Callable[[str], None]:
        """Takes the pieces of one reply, and passes on as much as is surely its answer."""
        may_open_unmarked = self._may_open_unmarked(facts)
        text = ""

        def show(piece: str) -> None:
            nonlocal text
            text += piece
            if not may_open_unmarked or _CLOSE.search(text):
                on_text(_without_half_a_tag(_answer_in(text)))

        return show

    def _may_open_unmarked(self, facts: Facts) -> bool:
        return facts.may_reason_inline if self._opens_unmarked is None else self._opens_unmarked


def _answer_in(text: str) -> str:
    """What follows the last closing tag, up to any reasoning that was never closed."""
    return redact(encodable(_OPEN.split(_CLOSE.split(text)[-1])[0].strip()))


def _without_half_a_tag(text: str) -> str:
    for opener in _OPENERS:
        start = text.rfind(opener[0])
        if start >= 0 and opener.startswith(text[start:]):
            return text[:start].rstrip()
    return text
