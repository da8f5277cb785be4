"""Small programs run by a warm worker, against a new sandboxed interpreter for each."""

import os
import sys
from unittest.mock import patch

from benchmarks.timing import median_seconds
from citeweave.core.errors import SandboxError
from citeweave.sandbox import Sandbox

BACKENDS = ("bubblewrap", "landlock") if sys.platform == "linux" else ("sandbox-exec",)
COLD_RUNS, WARM_RUNS, ROUNDS = 20, 500, 5
PROGRAM = "count = int(input())\nprint(sum(number * number for number in range(count)))"
HARNESS = """
def handle(source):
    exec(source, {"__name__": "__main__"})
    yield
"""


def measure() -> str:
    lines = []
    for name in BACKENDS:
        try:
            with patch.dict(os.environ, CITEWEAVE_SANDBOX=name):
                lines.append(_compare(Sandbox()))
        except SandboxError as error:
            lines.append(f"Sandbox runs, {name}: not measured. {error}")
    return "\n".join(lines)


def _compare(sandbox: Sandbox) -> str:
    def cold() -> None:
        for count in range(COLD_RUNS):
            with sandbox.run(PROGRAM, stdin=b"%d" % count) as outcome:
                _check(count, outcome.stdout)

    def warm() -> None:
        with sandbox.warm(HARNESS) as worker:  # Its start is counted too.
            for count in range(WARM_RUNS):
                _check(count, worker.run(PROGRAM, stdin=b"%d" % count).stdout)

    cold_seconds, warm_seconds = median_seconds(cold, warm, rounds=ROUNDS)
    cold_rate, warm_rate = COLD_RUNS / cold_seconds, WARM_RUNS / warm_seconds
    return (
        f"Sandbox runs, {sandbox.isolation}: {warm_rate / cold_rate:.0f} times as many when warm "
        f"({warm_rate:,.0f} a second against {cold_rate:,.1f}; {1000 / warm_rate:.1f} ms a job)"
    )


def _check(count: int, printed: str) -> None:
    if printed != f"{(count - 1) * count * (2 * count - 1) // 6}\n":
        raise RuntimeError(f"The program printed {printed!r} for {count}.")
