"""The three requests that turn a problem's words into a program."""

import json
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass

from citeweave.agents.modeller import _prompts
from citeweave.agents.programs import ask_for_program
from citeweave.core.errors import InputError
from citeweave.llm import Budget, ChatModel, Message
from citeweave.optimization.auditing import check_specification, parameters_of
from citeweave.optimization.problem import Problem
from citeweave.optimization.profile import profile
from citeweave.optimization.specification import Specification

_MOST_REPLY_TOKENS = 6000
_PROFILE_CHARACTERS = range(600, 12_000)
_OBJECTION_CHARACTERS = 2000


@dataclass(frozen=True)
class Modeller:
    model: ChatModel
    budget: Budget
    problem: Problem

    def specify(self) -> Specification:
        taken = len(_prompts.SPECIFY) + len(json.dumps(Specification.model_json_schema()))
        return self.model.structured(
            [_turn("system", _prompts.SPECIFY), _turn("user", self._problem_shown(taken))],
            Specification,
            self.budget,
            max_tokens=self._reply_tokens,
            check=lambda stated: check_specification(stated, self.problem),
        )

    def write(self, stated: Specification | None) -> str:
        return self._program(stated, [])

    def repair(self, stated: Specification | None, program: str, objections: Sequence[str]) -> str:
        listed = "\n".join(f"- {objection}" for objection in objections)[:_OBJECTION_CHARACTERS]
        return self._program(
            stated,
            [
                _turn("assistant", f"```python\n{program}```"),
                _turn("user", _prompts.REPAIR.format(objections=listed)),
            ],
        )

    @property
    def _reply_tokens(self) -> int:
        return min(_MOST_REPLY_TOKENS, self.model.context_tokens // 4)

    def _program(self, stated: Specification | None, later: list[Message]) -> str:
        parameters = parameters_of(stated, self.problem) if stated else self.problem.parameters
        if self.problem.tables:
            example = _prompts.EXAMPLE_WITH_TABLES
        else:
            example = (
                _prompts.EXAMPLE_WITHOUT_TABLES if parameters else _prompts.EXAMPLE_WITHOUT_DATA
            )
        instructions = _prompts.WRITE.format(example=example)
        values = (f"{name}: {reprlib.repr(value)}" for name, value in parameters.items())
        ending = "\n\n".join(
            [
                f"Statement:\n{_compact(stated)}" if stated else "There is no statement.",
                f"`tables` holds: {', '.join(self.problem.tables) or 'nothing'}",
                f"`parameters` holds: {'; '.join(values) or 'nothing'}",
            ]
        )
        taken = len(instructions) + len(ending) + sum(len(turn["content"]) for turn in later)
        request = f"{self._problem_shown(taken, must_fit=not later)}\n\n{ending}"
        messages = [_turn("system", instructions), _turn("user", request), *later]
        return ask_for_program(self.model, messages, self.budget, self._reply_tokens)

    def _problem_shown(self, taken: int, *, must_fit: bool = True) -> str:
        """The words are never cut, since any sentence may hold a constraint."""
        sentences = enumerate(self.problem.sentences, start=1)
        words = "Problem:\n" + "\n".join(f"[{number}] {text}" for number, text in sentences)
        size = len(words.encode(errors="replace"))
        if must_fit and size > self.model.prompt_characters:
            raise InputError(
                f"The problem has {size:,} characters, and {self.model.name} has room for about "
                f"{self.model.prompt_characters:,}. Move its numbers into tables, or enlarge the "
                "model's context window and set CITEWEAVE_MODEL_CONTEXT."
            )
        room = self.model.prompt_characters - taken - size
        room = max(_PROFILE_CHARACTERS.start, min(room, _PROFILE_CHARACTERS.stop))
        return "\n\n".join(filter(None, [words, profile(self.problem, room)]))


def _compact(stated: Specification) -> str:
    # The values are listed with the parameters, in the form that the program will get.
    without_values = {"parameters": {"__all__": {"value"}}}
    return stated.model_dump_json(exclude_defaults=True, exclude=without_values)


def _turn(role: str, content: str) -> Message:
    return {"role": role, "content": content}
