"""Running an attempt on each data set and seed. Only the task's program enters the sandbox."""

import hashlib
import math
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import numpy as np

from citeweave.core.errors import InputError
from citeweave.core.progress import Progress, silent
from citeweave.core.settings import usable_cores
from citeweave.core.stopping import check_stop
from citeweave.discovery._catalogue import domain_named
from citeweave.discovery._scores import BEST, WORST, Run, Scores
from citeweave.discovery._session import ModuleError, Session, harness_for
from citeweave.discovery._spec import Phase, TaskSpec, check_names, datasets_of
from citeweave.sandbox import Sandbox, Worker

SECONDS = 10.0
MOST_SOURCE_BYTES = 100_000
FREE_SECONDS = 0.05
COST_OF_DOUBLING = 0.05

# Where labels could be looked up, or generated again.
_HIDDEN = ("citeweave/discovery", "sklearn/datasets")
_RUNS_WORTH_A_WORKER = 4


def score(
    spec: TaskSpec,
    modules: Mapping[str, str],
    phase: Phase,
    sandbox: Sandbox,
    *,
    seeds: int | Sequence[int] = 3,
    seconds: float = SECONDS,
    stop: threading.Event | None = None,
    progress: Progress = silent,
) -> Scores:
    """Editable modules that are not given keep their baseline, so `{}` scores the baseline.

    `seeds` are the seeds, or how many to take from 0 up. A run may use `seconds` of CPU time.
    """
    check_names("phase", [phase], ("train", "test"))
    check_names("editable module", modules, spec.editable)
    chosen = list(range(seeds) if isinstance(seeds, int) else dict.fromkeys(seeds))
    if not chosen:
        raise InputError("Scoring needs at least one seed.")
    attempt = _Attempt(spec, modules, phase, chosen, seconds)
    for name, source in modules.items():
        if fault := _fault_of(source):
            return Scores(phase=phase, error=f"{name}.py {fault}.")
    return attempt.run(sandbox.hiding(*_HIDDEN), stop or threading.Event(), progress)


def _fault_of(source: str) -> str | None:
    try:
        is_long = len(source.encode()) > MOST_SOURCE_BYTES
    except UnicodeError:
        return "is not valid Unicode"
    return f"is longer than {MOST_SOURCE_BYTES:,} bytes, the limit" if is_long else None


class _Attempt:
    def __init__(
        self,
        spec: TaskSpec,
        modules: Mapping[str, str],
        phase: Phase,
        seeds: list[int],
        seconds: float,
    ) -> None:
        self._spec, self._phase, self._seconds = spec, phase, seconds
        self._datasets = datasets_of(spec)
        self._domain = domain_named(spec.domain)
        self._sources = {**self._domain.fixed, **self._domain.modules, **modules}
        self._cases = [(name, seed) for name in getattr(spec, phase) for seed in seeds]
        self._waiting = deque(enumerate(self._cases))
        self._runs: dict[int, Run] = {}
        self._errors: dict[int, str] = {}
        self._printed: dict[int, str] = {}
        self._halt = threading.Event()

    def run(self, sandbox: Sandbox, stop: threading.Event, progress: Progress) -> Scores:
        workers = min(usable_cores(), math.ceil(len(self._cases) / _RUNS_WORTH_A_WORKER))
        with ThreadPoolExecutor(workers) as pool:
            try:
                futures = [pool.submit(self._work, sandbox) for _ in range(workers)]
                reported, is_busy = None, True
                while is_busy and not stop.is_set():
                    is_busy = bool(wait(futures, timeout=0.1).not_done)
                    if reported != (reported := len(self._runs)):
                        progress(f"Scoring on meta-{self._phase}", reported, len(self._cases))
            finally:
                self._halt.set()
        check_stop(stop)
        for future in futures:
            future.result()
        first = min(self._errors, default=0)
        return Scores(
            phase=self._phase,
            runs=() if self._errors else tuple(self._runs[n] for n in sorted(self._runs)),
            error=self._errors.get(first),
            printed=self._printed[first] if self._phase == "train" else "",
        )

    def _work(self, sandbox: Sandbox) -> None:
        """Runs that have begun outlast a failure, so the first error is always the same."""
        with sandbox.warm(harness_for(self._sources), stop=self._halt) as worker:
            while not self._errors and (case := self._next()):
                self._run_one(worker, case[0], *case[1])

    def _next(self) -> tuple[int, tuple[str, int]] | None:
        with suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _run_one(self, worker: Worker, number: int, name: str, seed: int) -> None:
        # Hashed apart, so that the program's generator does not lead to the data's.
        data_seed, program_seed = (
            int.from_bytes(hashlib.sha256(f"{use} {name} {seed}".encode()).digest()[:16])
            for use in ("data", "program")
        )
        rng = np.random.default_rng(data_seed)
        session = Session(worker, self._sources, program_seed, self._seconds, self._halt)
        try:
            with session:
                result = self._domain.evaluate(self._datasets[name].load(rng), session, rng)
            if not (math.isfinite(result.skill) and math.isfinite(result.metric)):
                raise ModuleError("The result is not a finite number.")
        except ModuleError as error:
            self._errors[number] = f"On {name} with seed {seed}: {error}"
        else:
            value = result.skill
            if self._spec.objective == "time":
                value -= COST_OF_DOUBLING * math.log2(max(session.cpu_seconds / FREE_SECONDS, 1))
            self._runs[number] = Run(
                dataset=name,
                seed=seed,
                score=min(max(value, WORST), BEST),
                metric=result.metric,
                cpu_seconds=session.cpu_seconds,
            )
        self._printed[number] = session.printed
