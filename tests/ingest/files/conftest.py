import json

import pytest

from citeweave.core.records import Record, Skipped
from citeweave.core.text import clean
from citeweave.ingest.files import read_paths


class Reading:
    """What `read_paths` gave, checked for what must hold of any file."""

    def __init__(self, *paths):
        items = list(read_paths(paths))
        self.records = [item for item in items if isinstance(item, Record)]
        self.skipped = [item for item in items if isinstance(item, Skipped)]
        self.titles = [record.title for record in self.records]
        self.places = [skipped.place for skipped in self.skipped]
        self.reasons = " ".join(skipped.reason for skipped in self.skipped)
        assert items
        assert all("; " in skipped.reason for skipped in self.skipped), "each names a remedy"
        for record in self.records:
            assert record.title or record.identifiers
            for paragraph in record.paragraphs:
                assert paragraph.mentions or paragraph.text
                check_spans(paragraph, len(record.references or ()))

    @property
    def only(self):
        assert not self.skipped
        (record,) = self.records
        return record


def check_spans(paragraph, references):
    assert paragraph.text == clean(paragraph.text)
    for mention in paragraph.mentions:
        assert 0 <= mention.reference < references
        (first, last), (start, end) = mention.sentence, mention.marker
        assert 0 <= first < last <= len(paragraph.text)
        assert first <= start < end <= last or mention.marker == (0, 0)


@pytest.fixture(scope="session")
def reading():
    return Reading


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Read bytes, text or a JSON value from a file named `f`."""
    monkeypatch.chdir(tmp_path)

    def read(content):
        if not isinstance(content, bytes | str):
            content = json.dumps(content)
        path = tmp_path / "f"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Reading(path.relative_to(tmp_path))

    return read
