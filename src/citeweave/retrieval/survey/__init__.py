"""What a review is written from: the papers on a topic, their themes, and each one's part."""

from citeweave.retrieval.survey._gathering import gather
from citeweave.retrieval.survey._outlining import outline
from citeweave.retrieval.survey._records import Opinion, Outline, Tally, Theme
from citeweave.retrieval.survey._subject import subject_of

__all__ = ["Opinion", "Outline", "Tally", "Theme", "gather", "outline", "subject_of"]
