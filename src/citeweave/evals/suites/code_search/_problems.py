"""HumanEval's problems: what a search may see, and the hidden tests that score its program."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from citeweave.coding.running import Runner
from citeweave.coding.task import Task
from citeweave.core.errors import InputError
from citeweave.evals.datafiles import json_lines

_SECONDS = 10
_TOLERANCE = 1e-6
# Any root of the polynomial is right, so the reference's output is no test of another's.
_MANY_ANSWERS = "find_zero"
_CHECKING = "\n\ndef passes_hidden_tests():\n    check({entry_point})\n    return True\n"


@dataclass(frozen=True)
class Hidden:
    prompt: str
    entry_point: str
    tests: str
    """HumanEval's `check` function."""
    plus_reference: str | None
    plus_inputs: list[list[Any]]

    def passes(self, program: str, runner: Runner) -> bool:
        checking = _CHECKING.format(entry_point=self.entry_point)
        task = Task("hidden", "", "function", "passes_hidden_tests")
        source = "\n".join([self.prompt, program, self.tests, checking])
        (seen,) = runner.run(task, source, [()], seconds=_SECONDS)
        return seen.status == "ok" and seen.value is True

    def passes_plus(self, program: str, runner: Runner) -> bool:
        """Whether it agrees with the reference wherever that gives an answer."""
        if self.plus_reference is None or self.entry_point == _MANY_ANSWERS:
            return True
        task = Task("plus", "", "function", self.entry_point, preamble=self.prompt)
        same = replace(task.comparison, tolerance=_TOLERANCE).same
        sources = {"reference": self.plus_reference, "program": program}
        seen = runner.run_all(task, sources, list(map(tuple, self.plus_inputs)), seconds=_SECONDS)
        return all(
            right.status != "ok" or (given.status == "ok" and same(given.value, right.value))
            for right, given in zip(seen["reference"], seen["program"], strict=True)
        )


@dataclass(frozen=True)
class Problem:
    number: int
    words: str
    """The prompt and the public tests. Nothing else is given to the search."""
    hidden: Hidden


def read_problems(data: Path) -> list[Problem]:
    problems = _by_task(data, "HumanEval.jsonl*")
    public = _by_task(data, "humaneval_public_tests.jsonl*")
    if not (problems and public):
        raise InputError(
            f"{data} needs HumanEval.jsonl.gz and humaneval_public_tests.jsonl, in it or in "
            "folders of it. Check the data folder."
        )
    plus = _by_task(data, "HumanEvalPlus-Mini.jsonl*")
    return [_problem(row, public[name], plus.get(name)) for name, row in problems.items()]


def _problem(row: dict[str, Any], public: dict[str, Any], plus: dict[str, Any] | None) -> Problem:
    reference = plus["prompt"] + plus["canonical_solution"] if plus else None
    inputs = plus["plus_input"] if plus else []
    return Problem(
        int(row["task_id"].rpartition("/")[2]),
        "\n".join([row["prompt"].strip(), "", *public["given_tests"], ""]),
        Hidden(row["prompt"], row["entry_point"], row["test"], reference, inputs),
    )


def _by_task(data: Path, pattern: str) -> dict[str, dict[str, Any]]:
    files = sorted([*data.glob(pattern), *data.glob(f"*/{pattern}")])
    return {row["task_id"]: row for file in files[:1] for row in json_lines(file)}
