"""From a sentence with citations to the bare claims that a checker can judge."""

import re
from dataclasses import dataclass

from citeweave.agents.grounding._mentions import OTHERS, PEOPLE
from citeweave.agents.grounding._reply import CITED, Draft
from citeweave.agents.grounding._terms import terms
from citeweave.agents.grounding._wording import CONNECTIVES, REPORTS, SIGNPOSTS, WORK, YEAR
from citeweave.core.papers import Paper
from citeweave.core.text import name_words, words

_PAPER = "this paper"
_JOINERS = "|".join(sorted(CONNECTIVES | {"and", "but", "while", "or"}))
_LEAD_IN = re.compile(
    rf"^[\s,;:—–]*(?:(?:{_JOINERS}|more recently|(?:in|by) (?:contrast|addition|turn|short)|"
    rf"for (?:example|instance)|taken together|building on (?:this|that)(?: work| idea)?|"
    rf"(?:in|by) {YEAR}|according to {_PAPER}|in {_PAPER}(?=,))\b,? )*",
    re.IGNORECASE,
)
_MODIFIER = (
    rf"(?:{YEAR}|later|earlier|early|recent|subsequent|follow-up|same|second|third|other|further|"
    r"original|next|first)"
)
_A_WORK = re.compile(
    rf"^(?:(?:an?|the|this|that|these|one|another|both|two|three|several|their|its) )?"
    rf"(?:{_MODIFIER} )*(?:{WORK}|authors|researchers|results|findings|they)"
    rf"(?: (?:by|from|of|in) (?:{_PAPER}|{YEAR}))*(?= (?:\w+ )?{REPORTS}\b)",
    re.IGNORECASE,
)
_INTRODUCTION = rf"\b(?:(?:the|their|an?) (?:{_MODIFIER} )*)?{WORK},? (?:by )?(?={_PAPER})"
_SAYS_THAT = re.compile(
    rf"^{_PAPER}(?: (?:and {_PAPER}|\w+ly|{_JOINERS}|ha[sd]|have|both|first))* {REPORTS},? that ",
    re.IGNORECASE,
)
_AUTHORS = re.compile(rf"({PEOPLE})({OTHERS})?(?: ?\({YEAR}\)|,? {YEAR}\b)?")
_ASIDE = re.compile(rf" ?\((?:{_PAPER}|{YEAR}|(?:pp?\.|pages?) ?[\d–-]+|[,; ])*\)")
_AS_NOUN = re.compile(
    rf"(?:^|(?<=[,;] )|\b(?:in|by|of|from|to|with|and|while|whereas|unlike) ){CITED}+", re.I
)
_OFFERS = r"(?:(?:propos|introduc|describ)e[sd]|(?:present|report|develop)(?:s|ed))"
_FEWEST_TERMS = 2


@dataclass(frozen=True)
class Clause:
    text: str
    cited: tuple[int, ...]


def clauses(draft: Draft, papers: list[Paper]) -> list[Clause]:
    """Each stretch of a sentence with the sources cited for it. A mere name joins what follows."""
    found: list[Clause] = []
    text, done = "", 0
    for stretch in re.findall(f"[^{CITED}]*{CITED}+|[^{CITED}]+$", draft.text):
        text += stretch
        if CITED in stretch and len(substance(bare(text, papers))) >= _FEWEST_TERMS:
            found.append(Clause(text, draft.citations[done : done + text.count(CITED)]))
            text, done = "", done + text.count(CITED)
    if not found or (draft.citations[done:] and substance(bare(text, papers))):
        return [*found, Clause(text, draft.citations[done:])]
    last = found.pop()
    return [*found, Clause(last.text + text, last.cited + draft.citations[done:])]


def bare(text: str, papers: list[Paper]) -> str:
    """The claim without its citations or who makes it, which entailment models stumble over.

    >>> roe = Paper(id="a", authors=["Jo Roe"])
    >>> bare("However, Roe et al. (2001) showed that moss grows.", [roe])
    'Moss grows.'
    """
    for paper in papers:
        if len(words(paper.title)) > 2:
            title = re.escape(paper.title.rstrip("."))
            text = re.sub(
                rf"[“\"]{title}[.,]?[”\"]|{title}(?= \({YEAR}\))", _PAPER, text, flags=re.I
            )
    people = {word for paper in papers for name in paper.authors for word in name_words(name)}
    text = _AUTHORS.sub(lambda found: _unnamed(found, people), text)
    text = _AS_NOUN.sub(lambda found: found[0].rstrip(CITED) + _PAPER, text)
    text = _ASIDE.sub("", re.sub(f" ?{CITED}+", "", text))
    text = re.sub(_INTRODUCTION, "", text, flags=re.I)
    text = re.sub(rf"(?<={_PAPER})['’]s (?:{YEAR} )?{WORK}\b", "", text)
    text = re.sub(rf"(?:{_PAPER}(?: in {YEAR})?|an? {WORK}),? (?:en)?titled (?={_PAPER})", "", text)
    text = _A_WORK.sub(_PAPER, _LEAD_IN.sub("", text))
    text = _SAYS_THAT.sub("", text).strip(" ,;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!", "”")) else ".")


def substance(claim: str) -> frozenset[str]:
    """The terms that a source has to supply."""
    said = re.sub(rf"\b(?:{REPORTS}(?= that|,)|{_OFFERS}(?= an? | the ))", "", claim)
    return terms(" ".join(word for word in words(said) if word not in SIGNPOSTS))


def _unnamed(found: re.Match[str], people: set[str]) -> str:
    """Authors as "this paper". The run of capitals may start early: "Later Roe and Doe"."""
    said = found[1].split()
    for skipped in range(min(len(said), 2)):
        names = [word for word in words(" ".join(said[skipped:])) if word != "and"]
        if names and names[-1] in people and people.issuperset(n for n in names if len(n) > 1):
            return " ".join([*said[:skipped], _PAPER])
    return found[0]
