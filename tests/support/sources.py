"""Three invented papers for a model to write about. "@moss" in a reply stands for a key."""

import re

from citeweave.agents.grounding import Source, choose_checker, key_of
from citeweave.agents.grounding._reply import read
from citeweave.agents.grounding._support import examine
from citeweave.core.papers import Paper

MOSS = Paper(
    id="doi:10.1000/moss",
    doi="10.1000/moss",
    title="Shaded Walls Keep Moss Alive: A Field Trial",
    year=2006,
    authors=["Ann Roe", "Bo van der Berg", "Çelik, Deniz"],
    venue="Wall Ecology",
    abstract="We followed twelve shaded walls for six years. Moss grew 28% faster on shaded walls "
    "than on sunlit walls. Shade reduces water loss from the cushions. Lime mortar did not harm "
    "the moss. The MossCam rig took 2,070 photographs covering 40 m².",
)
LICHEN = Paper(
    id="doi:10.1000/lichen",
    title="Lichens outlast drought on granite",
    year=2012,
    authors=["Cy Okafor", "Di Lund"],
    venue="Stone Biology",
    abstract="Crustose lichens survived 90 days of drought on granite. Their pigments screen "
    "ultraviolet light. Recovery after rain took two hours.",
)
FERN = Paper(
    id="id:fern",
    title="Ferns of disused railway tunnels",
    year=2019,
    authors=["Ed Marsh"],
    abstract="Tunnel ferns root in soot deposits. Spores travel on the draught of passing trains.",
)
SOURCES = [
    Source(
        MOSS,
        [
            "It is cited by 12 papers in the library.",
            "Of 40 scored papers on wall plants it is the most disruptive.",
            "Page 4: “Each wall was sampled monthly [7], following Tansley et al. (1935).”",
        ],
    ),
    Source(LICHEN, [f"It disputes {MOSS.title}: “We could not reproduce the shade effect.”"]),
    Source(FERN),
]
KEYS = {"moss": key_of(MOSS.id), "lichen": key_of(LICHEN.id), "fern": key_of(FERN.id)}
NUMBERS = {key: number for number, key in enumerate(KEYS.values(), 1)}


def keyed(text):
    return re.sub("@(moss|lichen|fern)", lambda name: KEYS[name[1]], text)


def findings(text, checker=None):
    checker = checker or choose_checker(None)
    drafts = [draft for paragraph in read(keyed(text), NUMBERS) for draft in paragraph]
    return [examine(draft, SOURCES, checker) for draft in drafts]
