import lxml.html
from hypothesis import given

from citeweave.export.review._html import html
from tests.support.reviews import awkward, review_with


def page_of(text):
    return lxml.html.fromstring(html(review_with(text)))


def shape(page):
    """Long titles take more lines of the figure, so those are left out."""
    return [(node.tag, sorted(node.attrib)) for node in page.iter() if node.tag != "text"]


@given(awkward)
def test_text_stays_text(text):
    page = page_of(text)
    assert shape(page) == shape(page_of("a"))
    for place in ("//title", "//h1", "//h3", "//thead//th[3]", "//td[2]"):
        assert page.xpath(place)[0].text_content() == text
    assert page.xpath("//svg//title")[0].text == f"{text} (2001)"
    assert page.xpath("//td[2]/@data-column")[0] == text
    assert page.find_class("cite")[0].get("data-support").endswith(f"“{text}”")


def test_the_page_stands_alone_and_its_links_lead_somewhere():
    page = page_of("Tides")
    assert not page.xpath("//script | //link | //*[@src]")
    inward = {link[1:] for link in page.xpath("//@href") if link.startswith("#")}
    assert {"ref-1", "ref-4"} <= inward <= set(page.xpath("//@id"))
    assert page.xpath("//@href[not(starts-with(., '#'))]") == ["https://doi.org/10.5555/a_1"]


def test_flags_retractions_warnings_and_method_show():
    page = page_of("Tides")
    assert page.xpath("//mark")[0].text_content() == "Reefs sing [3]."
    assert page.find_class("flag")[0].text == "⚠ Not verified: It says Tides"
    for place in ("//table", "//svg", "//li[3]"):
        assert "[RETRACTED]" in page.xpath(place)[0].text_content()
    assert "Beware of Tides" in page.text_content()
    assert "Gathered for Tides" in page.text_content()
