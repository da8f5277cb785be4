"""Build, serve and grow generated libraries of two sizes."""

import argparse
from pathlib import Path

from benchmarks.scale import QUERIES_OF_A_KIND, SIZES, measure

parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
parser.add_argument("work", type=Path, help="a folder that keeps the libraries for later runs")
parser.add_argument("--papers", type=int, default=SIZES[0], help="the smaller size")
parser.add_argument("--queries", type=int, default=QUERIES_OF_A_KIND, help="of each kind")
parser.add_argument("--serving-only", action="store_true")
given = parser.parse_args()
sizes = (given.papers, 10 * given.papers)
print(measure(given.work, sizes, queries=given.queries, serving_only=given.serving_only))
