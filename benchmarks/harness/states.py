"""What a library holds and answers, in a form that can be compared."""

import hashlib
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

import citeweave
from benchmarks.generated import encoder
from benchmarks.harness.scaled_down import scaled_down
from citeweave import Answer, Paper
from citeweave.graph_store import open_store
from citeweave.graph_store.protocol import GraphStore
from citeweave.graph_store.sqlite_file import FILE_NAME

Facts = set[tuple[Any, ...]]
State = dict[str, Any]

# Elsewhere ties go to the paper that was stored first.
PARTS_IN_ANY_ORDER = ("facts", "papers", "counts", "scores")


def read_facts(library: Path) -> Facts:
    """What later imports leave true. A paper's fact counts its references, so half of one shows."""
    with closing(open_store(str(library))) as store, store.reading():
        return _facts(store, store.papers(store.outline()["key"]))


def read_state(library: Path, queries: list[str]) -> State:
    """Everything stored, every score, and the answers to some questions."""
    with closing(open_store(str(library))) as store:
        papers = store.papers(store.outline()["key"])
        state = {"facts": _facts(store, papers), "papers": {p.id: p for p in papers.values()}}
    with scaled_down(), citeweave.open(library) as opened:
        ranked = {
            "disruption": opened.disruptive(top=len(papers)),
            "novelty": opened.novel(top=len(papers)),
        }
        return state | {
            "counts": opened.info().model_dump(exclude={"location", "imports", "vector_recall"}),
            "scores": [{hit.id: hit.score for hit in each.papers} for each in ranked.values()],
            **{name: _said(answer) for name, answer in ranked.items()},
            "searches": [_said(opened.search(query)) for query in queries],
            "related": _said(opened.related(queries[0])),
            "passages": _said(opened.ask(f"What method do papers use on {queries[0]}?")),
            "review": _said(opened.review(queries[0])),
        }


def is_sound(library: Path) -> bool:
    """Whether SQLite finds nothing wrong with the library's databases."""
    for file in (library / FILE_NAME, library / "runs.sqlite"):
        if file.exists():
            with closing(sqlite3.connect(file)) as database:
                if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    return False
    return True


def _facts(store: GraphStore, papers: dict[int, Paper]) -> Facts:
    # Stubs have only this identifier, and keep it when they are imported.
    names = {
        key: next(each for each in paper.identifiers if each.startswith("openalex"))
        for key, paper in papers.items()
    }
    citations = store.citations().tolist()
    references = Counter(citing for citing, _ in citations)
    return {
        *(
            ("paper", names[key], paper.doi, paper.year, paper.text, references[key])
            for key, paper in papers.items()
            if not paper.stub
        ),
        *(("citation", names[citing], names[cited]) for citing, cited in citations),
        *(
            ("paragraph", names[key], at, each.text, *(names[m.reference] for m in each.mentions))
            for key, at, each in store.paragraphs_of(papers)
        ),
        *(
            ("vector", names[key], hashlib.sha256(vector).hexdigest())
            for key, vector in store.vectors(encoder.NAME)
        ),
    }


def _said(answer: Answer) -> dict[str, Any]:
    return answer.model_dump(include={"answer", "papers", "warnings"})
