"""Sampled discovery tasks run their baselines, and meta-test tells real gains from overfit ones."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.discovery_plants import PLANTS
from citeweave import discovery
from citeweave.sandbox import Sandbox

TASKS = 200
# The plants were written while looking at seeds below this.
FIRST_SEED = 100
# Forecasts and searches vary much from seed to seed, and cost little.
SEEDS = {"image_classification": 10, "gas_forecasting": 40, "bayesian_optimisation": 40}


def measure() -> str:
    sandbox = Sandbox()
    lines = [baselines(sandbox, TASKS)]
    for plant in PLANTS:
        seeds = range(FIRST_SEED, FIRST_SEED + SEEDS[plant.domain])
        train, test = (plant.gain(phase, sandbox, seeds) for phase in ("train", "test"))
        lines.append(
            f"Planted {'real' if plant.is_real else 'overfit'} edit in {plant.domain}, which "
            f"{plant.about}: meta-train {_shown(train)}, meta-test {_shown(test)}; it "
            f"{'wins' if test.low > 0 else 'does not win'} on meta-test, over {len(seeds)} seeds"
        )
    return "\n".join(lines)


def baselines(sandbox: Sandbox, tasks: int) -> str:
    began, failures, runs, repeated = perf_counter(), [], 0, 0
    specs = [discovery.sample_task(seed) for seed in range(tasks)]
    for spec in specs:
        with TemporaryDirectory() as scratch:
            folder, again = Path(scratch, "task"), Path(scratch, "again")
            discovery.write_task(spec, folder)
            discovery.write_task(discovery.sample_task(spec.seed), again)
            repeated += _contents(folder) == _contents(again)
            scores = _scored(folder, sandbox)
        runs += sum(len(each.runs) for each in scores)
        failures += [f"Seed {spec.seed}: {each.error}" for each in scores if each.error][:1]
    by_domain = ", ".join(f"{n} {name}" for name, n in Counter(s.domain for s in specs).items())
    summary = (
        f"Discovery tasks: {tasks - len(failures)} of {tasks} ran their baseline on meta-train and "
        f"meta-test, in {runs:,} runs and {perf_counter() - began:.0f} s; {repeated} came out the "
        f"same when drawn again; {len({spec.id for spec in specs})} are distinct, of "
        f"{discovery.count_tasks():,} ({by_domain})"
    )
    return "\n".join([summary, *failures])


def _scored(folder: Path, sandbox: Sandbox) -> list[discovery.Scores]:
    spec = discovery.read_task(folder)
    if spec.start == "interface":  # Its modules are empty, so the baseline is typed in.
        for name in spec.editable:
            baseline = discovery.domains()[spec.domain].modules[name]
            (folder / "modules" / f"{name}.py").write_text(baseline, encoding="utf-8")
    modules = discovery.edited_modules(folder)
    return [
        discovery.score(spec, modules, phase, sandbox, seeds=[spec.seed])
        for phase in ("train", "test")
    ]


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def _shown(gain: discovery.Gain) -> str:
    return f"{gain.mean:+.3f} [{gain.low:+.3f}, {gain.high:+.3f}]"
