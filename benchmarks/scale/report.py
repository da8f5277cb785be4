"""The figures as Markdown, each at both sizes and with the ratio between them."""

from collections.abc import Callable, Sequence
from statistics import median

import numpy as np

from benchmarks.scale.child import SAMPLE_SECONDS, Figures
from benchmarks.scale.mix import WORKFLOWS

METHOD = (
    "The papers and their vectors are generated, so embedding costs far less than with a model. "
    "Memory is the resident size of the whole process tree, mapped files included, sampled every "
    f"{SAMPLE_SECONDS} s. `ask` and `review` are left out of the figures for all queries, since "
    "their fixed costs would hide the growth of the others. A query counts as answered if it lists "
    "papers and is about the one that was named; some have no answer, such as the citers of an "
    "uncited paper. A cold query is a whole process, with the files in the system's cache."
)


def building(sizes: Sequence[int], builds: list[Figures]) -> str:
    def row(name: str, values: list[float], show: Callable[[float], str], target: str = "") -> str:
        return _row(name, *map(show, values), _ratio(values), target)

    stages = {name: [build["seconds"][name] for build in builds] for name in builds[0]["seconds"]}
    return _table(
        ["Building", *(f"{size:,} papers" for size in sizes), "Ratio", "Target"],
        row("Citations", _each(builds, "citations"), "{:,}".format),
        *(row(name.capitalize(), values, _seconds) for name, values in stages.items()),
        row("Whole build", list(map(_total, builds)), _seconds, "13 times"),
        row("Peak memory", _each(builds, "memory"), _gigabytes, "6 GB at a million"),
        row("Without mapped files", _each(builds, "private_memory"), _gigabytes),
        row("On disk", _each(builds, "disk"), _gigabytes),
    )


def serving(sizes: Sequence[int], served: list[Figures], cold: list[Figures]) -> str:
    def row(name: str, kinds: list[str]) -> str:
        times = [[time for kind in kinds for time in each["seconds"][kind]] for each in served]
        spreads = [1000 * np.percentile(taken, [50, 95]) for taken in times]
        answered = [sum(each["answered"][kind] for kind in kinds) for each in served]
        return _row(
            name,
            *(f"{middle:,.1f} / {high:,.1f}" for middle, high in spreads),
            _ratio([high for _, high in spreads]),
            f"{' and '.join(f'{count:,}' for count in answered)} of {len(times[0]):,}",
        )

    def single(name: str, values: list[float], show: Callable[[float], str]) -> str:
        return _row(name, *map(show, values), _ratio(values), "")

    kinds = sorted(served[0]["seconds"])
    headings = (f"{size:,} papers" for size in sizes)
    return _table(
        ["Serving, p50 / p95 in ms", *headings, "Ratio of p95", "Answered"],
        *(row(kind, [kind]) for kind in kinds),
        row("All queries (target: 3 times)", [kind for kind in kinds if kind not in WORKFLOWS]),
        single("Peak memory (target: 3 GB at a million)", _each(served, "memory"), _gigabytes),
        single("Without mapped files", _each(served, "private_memory"), _gigabytes),
        *(
            single(f"Cold {kind}", list(map(median, _each(cold, kind))), _seconds)
            for kind in cold[0]
        ),
    )


def growing(grown: Figures, build: Figures) -> str:
    add, queries, remove = (grown["seconds"][name] for name in ("add", "queries", "remove"))
    return (
        f"Adding {grown['added']} papers to {build['papers']:,} took {_seconds(add)}, and the "
        f"first query of every kind then {_seconds(queries)} in all: together "
        f"{(add + queries) / _total(build):.1%} of the build's time. Removing them and indexing "
        f"again took {_seconds(remove)}. Peak memory was {_gigabytes(grown['memory'])}."
    )


def _each(figures: list[Figures], name: str) -> list:
    return [each[name] for each in figures]


def _total(build: Figures) -> float:
    return float(sum(build["seconds"].values()))


def _ratio(values: Sequence[float]) -> str:
    return f"{values[-1] / values[0]:.1f}"


def _seconds(value: float) -> str:
    return f"{value:,.1f} s"


def _gigabytes(value: float) -> str:
    return f"{value / 1e9:.2f} GB"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _table(headings: list[str], *rows: str) -> str:
    return "\n".join([_row(*headings), "|---" * len(headings) + "|", *rows])
