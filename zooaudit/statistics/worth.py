"""How many volunteers a run is worth: where its score meets the crowd curve. After Resnick et al. 2021."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import ndtr, stdtrit

from zooaudit.statistics.intervals import are_enough, paired_interval
from zooaudit.statistics.jackknife import Floats, degrees_of_freedom

Bound = Literal["below", "above"]

LARGEST_CROWD = 25
_RESAMPLES = 2000
_MOST_CLUSTERS = 1000
_UNIT = 2**28  # scores become whole multiples of this, so their sums are exact and the same on every machine


def worth(curve: Sequence[Fraction], score: Fraction) -> Fraction | Bound:
    """`curve[0]` is for one volunteer."""
    beaten = next((k for k, point in enumerate(curve) if point > score), None)
    if not beaten:
        return "above" if beaten is None else "below"
    return beaten + (score - curve[beaten - 1]) / (curve[beaten] - curve[beaten - 1])


class Bootstrap:
    """Resamples subjects, or whole groups. Thousands of them are first dealt at random into a thousand clusters."""

    def __init__(self, curve: Floats, groups: NDArray[Any] | None) -> None:
        """`curve` has a row for each crowd size, and a column for each subject."""
        random, subjects = np.random.RandomState(0), curve.shape[1]
        cluster = np.arange(subjects) if groups is None else np.unique(groups, return_inverse=True)[1]
        count = int(cluster.max()) + 1
        self._is_possible = are_enough(subjects, groups)
        self._cluster = random.permutation(count)[cluster] % _MOST_CLUSTERS
        count = min(count, _MOST_CLUSTERS)
        drawn = random.randint(count, size=(_RESAMPLES, count), dtype=np.int32) + count * np.arange(_RESAMPLES)[:, None]
        self._times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.float64)
        sizes = np.bincount(self._cluster)
        self._rounding = self._times @ sizes
        self._single, self._groups = curve[0], groups
        self._curves = np.column_stack([self._totals(point) for point in curve])
        # Few clusters vary less than their population does. Hesterberg's (2015) wider percentiles make up for that.
        self._tail = _tail(degrees_of_freedom(sizes))

    def _totals(self, scores: Floats) -> Floats:
        return np.asarray(self._times @ np.bincount(self._cluster, np.rint(scores * _UNIT)))

    def interval(self, scores: Floats) -> tuple[float | Bound, float | Bound] | None:
        if not self._is_possible:
            return None
        lead = self._curves - self._totals(scores)[:, None]
        is_above, rows = lead > self._rounding[:, None], np.arange(_RESAMPLES)
        beaten = is_above.argmax(axis=1)
        behind, ahead = np.maximum(-lead[rows, beaten - 1], 0), np.maximum(lead[rows, beaten], 1)
        worths = np.where(is_above[:, 0], -np.inf, np.where(beaten, beaten + behind / (behind + ahead), np.inf))
        worths.sort()
        # Whether an end is under one volunteer is for the paired difference to say, so that the two cannot disagree.
        gap = paired_interval(scores, self._single, self._groups)
        assert gap is not None
        one = 1.0 if self._curves.shape[1] > 1 else np.inf
        low, high = (
            _end(-np.inf if lead < 0 else max(one, end))
            for lead, end in zip(gap, worths[[self._tail, -1 - self._tail]], strict=True)
        )
        return low, high


def _tail(freedom: float) -> int:
    return int(_RESAMPLES * ndtr((1 + 1 / freedom) ** 0.5 * stdtrit(freedom, 0.025)))


def _end(value: float) -> float | Bound:
    return "below" if value == -np.inf else "above" if value == np.inf else float(value)
