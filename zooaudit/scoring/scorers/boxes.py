"""Boxes: two can match if their intersection over union is at least the overlap."""

from decimal import Decimal

import numpy as np

from zooaudit.scoring.scorers.category import Labels
from zooaudit.scoring.scorers.matching import FARTHEST, Matching, Spots
from zooaudit.support.ragged import Integers

_MARGIN = 1e-9  # far more than the relative error of a few operations on floats


class Boxes(Matching, frozen=True):
    overlap: Decimal = Decimal("0.5")
    field = "boxes"
    width = 4

    def __post_init__(self) -> None:
        if not (self.overlap.is_finite() and 0 < self.overlap <= 1):
            raise ValueError("overlap must be above 0, and at most 1")

    def condition(self) -> str:
        return f"where their intersection over union is at least {self.overlap}"

    def spots(self, numbers: Integers, labels: Labels, owner: Integers) -> Spots:
        """Boxes that fit overlap as much along x alone, which bounds the distance between their centres."""
        x, y, width, height = numbers
        reach = width * (1 / float(self.overlap) - 1) / 2 + 2
        measures = [x, y, x + width, y + height, width * height]
        return Spots(x + width // 2, np.minimum(reach, FARTHEST).astype(np.int64), measures)

    def fit(self, ours: Spots, theirs: Spots, i: Integers, j: Integers) -> Integers:
        """An area is at most 10**18, so two fit 64 bits. Their products do not: close calls use Python's integers."""
        fits = np.zeros(len(i), bool)
        high = np.minimum(ours.measures[3][i], theirs.measures[3][j])
        high -= np.maximum(ours.measures[1][i], theirs.measures[1][j])
        level = np.flatnonzero(high >= 0)
        a, b = [each[i[level]] for each in ours.measures], [each[j[level]] for each in theirs.measures]
        shared = np.maximum(np.minimum(a[2], b[2]) - np.maximum(a[0], b[0]), 0) * high[level]
        union = a[4] + b[4] - shared
        needed = union * float(self.overlap)
        fits[level] = shared > needed
        close = np.flatnonzero(np.abs(shared - needed) <= needed * _MARGIN)
        top, bottom = self.overlap.as_integer_ratio()
        is_enough = shared[close].astype(object) * bottom >= union[close].astype(object) * top
        is_same = np.all([mine[close] == other[close] for mine, other in zip(a, b, strict=True)], axis=0)
        fits[level[close]] = np.where(union[close] == 0, is_same, is_enough)  # with no area, it fits only itself
        return fits
