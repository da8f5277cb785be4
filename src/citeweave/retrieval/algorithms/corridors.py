"""The papers that lie between two others, found by searching from both ends."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from citeweave.graph_store.graph import CitationGraph, Links
from citeweave.graph_store.protocol import Keys
from citeweave.retrieval.algorithms.hops import Search, follow, levels_from

# Past either of these, the longer chains are left out. The shortest never are.
MOST_MEMBERS = 50_000
MOST_LINKS_FOLLOWED = 2_000_000


class Corridor(NamedTuple):
    """The papers on some short enough way from an origin to a result, numbered from 0."""

    members: Keys
    leads_to: Links
    """`leads_to[a, b]` is 1 when member b cites member a."""
    origin: int
    result: int
    max_hops: int
    """Lower than was asked for, if that would have taken in too many papers."""

    def fewest_hops(self) -> int | None:
        levels = enumerate(levels_from(self.leads_to, self.origin, self.max_hops), start=1)
        return next((hops for hops, level in levels if self.result in level), None)


def corridor(
    graph: CitationGraph, origin: int, result: int, max_hops: int, *, in_order: bool
) -> Corridor | None:
    """None if no path exists. `in_order` leaves out citations of a paper from a later year."""
    hops = 0
    while hops < max_hops and (ends := _Ends(graph, origin, result)).meet(max_hops):
        least = max(hops + 1, ends.hops)
        ends.reach(least, max_hops)
        searched = ends.hops
        members, lengths = ends.members()
        sizes = np.bincount(lengths, minlength=searched + 1).cumsum()
        hops = max(least, int(np.count_nonzero(sizes <= MOST_MEMBERS)) - 1)
        members = members[lengths <= hops]
        links, is_cut = _links_among(graph, members, in_order)
        start, end = np.searchsorted(members, [origin, result]).tolist()
        way = Corridor(members, links, start, end, hops)
        # Leaving out citations may have broken every chain that is this short.
        if not is_cut or way.fewest_hops():
            return way
    return None


def fewest_hops(graph: CitationGraph, origin: int, result: int, limit: int) -> int | None:
    """None if it takes more than `limit`."""
    ends = _Ends(graph, origin, result)
    return ends.hops if ends.meet(limit) else None


class _Ends:
    """A search from each end. Between them they have seen every chain of up to `hops`."""

    def __init__(self, graph: CitationGraph, origin: int, result: int) -> None:
        self._cites = graph.cites
        self._searches = Search(graph.cited_by, origin), Search(graph.cites, result)
        self._costs = [search.cost() for search in self._searches]
        self._have_met = False

    @property
    def hops(self) -> int:
        return self._searches[0].depth + self._searches[1].depth

    def meet(self, limit: int) -> bool:
        """Search until the shortest chain is found."""
        while not self._have_met and self.hops < limit and min(self._costs):
            self._advance(limit)
        return self._have_met

    def reach(self, least: int, limit: int) -> None:
        while self.hops < limit and (self.hops < least or min(self._costs) <= MOST_LINKS_FOLLOWED):
            self._advance(limit)

    def members(self) -> tuple[Keys, Keys]:
        """The papers on the chains seen, ascending, and each one's shortest. It ends the search."""
        (forward, back), hops = self._searches, self.hops
        # Each search runs on through what the other has reached. Both do so by reading reference
        # lists, which are short, whereas the papers on a chain tend to have many citers.
        back.levels[-1] = back.levels[-1][forward.has_within(forward.depth, back.levels[-1])]
        while back.depth < hops:
            cited = back.ahead()
            back.add_level(cited[forward.has_within(hops - back.depth - 1, cited)])
        while forward.depth < hops:
            near = np.concatenate(back.levels[: hops - forward.depth])
            cited, counts = follow(self._cites, near)
            forward.add_level(near.repeat(counts)[forward.marks.take(cited) == forward.depth + 1])
        on_a_chain = [
            level[forward.has_within(hops - depth, level)]
            for depth, level in enumerate(back.levels)
        ]
        members = np.sort(np.concatenate(on_a_chain))
        return members, forward.marks[members].astype(np.int64) + back.marks[members] - 2

    def _advance(self, limit: int) -> None:
        side = int(self._costs[1] < self._costs[0])
        one, other = self._searches[side], self._searches[1 - side]
        reached = one.ahead()
        if self.hops + 1 == limit:  # Only what the other end has reached can still be on a chain.
            reached = reached[other.marks.take(reached) > 0]
        level = one.add_level(reached)
        self._costs[side] = one.cost()
        self._have_met = self._have_met or bool(other.marks.take(level).any())


def _links_among(graph: CitationGraph, members: Keys, in_order: bool) -> tuple[Links, bool]:
    """`Corridor.leads_to`, and whether any citation was left out of it."""
    keys, counts = follow(graph.cites, members)
    is_member = np.zeros(len(graph), dtype=bool)
    is_member[members] = True
    inside = is_member.take(keys)
    citing = np.arange(len(members)).repeat(counts)[inside]
    numbers = np.empty(len(graph), dtype=np.int32)
    numbers[members] = np.arange(len(members))
    cited = numbers.take(keys[inside])
    years = graph.years[members]
    kept = (years[cited] <= years[citing]) | (years[citing] == 0) | (not in_order)
    cited, citing = cited[kept], citing[kept]
    links = csr_array((np.ones(len(cited), np.int32), (cited, citing)), shape=(len(members),) * 2)
    return links, not kept.all()
