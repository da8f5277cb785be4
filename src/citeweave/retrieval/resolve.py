"""From an identifier, title or short name to the one paper that it means."""

import re
from typing import NamedTuple

from citeweave.core import identifiers
from citeweave.core.errors import AmbiguousPaperError, PaperNotFoundError
from citeweave.core.papers import Paper
from citeweave.core.text import content_words, counted, main_title, words
from citeweave.retrieval.candidates import PER_FIELD, Candidate, candidates, near_misses
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.naming import Fit

_CANDIDATES_LISTED = 8
_RIVALS_MENTIONED = 2
# From this length, what comes before a colon could be the whole title of another work.
_WORDS_IN_A_SPOTTED_TITLE = 3

# A rival's citations, as a multiple of those of the paper that fits best.
_WORTH_A_MENTION = 2 / 3
_TOO_CLOSE_TO_CALL = 2
# A word inside a title names the paper only if it is rare, and that paper far the most cited.
_TITLES_WITH_A_RARE_NAME = 40
_DOMINANCE = 2.5
_CITERS_TO_DOMINATE = 5

_CARRYING = {Fit.INITIALS, Fit.INTRODUCED, Fit.PHRASE, Fit.SHORT_NAME, Fit.TITLE}


class Resolved(NamedTuple):
    key: int
    paper: Paper
    warnings: list[str]
    """Says which paper was taken, unless by its id, its title or a short name with no rival."""


def resolve(corpus: Corpus, name: str) -> Resolved:
    """Raises PaperNotFoundError or AmbiguousPaperError rather than guess."""
    spellings = [identifiers.parse_key(name), f"pmid:{name.strip()}", f"id:{name.strip()}"]
    known = corpus.keys_for(spellings)
    if (key := next((known[s] for s in spellings if s in known), None)) is not None:
        return Resolved(key, corpus.paper(key), [])
    if identifiers.parse(name):
        raise PaperNotFoundError(f"{name} is not in the library. Import it, or give its title.")

    found = candidates(corpus, name)
    carriers = [one for one in found if one.fit in _CARRYING or _has_word(one.paper, name)]
    best = max((one.fit for one in found), default=Fit.NONE)
    tied = [one for one in found if one.fit is best]
    if best < Fit.SHORT_NAME and best is not Fit.INTRODUCED and _first_dominates(name, carriers):
        tied = carriers[:1]
    elif best is Fit.NONE:
        near = near_misses(corpus, name)
        reason = f"No paper in the library is called “{name}”. Import it, or give its DOI or title."
        raise PaperNotFoundError(
            reason + _untitled(corpus) + " The closest are:" * bool(near), near
        )
    elif best is Fit.AUTHOR:
        raise PaperNotFoundError(
            f"No paper in the library fits “{name}” by its first author.{_untitled(corpus)} "
            "These have that name among their other authors:",
            [one.paper for one in tied[:_CANDIDATES_LISTED]],
        )
    first = tied[0]
    rivals = [] if best is Fit.TITLE else _rivals(first, carriers)
    if tied[1:] or _is_outcited(first, rivals):
        listed = [*tied, *(rival for rival in rivals if rival not in tied)]
        raise AmbiguousPaperError(
            f"Several papers fit “{name}”.{_untitled(corpus)} Name one by its id or full title.",
            [one.paper for one in listed[:_CANDIDATES_LISTED]],
        )
    return Resolved(first.key, first.paper, _notes(name, first, rivals))


def resolve_exactly(corpus: Corpus, name: str) -> Resolved:
    """For changes to the library, where a note about a guess would come too late."""
    found = resolve(corpus, name)
    if found.warnings:
        raise PaperNotFoundError(
            f"Did you mean this by “{name}”? If so, give its id.", [found.paper]
        )
    return found


def _has_word(paper: Paper, name: str) -> bool:
    return len(typed := content_words(name)) == 1 and typed[0] in words(paper.title)


