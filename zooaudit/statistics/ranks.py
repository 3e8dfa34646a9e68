"""Means over several campaigns, and ranks as ranges."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from zooaudit.statistics.intervals import jackknife

LEVEL = 0.05
_CELLS_AT_ONCE = 1 << 15
Variance = Annotated[float, Meta(ge=0, le=1)]


class Spread(Struct, frozen=True, forbid_unknown_fields=True):
    """How precisely a campaign measures some series of scores. It says nothing of single subjects."""

    clusters: Annotated[int, Meta(ge=2)]
    own: list[Variance]  # of each series' mean
    between: list[list[Variance]]  # of its paired difference from each earlier series

    @classmethod
    def of(cls, series: Iterable[NDArray[np.float64]], groups: NDArray[Any] | None) -> Spread | None:
        """None if there are too few subjects or groups."""
        each = (row for scores in series if (row := jackknife(scores, groups)) is not None)
        if (first := next(each, None)) is None:
            return None
        rows = np.fromiter(chain([first], each), (np.float64, clusters := len(first)))

        def variances(some: NDArray[np.float64], less: NDArray[np.float64] | float) -> list[float]:
            step = 1 + _CELLS_AT_ONCE // clusters
            lots = ((some[at : at + step] - less).var(axis=1) * (clusters - 1) for at in range(0, len(some), step))
            return [
                float(f"{v:.10g}") for lot in lots for v in lot.tolist()
            ]  # rounded, to be the same on every machine

        return cls(clusters, variances(rows, 0), [variances(rows[:at], row) for at, row in enumerate(rows)])

    def fits(self, series: int) -> bool:
        return len(self.own) == series and list(map(len, self.between)) == list(range(series))

    def of_differences(self, first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.float64]:
        later, earlier = np.maximum(first, second), np.minimum(first, second)
        triangle = np.fromiter(chain.from_iterable(self.between), np.float64)
        return np.asarray(triangle[later * (later - 1) // 2 + earlier], np.float64)


def holm(p_values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Adjusted, so that the chance of any false finding among them all is the level at which they are read."""
    adjusted, order = np.empty_like(p_values), np.argsort(p_values)
    adjusted[order] = np.maximum.accumulate(np.minimum(1.0, np.arange(len(order), 0, -1) * p_values[order]))
    return adjusted
