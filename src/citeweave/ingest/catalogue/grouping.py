"""Dividing descriptions into papers, and giving each paper its names."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import partial

from citeweave.core.records import Record, Work
from citeweave.ingest.catalogue import fields
from citeweave.ingest.catalogue.corrections import Corrections
from citeweave.ingest.catalogue.dossier import Dossier, Source, finder, signature, unique_name
from citeweave.ingest.matching import cluster


def group(
    sources: Iterable[Source],
    references: Iterable[Work],
    corrections: Corrections,
    clues_of: Callable[[Work], list[str]],
    crowded: Container[str],
) -> list[Dossier]:
    """A dossier for each paper, in the order of their first descriptions.

    The `crowded` clues are kept, but join nothing.
    """

    def telling(work: Work) -> list[str]:
        return [clue for clue in clues_of(work) if clue not in crowded]

    by_head: dict[Work, list[Source]] = defaultdict(list)
    for source in sources:
        head = source.head
        by_head[replace(head, origin="") if head.origin else head].append(source)
    works = [*by_head, *references]
    heads = len(by_head)
    unnamed = []
    constraints = corrections.constraints(works)
    constraints["together"] += _cited_by_signature(works)
    clusters = cluster(works, clues_of=telling if crowded else clues_of, **constraints)
    for members in sorted(clusters, key=min):
        own = [source for at in members if at < heads for source in by_head[works[at]]]
        cited_as = [works[at] for at in members if at >= heads]
        clues = {clue for at in members for clue in (finder(works[at]), *clues_of(works[at]))}
        unnamed.append(
            Dossier(
                fields.best_sources_first(own),
                fields.best_references_first(cited_as),
                clues=tuple(sorted(clues)),
            )
        )
    return _named(unnamed, corrections)


def _cited_by_signature(works: list[Work]) -> list[set[int]]:
    """An export names a work that has no identifier by its signature, and may be imported again."""
    uses = [
        (at, name) for at, w in enumerate(works) for name in w.identifiers if name[:5] == "text:"
    ]
    signed: dict[str, list[int]] = defaultdict(list)
    for at, work in enumerate(works if uses else []):
        if not work.identifiers:
            signed[signature(work)].append(at)
    return [
        {at, min(signed[name], key=lambda other: repr(works[other]))}
        for at, name in uses
        if name in signed
    ]


def _named(dossiers: list[Dossier], corrections: Corrections) -> list[Dossier]:
    """An identifier that several papers claim goes to the one with the best claim."""
    claims = [_claims(dossier) for dossier in dossiers]
    claimants = defaultdict(list)
    for at, claimed in enumerate(claims):
        for name in claimed:
            claimants[name].append(at)

    def strength(name: str, at: int) -> tuple[object, ...]:
        dossier = dossiers[at]
        stays = not corrections.is_split_off(dossier)
        return stays, claims[at][name], unique_name(dossier.descriptions[0])

    owners = {
        name: max(rivals, key=partial(strength, name)) if rivals[1:] else rivals[0]
        for name, rivals in claimants.items()
    }
    named = []
    for at, dossier in enumerate(dossiers):
        owned = {name: claim for name, claim in claims[at].items() if owners[name] == at}
        spare = [] if len(owned) == len(claims[at]) else [unique_name(dossier.descriptions[0])]
        names = fields.best_names_first(owned) or spare
        clues = tuple(clue for clue in (*dossier.clues, *spare) if clue not in names)
        named.append(Dossier(dossier.sources, dossier.cited_as, tuple(names), clues))
    return named


def _claims(dossier: Dossier) -> dict[str, fields.Claim]:
    """A paper with no identifier claims the signature of its best description."""
    claims: dict[str, fields.Claim] = {}
    for work in dossier.descriptions:
        for name in work.identifiers:
            records, descriptions = claims.get(name, (0, 0))
            claims[name] = (records + isinstance(work, Record), descriptions + 1)
    return claims or {signature(dossier.descriptions[0]): (0, 0)}
