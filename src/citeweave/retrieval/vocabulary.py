"""Whether the library uses a topic's words at all, and what a misspelt one may have been."""

from collections import Counter

from rapidfuzz.distance import OSA

from citeweave.core.text import content_words, search_words, words
from citeweave.graph_store.text_index import stems
from citeweave.retrieval.corpus import Corpus

# A longer text is a question or an abstract, and no paper is expected to have all its words.
_WORDS_IN_A_TOPIC = 5
_SHARE_MISSING_FROM_A_TEXT = 0.25
_WORDS_SHOWN = 5
_TITLES_CONSULTED = 50
_LETTERS_FOR_A_SLIP = 4
_LETTERS_FOR_TWO_SLIPS = 9


def absence_warnings(corpus: Corpus, topic: str) -> list[str]:
    """Some paper always matches best, so say when none is likely to be on the topic."""
    typed = list(dict.fromkeys(content_words(topic)))
    is_short = len(typed) <= _WORDS_IN_A_TOPIC
    if not typed or (is_short and corpus.texts.has("text", search_words(topic))):
        return []
    missing = [word for word in typed if not corpus.texts.has("text", search_words(word))]
    if missing and (is_short or len(missing) >= _SHARE_MISSING_FROM_A_TEXT * len(typed)):
        shown = missing[:_WORDS_SHOWN]
        listed = " or ".join(f"“{word}”" for word in shown)
        note = f"No title or abstract in the library has {listed}, so it may not cover this topic."
        meant = {word: found for word in shown if (found := _respelt(corpus, word))}
        if len(meant) == len(shown):
            suggestion = [meant.get(word, word) for word in words(topic)]
            note += f" Did you mean “{' '.join(suggestion if is_short else meant.values())}”?"
        return [note]
    if is_short:
        return [
            f"No title or abstract in the library has every word of “{topic}”, "
            "so any papers listed may only be near that topic."
        ]
    return []


def words_shared(wanted: list[str], text: str) -> list[str]:
    """Those of some content words that a text has, in any inflection or spelling."""
    held = set(words(text))
    if absent := [word for word in wanted if word not in held]:
        roots = stems(search_words(" ".join(absent)))
        # Stemming is slow, and only these can have such a stem: "oestrus" is folded to "estrus".
        starts = ("ae", "oe", *(root[0] for root in roots))
        alike = stems(search_words(" ".join([word for word in held if word.startswith(starts)])))
        held.update(word for word, root in zip(absent, roots, strict=False) if root in alike)
    return [word for word in wanted if word in held]


def _respelt(corpus: Corpus, word: str) -> str | None:
    """The commonest word in titles that is a slip away."""
    if not word.isalpha() or len(word) < _LETTERS_FOR_A_SLIP:
        return None
    slips = 1 if len(word) < _LETTERS_FOR_TWO_SLIPS else 2
    keys, _ = corpus.names.best("title", [word], _TITLES_CONSULTED, typos=True)
    near = Counter(
        other
        for paper in corpus.papers(keys[corpus.graph.imported[keys]])
        for other in content_words(paper.title)
        if other[0] == word[0] and OSA.distance(word, other) <= slips
    )
    return min(near, key=lambda other: (OSA.distance(word, other), -near[other]), default=None)
