"""MIPLIB-NL instances through the whole `optimize` workflow, with a scripted chat model.

This tests the machinery, and says nothing of any chat model's skill. The replies in `replies/`
are model-written, and were tried out beforehand. As they are right, any fault that the checks
raise on them is a false alarm.
"""

import json
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from langchain_core.language_models import FakeListChatModel

import citeweave
from citeweave.core.optima import Optimum
from citeweave.evals.modelling import Attempt, Reference, mark
from citeweave.llm import ChatModel, ModelSettings
from citeweave.optimization.specification import Specification

_CONTEXT_TOKENS = 32_768


@dataclass(frozen=True)
class Replies:
    name: str
    specification: Specification
    program: str

    @classmethod
    def read(cls, folder: Path) -> "Replies":
        stated = Specification.model_validate_json((folder / "specification.json").read_bytes())
        return cls(folder.name, stated, (folder / "program.py").read_text(encoding="utf-8"))

    def model(self) -> ChatModel:
        """Asked for a repair, it gives the same program again, which ends the repairs."""
        fenced = f"```python\n{self.program}```"
        script = FakeListChatModel(responses=[self.specification.model_dump_json(), fenced, fenced])
        return ChatModel(script, ModelSettings(mode="prompted", context=_CONTEXT_TOKENS))


def all_replies() -> list[Replies]:
    files = sorted(Path(__file__).parent.glob("replies/*/program.py"))
    return [Replies.read(file.parent) for file in files]


def measure(instances: Path, replies: Sequence[Replies] | None = None) -> str:
    rows, alarms, right = [], {"fault": [], "warning": []}, 0
    for each in replies or all_replies():
        start = time.perf_counter()
        optimum = optimized(each, instances)
        seconds = time.perf_counter() - start
        known = json.loads((instances / each.name / "instance.json").read_bytes())["optimal_value"]
        verdict = mark(Attempt.of(optimum), Reference.read(known))
        right += verdict == "right" and optimum.status == "optimal"
        for finding in optimum.findings:
            alarms[finding.severity].append((each.name, finding.message))
        counts = [sum(found.severity == kind for found in optimum.findings) for kind in alarms]
        objective = "" if optimum.objective is None else f"{optimum.objective:.10g}"
        cells = [each.name, optimum.status, objective, verdict, *counts, f"{seconds:.1f}"]
        rows.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(
        [
            "A test of the machinery, with model-written replies.\n",
            "| Instance | Status | Objective | Mark | Faults | Warnings | Seconds |",
            "|---|---|---|---|---|---|---|",
            *rows,
            f"\n{right} of {len(rows)} reached the known optimum, verified and proved best.",
            *(line for severity, raised in alarms.items() for line in _listed(severity, raised)),
        ]
    )


def optimized(replies: Replies, instances: Path) -> Optimum:
    with (
        TemporaryDirectory() as work,
        citeweave.open(Path(work, "library"), encoder="none", model=replies.model()) as library,
    ):
        return library.optimize(instances / replies.name, out=Path(work, "out"))


def _listed(severity: str, raised: Sequence[tuple[str, str]]) -> list[str]:
    programs = len({name for name, _ in raised})
    heading = f"\n{severity.title()}s raised: {len(raised)}, on {programs} of the programs."
    return [heading, *(f"- {name}: {message}" for name, message in raised)]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python -m benchmarks.modelling MIPLIB_NL_FOLDER")
    print(measure(Path(sys.argv[1])))
