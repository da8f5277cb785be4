"""Answering questions about what papers say."""

from typing import TYPE_CHECKING, Annotated, Unpack

from pydantic import Field

from citeweave.core.answers import Answer
from citeweave.core.questions import checked_text
from citeweave.tools import tool
from citeweave.tools.literature._asking import FilterArguments, Top, answered

if TYPE_CHECKING:
    from citeweave.retrieval.corpus import Corpus


@tool(
    group="literature",
    keywords="passage quote quotation full text page say says methods sample size participants "
    "dataset dose apparatus limitations findings results fact detail how many",
    examples=[{"question": "What sample size did they use?", "paper": "Hushcue"}],
)
def content(
    corpus: "Corpus",
    /,
    question: Annotated[str, Field(description="One question about what a paper says.")],
    paper: Annotated[
        str | list[str] | None,
        Field(description="The paper to read, or up to five, by id or title. If none, all."),
    ] = None,
    top: Top = None,
    **filters: Unpack[FilterArguments],
) -> Answer:
    """Quote the passages that answer a question about a paper's methods, data or results.

    Each quotation has its paper and its page or section. When no passage answers, the reason is
    that the library does not say.
    """
    papers = [paper] if isinstance(paper, str) else paper or []
    return answered(corpus, "content", papers, checked_text(question, "question"), top, filters)
