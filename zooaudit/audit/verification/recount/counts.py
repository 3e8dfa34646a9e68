"""The scorers of counts and of categories."""

from collections import Counter
from fractions import Fraction
from functools import cached_property

import numpy as np

from zooaudit.audit.verification.recount.pairs import Integers, Json, Recount, Score, Totals

_FEW_PAIRS = 50_000


class Category(Recount[str]):
    def read(self, part: dict[str, str]) -> str:
        return part["category"]

    def score(self, reference: str, answer: str) -> Score:
        return int(reference == answer)

    def _equal(self, channels: slice) -> int:
        alike = Counter[tuple[str, ...]]()
        for labels, times in zip(self.references, self.weights, strict=True):
            alike[tuple(labels[channels])] += times
        return sum(times**2 for times in alike.values())

    def all_pairs(self) -> Totals:
        total = sum(self._equal(slice(channel, channel + 1)) for channel in range(self.channels))
        return Fraction(total, self.channels), self._equal(slice(None))


def _within(ours: Integers, theirs: Integers, tolerance: int) -> int:
    """The weight of the pairs of rows that are that close in every column but the last, which is a row's weight.

    Ours are halved until few of theirs are near the box around them.
    """
    low, high = ours[:, :-1].min(axis=0), ours[:, :-1].max(axis=0)
    theirs = theirs[((theirs[:, :-1] >= low - tolerance) & (theirs[:, :-1] <= high + tolerance)).all(axis=1)]
    if len(ours) > 1 and len(ours) * len(theirs) > _FEW_PAIRS:
        halves = np.array_split(ours[np.argsort(ours[:, np.argmax(high - low)])], 2)
        return sum(_within(half, theirs, tolerance) for half in halves)
    is_near = np.ones((len(ours), len(theirs)), bool)
    for column in range(ours.shape[1] - 1):
        is_near &= abs(ours[:, column, None] - theirs[:, column]) <= tolerance
    return int(ours[:, -1] @ is_near @ theirs[:, -1])


class Counts(Recount[list[int]]):
    @cached_property
    def _rule(self) -> tuple[int, Fraction]:
        return int(self.parameters["tolerance"]), Fraction(self.parameters["partial_credit"])

    def read(self, part: dict[str, Json]) -> list[int] | None:
        counts = [part[field] for field in sorted(part)]
        return counts if all(type(count) is int and 0 <= count <= 10**15 for count in counts) else None

    def score(self, reference: list[int], answer: list[int]) -> Score:
        if reference == answer:
            return 1
        tolerance, credit = self._rule
        return credit if all(abs(a - b) <= tolerance for a, b in zip(reference, answer, strict=True)) else 0

    def _close(self, channels: slice, tolerance: int) -> int:
        alike = Counter[tuple[int, ...]]()
        for parts, times in zip(self.references, self.weights, strict=True):
            alike[tuple(count for part in parts[channels] for count in part)] += times
        rows = np.array([[*counts, times] for counts, times in alike.items()], np.int64)
        return _within(rows, rows, tolerance) if tolerance else sum(times**2 for times in alike.values())

    def all_pairs(self) -> Totals:
        tolerance, credit = self._rule
        each = (slice(channel, channel + 1) for channel in range(self.channels))
        total = sum((1 - credit) * self._close(one, 0) + credit * self._close(one, tolerance) for one in each)
        return Fraction(total, self.channels), self._close(slice(None), tolerance if credit == 1 else 0)
