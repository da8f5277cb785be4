"""Finding papers by what they are about."""

from typing import TYPE_CHECKING, Annotated, Unpack

from pydantic import Field

from citeweave.core.answers import Answer
from citeweave.tools import tool
from citeweave.tools.literature._asking import FilterArguments, ListOrder, Top, answered

if TYPE_CHECKING:
    from citeweave.retrieval.corpus import Corpus


@tool(
    group="literature",
    keywords="look for list browse articles publications literature keyword query "
    "written published latest newest recent earliest oldest popular",
    examples=[{"text": "coral bleaching", "year_from": 2015, "top": 5}],
)
def search(
    corpus: "Corpus",
    /,
    text: Annotated[
        str, Field(description="What to look for. If empty, the filters alone choose.")
    ],
    top: Top = None,
    order: ListOrder = None,
    **filters: Unpack[FilterArguments],
) -> Answer:
    """Find papers on a topic, by words and by meaning, or by author, venue or year."""
    return answered(corpus, "search", [], text, top, filters, order=order)


@tool(
    group="literature",
    keywords="similar like recommend suggest reading prior background relevant "
    "missing draft abstract manuscript closest comparable resemble sources",
    examples=[{"topic": "heat-tolerant symbionts protect corals from bleaching"}],
)
def related(
    corpus: "Corpus",
    /,
    topic: Annotated[str | None, Field(description="A topic, an idea or an abstract.")] = None,
    papers: Annotated[
        list[str] | None, Field(description="Papers to find more like, by id or title.")
    ] = None,
    top: Top = None,
    **filters: Unpack[FilterArguments],
) -> Answer:
    """Recommend related work to read or cite, for a topic or for given papers.

    It follows citations too, so it finds earlier work that uses other words.
    """
    return answered(corpus, "related", papers or [], topic, top, filters)
