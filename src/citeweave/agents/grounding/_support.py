"""Checking one sentence: its references, then whether the sources it cites bear it out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from citeweave.agents.grounding._claims import Clause, bare, clauses, substance
from citeweave.agents.grounding._mentions import mentions
from citeweave.agents.grounding._particulars import (
    WRONG_NAME,
    WRONG_NUMBER,
    wrong_name,
    wrong_number,
)
from citeweave.agents.grounding._references import (
    BACKWARDS,
    UNKNOWN_WORK,
    credits_a_stranger,
    false_reference,
    runs_backwards,
)
from citeweave.agents.grounding._reply import CITED, Draft, read
from citeweave.agents.grounding._rivals import MISPLACED, has_rival
from citeweave.agents.grounding._signs import share
from citeweave.agents.grounding._sources import Source, key_of, names, premises_of
from citeweave.agents.grounding._terms import terms
from citeweave.agents.grounding._verdicts import UNSUPPORTED, Checker, Verdict

UNCITED = "it cites no source"
IDLE_CITATION = "one of the cited sources does not seem to say this"
NOT_SAID = "The library does not say."

_SILENCE = re.compile(
    r"(?:\w+, )?(?:(?:the|these|this|your) (?:\w+ )?(?:library|sources?|passages?|abstracts?|"
    r"excerpts?|papers?(?= \S+ (?:not )?(?:say|specify)))(?: \w+){0,2} "
    r"(?:do(?:es)? not|do(?:es)?n['’]t|cannot) |none of (?:the|these) (?:\w+ )?"
    r"(?:sources|passages|abstracts) )(?:\w+ly )?"
    r"(?:say|state|report|mention|give|specif|tell|answer|address|cover|hold|contain|describe)"
    r"(?!.*(?:[;:—–]|\([a-z]|, (?:and|which|so)\b|\b(?:but|although|though|because|yet|that)\b))",
    re.IGNORECASE,
)
# Code cites a source for the model only when the sentence is plainly taken from it.
_PLAINLY_TAKEN = 0.7


@dataclass(frozen=True)
class Finding:
    draft: Draft
    verdict: Verdict = field(default_factory=Verdict)
    is_false_reference: bool = False
    claims_nothing: bool = False

    @property
    def is_shown(self) -> bool:
        """A claim with no source could be an invented work, worded so that no rule knows it."""
        return not self.is_false_reference and self.verdict.problem != UNCITED


def examine(draft: Draft, sources: Sequence[Source], checker: Checker) -> Finding:
    if credits_a_stranger(draft, sources):
        return Finding(draft, Verdict(UNKNOWN_WORK), is_false_reference=True)
    return _examine_claim(draft, sources, checker)


def _examine_claim(draft: Draft, sources: Sequence[Source], checker: Checker) -> Finding:
    problem = false_reference(draft, sources)
    if _SILENCE.match(draft.text):
        # It may name the very paper that the library lacks.
        return Finding(Draft(NOT_SAID) if problem else draft)
    if problem:
        return Finding(draft, Verdict(problem), is_false_reference=True)
    if draft.cited:
        return Finding(draft, _verdict(draft, sources, checker))
    if not substance(draft.text):
        return Finding(draft, claims_nothing=True)
    claim = bare(draft.text, [source.paper for source in sources])
    shares = {n: share(claim, _text(sources, [n])) for n in range(1, len(sources) + 1)}
    for number in sorted(shares, key=shares.__getitem__, reverse=True)[:2]:
        if shares[number] >= _PLAINLY_TAKEN and len(substance(claim)) > 2:
            found = examine(draft.citing(number), sources, checker)
            if found.verdict.supported:
                return found
    return Finding(draft, Verdict(UNCITED))


def check_claim(claim: str, source: Source, checker: Checker) -> Verdict:
    """What would be found if a model wrote the claim and cited the source.

    A bare claim has no author, so its first word is not suspected of being one.
    """
    key = key_of(source.paper.id)
    drafts = [draft for one in read(f"{claim.rstrip('. ')} [{key}].", {key: 1}) for draft in one]
    verdicts = [_examine_claim(draft, [source], checker).verdict for draft in drafts]
    return min(verdicts, key=lambda verdict: verdict.supported, default=Verdict(UNSUPPORTED))


def _verdict(draft: Draft, sources: Sequence[Source], checker: Checker) -> Verdict:
    papers = [sources[n - 1].paper for n in draft.cited]
    parts = clauses(draft, papers)
    if problem := _wrong_particular(draft, parts, sources):
        return Verdict(problem)
    if runs_backwards(draft, sources):
        return Verdict(BACKWARDS)
    verdicts = [_check(part, sources, checker) for part in parts]
    is_doubtful = {verdict.problem for verdict in verdicts} - {None} == {UNSUPPORTED}
    # A clause may lean on the one before it for its subject.
    if is_doubtful and len(parts) > 1 and all(_is_own(part, sources) for part in parts):
        verdicts = [_check(Clause(draft.text, draft.citations), sources, checker)]
    support = tuple(dict.fromkeys(text for verdict in verdicts for text in verdict.support))
    problem = next((verdict.problem for verdict in verdicts if verdict.problem), None)
    if not problem and not all(_all_contribute(part, sources, checker) for part in parts):
        problem = IDLE_CITATION
    if not problem and any(has_rival(_claim(part, sources), part.cited, sources) for part in parts):
        problem = MISPLACED
    return Verdict(problem, support)


def _wrong_particular(draft: Draft, parts: list[Clause], sources: Sequence[Source]) -> str | None:
    said_before = ""
    for part in parts:
        claim, known = _claim(part, sources), f"{_text(sources, part.cited)} {said_before}"
        if wrong_number(claim, known, counted=len(draft.cited)):
            return WRONG_NUMBER
        said_before += claim
    plain = re.sub(f"{CITED}+", "it", draft.text)
    return WRONG_NAME if wrong_name(plain, _text(sources, draft.cited)) else None


def _check(clause: Clause, sources: Sequence[Source], checker: Checker) -> Verdict:
    premises = [text for n in dict.fromkeys(clause.cited) for text in premises_of(sources[n - 1])]
    return checker.check(_claim(clause, sources), premises)


def _is_own(clause: Clause, sources: Sequence[Source]) -> bool:
    return share(_claim(clause, sources), _text(sources, clause.cited)) >= 0.5


def _all_contribute(clause: Clause, sources: Sequence[Source], checker: Checker) -> bool:
    """Whether each source supplies part of the claim, is spoken of, or bears it out alone."""
    cited = set(clause.cited)
    if len(cited) == 1:
        return True
    said = substance(_claim(clause, sources))
    named = {n for found in mentions(clause.text, sources, list(cited)) for n in found.fits}
    for number in cited - named:
        others = cited - {number}
        own = said & terms(_text(sources, [number]))
        adds = len(own - terms(_text(sources, list(others)))) + (3 * len(own) >= len(said))
        is_discussed = any(names(sources[n - 1], sources[number - 1]) for n in others)
        alone = Clause(clause.text, (number,))
        if not (adds >= 2 or is_discussed or _check(alone, sources, checker).supported):
            return False
    return True


def _claim(clause: Clause, sources: Sequence[Source]) -> str:
    return bare(clause.text, [sources[n - 1].paper for n in clause.cited])


def _text(sources: Sequence[Source], numbers: Sequence[int]) -> str:
    return " ".join(text for n in dict.fromkeys(numbers) for text in premises_of(sources[n - 1]))
