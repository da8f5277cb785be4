"""Finding references that are not to the sources which a sentence cites."""

import re
from collections.abc import Sequence

from citeweave.agents.grounding._reply import Draft
from citeweave.agents.grounding._sources import KEY, Source


def false_reference(draft: Draft, sources: Sequence[Source]) -> str | None:
    if KEY.search(draft.text) or re.search(r"[\[\]]|https?:|10\.\d{4}|\\cite", draft.text):
        return "it cites something that is not the key of a source"
    return None
