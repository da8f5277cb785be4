import pytest

import citeweave
from tests.support.papers import paper


@pytest.fixture
def library(library_of):
    return library_of([paper("a", title="Tides in bays", abstract="We show that tides rise.")])


def test_the_ending_and_the_kind_of_answer_choose_the_format(library, tmp_path):
    files = library.save(library.review("tides"), tmp_path / "a.tex")
    assert sorted(file.name for file in files) == ["a.bib", "a.tex"]
    (table,) = library.save(library.search("tides"), str(tmp_path / "a.csv"))
    assert "Tides in bays" in table.read_text(encoding="utf-8-sig")


def test_an_imported_file_is_never_replaced(library, tmp_path):
    text = "TY  - JOUR\nTI  - Waves\nER  - \n"
    (mine := tmp_path / "mine.ris").write_text(text)
    library.add(mine)
    with pytest.raises(citeweave.InputError, match="files you imported"):
        library.save(library.search("tides"), mine)
    assert mine.read_text() == text


def test_only_answers_are_saved(library, tmp_path):
    with pytest.raises(citeweave.InputError, match="not LibraryInfo"):
        library.save(library.info(), tmp_path / "a.md")
