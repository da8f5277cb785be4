"""Candidates run by a `Runner`, against a new sandboxed interpreter for each run."""

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from benchmarks.timing import median_seconds
from citeweave.coding.running import Runner
from citeweave.coding.task import Input, Task
from citeweave.sandbox import Sandbox

COLD_RUNS, SINGLE_RUNS, BATCHES, BATCH, ROUNDS = 20, 300, 10, 100, 5
FUNCTION = "def squares(count):\n    return sum(number * number for number in range(count))\n"
PROGRAM = "count = int(input())\nprint(sum(number * number for number in range(count)))\n"


class Kind(NamedTuple):
    task: Task
    source: str
    script: str
    """What a new interpreter runs. It imports nothing, and so is as quick as it can be."""
    input: Callable[[int], Input]


KINDS = (
    Kind(
        Task("functions", "", "function", "squares"),
        FUNCTION,
        FUNCTION + "print(squares(int(input())))\n",
        lambda count: (count,),
    ),
    Kind(Task("programs on standard input", "", "stdin"), PROGRAM, PROGRAM, str),
)


def measure() -> str:
    sandbox = Sandbox()
    return "\n".join(_compare(sandbox, kind) for kind in KINDS)


def _compare(sandbox: Sandbox, kind: Kind) -> str:
    """Both sides run one candidate at a time, and the runner's start is counted."""

    def cold() -> None:
        for count in range(COLD_RUNS):
            with sandbox.run(kind.script, stdin=b"%d" % count) as outcome:
                _check(count, outcome.stdout)

    def warm(jobs: int, size: int) -> None:
        with Runner(sandbox, workers=1) as runner:
            for job in range(jobs):
                counts = range(job, job + size)
                behaviours = runner.run(kind.task, kind.source, list(map(kind.input, counts)))
                for count, behaviour in zip(counts, behaviours, strict=True):
                    _check(count, behaviour.value)

    seconds = median_seconds(
        cold, lambda: warm(SINGLE_RUNS, 1), lambda: warm(BATCHES, BATCH), rounds=ROUNDS
    )
    runs = (COLD_RUNS, SINGLE_RUNS, BATCHES * BATCH)
    new, single, batched = (count / each for count, each in zip(runs, seconds, strict=True))
    return (
        f"Runs a second of {kind.task.name}, under {sandbox.isolation}: {new:,.1f} with a new "
        f"interpreter for each; {single:,.0f} with one input a job ({single / new:.1f} times); "
        f"{batched:,.0f} with {BATCH} a job ({batched / new:.1f} times)"
    )


def _check(count: int, result: Any) -> None:
    value = ast.literal_eval(result) if isinstance(result, str) else result
    if value != (count - 1) * count * (2 * count - 1) // 6:
        raise RuntimeError(f"The candidate gave {result!r} for {count}.")
