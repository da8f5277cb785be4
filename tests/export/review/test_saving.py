import re

import pytest

from citeweave import InputError
from citeweave.core.reviews import Review
from citeweave.export.review import ENDINGS, check_target, save
from tests.support.reviews import review_with

MINE = "@misc{mine, title = {Years of work}}\n"


@pytest.mark.parametrize("ending", ENDINGS)
def test_checking_names_the_files_and_writes_nothing(tmp_path, ending):
    file = tmp_path / f"review{ending.upper()}"
    planned = check_target(file)
    assert not any(tmp_path.iterdir())
    assert save(review_with(), file) == planned == save(review_with("Again"), file)
    assert set(tmp_path.iterdir()) == set(planned)
    assert "Again" in file.read_text("utf-8")


def test_json_reads_back(tmp_path):
    (file,) = save(review_with(), tmp_path / "review.json")
    assert Review.model_validate_json(file.read_bytes()) == review_with()


@pytest.mark.parametrize("act", [check_target, lambda path: save(review_with(), path)])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("review.docx", r"End it with one of \.md"),
        ("no/review.md", "Cannot write"),
        ("x" * 300 + ".md", "Cannot write"),
        ("folder.html", "is a folder"),
        ("mine.bib", "you wrote or edited"),
    ],
)
def test_unusable_targets(tmp_path, act, name, message):
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "mine.bib").write_text(MINE)
    with pytest.raises(InputError, match=message):
        act(tmp_path / name)
    assert (tmp_path / "mine.bib").read_text() == MINE


@pytest.mark.parametrize("was_ours", [False, True])
def test_the_users_bibliography_is_left_alone(tmp_path, was_ours):
    theirs = tmp_path / "review.bib"
    before = (save(review_with(), theirs)[0].read_text("utf-8") if was_ours else "") + MINE
    theirs.write_text(before, "utf-8")
    article, bibliography = save(review_with(), tmp_path / "review.tex")
    assert (theirs.read_text("utf-8"), bibliography.name) == (before, "review-citeweave.bib")
    assert r"\bibliography{review-citeweave}" in article.read_text("utf-8")


def test_every_article_gets_its_own_name_that_bibtex_can_read(tmp_path):
    names = [check_target(tmp_path / f"{n}.tex")[1].name for n in ("a b", "a-b", "a,b", "综述")]
    assert len(set(names)) == 4
    assert all(re.fullmatch(r"[a-z0-9-]+\.bib", name) for name in names)
