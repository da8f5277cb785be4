"""Separating a model's reasoning from its answer."""

import re

_OPENERS = ("<think>", "<thinking>", "[THINK]")
_OPEN = re.compile("|".join(map(re.escape, _OPENERS)))
_CLOSE = re.compile(r"</think>|</thinking>|\[/THINK\]")


def answer_in(text: str) -> str:
    """What follows the last closing tag, up to any reasoning that was never closed.

    >>> answer_in("<think>Hm.</think> Yes."), answer_in("Hm.</think>Yes."), answer_in("<think>Hm")
    ('Yes.', 'Yes.', '')
    """
    return _OPEN.split(_CLOSE.split(text)[-1])[0].strip()


def has_reasoning(text: str) -> bool:
    return bool(_OPEN.search(text) or _CLOSE.search(text))


def opens_unmarked(text: str) -> bool:
    """Whether the reasoning has only a closing tag, because the prompt ended in the opening one."""
    closing = _CLOSE.search(text)
    return closing is not None and not _OPEN.search(text, 0, closing.start())


def answer_so_far(text: str, *, may_open_unmarked: bool) -> str:
    """The part of an unfinished reply that is safe to show."""
    if may_open_unmarked and not _CLOSE.search(text):
        return ""
    answer = answer_in(text)
    for opener in _OPENERS:
        start = answer.rfind(opener[0])
        if start >= 0 and opener.startswith(answer[start:]):
            return answer[:start].rstrip()
    return answer
