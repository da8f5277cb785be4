"""The generated field itself."""

import json
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks.generated import citations, snapshot
from benchmarks.generated.subjects import Subjects
from benchmarks.generated.texts import Texts
from benchmarks.generated.words import FUNCTION_WORDS
from citeweave.graph_store.graph import CitationGraph

_YEARS = np.arange(1970, 2026)
_GROWTH = 1.06


class Field:
    """Papers are numbered from 0 in order of year, and make about 20 citations each.

    The works outside the field that they cite come after them in `cites`, `years` (as 0) and
    `topics` (as -1). These numbers are not a library's keys: find a paper there by its DOI.
    """

    def __init__(self, papers: int, seed: int = 0) -> None:
        self.papers = papers
        self.seed = seed
        rng = np.random.default_rng([seed, 0])
        shares = _GROWTH ** (_YEARS - _YEARS[0])
        self._years = np.sort(rng.choice(_YEARS, papers, p=shares / shares.sum()))
        self._subjects = Subjects.draw(papers, rng)
        self.texts = Texts(self._subjects, seed)

    @cached_property
    def cites(self) -> csr_array:
        return citations.grow(self._years, self._subjects, np.random.default_rng([self.seed, 1]))

    @cached_property
    def years(self) -> np.ndarray:
        return self._with_outsiders(self._years, 0)

    @cached_property
    def topics(self) -> np.ndarray:
        return self._with_outsiders(self._subjects.topic_of[self._subjects.first], -1)

    @cached_property
    def citation_counts(self) -> np.ndarray:
        return np.bincount(self.cites.indices, minlength=len(self.years))

    def graph(self) -> CitationGraph:
        imported = self.years > 0
        return CitationGraph(
            cites=self.cites,
            years=self.years,
            imported=imported,
            references_known=np.diff(self.cites.indptr) > 0,
            fingerprints=imported.astype(np.int64),
        )

    def doi(self, number: int) -> str:
        return f"10.5555/field.{number}"

    def title(self, number: int) -> str:
        return self.texts.titles(np.array([number]))[0]

    def queries(self, count: int, seed: int = 0) -> list[str]:
        """Two to five words of a random paper's title, so large topics are asked about most."""
        rng = np.random.default_rng([self.seed, 2, seed])
        queries = []
        for title in self.texts.titles(rng.integers(self.papers, size=count)):
            words = [w for w in dict.fromkeys(title.lower().split()) if w not in FUNCTION_WORDS]
            queries.append(" ".join(rng.permutation(words)[: rng.integers(2, 6)]) or title)
        return queries

    def write(self, folder: Path | str) -> None:
        """Write an OpenAlex snapshot, unless the folder already holds this one."""
        snapshot.write(self, Path(folder))

    def write_newcomers(self, file: Path, count: int) -> None:
        """Write a few more papers, as JSON Lines. They cite what the field's latest ones do."""
        citing = np.flatnonzero(np.diff(self.cites.indptr))[-count:]
        other_texts = Texts(self._subjects, self.seed + 1)
        works = snapshot.works(self, other_texts, citing, renumbered_by=len(self.years))
        file.write_text("".join(json.dumps(work) + "\n" for work in works))

    def _with_outsiders(self, values: np.ndarray, filler: int) -> np.ndarray:
        outsiders = self.cites.shape[0] - self.papers
        return np.pad(values, (0, outsiders), constant_values=filler).astype(np.int32)
