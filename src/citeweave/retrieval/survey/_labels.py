"""A name for each theme: phrases that its papers use and the other themes' papers do not."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from citeweave.core.papers import Paper
from citeweave.core.text import STOP_WORDS, search_words
from citeweave.graph_store.text_index import stems

Phrase = tuple[str, ...]
"""Its words' stems."""

_LONGEST_PHRASE = 3
_WEIGHT_OF_A_TITLE = 2.5
_WEIGHT_OF_ONE_WORD = 0.5
_RARE_ENOUGH = 2.0
_SHARE_OF_BEST_FOR_A_SECOND = 0.5
_MISFITS_FORGIVEN = 4
_TOKEN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|\S")
_BREAKS = STOP_WORDS | frozenset(
    """able across after against all allow allows along also although among analyzing another any
    approach approaches around based because before being best better between beyond both called
    cannot case challenge challenges characteristics com common compared could demonstrate describe
    despite did different due during each effect effective effectiveness effects efficient either
    enable enables even every evidence existing experimental exploring extensive few fewer find
    findings first five found four further half help helps here high higher however http https
    identification important improve improvement improves including increase increases introduce
    large larger less like low lower made make makes many may method methods might more most much
    multiple must near need new no non not novel now number often one only org other others out over
    own paper participant participants per possible predict predicts present presents previous
    problem propose proposed proven provide provides rather recent reduce reduces require requires
    result results reveal reveals role same set sets several should show showed shown shows
    significant significantly simple since small some still studies study suggest suggests support
    supports technique techniques ten them thereby therefore three through thus times toward towards
    twelve twice two under understand up upon us use used useful uses using various versus very via
    vs way ways well where whether whose why within without work would www year years yet you your
    """.split()  # noqa: SIM905
)
_SAY_NOTHING = "data dataset information system tool framework"
_BEFORE_A_VERB = frozenset("to we that which can may will not it they".split())  # noqa: SIM905
_AFTER_A_VERB = frozenset("a an the their its our these this how them".split())  # noqa: SIM905
_NOT_A_NOUN = re.compile(r"(?:[^e]ed|[^bmp]ly|able|ible|ous|ful|less|ical|ional|ual|ized?|ive)$")


def labels(
    groups: Sequence[Sequence[Paper]], subject: str, rarity: Callable[[str], float]
) -> list[str]:
    """Empty for a group that nothing sets apart. `rarity` is that of a word in the library."""
    spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
    uses = [[_phrases(paper, spellings) for paper in group] for group in groups]
    shares = [_shares(used) for used in uses]
    general = set(stems(search_words(f"{subject} {_SAY_NOTHING}")))
    taken: list[Phrase] = []
    names = []
    for at in range(len(groups)):
        holders = Counter(phrase for used in uses[at] for phrase in used)
        others = [other for other in shares if other is not shares[at]]
        scores = {
            phrase: (share - max((other[phrase] for other in others), default=0))
            * _worth(spellings[phrase], holders[phrase], rarity)
            for phrase, share in shares[at].items()
            if holders[phrase] > 1
            and phrase in spellings
            and not general.issuperset(_stems(phrase))
        }
        chosen = _best(scores, taken, general)
        taken += chosen
        name = " and ".join(_spelt(spellings[phrase]) for phrase in chosen)
        covered = sum(not used.keys().isdisjoint(chosen) for used in uses[at])
        if chosen and len(uses[at]) - covered > max(covered, _MISFITS_FORGIVEN):
            name = f"{_spelt(spellings[chosen[0]])} and other work"
        names.append(_capitalised(name))
    return names


def _stems(phrase: Phrase) -> list[str]:
    return "-".join(phrase).split("-")


def _worth(spellings: Counter[str], holders: int, rarity: Callable[[str], float]) -> float:
    """Less for one word, for common words, and for a phrase that is mostly part of a longer one."""
    spelt = _spelt(spellings)
    rarest = min(max(map(rarity, search_words(spelt)), default=0), _RARE_ENOUGH)
    return (
        (1 if " " in spelt else _WEIGHT_OF_ONE_WORD) * rarest * min(spellings.total() / holders, 1)
    )


def _shares(used: list[dict[Phrase, float]]) -> defaultdict[Phrase, float]:
    shares: defaultdict[Phrase, float] = defaultdict(float)
    for weights in used:
        for phrase, weight in weights.items():
            shares[phrase] += weight / len(used)
    return shares


def _best(scores: dict[Phrase, float], taken: list[Phrase], general: set[str]) -> list[Phrase]:
    """The best phrase, and a second with other words unless the first says enough alone."""
    ranked = sorted(
        (phrase for phrase in scores if scores[phrase] > 0 and phrase not in taken),
        key=lambda phrase: (-scores[phrase], -len(phrase), phrase),
    )
    others = [
        phrase
        for phrase in ranked[1:]
        if general.issuperset(set(phrase) & set(ranked[0]))
        and (not ranked[0][1:] or scores[phrase] >= _SHARE_OF_BEST_FOR_A_SECOND * scores[ranked[0]])
    ]
    return ranked[:1] + others[:1]


def _phrases(paper: Paper, spellings: dict[Phrase, Counter[str]]) -> dict[Phrase, float]:
    """The weight of each phrase in a paper. Those that can stand alone gain a spelling."""
    weights: dict[Phrase, float] = {}
    for text, weight in ((paper.abstract, 1.0), (paper.title, _WEIGHT_OF_A_TITLE)):
        for run, ends_in_noun in _runs(text):
            stemmed = ["-".join(stems(search_words(word))) for word in run]
            for end in range(1, len(run) + 1):
                for start in range(max(0, end - _LONGEST_PHRASE), end):
                    phrase = tuple(stemmed[start:end])
                    weights[phrase] = weight
                    if end == len(run) and ends_in_noun and not _is_verb(run[start]):
                        spellings[phrase][" ".join(map(_plain_case, run[start:end]))] += 1
    return weights


def _runs(text: str) -> Iterator[tuple[list[str], bool]]:
    """Each run of content words, and whether it ends in a noun, as most do."""
    run: list[str] = []
    before = ""
    for token in [*_TOKEN.findall(text), "."]:
        if len(token) > 1 and token.lower() not in _BREAKS and any(map(str.isalpha, token)):
            run.append(token)
            continue
        if run:
            is_verb = token.lower() in _AFTER_A_VERB or (before in _BEFORE_A_VERB and not run[1:])
            yield run, not is_verb and not _NOT_A_NOUN.search(run[-1].lower())
        run, before = [], token.lower()


def _is_verb(word: str) -> bool:
    return word.lower().endswith(("izes", "izing", "ates", "fies", "fying"))


def _plain_case(word: str) -> str:
    """Lower case, unless it is written like "GPU", "mRNA" or "Cas9"."""
    return "-".join(p.lower() if p.istitle() and p.isalpha() else p for p in word.split("-"))


def _spelt(spellings: Counter[str]) -> str:
    commonest = min(spellings, key=lambda spelling: (-spellings[spelling], spelling))
    return f"{commonest}s" if f"{commonest}s" in spellings else commonest


def _capitalised(name: str) -> str:
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name
