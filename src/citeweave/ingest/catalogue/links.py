"""A paper's citations and paragraphs, from the bodies of its sources."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from citeweave.core.records import Mention, Paragraph, Work
from citeweave.graph_store.protocol import GraphStore, Outgoing
from citeweave.ingest.catalogue.dossier import (
    Body,
    Dossier,
    finder,
    load_bodies,
    load_dossiers,
)
from citeweave.ingest.matching import bare_name

_CITERS_READ_FIRST = 4


def locate(store: GraphStore, references: Iterable[Work]) -> dict[Work, int]:
    """The stored paper that each reference is filed under."""
    names = {work: bare_name(work) for work in references}
    filed = store.cited_keys(filter(None, names.values()))
    homes = {work: filed[name] for work, name in names.items() if name in filed}
    wanted = names.keys() - homes.keys()
    dossiers = load_dossiers(store, store.holders({finder(work) for work in wanted}))
    return homes | {w: key for key, d in dossiers.items() for w in d.cited_as if w in wanted}


def cited_only_by(store: GraphStore, names: Collection[str]) -> dict[Work, int]:
    """The references that no source but these gives, with the paper that each is filed under."""
    given = (work for body in load_bodies(store, names).values() for work in body.references)
    orphans = locate(store, given)
    # A paper that cites itself is not among its citers.
    unread = {key: [key, *store.citers([key])] for key in set(orphans.values())}
    # One other citer usually settles it, and a paper may have tens of thousands.
    count = _CITERS_READ_FIRST
    while unread:
        citers = load_dossiers(store, {key for keys in unread.values() for key in keys[:count]})
        others = {source.name for d in citers.values() for source in d.sources}.difference(names)
        for body in load_bodies(store, others).values():
            for work in body.references:
                orphans.pop(work, None)
        unread = {key: rest for key in orphans.values() if (rest := unread.get(key, [])[count:])}
        count *= 4
    return orphans


def outgoing(
    key: int, dossier: Dossier, bodies: Mapping[str, Body], homes: Mapping[Work, int]
) -> Outgoing:
    """Every source's references count. The text is the best source's, since the others repeat it;
    theirs is added for the works that it does not mention, or if it has only citing paragraphs.
    """
    found = Outgoing(set(), [])
    has_whole_text = False
    for source in sorted(dossier.sources, key=lambda source: source.has_loose_sentences):
        body = bodies[source.name]
        cited = [homes[work] for work in body.references]
        found.cited.update(cited)
        paragraphs = [_keyed(paragraph, key, cited) for paragraph in body.paragraphs]
        is_whole = not source.has_loose_sentences and _is_whole(body)
        if found.paragraphs:
            seen = {m.reference for known in found.paragraphs for m in known.mentions}
            texts = {known.text for known in found.paragraphs}
            paragraphs = [
                replace(paragraph, mentions=mentions)
                for paragraph in paragraphs
                if (mentions := tuple(m for m in paragraph.mentions if m.reference not in seen))
                or (is_whole and not has_whole_text and paragraph.text not in texts)
            ]
        has_whole_text |= is_whole
        found.paragraphs.extend(paragraphs)
    found.cited.discard(key)
    return found


def _is_whole(body: Body) -> bool:
    return any(not paragraph.mentions for paragraph in body.paragraphs)


def _keyed(paragraph: Paragraph, citing: int, cited: list[int]) -> Paragraph:
    if not paragraph.mentions:
        return paragraph
    mentions = tuple(
        Mention(cited[mention.reference], mention.marker, mention.sentence)
        for mention in paragraph.mentions
        if cited[mention.reference] != citing
    )
    return replace(paragraph, mentions=mentions)
