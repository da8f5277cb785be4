"""Run the benchmarks: those on generated data, and those whose real data is given."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks import scale
from benchmarks.running import ON_GENERATED_DATA, ON_REAL_DATA, run


def main() -> None:
    names = [*ON_GENERATED_DATA, *ON_REAL_DATA]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="NAME", help=f"some of: {', '.join(names)}")
    parser.add_argument(
        "--size", type=int, default=scale.SIZES[0], help="papers; `scale` also builds ten times it"
    )
    parser.add_argument(
        "--work", type=Path, default=Path("build/benchmarks"), help="keeps the generated libraries"
    )
    parser.add_argument("--papers", type=Path, help="a JSON Lines file of real papers")
    parser.add_argument("--articles", type=Path, help="a folder of .tar.gz files of JATS articles")
    parser.add_argument("--instances", type=Path, help="a folder of MIPLIB-NL instances")
    parser.add_argument("--models", type=Path, help="a folder of MPS and LP files")
    given = parser.parse_args()
    possible = [n for n in names if n not in ON_REAL_DATA or getattr(given, ON_REAL_DATA[n])]
    for name in set(given.only).difference(possible):
        needs = f"{name} needs --{ON_REAL_DATA[name]}" if name in names else None
        parser.error(needs or f"there is no benchmark {name}; choose among {', '.join(names)}")
    for name in given.only or possible:
        # A process for each, so that what one has loaded does not slow the next.
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
            report = process.submit(run, name, given).result()
        print(f"## {name}\n\n{report}\n", flush=True)


if __name__ == "__main__":
    main()
