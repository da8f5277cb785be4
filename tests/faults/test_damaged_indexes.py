"""Whatever happens to the files derived from a library, the answers stay the same."""

import random
from collections import defaultdict

import pytest

import citeweave
from benchmarks.harness.course import copy_library
from benchmarks.harness.scaled_down import scaled_down


def overwrite_the_middle(file):
    content = bytearray(file.read_bytes())
    third = len(content) // 3
    content[third : 2 * third] = random.Random(0).randbytes(third)
    file.write_bytes(content)


DAMAGES = {
    "deleted": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "truncated": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "overwritten": overwrite_the_middle,
}


def answers(library, query):
    """Between them, these use every index."""
    with scaled_down(), citeweave.open(library) as opened:
        found = opened.search(query)
        return [
            found,
            opened.disruptive(),
            opened.novel(),
            opened.show(found.papers[0].title[:-1]),
            opened.ask(f"What method do papers use on {query}?").answer,
        ]


def index_files(library):
    files = (library / "citeweave-index").rglob("*")
    return sorted(file for file in files if file.is_file() and file.stat().st_size)


@pytest.mark.parametrize("damage", DAMAGES)
def test_each_kind_of_file_is_rebuilt(course, library, tmp_path, damage):
    query = course.queries[0]
    expected = answers(library, query)
    kinds = defaultdict(list)
    for file in index_files(library):
        is_segment = len(file.stem) >= 32 or file.suffix == ".npz"
        kinds[file.suffix if is_segment else file.name].append(file.relative_to(library))
    assert len(kinds) > 5
    for kind, names in kinds.items():
        copy = copy_library(library, tmp_path / "damaged")
        for name in names:
            DAMAGES[damage](copy / name)
        assert answers(copy, query) == expected, kind


def test_what_is_rebuilt_is_kept(course, library):
    expected = answers(library, course.queries[0])
    for file in index_files(library):
        overwrite_the_middle(file)
    assert answers(library, course.queries[0]) == expected
    rebuilt = {file: file.stat().st_mtime_ns for file in index_files(library)}
    assert answers(library, course.queries[0]) == expected
    assert {file: file.stat().st_mtime_ns for file in index_files(library)} == rebuilt
