import pytest

from citeweave.agents.grounding._reply import read
from tests.support.sources import NUMBERS, keyed


def shown(reply, **options):
    return [
        ["".join(f"<{p}>" if isinstance(p, int) else p for p in draft.parts) for draft in paragraph]
        for paragraph in read(keyed(reply), NUMBERS, **options)
    ]


@pytest.mark.parametrize(
    "citation",
    [" [@moss].", "[@moss].", " (@moss).", ". [@moss]", ".[@moss]", " [@moss]", ". [@moss].",
     " [[@moss]].", " [source: @moss].", r" \cite{@moss}.", r" \[@moss\].", " 【@moss】.",
     " **[@moss]**.", " [^@moss].", " ([@moss])."],
)  # fmt: skip
def test_harmless_ways_to_cite(citation):
    reply = f"Moss grows{citation}\nFerns root [@fern]."
    assert shown(reply) == [["Moss grows <1>.", "Ferns root <3>."]]


@pytest.mark.parametrize(
    "citation",
    ["[@moss, @fern]", "[@moss][@fern]", "[@moss], [@fern]", "(@moss; @fern)", "[@moss and @fern]"],
)
def test_several_keys(citation):
    assert shown(f"Both grow {citation}.") == [["Both grow <1><3>."]]


def test_a_key_after_a_full_stop_may_open_the_next_sentence():
    reply = "Moss grows. [@moss] Ferns root [@fern]. [@lichen] studies drought."
    assert shown(reply) == [["Moss grows <1>.", "Ferns root <3>.", "<2> studies drought."]]


def test_a_page_is_kept():
    assert shown("Moss grows [@moss, p. 4].") == [["Moss grows (p. 4) <1>."]]


def test_layout_and_chatter_go():
    reply = """Sure! Here is a summary.
# Findings
**Walls**
The main points are:
- **Shade:** Moss grows *fast* [@moss]
1. Ferns root in `soot`,
   as E. coli might [@fern].

---
| a | b |
Abstract: We followed twelve walls.
Lichens survive [@lichen].

**References**
Smith, J. (2019). Invented. Nature."""
    assert shown(reply) == [
        ["Moss grows fast <1>.", "Ferns root in soot, as E. coli might <3>."],
        ["Lichens survive <2>."],
    ]


def test_a_quotation_of_two_sentences_stays_whole():
    assert shown("They say “It grew. It died.” [@moss] Ferns root [@fern].") == [
        ["They say “It grew. It died.” <1>", "Ferns root <3>."]
    ]


@pytest.mark.parametrize("end", ["Ferns root in", "Ferns root [k1a", "Ferns [@fern] root in"])
def test_a_cut_off_sentence_goes(end):
    assert shown(f"Moss grows [@moss]. {end}") == [["Moss grows <1>."]]


def test_while_streaming_a_sentence_waits_for_a_citation_that_may_follow():
    assert shown("Moss grows.", finished=False) == []
    assert shown("Moss grows. [k1a", finished=False) == []
    assert shown("Moss grows. [@moss] Fer", finished=False) == [["Moss grows <1>."]]


def test_a_reply_cannot_forge_the_placeholder():
    assert shown("Moss grows\ue000 fast&#xe000; [@moss].") == [["Moss grows fast <1>."]]
