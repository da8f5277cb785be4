"""Clues: the few short keys under which a work meets the others that it could be."""

import re
from hashlib import blake2b

from citeweave.core.records import Record, Work
from citeweave.ingest.matching.spelling import first_number, fold, fold_title, name_parts, squash
from citeweave.ingest.matching.titles import ARTICLES, is_generic

CROWD = 48
"""A clue that more papers than this share tells them apart too poorly to be used."""
DESCRIPTIVE = ("o:", "t:", "x:", "p:")
"""How the clues begin that are not a paper's names."""

# "Message from the general chairs" recurs every year; longer titles seldom do.
_LETTERS_IN_A_RARE_TITLE = 32
_NAMES_NOTHING = re.compile(
    r"\b(?:ibid|idem|op +cit|loc +cit|pers(?:onal)? +comm|private +comm|unpubl|not +shown|no title)"
)


def clues(work: Work) -> list[str]:
    """The work's identifiers, and up to three keys of which each survives a different slip.

    >>> clues(Work(title="On the moss of old walls", authors=("J Doe",), volume="3", pages="7"))
    ['o:doe:omoow', 't:3c79f6b84b28', 'p:doe:3:7']
    """
    found = list(work.identifiers)
    if not isinstance(work, Record) and bare_name(work):
        return found
    # The end of a surname is what "van der Meer", "Vandermeer" and "Meer" have in common.
    parts = name_parts(work.authors[0]) if work.authors else None
    name = parts[-1][-4:] if parts else ""
    title = fold_title(work.title) if work.title else ""
    letters = squash(title)
    if letters and not is_generic(letters):
        if name:
            found.append(f"o:{name}:{_outline(title)}")
        is_rare = len(letters) >= _LETTERS_IN_A_RARE_TITLE
        found.append(f"t:{_digest(letters if is_rare else f'{letters} {work.year}')}")
    elif printed := printed_text(work):
        found.append(f"x:{_digest(printed)}")
    if work.volume and work.pages and (name or work.year):
        volume, page = first_number(work.volume), first_number(work.pages)
        found.append(f"p:{name or work.year}:{volume[:8]}:{page[:12]}")
    if isinstance(work, Record) and all(key.startswith("id:") for key in work.identifiers):
        found.append(f"r:{_digest(repr(head_of(work)))}")
    return found


def _outline(title: str) -> str:
    """How the first words before any subtitle begin, which few typos change."""
    opening = [word for word in title.partition(":")[0].split(None, 9) if word not in ARTICLES]
    if len(opening) < 4:
        return "".join([word[:3] for word in opening])
    return "".join([word[0] for word in opening[:6]])


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def printed_text(work: Work) -> str:
    """A reference's letters and digits, unless it says too little to mean one work everywhere."""
    if not work.text:
        return ""
    text = fold(work.text)
    least_words = 3 if work.authors or work.pages else 5
    if len(text.split()) < least_words or _NAMES_NOTHING.search(text):
        return ""
    return " ".join(text.replace(":", " ").split())


def head_of(record: Record) -> tuple[object, ...]:
    """All that a record says of its paper, as against where it was read."""
    return (
        *(record.identifiers, record.title, record.year, record.authors, record.venue),
        *(record.volume, record.issue, record.pages, record.text, record.kind, record.abstract),
    )


def bare_name(work: Work) -> str | None:
    """The identifier of a reference that gives one and nothing else."""
    if len(work.identifiers) != 1 or work.title or work.text or work.year is not None:
        return None
    return None if work.authors or work.venue or work.volume or work.pages else work.identifiers[0]
