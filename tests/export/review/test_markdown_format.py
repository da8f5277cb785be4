import html
import io
import re

import lxml.html
from hypothesis import given
from markdown_it import MarkdownIt
from rich.console import Console
from rich.markdown import Markdown

from citeweave.core.reviews import Comparison, Lineage
from citeweave.export.review import markdown, save
from tests.support.reviews import awkward, review_with

render = MarkdownIt("js-default", {"html": True}).render


def page_of(text):
    return lxml.html.fromstring(render(markdown(review_with(text))))


def citations(text):
    return re.findall(r"(?<!\\)(?:\\\\)*\[(\d+)\]", markdown(review_with(text)))


@given(awkward)
def test_text_stays_text(text):
    page = page_of(text)
    assert [node.tag for node in page.iter()] == [node.tag for node in page_of("a").iter()]
    for place in ("//h1", "//h3", "//th[3]", "//td[3]"):
        assert page.xpath(place)[0].text_content() == text
    assert page.xpath("//p")[0].text_content().startswith(f"{text}[1]{text}[2][4]")
    assert text in page.xpath("//li[2]")[0].text_content()
    assert citations(text) == citations("a")


@given(awkward)
def test_only_letters_digits_and_entities_reach_mermaid(tmp_path_factory, text):
    (file,) = save(review_with(text), tmp_path_factory.getbasetemp() / "mermaid.md")
    page = lxml.html.fromstring(render(file.read_text("utf-8")))
    _, first, *rest = page.find_class("language-mermaid")[0].text.splitlines()
    label = re.fullmatch(r'  p1\["((?:[A-Za-z0-9 ]|#\d+;|<br>)+)"\]', first)[1]
    assert html.unescape(label.replace("#", "&#")).split("<br>")[1][:10] == text[:10]
    assert len(rest) == 3 + 4


def test_the_figure_reads_in_a_terminal():
    console = Console(file=io.StringIO(), width=80)
    console.print(Markdown(markdown(review_with("Tides"))))
    shown = "\n".join(line[1:].rstrip() for line in console.file.getvalue().splitlines())
    figure = [
        "2001  ●    [1] Tides",
        "      │    Tides",
        "2004  ├─●  [3] Li & Ng [RETRACTED]",
        "      │ │  Reefs",
        "      ● │  [2] Roe",
        "      │ │  Dunes",
        "n.d.  ●─╯  [4]",
    ]
    assert "\n".join(figure) in shown


def test_flags_and_retractions_show_and_warnings_are_left_to_the_file(tmp_path):
    text = markdown(review_with("Tides"))
    assert "Reefs sing [3]. **⚠ Not verified: It says Tides**" in text
    assert text.count("RETRACTED") == 3  # The table, the figure and the references.
    assert "Beware" not in text
    (file,) = save(review_with("Tides"), tmp_path / "review.md")
    assert "> Note: Beware of Tides" in file.read_text("utf-8")


def test_a_review_of_nothing_gives_its_reason():
    nothing = {"papers": [], "sections": [], "comparison": Comparison(), "lineage": Lineage()}
    review = review_with("Tides", **nothing, method="", reason="No paper is about tides.")
    assert markdown(review) == "# Tides\n\nNo paper is about tides."
