import gc
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import citeweave
from citeweave.ingest.files import openalex
from citeweave.ingest.streaming import checkpoint, importing
from tests.ingest.streaming.test_routes import RIS
from tests.support.snapshot import snapshot
from tests.support.works import lines, work, write_part

pytestmark = pytest.mark.usefixtures("small_pieces")


@pytest.fixture
def folder(tmp_path):
    works = tmp_path / "input/works"
    write_part(works, [*map(work, range(50)), "bad", work(3, title="Work 3, twice")])
    write_part(works, [*map(work, range(50, 80)), work(5, title="Work five")], "2025-02-01")
    (works.parent / "tagged.ris").write_text(RIS[: len(RIS) // 2] + "\nER  - \n")
    return works.parent


def stop(location, folder, after, **filters):
    """Stops an import once so many batches are stored. False if it has fewer."""
    calls = count()

    def progress(stage, done, total):
        if stage == importing.STAGE and next(calls) == after:
            raise KeyboardInterrupt

    try:
        with citeweave.open(location, progress=progress) as library:
            library.add(folder, embed=False, **filters)
    except KeyboardInterrupt:
        return True
    return False


def finish(location, folder, **filters):
    with citeweave.open(location) as library:
        report = library.add(folder, embed=False, **filters)
        assert checkpoint.unfinished(library._store) == []
        return report, snapshot(library._store)


@pytest.fixture
def parsed(monkeypatch):
    places, read = [], openalex.read
    monkeypatch.setattr(openalex, "read", lambda *given: places.append(given[1]) or read(*given))
    return places


@pytest.mark.parametrize("filters", [{}, {"year_to": 2012, "topic": ["work", "absent"]}])
def test_wherever_it_stopped_it_ends_as_if_it_had_not(tmp_path, folder, filters):
    expected, content = finish(tmp_path / "calm", folder, **filters)
    after = 1
    while stop(tmp_path / str(after), folder, after, **filters):
        report, resumed = finish(tmp_path / str(after), folder, **filters)
        assert report.resumed
        assert f"had stored {report.resumed}" in report.to_markdown()
        assert (report.model_copy(update={"resumed": 0}), resumed) == (expected, content)
        after += 1
    assert after > 4


def test_it_resumes_on_either_store(location, tmp_path, folder):
    stop(location, folder, 3)
    report, content = finish(location, folder)
    assert report.resumed
    assert content == finish(tmp_path / "calm", folder)[1]


def test_what_is_stored_is_not_parsed_again(tmp_path, parsed):
    (file := tmp_path / "f").write_text(lines(map(work, range(100))))
    stop(tmp_path / "library", file, 2)
    parsed.clear()
    report, _ = finish(tmp_path / "library", file)
    assert 0 < report.resumed < 100
    assert parsed == [f"{file}, line {line}" for line in range(report.resumed + 1, 101)]


def test_a_stop_while_embedding_does_not_repeat_the_import(library, folder, parsed, monkeypatch):
    def interrupt(warnings):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(library, "_embed_new_papers", interrupt)
        library.add(folder)
    (warning,) = checkpoint.unfinished(library._store)
    assert "100% of the input" in warning
    parsed.clear()
    monkeypatch.setattr(library, "_embed_new_papers", lambda warnings: 7)
    report = library.add(folder)
    assert (parsed, report.resumed, report.embedded) == ([], report.read, 7)


@pytest.mark.parametrize("change", ["file", "new file", "removal", "version"])
def test_it_starts_afresh_after_a_change(tmp_path, folder, change, monkeypatch):
    location = tmp_path / "library"
    stop(location, folder, 4)
    if change == "file":
        (file := folder / "tagged.ris").write_text(file.read_text().replace("ed 1\n", "ed X\n"))
    elif change == "new file":
        (folder / "a.jsonl").write_text(lines([work(500)]))
    elif change == "removal":
        with citeweave.open(location) as library:
            library.remove("10.5555/t1")
    else:
        monkeypatch.setattr(checkpoint, "_VERSION", 2)
    report, content = finish(location, folder)
    assert report.resumed == 0
    assert content["citations"] == finish(tmp_path / "calm", folder)[1]["citations"]


def test_other_filters_are_another_import(library, tmp_path, folder):
    stop(tmp_path / "library", folder, 2)
    assert library.add(folder, year_from=2000, embed=False).resumed == 0
    assert library.add(folder, embed=False).resumed
    assert {each.filters for each in library.info().imports} == {"", "from 2000 on"}


def test_two_of_the_same_import_at_once(tmp_path, folder):
    def add(_):
        with citeweave.open(tmp_path / "library") as library:
            return library.add(folder, embed=False)

    threshold = gc.get_threshold()
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(add, range(2))
    expected, content = finish(tmp_path / "calm", folder)
    assert one.read == other.read == expected.read
    with citeweave.open(tmp_path / "library") as library:
        assert snapshot(library._store) == content
        assert checkpoint.unfinished(library._store) == []
    assert gc.get_threshold() == threshold


def test_progress_counts_only_what_is_stored(tmp_path):
    (file := tmp_path / "f").write_text(text := lines(map(work, range(1000))))
    seen = []

    def progress(stage, done, total):
        with citeweave.open(tmp_path / "library") as reader:
            seen.append((done, total, reader.info().papers))

    with citeweave.open(tmp_path / "library", progress=progress) as library:
        library.add(file, embed=False)
    assert seen == sorted(seen)
    assert seen[-1] == (len(text), len(text), 1000)
    assert all(text.count("\n", 0, done) <= papers for done, _, papers in seen)
    assert len({done for done, _, _ in seen}) > 5


def test_an_import_that_keeps_little_commits_before_a_batch_is_full(tmp_path, folder, monkeypatch):
    monkeypatch.setattr(importing, "_MOST_LEFT_OUT_BETWEEN_COMMITS", 1)
    assert stop(tmp_path / "library", folder, 5, topic="absent")


@pytest.mark.parametrize("inside", ["library", "."])
def test_a_library_inside_the_folder_is_not_input(tmp_path, folder, inside):
    expected, _ = finish(tmp_path / "calm", folder)
    stop(folder / inside, folder, 2)
    with citeweave.open(folder / inside) as library:
        library.index()
        (skipped,) = library.add(tmp_path / "calm").skipped
    assert "is a library" in skipped.reason
    report, _ = finish(folder / inside, folder)
    assert report.resumed
    assert report.model_copy(update={"resumed": 0}) == expected
