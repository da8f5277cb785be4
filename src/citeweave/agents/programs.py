"""Asking a chat model for a Python program."""

import re
import textwrap
from collections.abc import Sequence

from citeweave.llm import Budget, ChatModel, Message

# A reply that ran out of room has no closing fence.
_FENCED = re.compile(r"^[ \t]*```[ \t]*(\w*)[^\n]*\n(.*?)(?:^[ \t]*```[ \t]*$|\Z)", re.S | re.M)
_DEFINES = re.compile(r"^(?:def|class|import|from) ", re.M)
_PYTHON = ("", "py", "python", "python3")


def program_in(reply: str) -> str:
    """The last block that is a whole program, or the reply itself if it is bare code.

    Raises a ValueError worded for the model. Whether the code is valid is for the sandbox to say.
    """
    fenced = _FENCED.findall(reply)
    blocks = [textwrap.dedent(code) for kind, code in fenced if kind.lower() in _PYTHON]
    blocks = [code for code in blocks if code.strip()]
    if not fenced and _DEFINES.search(reply):
        blocks = [reply]
    if not blocks:
        raise ValueError("It holds no program. Give the whole program in one ```python block.")
    # A short block after the program usually shows how to call it.
    longest = max(map(len, blocks))
    return [code for code in blocks if 2 * len(code) >= longest][-1].strip("\n") + "\n"


def ask_for_program(
    model: ChatModel, messages: Sequence[Message], budget: Budget, max_tokens: int
) -> str:
    def check(reply: str) -> None:
        program_in(reply)

    return program_in(model.text(messages, budget, max_tokens=max_tokens, check=check))
