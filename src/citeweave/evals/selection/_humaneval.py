"""The recorded pools of programs for HumanEval."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from citeweave.coding.reading import read_task, with_tests
from citeweave.coding.task import Example
from citeweave.core.errors import InputError
from citeweave.evals.datafiles import json_lines
from citeweave.evals.selection._choosing import Pool, blinded, by_agreement, by_contest
from citeweave.evals.selection._suite import Level, SelectionSuite
from citeweave.evals.suite import Outcome, Setup

_LABELS = "pool_labels/humaneval_pool_labels.jsonl"
_PUBLIC = "pool_ldb/humaneval_public_tests.jsonl"
_LEVELS: tuple[Level, ...] = ("failing", "pseudo_correct", "pseudo_correct", "correct")
# Its reference solution fails under the limits that the labels were made with.
_LEFT_OUT = "HumanEval/15"
_END_OF_COMPLETION = re.compile(r"\n(?:class|def|#|if|print)")
_TESTS_PER_SAMPLE = 5


@dataclass(frozen=True)
class Case:
    digest: str
    pool: Pool = field(repr=False)
    levels: dict[str, Level] = field(repr=False)
    test_samples: list[str] = field(repr=False)


class HumanEvalSuite(SelectionSuite):
    suggests_tests = False

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        root = _root(setup.data)
        programs = self._programs(root)
        tests = _samples(root, "test_case", "test_case")
        parity = int(setup.split == "test")
        cases = {}
        for row in json_lines(root / _PUBLIC):
            name = row["task_id"]
            if name != _LEFT_OUT and int(name.rpartition("/")[2]) % 2 == parity and programs[name]:
                task = with_tests(read_task(row["prompt"]), row["given_tests"])
                whole = [(_whole(source, row), level) for source, level in programs[name]]
                pool, levels = blinded(task, whole)
                samples = tests.get(name, ("", []))[1]
                digest = hashlib.sha256(repr((pool, levels, samples)).encode()).hexdigest()
                cases[name] = Case(digest, pool, levels, samples)
        self.cases = cases

    def run(self, case: Case) -> Outcome:
        tests = _written_tests(case)
        verdict = by_contest(case.pool, self.runner, tests if self.suggests_tests else ())
        return self.mark(case.pool, verdict, case.levels, {"codet": self.baseline(case, tests)})

    def baseline(self, case: Case, tests: list[Example]) -> list[str]:
        """Like the random passer, CodeT is told which programs pass the public tests."""
        programs = case.pool.programs
        passing = {name: programs[name] for name in programs if case.levels[name] != "failing"}
        return by_agreement(Pool(case.pool.task, passing), self.runner, tests)

    def _programs(self, root: Path) -> dict[str, list[tuple[str, Level]]]:
        labels = [row for row in json_lines(root / _LABELS) if row["file"] != "reference"]
        files = {file: _sources(root, file) for file in {row["file"] for row in labels}}
        if absent := sorted({file.partition("/")[0] for file, found in files.items() if not found}):
            self.warnings.append(f"Programs are missing from {' and '.join(absent)}.")
        programs = defaultdict(list)
        for row in labels:
            if sources := files[row["file"]]:
                source = sources[row["task_id"]][row["index"]]
                programs[row["task_id"]].append((source, _LEVELS[row["level"]]))
        return programs


def _root(data: Path) -> Path:
    for folder in (data, *data.absolute().parents[:2]):
        if (folder / _LABELS).is_file():
            return folder
    raise InputError(f"There is no {_LABELS} in or beside {data}. Give the folder of the pools.")


def _sources(root: Path, file: str) -> dict[str, list[str]]:
    if not (root / file).is_file():
        return {}
    if file.startswith("pool_codet/"):
        return {
            name: [prompt + _END_OF_COMPLETION.split(sample, 1)[0] for sample in samples]
            for name, (prompt, samples) in _samples(root, "code", "code_solution").items()
        }
    rows = json_lines(root / file)
    return {row["task_id"]: row.get("source_codes") or [row.get("solution", "")] for row in rows}


def _whole(source: str, problem: dict[str, Any]) -> str:
    """Some models wrote only the body of the function."""
    is_body = re.match(r"\s*?^[ \t]+\S", source, re.MULTILINE)
    return f"{problem['prompt']}\n{source}" if is_body else source


def _samples(root: Path, purpose: str, suffix: str) -> dict[str, tuple[str, list[str]]]:
    """CodeT's prompt and samples for each task. Its files are joined on the prompt."""
    folder = root / "pool_codet"
    rows: list[Any] = [row for file in folder.glob(f"*_{suffix}.jsonl") for row in json_lines(file)]
    if not rows:
        return {}
    prompts = json_lines(folder / f"HumanEval_for_{purpose}_generation.jsonl")
    names = {row["prompt"]: row["task_id"] for row in prompts}
    return {names[row["prompt"]]: (row["prompt"], row["samples"]) for row in rows}


def _written_tests(case: Case) -> list[Example]:
    """As in CodeT, the first few asserts of each sample count, and so do repeats among samples."""
    task, tests = case.pool.task, []
    for sample in case.test_samples:
        pieces = f"assert {sample}".split("assert ")
        asserts = [f"assert {_END_OF_COMPLETION.split(each, 1)[0].strip()}" for each in pieces]
        found = [
            with_tests(task, [each]).examples for each in asserts if f"{task.entry_point}(" in each
        ]
        tests += [test for examples in found for test in examples][:_TESTS_PER_SAMPLE]
    return tests
