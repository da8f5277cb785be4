"""Build the model, and leave it in the scratch folder, or else the reason why not."""

import gc
import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

from .explaining import explain
from .extraction import extract
from .frames import unpack
from .program import Inputs, Program, Reads
from .usage import Usage


def main() -> None:
    # A model is millions of objects that all stay, and searching them for garbage is slow.
    gc.freeze()
    gc.set_threshold(500_000, 100, 100)
    sys.dont_write_bytecode = True
    sys.stdout = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    _model = build_here()
    # Freeing those objects one by one is slow too.
    os._exit(0)


def build_here() -> Any:
    request = json.loads(Path("request.json").read_bytes())
    inputs = Inputs(unpack(Path()), request["parameters"])
    scratch, program, reads = Path.cwd(), Program(), Reads()
    start = time.process_time()
    try:
        model = program.run(inputs, reads)
        built = extract(model)
    except BaseException as error:
        _leave(scratch / "failure.json", explain(error, program, inputs))
        return None
    seconds = time.process_time() - start
    for name, array in built.arrays.items():
        np.save(scratch / f"{name}.npy", array)
    # Left first, so that a changed input which kills the program does not cost the model.
    usage = Usage(program, inputs, reads)
    _leave(scratch / "usage.json", usage.report())
    _leave(scratch / "model.json", {**built.header, "gave_booleans": program.gave_booleans})
    if 2 * seconds < request["probe_seconds"]:
        usage.probe(built.digest(), seconds, request["probe_seconds"])
        _leave(scratch / "probed.json", usage.report())
    return model


def _leave(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content), encoding="utf-8")
