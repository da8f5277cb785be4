"""Marking a choice among programs whose true worth is known."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from citeweave.coding.contest import Verdict
from citeweave.coding.running import Runner
from citeweave.evals.selection._choosing import Pool
from citeweave.evals.suite import Outcome, Suite

Level = Literal["failing", "pseudo_correct", "correct"]
"""A pseudo-correct program passes the public tests, and fails a hidden one."""

_RESAMPLES = 10_000
_MOST_SHOWN = 5
_LONGEST_SHOWN = 200


class SelectionSuite(Suite):
    runner: Runner

    def prepare(self) -> None:
        assert self.setup.modelling
        self.runner = self.resources.enter_context(Runner(self.setup.modelling.sandbox()))

    def mark(
        self,
        pool: Pool,
        verdict: Verdict,
        levels: Mapping[str, Level],
        rivals: Mapping[str, Sequence[str]],
    ) -> Outcome:
        """`rivals` gives the programs that tie for first place under each other method."""
        counts = Counter(levels.values())
        passers = [name for name, level in levels.items() if level != "failing"]
        pick = verdict.standings[0].name
        choices = {"": [pick], "_by_random_passer": passers}
        choices |= {f"_by_{method}": list(names) for method, names in rivals.items()}
        scores = {
            f"solved{method}": sum(levels[name] == "correct" for name in names) / (len(names) or 1)
            for method, names in choices.items()
        }
        scores["solved_by_perfect_pick"] = float(counts["correct"] > 0)
        examples = len(pool.task.examples)
        failing = {each.name for each in verdict.standings if each.examples_passed < examples}
        rejected = {each.name for each in verdict.standings if each.rejected} - failing
        # Where our run of the public tests differs from the label's, the doubt goes against us.
        caught = [name for name in passers if levels[name] != "correct" and name in rejected]
        wronged = [n for n in passers if levels[n] == "correct" and n in rejected | failing]
        details = {
            "pick": pick,
            "pick_level": levels[pick],
            "correct": counts["correct"],
            "pseudo_correct": counts["pseudo_correct"],
            "correct_rejected": len(wronged),
            "pseudo_correct_rejected": len(caught),
            "wronged": wronged,
            "missed": [n for n in passers if levels[n] != "correct" and n not in caught],
            "unlike_label": [n for n in levels if (levels[n] == "failing") != (n in failing)],
            "inputs_tried": verdict.inputs_tried,
            "clusters": _clusters(verdict, levels),
            "tests_against_correct": _against_correct(verdict, levels),
        }
        return Outcome(scores=scores, details=details)

    def overall(self, outcomes: Mapping[str, Outcome]) -> dict[str, float]:
        """Each rate has a 95% interval from resampling tasks, as a task's programs fail alike."""
        marks = list(outcomes.values())
        draws = np.random.default_rng(0).integers(len(marks), size=(_RESAMPLES, len(marks)))
        ratios = {name: [(each.scores[name], 1) for each in marks] for name in marks[0].scores}
        for name in [name for name in ratios if name.endswith(("_passer", "_codet"))]:
            gains = [(each.scores["solved"] - each.scores[name], 1) for each in marks]
            ratios[name.replace("solved_by", "gain_over")] = gains
        metrics = {}
        for level in ("pseudo_correct", "correct"):
            pairs = [(each.details[f"{level}_rejected"], each.details[level]) for each in marks]
            ratios[f"{level}_rejected"] = pairs
            metrics[f"{level}_programs"] = float(sum(count for _, count in pairs))
        for name, pairs in ratios.items():
            parts, wholes = np.array(pairs, float).T
            if wholes.any():
                totals = wholes[draws].sum(1)
                resampled = parts[draws].sum(1)[totals > 0] / totals[totals > 0]
                low, high = np.quantile(resampled, [0.025, 0.975]).tolist()
                metrics[name] = float(parts.sum() / wholes.sum())
                metrics |= {f"{name}_low": low, f"{name}_high": high}
        return metrics


def _clusters(verdict: Verdict, levels: Mapping[str, Level]) -> list[dict[str, Any]]:
    """Best first, each with one of its programs and how many it has of each level."""
    members = defaultdict(list)
    for standing in verdict.standings:
        if standing.cluster is not None:
            members[standing.cluster].append(standing)
    return [
        {"first": group[0].name, "rejected": group[0].rejected}
        | Counter(levels[standing.name] for standing in group)
        for group in members.values()
    ]


def _against_correct(verdict: Verdict, levels: Mapping[str, Level]) -> list[dict[str, Any]]:
    found = [
        {
            "input": test.input[:_LONGEST_SHOWN],
            "expected": test.expected[:_LONGEST_SHOWN],
            "basis": test.basis,
            "defeated": Counter(levels[name] for name in test.defeated),
        }
        for test in verdict.tests
        if any(levels[name] == "correct" for name in test.defeated)
    ]
    return found[:_MOST_SHOWN]
