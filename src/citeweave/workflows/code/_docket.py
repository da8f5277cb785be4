"""Which disagreement is worth the arbiter's calls next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from citeweave.coding.contest import Split, Verdict
from citeweave.coding.values import literal, parse_literal, show_input, show_output
from citeweave.core.programs import FoundTest, Rival
from citeweave.workflows.code._bench import Turn
from citeweave.workflows.code._state import Hearing

_LONGEST_TEXT = 600
_MOST_OPTIONS = 6
_MOST_FRUITLESS = 4
_NEW_WITNESSES = 2


def accepted(verdict: Verdict) -> list[FoundTest]:
    """The growing filter. A vote may change with the next program, so it keeps nobody out."""
    return [test for test in verdict.tests if test.basis in ("arbiter", "user") or test.overturned]


def survivors(verdict: Verdict) -> list[str]:
    """Those that pass the examples and the filter, best first."""
    defeated = {name for test in accepted(verdict) for name in test.defeated}
    return [name for name in _passers(verdict) if name not in defeated]


def open_splits(turn: Turn) -> list[Split]:
    """Disagreements whose outcome could change the choice."""
    standing = set(survivors(turn.contest.verdict()))
    return [
        split
        for split in turn.contest.splits()
        if sum(not standing.isdisjoint(rival.candidates) for rival in split.rivals) > 1
    ]


def next_hearing(turn: Turn) -> Hearing | None:
    hearings = turn.search.hearings
    if _is_fruitless(hearings[-_MOST_FRUITLESS:], len(turn.contest.sources)):
        return None
    heard = {hearing.input for hearing in hearings}
    new = (Hearing(input=literal(one.input), rivals=one.rivals) for one in open_splits(turn))
    for hearing in chain(_appeals(turn), (one for one in new if one.input not in heard)):
        hearing.rivals = [rival for rival in hearing.rivals if not rival.failed][:_MOST_OPTIONS]
        texts = [hearing.input, *(rival.output for rival in hearing.rivals)]
        if hearing.rivals and max(map(len, texts)) <= _LONGEST_TEXT:
            return hearing
    return None


def _is_fruitless(latest: Sequence[Hearing], programs: int) -> bool:
    """An arbiter that cannot decide is dropped. One that rejects inputs waits for a new program."""
    return (
        sum(
            one.outcome == "undecided"
            or (one.outcome == "rejected" and len(one.entered) == programs)
            for one in latest
        )
        == _MOST_FRUITLESS
    )


def _appeals(turn: Turn) -> Iterator[Hearing]:
    """A label is heard once more when programs written since have turned the vote against it."""
    verdict, hearings = turn.contest.verdict(), turn.search.hearings
    passers = _passers(verdict)
    labelled = {test.input: test for test in verdict.tests if test.basis == "arbiter"}
    appealed = {hearing.input for hearing in hearings if hearing.is_appeal}
    for hearing in hearings:
        test = labelled.get(show_input(turn.task, parse_literal(hearing.input)))
        if test is None or hearing.input in appealed:
            continue
        against = set(test.defeated).intersection(passers)
        new = against.difference(hearing.entered)
        if len(new) >= _NEW_WITNESSES and 2 * len(against) > len(passers):
            rivals = _rivals(turn, hearing.input, passers)
            yield Hearing(input=hearing.input, rivals=rivals, is_appeal=True)


def _rivals(turn: Turn, given: str, names: Sequence[str]) -> list[Rival]:
    sources = {name: turn.contest.sources[name] for name in names}
    sides = defaultdict(list)
    for name, (seen,) in turn.bench.runner.run_all(
        turn.task, sources, [parse_literal(given)]
    ).items():
        if seen.status == "ok":
            sides[show_output(turn.task, seen.value)].append(name)
    return [Rival(output=output, candidates=side) for output, side in sides.items()]


def _passers(verdict: Verdict) -> list[str]:
    return [standing.name for standing in verdict.standings if standing.problem is None]
