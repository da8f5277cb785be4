"""The signs that a source bears a claim out, and their fitted weights.

scripts/fit_claims.py fits the weights on the training claims of SciFact (Wadden et al., 2020;
CC BY 4.0). Each bias is set so that a score of zero is the threshold.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from citeweave.agents.grounding import _polarity
from citeweave.agents.grounding._claims import substance
from citeweave.agents.grounding._entailment import CrossEncoder
from citeweave.agents.grounding._terms import closest, pieces, terms
from citeweave.agents.grounding._verdicts import CONTRADICTED, UNSUPPORTED, Verdict
from citeweave.agents.grounding._wording import SCALES, VALUES

WORDS_ALONE = {
    "bias": -2.49,
    "shared": 1.77,
    "shared_nearby": 2.91,
    "negated": -0.54,
    "opposite": -1.42,
    "reversed": -0.63,
}
WITH_ENTAILMENT = {
    "bias": -1.32,
    "shared": 1.38,
    "shared_nearby": 1.93,
    "negated": -0.07,
    "opposite": -1.24,
    "reversed": -0.29,
    "entailed": 0.22,
    "contradicted": -0.2,
}

_NUMERALS = terms(" ".join([*VALUES, *SCALES]))
_NEARBY = 3
# With this much of a claim in one sentence, a changed "not" or "less" is no paraphrase.
_NEAR_COPY = 0.75
_LIKELY = 1.0  # In log-odds.
_PHRASE_BREAK = re.compile(r"[,;:] | (?:and|but|which|because|while) ")
_WHOLE_PHRASE = 3


@dataclass(frozen=True)
class Comparison:
    """A claim beside the few sentences of its source that are most like it."""

    claim: str
    sentences: list[str]
    nearby: list[str]

    @classmethod
    def of(cls, claim: str, premises: Sequence[str]) -> "Comparison":
        sentences = pieces(premises) or [""]
        return cls(claim, sentences, closest(claim, sentences, _NEARBY))

    @property
    def passage(self) -> str:
        return " ".join(sentence for sentence in self.sentences if sentence in self.nearby)

    def word_signs(self) -> dict[str, float]:
        return {
            "bias": 1,
            "shared": share(self.claim, " ".join(self.sentences)),
            "shared_nearby": share(self.claim, self.passage),
            "negated": _polarity.negation_differs(self.claim, self.nearby[0]),
            "opposite": _polarity.has_opposite(self.claim, self.passage),
            "reversed": _polarity.direction_differs(self.claim, self.nearby[0]),
        }

    def model_signs(self, encoder: CrossEncoder) -> dict[str, float]:
        """The model learnt from short premises, so it sees one sentence, and then three."""
        odds = [encoder.odds(self.claim, premise) for premise in (self.nearby[0], self.passage)]
        return {
            "entailed": max(one.entailment for one in odds),
            "contradicted": sum(one.contradiction for one in odds) / len(odds),
        }

    def _is_flipped_copy(self) -> bool:
        claim, sentence = self.claim, self.nearby[0]
        return share(claim, sentence) >= _NEAR_COPY and (
            _polarity.negation_differs(claim, sentence)
            or _polarity.has_opposite(claim, sentence)
            or _polarity.comparison_is_reversed(claim, sentence)
        )

    def _has_addition(self) -> bool:
        """Whether a whole phrase is foreign to the source, however faithful the rest is."""
        known = terms(" ".join(self.sentences))
        phrases = map(substance, _PHRASE_BREAK.split(self.claim))
        return any(len(said) >= _WHOLE_PHRASE and not said & known for said in phrases)

    def verdict(self, signs: Mapping[str, float], weights: Mapping[str, float]) -> Verdict:
        """Rules come first, as a high share of words would outweigh what they catch."""
        is_doubted = signs.get("entailed", -1) < 0
        if self._is_flipped_copy() or (is_doubted and signs.get("contradicted", 0) > _LIKELY):
            return Verdict(CONTRADICTED, self._support())
        if is_doubted and self._has_addition():
            return Verdict(UNSUPPORTED, self._support())
        is_supported = sum(weight * signs[name] for name, weight in weights.items()) >= 0
        return Verdict(None if is_supported else UNSUPPORTED, self._support())

    def _support(self) -> tuple[str, ...]:
        """Those of the nearby sentences that each supply more of the claim."""
        wanted, kept = set(substance(self.claim) or terms(self.claim)), []
        for sentence in self.nearby:
            if wanted & terms(sentence):
                kept.append(sentence)
                wanted -= terms(sentence)
        return tuple(kept)


def share(claim: str, text: str) -> float:
    """How much of the claim's substance the text holds. Numbers have a check of their own."""
    said = {term for term in substance(claim) - _NUMERALS if not term.isdigit()} or terms(claim)
    return len(said & terms(text)) / max(len(said), 1)
