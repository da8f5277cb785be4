"""From an understood question to the call that answers it."""

from typing import Any

from citeweave.core.questions import Question
from citeweave.core.reviews import MAX_CITATIONS
from citeweave.tools import default_registry
from citeweave.tools.literature._asking import MAX_TOP


def call_for(question: Question) -> tuple[str, dict[str, Any]]:
    """A tool's name, and the fewest arguments with which it answers the question.

    Parts that the intent does not read are left out, as is `ignored`, and `top` is held to the
    tools' limit. Raises PaperLookupError if too few or too many papers are named.

    >>> call_for(Question(intent="contrasting", papers=["Carney 2010"], top=3))
    ('citing', {'paper': 'Carney 2010', 'stance': 'contrasting', 'top': 3})
    """
    from citeweave.retrieval.subjects import check_number

    check_number(question, len(question.papers))
    name, particular = _particulars(question)
    offered = {
        **question.model_dump(exclude={"filters"}),
        **question.filters.model_dump(),
        "paper": next(iter(question.papers), None),
        "top": question.top and min(question.top, MAX_TOP),
        "lowest": question.order == "lowest",
        **particular,
    }
    return name, {
        key: offered[key]
        for key, argument in default_registry()[name].signature.arguments.items()
        if offered.get(key) not in (None, [], argument.default)
    }


def _particulars(question: Question) -> tuple[str, dict[str, Any]]:
    """The tool, and those of its arguments that are not named as the question's fields are."""
    intent, papers = str(question.intent), question.papers
    match intent:
        case "search":
            return intent, {"text": question.topic or ""}
        case "supporting" | "contrasting":
            return "citing", {"stance": intent}
        case "citing":
            return intent, {"also_citing": papers[1:]}
        case "references":
            return intent, {"cited": papers[1] if papers[1:] else None}
        case "lineage":
            return intent, {"origin": papers[0] if papers[1:] else None, "result": papers[-1]}
        case "show":
            return intent, {"most_citers": 1}  # An answer lists none, and there may be thousands.
        case "review":
            return intent, {"citations": question.top and min(question.top, MAX_CITATIONS)}
        case "content":
            several = {"paper": papers} if papers[1:] else {}
            return intent, {"question": question.topic or "", **several}
        case _:
            return intent, {}
