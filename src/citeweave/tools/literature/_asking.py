"""The arguments that the literature tools share, and the step from them to an answer."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict

from pydantic import Field, ValidationError

from citeweave.core.answers import Answer
from citeweave.core.errors import InputError
from citeweave.core.questions import Filters, Intent, Question, checked_text, checked_top

if TYPE_CHECKING:
    from citeweave.retrieval.corpus import Corpus

MAX_TOP = 1000

PaperName = Annotated[str, Field(description="A paper's id, DOI, title or short name.")]
Topic = Annotated[str | None, Field(description="Only papers on this topic.")]
Top = Annotated[int | None, Field(ge=1, le=MAX_TOP, description="How many papers to list.")]
ListOrder = Annotated[
    Literal["most_cited", "least_cited", "earliest", "latest"] | None,
    Field(description="Sort by this instead."),
]


class FilterArguments(TypedDict, total=False):
    year_from: Annotated[int | None, Field(description="Only papers from this year on.")]
    year_to: Annotated[int | None, Field(description="Only papers up to this year.")]
    author: Annotated[str | None, Field(description="Only papers by this author.")]
    venue: Annotated[str | None, Field(description="Only papers in this venue.")]
    not_author: Annotated[str | None, Field(description="No papers by this author.")]


def checked_filters(arguments: FilterArguments) -> Filters:
    try:
        filters = Filters(**arguments)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            f"The filter {problem['loc'][0]} cannot be used: {problem['msg']}. "
            f"The filters are {', '.join(Filters.model_fields)}."
        ) from None
    first, last = filters.year_from, filters.year_to
    if first is not None and last is not None and first > last:
        raise InputError(f"The years {filters.in_words()[0]} run backwards. Swap them.")
    return filters


def answered(
    corpus: "Corpus",
    intent: Intent,
    papers: Iterable[str] = (),
    topic: str | None = None,
    top: int | None = None,
    filters: FilterArguments | None = None,
    **options: Any,
) -> Answer:
    """`options` are further fields of the Question."""
    from citeweave.retrieval.answering import answer

    question = Question(
        intent=intent,
        topic=checked_text(topic, "text") if topic else None,
        papers=[checked_text(paper, "paper's name") for paper in papers],
        filters=checked_filters(filters or {}),
        top=checked_top(top),
        **options,
    )
    return answer(corpus, question)
