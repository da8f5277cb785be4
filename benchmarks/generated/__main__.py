"""Write a generated field as an OpenAlex snapshot."""

import argparse
from pathlib import Path

from benchmarks.generated import Field

parser = argparse.ArgumentParser(prog="python -m benchmarks.generated", description=__doc__)
parser.add_argument("papers", type=int)
parser.add_argument("folder", type=Path)
parser.add_argument("--seed", type=int, default=0)
given = parser.parse_args()
Field(given.papers, given.seed).write(given.folder)
