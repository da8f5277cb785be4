"""How much each past reading counts."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_HALF_LIFE = 4.0


def weights(times: Array, values: Array) -> Array:
    """A weight of 0 or more for each reading. Times are in years, rising to 0 at the last one."""
    return np.exp2(times / _HALF_LIFE)
