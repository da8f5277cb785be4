"""The commands that build a library and review it, and what each does when left alone."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import citeweave
from benchmarks.generated import Field
from benchmarks.harness.commands import Command, run
from benchmarks.harness.inputs import write_inputs
from benchmarks.harness.states import Facts, State, is_sound, read_facts, read_state
from benchmarks.harness.watched import Report
from citeweave.ingest.streaming import importing

STAGES = ("import", "embedding", "indexing", "review")


@dataclass(frozen=True)
class Step:
    stage: str
    arguments: tuple[object, ...]
    undisturbed: Command
    before: Path
    after: Path
    queries: list[str]

    def start_in(self, library: Path) -> Path:
        """Put a library there as this step finds it."""
        return copy_library(self.before, library)

    def again(self, library: Path) -> tuple[object, ...]:
        """What a user would type next: the same, or a resume if a run was left."""
        with citeweave.open(library) as opened:
            left = opened.runs().runs if self.stage == "review" else []
        return ("runs", "resume", left[0].id) if left else self.arguments

    def finish(self, library: Path, reports: Sequence[Report] = ()) -> None:
        """Run the step again, and check that the library is as if nothing had happened.

        The rerun must pass over what `reports` said was done, which proves that it was stored.
        """
        is_stored = self.stage == "import" and read_facts(library) == self.facts_after
        command = run(library, *self.again(library))
        reported, redone = _places(reports), _places(command.reports)
        if reported and redone and not is_stored:
            assert redone[0] >= reported[-1], "Reported work was done again."
        if self.stage == "review":
            assert command.result["answer"] == self.undisturbed.result["answer"], "Another review."
        self.check(library)

    def check_survivor(self, library: Path, reports: list[Report], before: Facts) -> Facts:
        """The library after a fault holds all that was acknowledged, and nothing half-stored."""
        facts = read_facts(library)
        assert is_sound(library), "SQLite's integrity check fails."
        assert facts >= before, f"Earlier work was lost: {before - facts}"
        assert facts <= self.facts_after, f"Half-stored: {facts - self.facts_after}"
        reported = max((each.done for each in reports if each.stage == "Embedding"), default=0)
        stored = sum(fact[0] == "vector" for fact in facts - before)
        assert stored >= reported, "Reported vectors were lost."
        return facts

    def check(self, library: Path, parts: Sequence[str] = ()) -> None:
        """Compare some parts of the state, or else all, with the undisturbed library's."""
        state = read_state(library, self.queries)
        different = [part for part in parts or state if state[part] != self._state[part]]
        assert not different, f"These differ from the undisturbed library's: {different}"

    @cached_property
    def facts_before(self) -> Facts:
        return read_facts(self.before)

    @property
    def facts_after(self) -> Facts:
        return self._state["facts"]

    @cached_property
    def _state(self) -> State:
        # Questions leave indexes and runs behind, which the next step must not find.
        return read_state(copy_library(self.after, self.after.with_suffix(".asked")), self.queries)


class Course:
    """Each stage but the review comes twice: from nothing, and then for a few more papers."""

    def __init__(self, folder: Path, papers: int) -> None:
        field = Field(papers)
        self.snapshot, self.texts = write_inputs(field, folder / "inputs")
        self.queries = field.queries(4)
        commands = [
            *(
                step
                for given in (self.snapshot, self.texts)
                for step in [
                    ("import", "add", given, "--no-embed"),
                    ("embedding", "embed"),
                    ("indexing", "index"),
                ]
            ),
            ("review", "review", self.queries[0]),
        ]
        self.steps: list[Step] = []
        for number, (stage, *arguments) in enumerate(commands):
            before, after = folder / str(number), folder / str(number + 1)
            command = run(copy_library(before, after), *arguments)
            self.steps.append(Step(stage, tuple(arguments), command, before, after, self.queries))

    def steps_of(self, stage: str) -> list[Step]:
        return [step for step in self.steps if step.stage == stage]


def _places(reports: Sequence[Report]) -> list[int]:
    """The bytes that an import had stored, or the sections that a review began."""
    return [
        int(section[1]) if section else report.done
        for report in reports
        if (section := re.match(r"Writing (\d+)", report.stage)) or report.stage == importing.STAGE
    ]


def copy_library(source: Path, target: Path) -> Path:
    """A library that has not been created yet is copied as no folder at all."""
    shutil.rmtree(target, ignore_errors=True)
    if source.exists():
        shutil.copytree(source, target)
    return target
