"""The intervals of a leaderboard: of means over campaigns, which may share subjects, and of their differences."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import numpy as np
import polars as pl
from msgspec import Meta, Struct
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from zooaudit.statistics.intervals import DIFFERENCE, SCORE, Interval, Part, Precision, Scale, are_enough
from zooaudit.statistics.jackknife import Floats, Integers, Jackknife, products, sums

Shift = Annotated[float, Meta(ge=-1, le=1)]
Error = Annotated[float, Meta(ge=1e-12, le=1e3)]
Freedom = Annotated[float, Meta(ge=1, le=1e12)]


class Sample(NamedTuple):
    """One campaign."""

    scores: Floats  # a row for each series, in the same order in every sample, and a column for each subject
    groups: Integers | None  # for each subject, any whole number
    ids: pl.Series  # of the subjects, as text


class Precisions(Struct, frozen=True, forbid_unknown_fields=True):
    shift: list[Shift]
    error: list[Error]
    freedom: list[Freedom]

    def __post_init__(self) -> None:
        if not len(self.shift) == len(self.error) == len(self.freedom):
            raise ValueError("`shift`, `error` and `freedom` must be equally long")


class Spread(Struct, frozen=True, forbid_unknown_fields=True):
    """How precisely the plain mean over some campaigns measures some series. It says nothing of single subjects."""

    own: Precisions  # of each series
    between: Precisions  # of each series less each earlier one: 1 - 0, 2 - 0, 2 - 1 and so on

    def __post_init__(self) -> None:
        series = len(self.own.shift)
        if len(self.between.shift) != series * (series - 1) // 2:
            raise ValueError("`between` must have an entry for each pair of the series in `own`")

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> Spread | None:
        """None if any campaign has too few subjects or groups."""
        if not samples or not all(are_enough(sample.scores.shape[1], sample.groups) for sample in samples):
            return None
        campaigns = [Jackknife.of(sample.scores, sample.groups) for sample in samples]
        covariances = [products(campaign.pulls, campaign.pulls) for campaign in campaigns]
        overlap = _Overlap.of(samples, campaigns, np.sum(covariances, axis=0))
        later, earlier = np.tril_indices(len(campaigns[0].means), -1)

        def precisions(scale: Scale) -> Precisions:
            def mean(means: Floats) -> Floats:
                return means if scale is SCORE else means[later] - means[earlier]

            def variance(covariance: Floats) -> Floats:
                own = covariance.diagonal()
                if scale is SCORE:
                    return own
                both = covariance[later, earlier] + covariance[earlier, later]
                return np.maximum(0.0, own[later] + own[earlier] - both)

            parts = [
                Part(mean(campaign.means), variance(covariance), campaign.subjects, campaign.freedom)
                for campaign, covariance in zip(campaigns, covariances, strict=True)
            ]
            repeats = overlap.repeats(variance) if overlap else 1.0
            return Precisions(*(column.tolist() for column in Precision.of(parts, scale, repeats)))

        return cls(precisions(SCORE), precisions(DIFFERENCE))

    def fits(self, series: int) -> bool:
        return len(self.own.shift) == series

    def interval(self, series: int, mean: float) -> Interval:
        own = self.own
        return Precision(own.shift[series], own.error[series], own.freedom[series]).interval(mean, SCORE)

    def differences(self, first: Integers, second: Integers, gaps: Floats) -> tuple[list[Interval], Floats]:
        """The intervals and p-values of many pairs of different series. A gap is the first's mean less the second's."""
        later, earlier, between = np.maximum(first, second), np.minimum(first, second), self.between
        at = later * (later - 1) // 2 + earlier
        shift, error, freedom = (np.array(column)[at] for column in (between.shift, between.error, between.freedom))
        precision = Precision(np.where(first > second, shift, -shift), error, freedom)
        lows, highs = precision.ends(gaps, DIFFERENCE)
        return list(map(Interval, lows.tolist(), highs.tolist(), strict=True)), precision.p_value(gaps)


class _Overlap(NamedTuple):
    """What shared ids do to the covariances of the series' sums over the campaigns."""

    apart: Floats  # if the campaigns were independent
    together: list[Floats]  # by each way of telling which scores belong together
    if_copies: float  # the repeats, if an id had the same score wherever it stands
    negligible: float  # a variance far below that of one subject, and far above that of rounding

    @classmethod
    def of(cls, samples: Sequence[Sample], campaigns: Sequence[Jackknife], apart: Floats) -> _Overlap | None:
        if len(samples) == 1:
            return None
        subject = _numbered([sample.ids for sample in samples])
        if (everyone := int(subject.max()) + 1) == len(subject):
            return None
        sizes = np.array([campaign.subjects for campaign in campaigns])
        places = np.split(subject, sizes.cumsum()[:-1])
        together = [_by_own_groups(samples, campaigns, places, everyone)]
        if any(sample.groups is not None for sample in samples):
            together.append(apart + _between_linked_groups(campaigns, places, everyone))
        weights = np.bincount(subject, np.repeat(1 / sizes, sizes))
        if_copies = float(np.square(weights).sum() / (1 / sizes).sum())
        return cls(apart, together, if_copies, 1e-6 / int(sizes.max()) ** 2)

    def repeats(self, variance: Callable[[Floats], Floats]) -> Floats:
        """Measured, since ids may merely coincide. With no spread to measure, the ids are taken at their word."""
        apart = variance(self.apart)
        together = np.max([apart, *map(variance, self.together)], axis=0)
        return np.asarray((together + self.negligible * self.if_copies) / (apart + self.negligible), np.float64)


