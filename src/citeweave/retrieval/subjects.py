"""From the names in a question to the papers that it is about."""

import re

import numpy as np

from citeweave.core.answers import Findings
from citeweave.core.errors import AmbiguousPaperError, PaperLookupError, PaperNotFoundError
from citeweave.core.questions import Question
from citeweave.core.text import counted
from citeweave.retrieval import caveats
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.ideas import linked_ends, papers_on
from citeweave.retrieval.intents import RETRIEVALS
from citeweave.retrieval.resolve import Resolved, resolve


def resolve_papers(corpus: Corpus, question: Question, wording: str = "") -> Findings:
    """Findings that hold only the papers named. Raises PaperLookupError.

    A name that stands unquoted in `wording` may turn out to be a list of names, or an idea.
    """
    check_number(question, len(question.papers))
    loose = {name for name in question.papers if _is_unquoted(name, wording)}
    if question.intent == "lineage":
        resolved = _ends(corpus, question, loose)
    else:
        resolved = [
            found for name in question.papers for found in _one_or_more(corpus, name, name in loose)
        ]
        check_number(question, len(resolved))
    papers = [found.paper for found in resolved]
    warnings = [warning for found in resolved for warning in found.warnings]
    warnings += caveats.retractions(papers)
    return Findings(subjects=papers, warnings=warnings)


def check_number(question: Question, number: int) -> None:
    """Raises PaperLookupError unless this kind of question takes that many papers."""
    if number < RETRIEVALS[question.intent].least_papers:
        raise PaperNotFoundError("Which paper do you mean? Name it by its title or DOI.")
    if number > (most := RETRIEVALS[question.intent].most_papers):
        named = ", ".join(f"“{name}”" for name in question.papers)
        raise AmbiguousPaperError(
            f"The question names {named}, but this kind takes at most {counted(most, 'paper')}. "
            "Ask about them in turn, or put a whole title in quotation marks."
        )


def _is_unquoted(name: str, wording: str) -> bool:
    return name in wording and not re.search(rf"[\"“„«'‘`] ?{re.escape(name)}", wording)


def _one_or_more(corpus: Corpus, name: str, is_loose: bool) -> list[Resolved]:
    try:
        return [resolve(corpus, name)]
    except PaperNotFoundError as whole:
        if not is_loose or " and " not in name:
            raise
        parts = [part.strip('"“” ') for part in re.split(r",? and |, ", name.removeprefix("both "))]
        try:
            first = resolve(corpus, parts[0])
        except PaperNotFoundError:
            raise whole from None
    return [first, *(resolve(corpus, part) for part in parts[1:])]


def _ends(corpus: Corpus, question: Question, loose: set[str]) -> list[Resolved]:
    named, choices = {}, []
    for name in question.papers:
        try:
            named[name] = resolve(corpus, name)
            choices.append(np.array([named[name].key]))
        except PaperLookupError:
            if name not in loose or not len(on_it := papers_on(corpus, name)):
                raise
            choices.append(on_it)
    if named.keys() == set(question.papers):
        return [named[name] for name in question.papers]
    if (keys := linked_ends(corpus, choices, question.max_hops)) is None:
        ends = " to ".join(f"“{name}”" for name in question.papers)
        raise PaperNotFoundError(
            f"No chain of at most {counted(question.max_hops, 'citation')} leads "
            f"{'from' if choices[1:] else 'to'} {ends}, going by the best-cited papers on each "
            "idea. Name the papers that you have in mind, or use `search`."
        )
    return [
        named.get(name) or _standing_for(corpus, name, key)
        for name, key in zip(question.papers, keys, strict=True)
    ]


def _standing_for(corpus: Corpus, idea: str, key: int) -> Resolved:
    paper = corpus.paper(key)
    note = (
        f"No one paper is called “{idea}”, so it was read as an idea. {paper.label} stands for it, "
        "as a well-cited paper on it that a chain reaches; it need not be where the idea began."
    )
    return Resolved(key, paper, [note])
