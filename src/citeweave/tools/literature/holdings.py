"""What the library holds, and getting more."""

from typing import TYPE_CHECKING, Annotated, Protocol

from pydantic import Field

from citeweave.core.details import PaperDetails
from citeweave.core.questions import checked_text
from citeweave.core.reports import ImportReport, LibraryInfo
from citeweave.tools import tool
from citeweave.tools.literature._asking import MAX_TOP, PaperName

if TYPE_CHECKING:
    from citeweave.retrieval.corpus import Corpus


class _Library(Protocol):
    def info(self) -> LibraryInfo: ...

    def fetch(self, query: str, *, depth: int, limit: int, full_text: bool) -> ImportReport: ...


@tool(
    group="literature",
    keywords="details metadata record look up wrote published journal retracted DOI",
    examples=[{"paper": "Spindlelatch"}],
)
def show(
    corpus: "Corpus",
    /,
    paper: PaperName,
    most_citers: Annotated[
        int | None, Field(ge=1, description="List only this many citers, the most cited.")
    ] = None,
) -> PaperDetails:
    """Show one paper: its authors, year, venue, abstract, references, citers and disruption."""
    from citeweave.retrieval.details import details
    from citeweave.retrieval.write_up import write_details

    found = details(corpus, checked_text(paper, "paper's name"), most_citers)
    found.summary = write_details(found)
    return found


@tool(
    group="literature",
    keywords="how many big large statistics overview status collection contains",
    examples=[{}],
)
def library_info(library: _Library, /) -> LibraryInfo:
    """Count the papers, citations and citing sentences in the library, and list its imports."""
    return library.info()


@tool(
    group="literature",
    keywords="download import more internet web OpenAlex arXiv Crossref Semantic Scholar",
    examples=[{"query": "coral bleaching", "limit": 50}],
    read_only=False,
)
def fetch(
    library: _Library,
    /,
    query: Annotated[str, Field(description="A topic, or an identifier such as a DOI.")],
    depth: Annotated[
        int, Field(ge=0, le=2, description="How many steps of references and citers to follow.")
    ] = 0,
    limit: Annotated[int, Field(ge=1, le=MAX_TOP, description="The most papers to get.")] = 100,
    full_text: Annotated[bool, Field(description="Also get open full texts.")] = False,
) -> ImportReport:
    """Add papers to the library from online scholarly services."""
    return library.fetch(query, depth=depth, limit=limit, full_text=full_text)
