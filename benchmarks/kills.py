"""`kill -9` at random points of import, embedding, indexing and review.

After each kill no process may be left, and the library must open, pass SQLite's integrity check,
hold all that was acknowledged and nothing half-stored, and after a rerun equal an undisturbed one.
"""

import argparse
import random
import signal
import sys
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import numpy as np

from benchmarks.harness import STAGES, Command, Course, Step
from benchmarks.harness.course import copy_library

PAPERS = 500
_CHANCE_OF_ANOTHER = 0.4
_MOST_FOR_ONE_GAP = 0.1
_MOST_MISSES_IN_A_ROW = 30


@dataclass
class Tally:
    landed: Counter[str] = field(default_factory=Counter)
    in_a_row: Counter[str] = field(default_factory=Counter)
    """Those that hit the rerun of a killed command."""
    missed: Counter[str] = field(default_factory=Counter)
    """Those that came after the work had ended. They do not count."""


def measure(kills: int = 100, seed: int = 0) -> str:
    start = monotonic()
    with TemporaryDirectory() as folder:
        course = Course(Path(folder) / "undisturbed", PAPERS)
        tally = kill_often(course, Path(folder), kills, seed)
    return "\n".join(
        [
            f"{kills} kills (seed {seed}, {PAPERS} generated papers, {monotonic() - start:.0f} s): "
            "the library always opened, held all that was acknowledged, and after a rerun equalled "
            "an undisturbed one.",
            "",
            "| Stage | Kills during it | Of those, during a rerun | Too late, so not counted |",
            "|---|---|---|---|",
            *(
                f"| {each} | {tally.landed[each]} | {tally.in_a_row[each]} | {tally.missed[each]} |"
                for each in STAGES
            ),
        ]
    )


def kill_often(course: Course, folder: Path, kills: int, seed: int) -> Tally:
    """The stages get equal shares."""
    chance, tally = random.Random(seed), Tally()
    for stage, share in Counter(islice(cycle(STAGES), kills)).items():
        steps, misses = cycle(course.steps_of(stage)), 0
        while wanted := share - tally.landed[stage]:
            landed = _kill_in_a_row(next(steps), folder, wanted, chance, tally)
            misses = 0 if landed else misses + 1
            assert misses < _MOST_MISSES_IN_A_ROW, f"The {stage} ends before it can be killed."
    return tally


def _kill_in_a_row(step: Step, folder: Path, most: int, chance: random.Random, tally: Tally) -> int:
    """Checks are made on a copy, so that the next kill finds the library as the last left it."""
    library, checked = step.start_in(folder / "killed"), folder / "checked"
    arguments, facts, left = step.arguments, step.facts_before, 1.0
    for earlier in range(most):
        share = chance.uniform(0, left)
        command = _killed(step, library, arguments, share)
        if not (command.status == -signal.SIGKILL and command.was_cut_short):
            assert command.status in (0, -signal.SIGKILL), f"It failed by itself: {command}"
            tally.missed[step.stage] += 1
            return earlier
        try:
            facts = step.check_survivor(copy_library(library, checked), command.reports, facts)
            arguments = step.again(checked)
            step.finish(checked, command.reports)
        except Exception as error:
            error.add_note(
                f"After kill {earlier + 1} in a row, at {command.reports[-1]}: {command}"
            )
            raise
        tally.landed[step.stage] += 1
        tally.in_a_row[step.stage] += earlier > 0
        if sys.stderr.isatty():
            print(f"Kills survived: {tally.landed.total()}", end="\r", file=sys.stderr)
        left -= share
        if chance.random() > _CHANCE_OF_ANOTHER:
            break
    return earlier + 1


def _killed(step: Step, library: Path, arguments: tuple[object, ...], share: float) -> Command:
    """Kill when `share` of the undisturbed run has passed.

    The wait is counted from the report before that moment, so a busy machine moves it little.
    """
    gaps = np.diff([report.time for report in step.undisturbed.reports])
    # Or one long wait, as for a child process to start, would draw most of the kills.
    marks = np.cumsum([0, *np.minimum(gaps, gaps.sum() * _MOST_FOR_ONE_GAP)])
    passed, part = divmod(np.interp(share * marks[-1], marks, range(len(marks))), 1)
    with Command(library, *arguments) as command:
        if command.wait_for(lambda _: len(command.reports) > passed):
            sleep(max(0, command.reports[-1].time + part * gaps[int(passed)] - monotonic()))
            command.kill()
    return command


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    print(measure(**vars(parser.parse_args())))
