"""Asks a chat model for an edit to a learning algorithm, and for a better prompt to do that by."""

from citeweave.agents.discoverer._editing import Edit, Situation, propose_edit
from citeweave.agents.discoverer._prompt_file import STARTING_PROMPT, prompt_file, read_prompt
from citeweave.agents.discoverer._tuning import propose_prompt

__all__ = [
    "STARTING_PROMPT",
    "Edit",
    "Situation",
    "prompt_file",
    "propose_edit",
    "propose_prompt",
    "read_prompt",
]
