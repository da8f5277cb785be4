"""Reviews built by hand, for testing the formats."""

from hypothesis import strategies as st

from citeweave.core.answers import Hit
from citeweave.core.prose import Sentence
from citeweave.core.questions import Question
from citeweave.core.reviews import Comparison, Lineage, Review, Row, Section
from citeweave.core.text import clean


def review_with(text="Tides in shallow bays", **changes):
    """Four papers, with `text` wherever a paper, a user or a model can put words."""
    papers = [
        Hit(id="doi:10.5555/a_1", doi="10.5555/a_1", title=text, year=2001, authors=[text]),
        Hit(id="id:b", title="Dunes", year=2004, authors=["Ada Roe"], venue=text, abstract=text),
        Hit(id="id:c", title="Reefs", year=2004, authors=["Bo Li", "Cy Ng"], retracted=True),
        Hit(id="id:d", stub=True),
    ]
    quoted = Sentence(parts=[text, 1, text, 2, 4], basis="quoted", support=[text])
    flagged = Sentence(parts=["Reefs sing ", 3, "."], basis="model", flag=f"It says {text}")
    fields = {
        "title": text,
        "papers": papers,
        "sections": [
            Section(heading="Foundations", paragraphs=[[quoted, flagged]]),
            Section(heading=text, level=2, paragraphs=[[flagged], [quoted]]),
        ],
        "comparison": Comparison(
            columns=["Year", text],
            rows=[Row(paper=1, cells=["2001", text]), Row(paper=3, cells=["2004"])],
        ),
        "lineage": Lineage(papers=[4, 3, 2, 1], links=[(1, 2), (1, 3), (2, 4), (3, 4), (1, 4)]),
        "method": f"Gathered for {text}",
        "warnings": [f"Beware of {text}"],
    }
    question = Question(intent="review", topic=text)
    return Review(intent="review", understood=question, answer="", **fields | changes)


_PIECES = [
    *"a1 *_`[]()<>&#;!|\\~$%^{}+-=@.:,'\"/",
    *("<script>", "</svg>", "<img src=x>", "&amp;", "[1]", "](x)", "```", "http://", "www."),
    *(r"\input{x}", "^^5c", "-->", "%%{init}", " and ", "=SUM(A1)", "é", "λ", "世"),
]
# Text as a library holds it, full of what some format would read as an instruction.
awkward = st.lists(st.sampled_from(_PIECES), max_size=8).map("".join).map(clean).filter(bool)
