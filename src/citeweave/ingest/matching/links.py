"""The pairs of works that could be one paper, each with the kind of evidence for it."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum

from citeweave.core.records import Record
from citeweave.ingest.matching.blocking import CROWD, head_of
from citeweave.ingest.matching.descriptions import Description, Fit, fit, plainly_differ

# Under one clue, each work is compared with a few hubs only, so that the cost stays linear.
HUBS = 8
_MOST_HUBS = 48


class Evidence(IntEnum):
    """Strongest first. An identifier counts for more when the titles bear it out."""

    DOI_AND_TITLE = 1
    DOI = 2
    IDENTIFIER_AND_TITLE = 3
    IDENTIFIER = 4
    SAME_PAGE = 5
    SAME_TITLE = 6
    CLOSE = 7


Link = tuple[int, int]

_BY_FIT = {fit: Evidence[fit.name] for fit in Fit}


def links_by_identifier(
    descriptions: Sequence[Description], buckets: Iterable[list[int]]
) -> dict[Link, Evidence]:
    return _links(descriptions, buckets, _shared_identifier)


def links_by_description(
    descriptions: Sequence[Description], buckets: Iterable[list[int]]
) -> dict[Link, Evidence]:
    telling = (b for b in buckets if len(b) <= CROWD or _imported_titles(descriptions, b) <= CROWD)
    return _links(descriptions, telling, _shared_description)


def _imported_titles(descriptions: Sequence[Description], bucket: list[int]) -> int:
    found = map(descriptions.__getitem__, bucket)
    return len({d.title.letters for d in found if d.is_record and d.title})


def _links(
    descriptions: Sequence[Description],
    buckets: Iterable[list[int]],
    judge: Callable[[Description, Description], Evidence | None],
) -> dict[Link, Evidence]:
    judged: dict[Link, Evidence | None] = {}
    for bucket in buckets:
        if len(bucket) > CROWD and _is_crowded([descriptions[at] for at in bucket]):
            continue
        hubs: list[int] = []
        dois: set[str] = set()
        for number in bucket:
            description, is_linked = descriptions[number], False
            for hub in hubs:
                if (hub, number) not in judged:
                    judged[hub, number] = judge(descriptions[hub], description)
                is_linked = is_linked or judged[hub, number] is not None
            is_new = not is_linked or not description.dois <= dois
            if len(hubs) < (_MOST_HUBS if is_new else HUBS):
                hubs.append(number)
                dois |= description.dois
    return {link: evidence for link, evidence in judged.items() if evidence}


def _is_crowded(descriptions: list[Description]) -> bool:
    """Whether so many papers share a clue that a rival could go unseen."""
    return len({d.dois for d in descriptions if len(d.dois) == 1}) > CROWD


def _shared_identifier(one: Description, other: Description) -> Evidence | None:
    ours, theirs = one.work, other.work
    if isinstance(ours, Record) and isinstance(theirs, Record) and head_of(ours) == head_of(theirs):
        return Evidence.DOI_AND_TITLE
    if not (shared := set(ours.identifiers).intersection(theirs.identifiers)):
        return None
    differ = plainly_differ(one, other)
    agree = one.title and other.title and not differ
    if not one.dois.isdisjoint(other.dois):
        is_unsure = any(len(d.dois) > 1 and not d.is_record for d in (one, other))
        return Evidence.DOI_AND_TITLE if agree and not is_unsure else Evidence.DOI
    if differ and any(d.dois and not d.is_record for d in (one, other)):
        return None  # the reference's DOI is likelier to be right than its other number
    if differ and one.is_record and other.is_record and all(k.startswith("id:") for k in shared):
        return None  # keys such as "1" recur between files
    return Evidence.IDENTIFIER_AND_TITLE if agree else Evidence.IDENTIFIER


def _shared_description(one: Description, other: Description) -> Evidence | None:
    are_registered = one.is_record and other.is_record and one.dois and other.dois
    if are_registered and one.dois.isdisjoint(other.dois):
        return None  # they stay apart however well they fit, so this only saves time
    found = fit(one, other)
    return _BY_FIT[found] if found else None
