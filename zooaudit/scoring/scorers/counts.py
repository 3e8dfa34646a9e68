"""Counts: full credit when every count is exact, partial credit when each is within the tolerance."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np
lazy from scipy.spatial import KDTree

from zooaudit.answers import Part
from zooaudit.answers.scalars import MAX_NUMBER
from zooaudit.scoring.scorers.scorer import BATCH, PairScores, Scorer, Totals
from zooaudit.spelling.wording import series
from zooaudit.support.ragged import Integers, ranges


class Columns(NamedTuple):
    fields: list[str]
    counts: Integers  # a row for each field


class Counts(Scorer[Columns], frozen=True):
    tolerance: Decimal = Decimal(0)
    partial_credit: Decimal = Decimal("0.5")
    always_spelled = ("tolerance", "partial_credit")  # the ids of rules recorded by 0.1.0 depend on it

    def __post_init__(self) -> None:
        if not (self.tolerance.is_finite() and 0 <= self.tolerance <= MAX_NUMBER):
            raise ValueError("tolerance must be 0 or more")
        if not (self.partial_credit.is_finite() and 0 <= self.partial_credit <= 1):
            raise ValueError("partial_credit must be from 0 to 1")

    def reads(self, fields: list[str]) -> dict[str, str]:
        return dict.fromkeys(fields, "count")

    def describe(self, fields: list[str]) -> str:
        exact = f"An answer scores 1 if every count ({series(fields)}) equals the reference"
        if self.tolerance < 1:
            return f"{exact}, and 0 otherwise."
        return (
            f"{exact}, {self.partial_credit} if every count is within {self.tolerance} of it and at least "
            "one differs, and 0 otherwise. The tolerance holds for each count alone, never for the total."
        )

    def columns(self, parts: Sequence[Part]) -> Columns:
        fields = list(parts[0])
        return Columns(fields, np.array([[part[field] for part in parts] for field in fields], np.int64))

    def score(self, references: Columns, answers: Columns, left: Integers, right: Integers) -> PairScores:
        tolerance = int(self.tolerance)
        worst = np.zeros(len(left), np.int64)
        for expected, given in zip(references.counts, answers.counts, strict=True):
            error = given[right]
            error -= expected[left]
            np.maximum(worst, np.abs(error, out=error), out=worst)
        level = (worst <= tolerance).astype(np.int8) + (worst == 0)

        def explain(pair: int) -> str:
            expected, given = references.counts[:, left[pair]], answers.counts[:, right[pair]]
            fields = zip(references.fields, given.tolist(), expected.tolist(), strict=True)
            return "; ".join(f"{name}: {a} for {b}, {_verdict(a - b, tolerance)}" for name, a, b in fields)

        return PairScores([Fraction(0), Fraction(self.partial_credit), Fraction(1)], level, explain)

    def all_pairs(self, channels: list[Columns], weights: Integers) -> Totals:
        credit, tolerance = Fraction(self.partial_credit), int(self.tolerance)
        total = Fraction(0)
        for channel in channels:
            exact = _pairs_within(channel.counts, weights, 0)
            total += exact + credit * (_pairs_within(channel.counts, weights, tolerance) - exact)
        joint = np.vstack([channel.counts for channel in channels])
        return total / len(channels), _pairs_within(joint, weights, tolerance if credit == 1 else 0)


def _verdict(error: int, tolerance: int) -> str:
    if error == 0:
        return "exact"
    return f"error {error:+}, {'within' if abs(error) <= tolerance else 'outside'} tolerance"


def _pairs_within(counts: Integers, weights: Integers, tolerance: int) -> int:
    """Where few pairs are near in the widest field, trying those is quicker than loading SciPy."""
    if not tolerance:
        alike = np.zeros(len(weights), np.int64)
        np.add.at(alike, np.unique(counts, axis=1, return_inverse=True)[1].ravel(), weights)
        return int(alike @ alike)
    widest = counts[np.ptp(counts, axis=1).argmax()]
    order = np.argsort(widest)
    first = np.searchsorted(widest[order], widest - tolerance)
    near = np.searchsorted(widest[order], widest + tolerance, "right") - first
    if near.sum() <= BATCH:
        left, right = ranges(first, near)
        right = order[right]
        within = np.all([abs(field[left] - field[right]) <= tolerance for field in counts], axis=0)
        return int(weights[left[within]] @ weights[right[within]])
    tree = KDTree(counts.T)  # it counts whole boxes of pairs at once, and its floats are exact below 2**53
    return int(tree.count_neighbors(tree, tolerance, p=np.inf, weights=weights.astype(np.float64)))