def _numbered(ids: Sequence[pl.Series]) -> Integers:
    """All the ids in turn, as numbers from 0."""
    if all(each.equals(ids[0]) for each in ids[1:]):  # common, and far quicker than sorting text
        return np.tile(np.arange(len(ids[0])), len(ids))
    return np.asarray(pl.concat(ids).rank("dense").to_numpy() - 1, np.intp)


def _add(total: Floats, at: Integers, rows: Floats) -> None:
    """`total[:, at] += rows`, which NumPy does several times more slowly."""
    for whole, row in zip(total, rows, strict=True):
        np.add.at(whole, at, row)


def _by_own_groups(
    samples: Sequence[Sample], campaigns: Sequence[Jackknife], places: Sequence[Integers], everyone: int
) -> Floats:
    """Each group's pull, times that of its subjects in all the campaigns. It holds however the groupings cross."""
    total, ungrouped = np.zeros((2, len(campaigns[0].means), everyone))
    for sample, campaign, at in zip(samples, campaigns, places, strict=True):
        if sample.groups is None:
            _add(ungrouped, at, campaign.pulls)
        else:
            _add(total, at, campaign.pulls_by_subject(sample.scores))
    total += ungrouped
    covariance = products(ungrouped, total) if ungrouped.any() else np.zeros((len(total), len(total)))
    for sample, campaign, at in zip(samples, campaigns, places, strict=True):
        if sample.groups is not None:
            covariance += products(campaign.pulls, sums(total.take(at, axis=1), campaign.group))
    return covariance


def _between_linked_groups(campaigns: Sequence[Jackknife], places: Sequence[Integers], everyone: int) -> Floats:
    """Groups that share a subject are one site, so their other subjects vary together too. Between campaigns only."""
    starts = np.cumsum([everyone, *(len(campaign.sizes) for campaign in campaigns)])
    groups = np.concatenate([start + campaign.group for start, campaign in zip(starts[:-1], campaigns, strict=True)])
    links = coo_array((np.ones(len(groups)), (np.concatenate(places), groups)), shape=(starts[-1], starts[-1]))
    count, site = connected_components(links, directed=False)
    series = len(campaigns[0].means)
    total, within = np.zeros((series, count)), np.zeros((series, series))
    for campaign, sites in zip(campaigns, np.split(site, starts[:-1])[1:], strict=True):
        at, labels = np.unique(sites, return_inverse=True)
        pulls = sums(campaign.pulls, labels)
        _add(total, at, pulls)
        within += products(pulls, pulls)
    return products(total, total) - within
