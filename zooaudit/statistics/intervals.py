"""95% intervals over subjects, clustered by group where there is one. No figure depends on this file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import stdtr, stdtrit

MIN_SUBJECTS = 10
MIN_GROUPS = 5
Floats = Any  # one float, or an array with one for each of many estimates


class Interval(NamedTuple):
    low: float
    high: float


def _t(freedom: Floats, share: float) -> Floats:
    return stdtrit(freedom, share)


def jackknife(scores: NDArray[np.float64], groups: NDArray[Any] | None) -> NDArray[np.float64] | None:
    """The mean without each group, or subject, in turn. None if there are too few for an interval."""
    groups = np.arange(len(scores)) if groups is None else np.unique(groups, return_inverse=True)[1]
    sizes, totals = np.bincount(groups), np.bincount(groups, scores)
    if len(scores) < MIN_SUBJECTS or len(sizes) < MIN_GROUPS:
        return None
    return np.asarray((totals.sum() - totals) / (len(scores) - sizes), np.float64)


class Estimate(NamedTuple):
    """A mean of scores from 0 to 1, as precise as a share of `effective` independent yes-or-no answers."""

    mean: Floats
    effective: Floats
    freedom: Floats

    @classmethod
    def across(cls, mean: Floats, parts: Sequence[tuple[Floats, int]]) -> Estimate:
        """The plain mean of independent means, each with its variance and its number of clusters."""
        total = sum(variance for variance, _ in parts)
        with np.errstate(all="ignore"):  # where there is no spread, these two are not used
            effective = np.maximum(mean * (1 - mean), 1e-20) * len(parts) ** 2 / total
            satterthwaite = np.square(total) / sum(variance**2 / (clusters - 1) for variance, clusters in parts)
        # Equal scores show no spread, which is no proof that there is none: assume the most.
        is_flat, clusters = total <= 1e-20, len(parts) ** 2 / sum(1 / clusters for _, clusters in parts)
        return cls(mean, np.where(is_flat, clusters, effective), np.where(is_flat, clusters - 1, satterthwaite))

    @classmethod
    def of(cls, scores: NDArray[np.float64], groups: NDArray[Any] | None) -> Estimate | None:
        if (means := jackknife(scores, groups)) is None:
            return None
        return cls.across(float(scores.mean()), [(float((len(means) - 1) * means.var()), len(means))])

    @property
    def ends(self) -> tuple[Floats, Floats]:
        """Wilson's. A plain t interval leaves [0, 1], and covers too rarely near its ends."""
        mean, share = self.mean, _t(self.freedom, 0.975) ** 2 / self.effective
        centre = (mean + share / 2) / (1 + share)
        half = np.sqrt(share * mean * (1 - mean) + share * share / 4) / (1 + share)
        return np.maximum(0.0, np.minimum(mean, centre - half)), np.minimum(1.0, np.maximum(mean, centre + half))

    @property
    def interval(self) -> Interval:
        return Interval(*map(float, self.ends))


class Difference(NamedTuple):
    """A mean of `first - second` over the same subjects: the same method, stretched from [0, 1] to [-1, 1]."""

    halved: Estimate

    @classmethod
    def of(cls, differences: NDArray[np.float64], groups: NDArray[Any] | None) -> Difference | None:
        halved = Estimate.of((differences + 1) / 2, groups)
        return halved and cls(halved)

    @classmethod
    def across(cls, mean: Floats, parts: Sequence[tuple[Floats, int]]) -> Difference:
        return cls(Estimate.across((mean + 1) / 2, [(variance / 4, clusters) for variance, clusters in parts]))

    @property
    def p_value(self) -> Floats:
        """Of the test that the interval inverts."""
        mean, effective, freedom = self.halved
        return 2 * stdtr(freedom, -abs(2 * mean - 1) * np.sqrt(effective))

    @property
    def ends(self) -> list[Floats]:
        return [2 * end - 1 for end in self.halved.ends]

    @property
    def interval(self) -> Interval:
        return Interval(*map(float, self.ends))

    @property
    def detectable(self) -> float:
        """The true difference at which the interval leaves out 0 four times in five."""
        _, effective, freedom = self.halved
        return min(1.0, float((_t(freedom, 0.975) + _t(freedom, 0.8)) / np.sqrt(effective)))


def interval(scores: NDArray[np.float64], groups: NDArray[Any] | None = None) -> Interval | None:
    estimate = Estimate.of(scores, groups)
    return estimate.interval if estimate else None


def paired_interval(
    first: NDArray[np.float64], second: NDArray[np.float64], groups: NDArray[Any] | None = None
) -> Interval | None:
    difference = Difference.of(first - second, groups)
    return difference.interval if difference else None
