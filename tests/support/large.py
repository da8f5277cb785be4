"""A generated library that is treated as a large one."""

import numpy as np

from benchmarks.generated import Field
from citeweave.graph_store import vector_building, vector_index
from citeweave.retrieval import topic_fits
from tests.support.papers import paper

FIELD = Field(1500)


def generated_papers(start, stop):
    numbers, texts, cites = np.arange(start, stop), FIELD.texts, FIELD.cites
    columns = (texts.titles, texts.abstracts, texts.authors, texts.venues)
    return [
        paper(
            f"p{number}",
            [f"p{cited}" for cited in cites[[number]].indices],
            int(FIELD.years[number]),
            title=title,
            abstract=" ".join(abstract),
            authors=authors,
            venue=venue,
        )
        for number, title, abstract, authors, venue in zip(
            numbers, *(column(numbers) for column in columns), strict=True
        )
    ]


def approximate_from(patch, papers):
    patch.setattr(vector_building, "APPROXIMATE_FROM", papers)
    patch.setattr(vector_index, "_FEW_ALLOWED", 20)


def bound_topics(patch, candidates):
    patch.setattr(topic_fits, "_LARGE_LIBRARY", 0)
    patch.setattr(topic_fits, "_CANDIDATES_PER_SOURCE", candidates)
