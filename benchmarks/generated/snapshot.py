"""A field in the layout of an OpenAlex snapshot."""

import gzip
import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from benchmarks.generated.chance import Numbers
from benchmarks.generated.texts import Texts
from citeweave.core.settings import usable_cores

if TYPE_CHECKING:
    from benchmarks.generated.field import Field

# Raise it whenever the generator changes, so that older snapshots are not reused.
EDITION = 1
_PAPERS_A_PART = 25_000
_PAPERS_A_BATCH = 500
_FIRST_ID = 1_000_000_000
_field: "Field"


def write(field: "Field", folder: Path) -> None:
    works = folder / "data" / "works"
    manifest = works / "manifest"
    origin = {"papers": field.papers, "seed": field.seed, "edition": EDITION}
    if manifest.exists():
        if json.loads(manifest.read_text()).get("generated") != origin:
            raise FileExistsError(f"{folder} holds another snapshot. Delete it or name another.")
        return
    order = np.random.default_rng([field.seed, 3]).permutation(field.papers)
    parts = np.array_split(order, max(2, field.papers // _PAPERS_A_PART))
    names = [
        f"updated_date={date(2026, 1, 1) + timedelta(part // 2)}/part_{part % 2:03}.gz"
        for part in range(len(parts))
    ]
    _ = field.topics, field.citation_counts  # Made once, here, for the processes to inherit.
    with ProcessPoolExecutor(usable_cores(), get_context("fork"), _adopt, (field,)) as pool:
        sizes = list(pool.map(_write_part, [works / name for name in names], parts))
    entries = [
        {
            "url": f"s3://openalex/data/works/{name}",
            "meta": {"content_length": size, "record_count": len(part)},
        }
        for name, size, part in zip(names, sizes, parts, strict=True)
    ]
    totals = {"content_length": sum(sizes), "record_count": field.papers}
    manifest.write_text(json.dumps({"entries": entries, "meta": totals, "generated": origin}))


def works(
    field: "Field", texts: Texts, numbers: Numbers, renumbered_by: int = 0
) -> Iterator[dict[str, Any]]:
    """The papers as OpenAlex would give them."""
    cites = field.cites
    for number, title, abstract, authors, venue in zip(
        numbers.tolist(),
        texts.titles(numbers),
        texts.abstracts(numbers),
        texts.authors(numbers),
        texts.venues(numbers),
        strict=True,
    ):
        year, topic = int(field.years[number]), int(field.topics[number])
        about = {
            "id": f"https://openalex.org/T{10_000 + topic}",
            "display_name": texts.topic_name(topic),
        }
        places: dict[str, list[int]] = {}
        for place, word in enumerate(abstract):
            places.setdefault(word, []).append(place)
        page = (number + renumbered_by) * 7 % 2999 + 1
        references = cites.indices[cites.indptr[number] : cites.indptr[number + 1]].tolist()
        yield {
            "id": _address(number + renumbered_by),
            "doi": f"https://doi.org/{field.doi(number + renumbered_by)}",
            "title": title,
            "publication_year": year,
            "type": "article",
            "authorships": [{"author": {"display_name": name}} for name in authors],
            "primary_location": {"source": {"display_name": venue}},
            "biblio": {
                "volume": str(year - 1969),
                "first_page": str(page),
                "last_page": str(page + number % 17 + 3),
            },
            "cited_by_count": int(field.citation_counts[number]),
            "primary_topic": about,
            "topics": [about],
            "referenced_works": list(map(_address, references)),
            "abstract_inverted_index": places,
        }


def _address(number: int) -> str:
    return f"https://openalex.org/W{_FIRST_ID + number}"


def _adopt(field: "Field") -> None:
    global _field
    _field = field


def _write_part(path: Path, numbers: Numbers) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    with gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) as file:
        for start in range(0, len(numbers), _PAPERS_A_BATCH):
            batch = works(_field, _field.texts, numbers[start : start + _PAPERS_A_BATCH])
            file.write(b"".join(orjson.dumps(work) + b"\n" for work in batch))
    return path.stat().st_size
