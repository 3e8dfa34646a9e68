"""The jackknife's variances and covariances of means, to the same last bit on every machine."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]

_UNIT = 2.0**32  # scores become whole numbers, whose sums are exact in any order
_CELLS_AT_ONCE = 1 << 16


class Jackknife(NamedTuple):
    """One campaign. Each array of floats has a row for each series of scores."""

    means: Floats
    pulls: Floats  # how far each group moves the mean, scaled so that the squares add up to its variance
    sizes: Integers  # of the groups
    group: Integers  # of each subject, counted from 0

    @classmethod
    def of(cls, scores: Floats, groups: Integers | None) -> Jackknife:
        """Without groups, each subject is its own. There must be at least two."""
        subjects = scores.shape[1]
        group = np.arange(subjects) if groups is None else np.unique(groups, return_inverse=True)[1]
        sizes = np.bincount(group)
        totals = np.rint(scores * _UNIT)
        means = totals.sum(axis=1) / subjects
        pulls = totals - means[:, None] if groups is None else sums(totals, group) - means[:, None] * sizes
        pulls *= _leverage(sizes) / _UNIT
        return cls(means / _UNIT, pulls, sizes, group)

    @property
    def subjects(self) -> int:
        return len(self.group)

    @property
    def freedom(self) -> float:
        return degrees_of_freedom(self.sizes)

    def pulls_by_subject(self, scores: Floats) -> Floats:
        """Each subject's part in its group's pull."""
        return (np.rint(scores * _UNIT) / _UNIT - self.means[:, None]) * _leverage(self.sizes)[self.group]


def degrees_of_freedom(sizes: Integers) -> float:
    """One less than the effective number of groups, which is small where a few hold most of the subjects."""
    return max(1.0, int(sizes.sum()) ** 2 / int(np.square(sizes).sum()) - 1)


def _leverage(sizes: Integers) -> Floats:
    return np.asarray(np.sqrt(1 - 1 / len(sizes)) / (sizes.sum() - sizes), np.float64)


def sums(rows: Floats, labels: Integers) -> Floats:
    """Adds up the columns that have one label."""
    totals = np.empty((len(rows), int(labels.max()) + 1))
    for total, row in zip(totals, rows, strict=True):
        total[:] = np.bincount(labels, row)
    return totals


def products(left: Floats, right: Floats) -> Floats:
    """`left @ right.T`. BLAS adds in an order of its own, so it is given whole numbers whose sums cannot round."""
    rows, columns = left.shape
    base = float(1 << (53 - columns.bit_length()) // 2)
    left_unit, right_unit = (
        np.ldexp(1 / base, np.frexp(np.maximum(side.max(axis=1), -side.min(axis=1)))[1])[:, None]
        for side in (left, right)
    )
    exact, step = np.zeros((2 * rows, 2 * rows)), 1 + _CELLS_AT_ONCE // (1 + rows)
    for at in range(0, columns, step):
        digits = _two_digits(left[:, at : at + step] / left_unit, base)
        exact += digits @ (digits if right is left else _two_digits(right[:, at : at + step] / right_unit, base)).T
    high, low = slice(rows), slice(rows, None)
    whole = exact[high, high] + (exact[high, low] + exact[low, high] + exact[low, low] / base) / base
    return np.asarray(whole * left_unit * right_unit.T, np.float64)


def _two_digits(values: Floats, base: float) -> Floats:
    high = np.rint(values)
    return np.concatenate([high, np.rint((values - high) * base)])
