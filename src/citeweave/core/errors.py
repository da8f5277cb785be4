"""Failures that a user can act on. Each message names the cause and the remedy."""

from collections.abc import Sequence

from citeweave.core.papers import Paper


class CiteweaveError(Exception):
    """The root of every error that Citeweave raises on purpose."""


class InputError(CiteweaveError):
    """A file, argument or setting cannot be used as given."""


class LibraryError(CiteweaveError):
    """The library cannot be opened, read or written."""


class EmptyLibraryError(LibraryError):
    """The library has no papers to answer from."""


class EncoderError(CiteweaveError):
    """The text encoder cannot be downloaded or loaded."""


class ClusterError(CiteweaveError):
    """The Dask cluster cannot be reached, or cannot do the work."""


class ModelError(CiteweaveError):
    """The chat model cannot be reached, gave no usable reply, or has used up the run's budget."""


class SandboxError(CiteweaveError):
    """Generated code cannot be isolated on this machine, or its sandbox could not start."""


class SolverError(CiteweaveError):
    """The chosen solver is not installed, or cannot be run."""


class StoppedError(CiteweaveError):
    """The user stopped a run. It can be resumed."""


class PaperLookupError(CiteweaveError):
    """A name does not pick out exactly one paper; `candidates` are the closest."""

    def __init__(self, reason: str, candidates: Sequence[Paper] = ()) -> None:
        self.reason = reason
        self.candidates = list(candidates)
        super().__init__("\n".join([reason, *(f"  {p.label}  [{p.id}]" for p in candidates)]))


class PaperNotFoundError(PaperLookupError):
    """No paper in the library fits a name."""


class AmbiguousPaperError(PaperLookupError):
    """Several papers fit a name equally well."""
