"""OpenAlex works, and folders of them laid out as in a snapshot."""

import gzip
import json

SITE = "https://openalex.org"


def work(number, **fields):
    return {
        "id": f"{SITE}/W{1000 + number}",
        "doi": f"https://doi.org/10.5555/w{number}",
        "title": f"Work {number}",
        "publication_year": 1990 + number % 30,
        "referenced_works": [f"{SITE}/W{1000 + cited}" for cited in (number // 2, number + 7)],
        **fields,
    }


def label(name, address, **wider):
    return {"id": f"{SITE}/{address}", "display_name": name, **wider}


def lines(values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


def write_part(folder, values, date="2025-01-01", name="part_000.gz"):
    file = folder / f"updated_date={date}" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(gzip.compress(lines(values).encode()))
    return file
