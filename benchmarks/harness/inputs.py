"""The files that the harness imports: a snapshot, and later a few papers with their text."""

import gzip
import json
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.generated import Field, snapshot

_PARTS = 4
_LATER = 0.15
_IN_BOTH = 0.03
_VERDICTS = ["confirm the finding of", "could not replicate", "use the method of"]


def write_inputs(field: Field, folder: Path) -> tuple[Path, Path]:
    """The later papers fill in stubs, cite the earlier ones, and give some of those their text."""
    order = np.random.default_rng(field.seed).permutation(field.papers)
    works = list(snapshot.works(field, field.texts, order))
    later, in_both = (round(share * len(works)) for share in (_LATER, _IN_BOTH))
    first, second = folder / "snapshot", folder / "texts.jsonl"
    first.mkdir(parents=True)
    for part in range(_PARTS):
        lines = _lines(works[later + part :: _PARTS])
        (first / f"part_{part:03}.gz").write_bytes(gzip.compress(lines.encode()))
    second.write_text(_lines([_with_text(work) for work in works[: later + in_both]]))
    return first, second


def _lines(records: list[dict[str, Any]]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def _with_text(work: dict[str, Any]) -> dict[str, Any]:
    index = work["abstract_inverted_index"]
    words = [word for _, word in sorted((at, word) for word in index for at in index[word])]
    references = work["referenced_works"]
    return {
        "openalex": work["id"],
        "doi": work["doi"],
        "title": work["title"],
        "year": work["publication_year"],
        "authors": [each["author"]["display_name"] for each in work["authorships"]],
        "venue": work["primary_location"]["source"]["display_name"],
        "abstract": " ".join(words),
        "references": references,
        "paragraphs": [
            {
                "section": "Results",
                "text": f"We {verdict} [{at + 1}] on {' '.join(words[at * 9 : at * 9 + 9])}.",
                "citations": [{"reference": at, "marker": f"[{at + 1}]"}],
            }
            for at, verdict in enumerate(_VERDICTS[: len(references)])
        ],
    }
