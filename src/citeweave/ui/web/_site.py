"""What the server holds, and one visitor's view of it."""

from dataclasses import dataclass
from functools import cached_property

from citeweave.ui.web._identity import Visitor
from citeweave.ui.web._jobs import Jobs
from citeweave.ui.web._kept import without_paths
from citeweave.ui.web._libraries import Libraries, ServedLibrary
from citeweave.ui.web._results import Results
from citeweave.ui.web._uploads import Uploads


@dataclass(frozen=True)
class Site:
    libraries: Libraries
    jobs: Jobs
    uploads: Uploads
    results: Results


@dataclass(frozen=True)
class Visit:
    """One request. The gate vouches for `visitor`; all else is the page's word, to be checked."""

    site: Site
    visitor: Visitor
    library_key: str
    session: str = ""
    """Tells one of a visitor's open pages from another."""

    @property
    def owner(self) -> str:
        return self.visitor.owner

    @cached_property
    def library(self) -> ServedLibrary:
        return self.site.libraries.open(self.library_key, self.visitor)

    def without_paths(self, text: str) -> str:
        return without_paths(text, [self.library.root_of_runs, self.site.uploads.root])
