"""A paper's citations and paragraphs, from the bodies of its sources."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from citeweave.core.records import Mention, Paragraph, Work
from citeweave.graph_store.protocol import GraphStore, Outgoing
from citeweave.ingest.catalogue.dossier import Body, Dossier, finder, load_dossiers


def locate(store: GraphStore, references: Iterable[Work]) -> dict[Work, int]:
    """The stored paper that each reference is filed under."""
    wanted = set(references)
    dossiers = load_dossiers(store, store.holders({finder(work) for work in wanted}))
    return {w: key for key, dossier in dossiers.items() for w in dossier.cited_as if w in wanted}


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
