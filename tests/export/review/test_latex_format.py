import re
import shutil
import subprocess
from collections import Counter

import pytest
from hypothesis import given

from citeweave.export import results, tex
from citeweave.export.review import save
from citeweave.export.review._latex import latex
from tests.support.reviews import awkward, review_with

ESCAPES = re.compile(
    r"\\[&%$#_]|\\text(?:backslash|ascii\w+|brace\w+|less|greater)\{\}|\{\\ensuremath\{\\lambda\}\}"
    r"|(?<=[-,'])\{\}"
)
MARKUP = r"[x] <b> 50% $a_1 }{ \input{x} ^^5c #1 & b"
SCRIPTS = "Δλ ≤ ℝ ⊧ 𝕒 Nguyễn Łódź 世界 Привет 🙂\u200d"


def instructions(text):
    review = review_with(text)
    source = latex(review, "", "review").partition(r"\begin{document}")[2]
    return Counter(re.findall(r"\\[A-Za-z]+|[{}$%#&^]", ESCAPES.sub("", source)))


@given(awkward)
def test_text_adds_no_instruction(text):
    assert instructions(text) == instructions("a")
    assert not re.search(r"[\\{}$%#&^~_]", ESCAPES.sub("", tex.escape(text)))


@given(awkward)
def test_a_doi_cannot_become_a_command(text):
    review = review_with()
    review.papers[0].doi = f"10.5555/{text}"
    assert re.search(r"^  doi = \{[^\\{}^#$]+\},$", results.bibliography(review), re.MULTILINE)


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=300, check=False)
    output = done.stdout.decode(errors="replace")
    assert done.returncode == 0, output[-2000:]
    return output


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_it_compiles_and_shows_everything(tmp_path, engine):
    if not all(map(shutil.which, [engine, "bibtex", "kpsewhich", "pdftotext"])):
        pytest.skip("needs TeX Live and poppler")
    if subprocess.run(["kpsewhich", "tikz.sty", "lmodern.sty", "fontspec.sty"]).returncode:
        pytest.skip("needs TeX Live's pictures, lmodern and fontspec")
    review = review_with(f"{MARKUP} {SCRIPTS}")
    review.comparison.rows *= 15
    review.papers[1].title, review.papers[1].authors = "#Dunes in DNA", ["Ada ]Roe"]
    save(review, tmp_path / "my review.tex")
    typeset = [engine, "-interaction=nonstopmode", "-halt-on-error", "my review.tex"]
    for command in (typeset, ["bibtex", "my review"], typeset, typeset):
        log = run(tmp_path, *command)
    assert not re.search(r"Overfull|Citation .* undefined", log)
    shown = " ".join(run(tmp_path, "pdftotext", "-layout", "my review.pdf", "-").split())
    for words in (MARKUP, "Reefs sing [3]. [Not verified: It says", "Beware of", "Gathered for"):
        assert words in shown
    assert "[2] Ada ]Roe. #Dunes in DNA." in shown
    assert "[3] Li & Ng [RETRACTED]" in shown
    assert "[3] Bo Li and Cy Ng. Reefs, 2004. Retracted. [4] id:d." in shown
    assert shown.count("Paper Year") > 1  # The table's heading is repeated on its next page.
