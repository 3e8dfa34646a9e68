"""Two figures compared on the subjects that both cover, and a figure's interval on those that it covers."""

from fractions import Fraction
from typing import NamedTuple

from zooaudit.frozen import Means
from zooaudit.scoring.figures import mean_of
from zooaudit.statistics import intervals
from zooaudit.statistics.intervals import Interval
from zooaudit.support.ragged import Integers


class Paired(NamedTuple):
    first: Fraction
    second: Fraction
    subjects: int
    interval: Interval | None  # of first - second
    detectable: float | None

    @property
    def difference(self) -> Fraction:
        return self.first - self.second


def interval_of(means: Means, groups: Integers | None) -> Interval | None:
    return intervals.interval(means.values[means.asked], None if groups is None else groups[means.asked])


def paired(first: Means, second: Means, groups: Integers | None) -> Paired | None:
    """None if they share no subject."""
    shared = first.asked & second.asked
    if not shared.any():
        return None
    first, second = first.where(shared), second.where(shared)
    found = intervals.Difference.of(first.values - second.values, None if groups is None else groups[shared])
    spread = (found.interval, found.detectable) if found else (None, None)
    return Paired(mean_of(first), mean_of(second), len(first.count), *spread)
