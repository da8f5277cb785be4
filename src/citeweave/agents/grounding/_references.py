"""Finding references that are not to the sources which a sentence cites."""

import re
from collections.abc import Sequence

from citeweave.agents.grounding._markers import has_stray_marker
from citeweave.agents.grounding._mentions import Mention, mentions
from citeweave.agents.grounding._reply import CITED, Draft
from citeweave.agents.grounding._sources import Source, keys_of, names, premises_of
from citeweave.agents.grounding._strangers import opens_with_a_stranger
from citeweave.agents.grounding._titles import titles
from citeweave.core.text import surname

STRAY = "it cites by something other than the key of a source, copied exactly"
UNKNOWN_WORK = "it gives a name, year or venue that fits no source"
UNKNOWN_WORDS = "it gives a title or quotation that no source has word for word"
SWAPPED = "it gives one source's author, title or words with another source's key"
BACKWARDS = "it has a paper answering one that came later"

_ANSWERS = re.compile(
    r"(?P<passive>\b(?:is|was|were|been) (?:\w+ )?)?\b(?:(?:disput|challeng|replicat|refut|cit)"
    r"e[sd]|(?:confirm|contradict|extend)(?:s|ed)|(?:builds|built) (?:up)?on)\b"
)


def false_reference(draft: Draft, sources: Sequence[Source]) -> str | None:
    """Why the sentence may not be shown at all. One that cites nothing may mean any source."""
    cited = draft.cited or range(1, len(sources) + 1)
    if has_stray_marker(draft.text, [sources[n - 1] for n in cited], keys_of(sources)):
        return STRAY
    named, quoted = list(mentions(draft.text, sources, cited)), list(titles(draft, sources))
    if not all(mention.fits for mention in named):
        return UNKNOWN_WORK
    if not all(mention.fits for mention in quoted):
        return UNKNOWN_WORDS
    return SWAPPED if _is_swapped(draft, named + quoted, sources) else None


def credits_a_stranger(draft: Draft, sources: Sequence[Source]) -> bool:
    """Whether its subject may be an invented author, as in "Smith grows moss"."""
    cited = [sources[n - 1] for n in draft.cited] or sources
    known = " ".join(premise for source in cited for premise in premises_of(source))
    surnames = {surname(author) for source in sources for author in source.paper.authors}
    return opens_with_a_stranger(draft.text, known, surnames)


def runs_backwards(draft: Draft, sources: Sequence[Source]) -> bool:
    """Whether a paper is said to answer or build on a later one, as when the two are exchanged."""
    found = [*mentions(draft.text, sources, draft.cited), *titles(draft, sources)]
    places = [(one.start, min(one.fits)) for one in found if len(one.fits) == 1]
    marks = (mark.start() for mark in re.finditer(CITED, draft.text))
    places = sorted([*places, *zip(marks, draft.citations, strict=True)])
    for verb in _ANSWERS.finditer(draft.text):
        before = [number for start, number in places if start < verb.start()]
        after = [n for start, n in places if start > verb.start() and n not in before[:1]]
        if before and after:
            pair = [sources[before[0] - 1], sources[after[0] - 1]]
            actor, target = reversed(pair) if verb["passive"] else pair
            years = actor.paper.year, target.paper.year
            if years[0] and years[1] and years[0] < years[1] and not names(actor, target):
                return True
    return False


def _is_swapped(draft: Draft, found: list[Mention], sources: Sequence[Source]) -> bool:
    def belongs(mention: Mention, numbers: Sequence[int]) -> bool:
        if not mention.fits.isdisjoint(numbers):
            return True
        # A source may speak of another, as in "It disputes <title>", and so may its sentence.
        discussed = (names(sources[a - 1], sources[b - 1]) for a in numbers for b in mention.fits)
        return not _is_subject(mention, draft.text) and any(discussed)

    if draft.cited and not all(belongs(mention, draft.cited) for mention in found):
        return True
    start, done = 0, 0
    before: Sequence[int] = ()
    for run in re.finditer(f"{CITED}+", draft.text):
        numbers = draft.citations[done : done + len(run[0])]
        leading = [mention for mention in found if start <= mention.start < run.start()]
        if leading and not any(belongs(mention, [*numbers, *before]) for mention in leading):
            return True
        start, done, before = run.end(), done + len(numbers), numbers
    return False


def _is_subject(mention: Mention, text: str) -> bool:
    """Whether the sentence opens with it, and so credits it with what follows."""
    return len(text[: mention.start].split()) < 2 and not re.search(r"\b(?:was|is) \w+ed\b", text)
