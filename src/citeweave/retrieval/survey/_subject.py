"""A topic without the words that only say that a review is wanted."""

import re

from citeweave.core.text import content_words

_KIND = r"""(?:state[ -]of[ -]the[ -]art|survey|review|overview|meta-analysis|retrospective
    |recent[ ](?:advances|progress|developments|trends|work)|literature)"""
_QUALITY = r"""(?:brief|short|comprehensive|systematic|critical|scoping|structured|comparative
    |narrative|literature|current|state[ -]of[ -]the[ -]art)"""
_GENRE = rf"(?:(?:an?|the)[ ])?(?:{_QUALITY}[ ])*{_KIND}(?:[ ](?:report|paper|article))?"
_ASIDE = r"""(?:(?:an?|the)[ ])?(?:(?:future|open|research)[ ])*
    (?:challenges|directions|opportunities|outlook|agenda|trends|taxonomy|classification)"""
_GENRES = rf"{_GENRE}(?:(?:,?[ ]and|,)[ ](?:{_GENRE}|{_ASIDE}))*"
# Only where it frames the topic: "peer review of grants" and "survey design" are subjects.
_FRAME = re.compile(
    rf"""(?:^|(?<=[:?.–—-][ ])){_GENRES}[ ](?:of|on|in|about|for)[ ]
    |(?:[:,.]|[ ][–—-]+|—|--|(?<=\?))[ ]?{_GENRES}\.?$
    |^(?:the[ ])?state[ -]of[ -]the[ -]art[ ]""",
    re.IGNORECASE | re.VERBOSE,
)


def subject_of(topic: str) -> str:
    """
    >>> subject_of("A Survey of Radial Methods"), subject_of("Treemaps: the state of the art")
    ('Radial Methods', 'Treemaps')
    >>> subject_of("bias in peer review")
    'bias in peer review'
    """
    subject = _FRAME.sub("", topic).strip()
    return subject if content_words(subject) else topic
