import pypdfium2

import citeweave
from tests.support import pdfs

ANSWER = "We tested 48 mice in total."


def test_a_quotation_has_its_own_page_when_its_paragraph_began_earlier(location, tmp_path):
    run_on = pdfs.filler(70).replace(". The", ", and the")
    long = pdfs.prose(f"It opens here. {run_on} {ANSWER} {pdfs.filler(3, seed=1)}")
    (file := tmp_path / "paper.pdf").write_bytes(pdfs.paper(between=[long]))
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]
    (page,) = [number for number, text in enumerate(texts, start=1) if "tested" in text]
    with citeweave.open(location) as library, citeweave.open(tmp_path / "copy") as copy:
        library.add(file)
        library.export(tmp_path / "all.jsonl")
        copy.add(tmp_path / "all.jsonl")
        for each in (library, copy):
            (found,) = each.ask("How many mice did they test?").papers[0].evidence
            assert (ANSWER in found.text, found.page) == (True, page)
    assert (found.paragraph[:13], "It opens here" in texts[0], page > 1) == (
        "It opens here",
        True,
        True,
    )
