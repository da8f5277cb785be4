"""The papers that a review would cite, oldest first, for when nothing is to be written."""

from citeweave.core.answers import Findings
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.request import Request
from citeweave.retrieval.survey import outline


def reading_list(corpus: Corpus, request: Request) -> Findings:
    found = outline(corpus, request)
    if found.papers:
        found.warnings.append("This is a reading list in order of time, not a written review.")
    return Findings(papers=found.papers, reason=found.reason, warnings=found.warnings)
