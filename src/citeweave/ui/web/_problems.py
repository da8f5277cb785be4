"""What a visitor is told when something fails."""

import logging
import traceback

from citeweave.core.errors import CiteweaveError, EmptyLibraryError
from citeweave.core.secrets import redact

NO_PAPERS = "This library has no papers yet. Add some in the Library tab, or try the sample."
_log = logging.getLogger("citeweave.web")


def explain(error: Exception) -> str:
    """The cause and the remedy. The details of an unforeseen error go to the server's log alone."""
    if isinstance(error, EmptyLibraryError):
        return NO_PAPERS
    if isinstance(error, CiteweaveError):
        return redact(str(error))
    _log.error("%s", redact("".join(traceback.format_exception(error))))
    return (
        f"Citeweave met an unexpected {type(error).__name__}. Try again; if it recurs, report it "
        "with the details from the terminal that runs `citeweave ui`."
    )
