"""How building, serving and growing a library scale, on generated fields of two sizes."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from benchmarks.generated import Field
from benchmarks.scale import mix, report, stages
from benchmarks.scale.child import Figures, in_child

SIZES = (100_000, 1_000_000)
QUERIES_OF_A_KIND = 100
_WARM_UPS_OF_A_KIND = 5
_COLD_ROUNDS = 3
_NEWCOMERS = 10


def measure(
    work: Path,
    sizes: Sequence[int] = SIZES,
    *,
    queries: int = QUERIES_OF_A_KIND,
    serving_only: bool = False,
) -> str:
    """Libraries already built in `work` are reused, with the figures recorded then."""
    fields = [Field(papers) for papers in sizes]
    libraries = [built(field, work) for field in fields]
    pairs = list(zip(fields, libraries, strict=True))
    served = [serve(field, library, queries) for field, library in pairs]
    parts = [report.serving(sizes, served, [_cold(field, library) for field, library in pairs])]
    if not serving_only:
        builds = [json.loads(_record_of(library).read_text()) for library in libraries]
        grown = grow(*pairs[-1])
        parts = [report.building(sizes, builds), *parts, report.growing(grown, builds[-1])]
    return "\n\n".join([*parts, report.METHOD])


def built(field: Field, work: Path) -> Path:
    """The folder of the field's library, which is built in `work` unless it is there already."""
    library = work.resolve() / f"field-{field.papers}-{field.seed}" / "library"
    if not _record_of(library).exists():
        snapshot = library.with_name("snapshot")
        field.write(snapshot)
        # A resumed build would look faster than it is.
        shutil.rmtree(library, ignore_errors=True)
        figures = in_child(stages.build, snapshot=str(snapshot), folder=str(library))
        if (figures["papers"], figures["citations"]) != (field.papers, field.cites.nnz):
            raise AssertionError(f"The library differs from the field it was built from: {figures}")
        figures["disk"] = sum(file.stat().st_size for file in library.rglob("*") if file.is_file())
        _record_of(library).write_text(json.dumps(figures))
    return library


def serve(field: Field, library: Path, queries: int = QUERIES_OF_A_KIND) -> Figures:
    """The warm-up asks other things, so that no timed answer comes from a cache."""
    warm_up = mix.queries(field, _WARM_UPS_OF_A_KIND, seed=0)
    timed = mix.queries(field, queries, seed=1)
    return in_child(stages.serve, folder=str(library), warm_up=warm_up, timed=timed)


def grow(field: Field, library: Path) -> Figures:
    """Add a few papers, ask one query of each kind, and take the papers out again."""
    file = library.with_name("newcomers.jsonl")
    field.write_newcomers(file, _NEWCOMERS)
    queries = mix.queries(field, 1, seed=2)
    return in_child(stages.grow, folder=str(library), file=str(file), queries=queries)


def _cold(field: Field, library: Path) -> dict[str, list[float]]:
    """Whole processes that open the library and answer one query."""
    times: dict[str, list[float]] = {kind: [] for kind in mix.COLD}
    for query in mix.queries(field, _COLD_ROUNDS, seed=3):
        if query.kind in times:
            start = perf_counter()
            in_child(stages.serve, folder=str(library), warm_up=[], timed=[query])
            times[query.kind].append(perf_counter() - start)
    return times


def _record_of(library: Path) -> Path:
    return library.with_name("build.json")
