"""What the child processes do. They never hold a `Field`, whose memory would count as ours."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks.generated import open_library
from benchmarks.scale.child import Figures
from benchmarks.scale.mix import Query
from citeweave import Library
from citeweave.core.errors import PaperLookupError


def run(name: str, file: str) -> None:
    """The file brings a stage's arguments, and takes back its figures."""
    stage = {"build": build, "serve": serve, "grow": grow}[name]
    Path(file).write_text(json.dumps(stage(**json.loads(Path(file).read_text()))))


def build(snapshot: str, folder: str) -> Figures:
    seconds: dict[str, float] = {}
    with open_library(folder) as library:
        with _timing(seconds, "import"):
            library.add(snapshot, embed=False)
        with _timing(seconds, "embed"):
            library.embed()
        with _timing(seconds, "index"):
            library.index()
        info = library.info()
    return {"seconds": seconds, "papers": info.papers, "citations": info.citations}


def serve(folder: str, warm_up: list[Any], timed: list[Any]) -> Figures:
    seconds = defaultdict(list)
    answered: dict[str, int] = defaultdict(int)
    with open_library(folder, model="none") as library:
        for query in warm_up:
            ask(library, Query(*query))
        for query in (Query(*query) for query in timed):
            start = perf_counter()
            answered[query.kind] += ask(library, query)
            seconds[query.kind].append(perf_counter() - start)
    return {"seconds": seconds, "answered": answered}


def grow(folder: str, file: str, queries: list[Any]) -> Figures:
    newcomer = json.loads(Path(file).read_text().splitlines()[0])
    seconds: dict[str, float] = {}
    with open_library(folder, model="none") as library:
        if any(file in each.inputs for each in library.info().imports):  # A run was stopped.
            library.remove_import(file)
            library.index()
        with _timing(seconds, "add"):
            added = library.add(file).added
        with _timing(seconds, "queries"):
            for query in queries:
                ask(library, Query(*query))
        found = library.search(newcomer["title"]).papers
        citers = library.citing(newcomer["referenced_works"][0]).papers
        with _timing(seconds, "remove"):
            library.remove_import(file)
            library.index()
    if not all(newcomer["title"] in {paper.title for paper in each} for each in (found, citers)):
        raise AssertionError("A paper that was just added is missing from the answers.")
    return {"seconds": seconds, "added": added}


def ask(library: Library, query: Query) -> bool:
    """Whether the answer lists anything, and is about the paper that was meant."""
    try:
        result = getattr(library, query.method)(*query.arguments, **query.options)
    except PaperLookupError:
        return False
    if query.method == "show":
        return bool(result.doi == query.meant)
    is_about_it = not query.meant or query.meant in {paper.doi for paper in result.subjects}
    return bool(result.papers) and is_about_it


@contextmanager
def _timing(seconds: dict[str, float], name: str) -> Iterator[None]:
    start = perf_counter()
    yield
    seconds[name] = perf_counter() - start
