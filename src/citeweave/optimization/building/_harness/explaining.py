"""What went wrong in a program, in terms from which it can be repaired."""

import traceback
from typing import Any

from .program import FILE, Inputs, Program
from .refusal import RefusalError, shorten


def explain(error: BaseException, program: Program, inputs: Inputs) -> dict[str, Any]:
    lines = [n for f, n in traceback.walk_tb(error.__traceback__) if f.f_code.co_filename == FILE]
    kind = error.kind if isinstance(error, RefusalError) else "runtime"
    return {
        "kind": kind,
        "message": shorten(repr(error), 900),
        "line": lines[-1] if lines else None,
    }
