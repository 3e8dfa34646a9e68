"""Many comparisons at once, as ranks need."""

import numpy as np
from numpy.typing import NDArray

LEVEL = 0.05


def holm(p_values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Adjusted, so that the chance of any false finding among them all is the level at which they are read."""
    adjusted, order = np.empty_like(p_values), np.argsort(p_values)
    adjusted[order] = np.maximum.accumulate(np.minimum(1.0, np.arange(len(order), 0, -1) * p_values[order]))
    return adjusted
