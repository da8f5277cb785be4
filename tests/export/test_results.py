import csv
import io
import re

import pytest
from hypothesis import given

import citeweave
from citeweave.core.answers import Answer, Evidence, Hit
from citeweave.core.papers import Paper
from citeweave.core.text import clean_metadata
from citeweave.export import bibliographies, results, table
from citeweave.ingest.files import read_paths
from tests.support.reviews import awkward


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("ending", [".bib", ".ris", ".csv"])
def test_saved_papers_can_be_imported(sample, tmp_path, ending):
    answer = sample.search("coral", top=3)
    (file,) = results.save(answer, tmp_path / f"found{ending}")
    assert [record.title for record in read_paths([file])] == [p.title for p in answer.papers]


def test_markdown_and_json_hold_the_whole_answer(sample, tmp_path):
    answer = sample.citing("ScorchTally")
    assert "fictional" in results.save(answer, tmp_path / "a.md")[0].read_text("utf-8")
    (file,) = results.save(answer, tmp_path / "a.json")
    assert Answer.model_validate_json(file.read_bytes()) == answer
    with pytest.raises(citeweave.InputError, match=r"\.ris"):
        results.save(answer, tmp_path / "a.pdf")


def test_measures_are_numbers_even_when_negative(sample):
    answer = sample.novel(top=2)
    text = "".join(table.ranked_rows(answer.papers))
    assert text.startswith("\ufeffrank,")
    assert float(rows_of(text)[0]["novelty_z"]) == answer.papers[0].novelty.z < 0


@given(awkward)
def test_no_cell_is_a_formula(text):
    evidence = [Evidence(kind="match", text=text)]
    paper = Hit(id=text, title=text, authors=[text], venue=text, abstract=text, evidence=evidence)
    (row,) = rows_of("".join(table.ranked_rows([paper])))
    assert not any(re.match("[-+=@]", cell) for cell in row.values())
    assert {row[name] for name in ("title", "authors", "evidence")} <= {text, f"'{text}"}


@pytest.mark.parametrize("ending", ["bib", "ris"])
@given(awkward.filter(lambda text: clean_metadata(text) == text))
def test_a_bibliography_gives_its_text_back(tmp_path_factory, ending, text):
    text = f"Tides {text} bays"
    author = text.replace(";", "")  # Readers take a semicolon to part two names.
    papers = [Paper(id=f"id:{n}", title=text, abstract=text, authors=[author]) for n in "ab"]
    write = bibliographies.bibtex if ending == "bib" else bibliographies.ris
    file = tmp_path_factory.getbasetemp() / f"awkward.{ending}"
    file.write_text("".join(write(papers)), "utf-8", newline="")
    read = [(record.title, record.abstract, len(record.authors)) for record in read_paths([file])]
    assert read == [(text, text, 1)] * 2


def test_keys_differ_among_papers_with_no_latin_letters():
    papers = [Paper(id=f"id:{number}", title="世界", year=2020) for number in range(1500)]
    assert len(dict(bibliographies.keyed(papers))) == 1500