def _first_dominates(name: str, carriers: list[Candidate]) -> bool:
    if not carriers or not _has_word(paper := carriers[0].paper, name):
        return False
    word = re.escape(content_words(name)[0])
    written = re.findall(rf"\b{word}\b", paper.title, re.IGNORECASE)
    is_bracketed = bool(re.search(rf"\({word}\)", paper.title, re.IGNORECASE))
    is_rare = len(carriers) <= _TITLES_WITH_A_RARE_NAME and not all(map(str.islower, written))
    runner_up = max((one.citations for one in carriers[1:]), default=0)
    needed = max(_DOMINANCE * runner_up, 1 if is_bracketed else _CITERS_TO_DOMINATE)
    return (is_bracketed or is_rare) and carriers[0].citations >= needed


def _rivals(first: Candidate, carriers: list[Candidate]) -> list[Candidate]:
    """Others that carry the name and are cited about as often, or whose initials spell it."""
    enough = max(_WORTH_A_MENTION * first.citations, 1)
    others = [one for one in carriers if one is not first]
    spelling_it = [one for one in others if one.fit is Fit.INITIALS]
    return spelling_it + [
        one for one in others if one.citations >= enough and one not in spelling_it
    ]


def _is_outcited(first: Candidate, rivals: list[Candidate]) -> bool:
    needed = max(_TOO_CLOSE_TO_CALL * first.citations, _CITERS_TO_DOMINATE)
    return first.fit is not Fit.MISSPELT_TITLE and any(one.citations >= needed for one in rivals)


def _notes(name: str, taken: Candidate, rivals: list[Candidate]) -> list[str]:
    short = main_title(taken.paper.title)
    is_its_name = len(words(short)) < _WORDS_IN_A_SPOTTED_TITLE and ("+" in short) == ("+" in name)
    if taken.fit is Fit.TITLE or (taken.fit is Fit.SHORT_NAME and is_its_name and not rivals):
        return []
    note = f"“{name}” was taken to mean {taken.paper.label}."
    if others := [f"{one.paper.label} [{one.paper.id}]" for one in rivals[:_RIVALS_MENTIONED]]:
        note += f" It could also mean {' or '.join(others)}."
    return [note]


def _untitled(corpus: Corpus) -> str:
    graph = corpus.graph
    count = corpus.once(
        "untitled works",
        lambda: int(((graph.fingerprints == 0) & (graph.citation_counts > 0)).sum()),
    )
    works = counted(count, "cited work is", "cited works are")
    return (
        f" {works} known only by identifier: if it is one of those, try its DOI." if count else ""
    )


def names_a_paper(corpus: Corpus, text: str) -> bool:
    """Whether a text is an identifier, a whole title or a proper name, rather than a topic."""
    if identifiers.parse(text) or corpus.keys_for([identifiers.parse_key(text)]):
        return True
    if len(text.split()) == 1 and not text.islower():
        return sum(one.fit >= Fit.SHORT_NAME for one in candidates(corpus, text)) == 1
    is_long_enough = len(words(text)) >= _WORDS_IN_A_SPOTTED_TITLE
    keys, _ = corpus.names.best("title", words(text), _CANDIDATES_LISTED)
    titled = [paper for paper in corpus.papers(keys) if words(paper.title) == words(text)]
    return is_long_enough and len(titled) == 1


def title_spans(corpus: Corpus, question: str) -> list[tuple[int, int]]:
    """Where a question spells out a whole title, so that the title's words are not read as cues."""
    tokens = [(word, run) for run in re.finditer(r"[^\W_]+", question) for word in words(run[0])]
    typed = [word for word, _ in tokens]
    keys, _ = corpus.names.best("title", content_words(question), PER_FIELD)
    titles = {tuple(words(paper.title)) for paper in corpus.papers(keys)}
    spans: list[tuple[int, int]] = []
    for title in sorted(titles, key=lambda title: (-len(title), title)):
        if len(title) < _WORDS_IN_A_SPOTTED_TITLE:
            break
        for at in range(len(typed) - len(title) + 1):
            if tuple(typed[at : at + len(title)]) == title:
                start, end = tokens[at][1].start(), tokens[at + len(title) - 1][1].end()
                if all(end <= left or right <= start for left, right in spans):
                    spans.append((start, end))
    return sorted(spans)
