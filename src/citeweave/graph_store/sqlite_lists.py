"""Lists as single values: JSON for a statement's parameter, and packed keys for a column."""

import json
from collections.abc import Iterable

import numpy as np

LISTED = "(SELECT value FROM json_each(:listed))"
PACKED_KEY = np.dtype("<i4")


def listed(values: Iterable[object] | None) -> dict[str, str]:
    """The parameter that `LISTED` reads."""
    plain = values.tolist() if isinstance(values, np.ndarray) else list(values or ())
    return {"listed": json.dumps(plain, ensure_ascii=False, default=int)}


def packed(keys: Iterable[int]) -> bytes:
    return np.array(sorted(keys), dtype=PACKED_KEY).tobytes()
