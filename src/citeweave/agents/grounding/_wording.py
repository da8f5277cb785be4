"""The stock words of scholarly prose, which claim nothing and name nobody."""

import re

from citeweave.core.text import STOP_WORDS

QUOTED = re.compile(
    r"“([^“”]+)(?:”|$)|\"([^\"]+)(?:\"|$)|[«„《]([^»“》]+)[»“》]|(?<!\w)['‘](\w.*?)['’](?!\w)"
)
_CAPITALS = "".join(char for char in map(chr, range(0x2000)) if char.isupper())
NAME = rf"(?<![\w'’-])[{_CAPITALS}]\w*(?:(?:-|['’](?!s\b))\w+)*"
PARTICLES = r"(?:(?:van|von|de[rnl]?|d[aiu]|l[ae]|ten|ter) ){0,2}"
AND = r",? (?:and|&) "
YEAR = r"(?:1[6-9]|20)\d\d"
WORK = (
    r"(?:stud(?:y|ies)|papers?|articles?|works?|reports?|reviews?|surveys?|books?|preprints?|"
    r"thesis|meta-analys[ie]s|analys[ie]s|publications?|editorials?|research|trials?|experiments?)"
)
REPORTS = (
    r"(?:show(?:s|ed|n)?|f(?:ound|inds?)|wr(?:ote|ites?)|sa(?:id|ys?)|"
    r"(?:report|suggest|claim|confirm|present|develop|reveal|establish|discover|warn|contend|"
    r"extend|explain|add|maintain|assert)(?:s|ed)?|"
    r"(?:demonstrat|argu|conclud|observ|not|propos|introduc|describ|indicat|stat|prov|disput|"
    r"challeng|pioneer|evaluat|examin|investigat|compar|measur|replicat)(?:es?|ed))"
)
DOES = (
    r"(?:(?:model|treat|employ|offer|design|consider|test|adopt|adapt|render|cluster|group|bundle|"
    r"add|perform|conduct|implement|construct|predict|review|survey|track|map)(?:s|l?ed)|"
    r"(?:us|devis|deriv|defin|analy[sz]|explor|tackl|combin|comput|estimat|creat|solv|encod|"
    r"visuali[sz]|simulat|formulat)e[sd]|(?:appl|stud|identif|classif)ie[sd]|"
    r"(?:make|put|take|give|build|run|draw)s|made|took|gave|built|ran|drew|did(?! not))"
)
"""What authors do, besides reporting."""

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
VALUES = {word: n for n, word in enumerate(SMALL)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}

CONNECTIVES = frozenset(
    """accordingly additionally again also alternatively although altogether besides
    consequently conversely crucially earlier eventually finally further furthermore hence here
    however importantly indeed initially instead interestingly later likewise meanwhile moreover
    nevertheless next nonetheless notably originally overall previously recently separately
    similarly specifically still subsequently then thereafter therefore though thus together
    whereas yes yet""".split()  # noqa: SIM905
)
# A sentence of these alone is a signpost, and needs no source.
SIGNPOSTS = CONNECTIVES | frozenset(
    """account address answer approach approaches area article articles author authors bear
    below both build building built came come concern context contrast detail develop
    developed development developments direction directions discuss discussed early et
    al evidence example field finding findings focus follow followed following follows
    foundation foundations give given he her his idea ideas key library line lines
    literature main order other others paper papers picture point points question
    questions recent related relevant research researchers result results review section
    several she short source sources strand strands studies study subsequent summarise
    summarize summary taken them theme themes topic turn turning turns two three work
    works""".split()  # noqa: SIM905
)
_OPENERS = frozenset(
    """according across after against all among analyses analysis another any around because before
    between beyond circa compare controls data despite during each either every few first five
    four histology i just like many members models more most much neither new no none nor not
    nothing now once one only over participants patients people prior readers reviews second see
    since some surveys teams tests theory third three through throughout today trials two under
    unlike until users via where whilst why within without""".split()  # noqa: SIM905
)
_COMMON_ENDING = re.compile(
    r"\w{3}(?:[st]ions?|ments?|ists|ators|ity|ogy|wards|(?:al|[st]ive|ab|ing|ed|ous|nt|te|ful)ly)$"
)


def is_ordinary(word: str) -> bool:
    """Whether a capital on this word says only that a sentence starts."""
    word = word.lower()
    listed = word in STOP_WORDS or word in SIGNPOSTS or word in _OPENERS
    return listed or bool(_COMMON_ENDING.search(word))
