"""Arrays as JSON. Both sides of the sandbox's wall use this file."""

import base64
from typing import Any

import numpy as np

_KINDS = {"f": "<f8", "i": "<i8", "u": "<i8", "b": "|b1"}


def packed(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in _KINDS:
            raise TypeError(f"an array must hold real numbers, not {value.dtype}")
        kind = _KINDS[value.dtype.kind]
        return {
            "$array": [kind, value.shape, base64.b64encode(value.astype(kind).tobytes()).decode()]
        }
    if isinstance(value, dict):
        return {key: packed(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [packed(each) for each in value]
    return value.item() if isinstance(value, np.generic) else value


def unpacked(value: Any) -> Any:
    """Raises ValueError or TypeError for what `packed` did not make."""
    if isinstance(value, list):
        return [unpacked(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "$array" not in value:
        return {key: unpacked(each) for key, each in value.items()}
    kind, shape, text = value["$array"]
    if kind not in _KINDS.values():
        raise ValueError("an array must hold real numbers")
    return np.frombuffer(bytearray(base64.b64decode(text)), kind).reshape(shape)
