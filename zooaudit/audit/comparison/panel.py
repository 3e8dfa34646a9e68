"""A campaign's volunteers as bags of items, one for each subject and channel, and exact means over such bags."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zooaudit.aggregation import Aggregator, Merged, by_channel
from zooaudit.aggregation.bags import Bags
from zooaudit.aggregation.merger import Settings
from zooaudit.audit.comparison.referee import Answers, referee_of
from zooaudit.frozen import Tally
from zooaudit.scoring.figures import exact_sum
from zooaudit.scoring.grader import Grader
from zooaudit.scoring.scorers.pair import PairScorer
from zooaudit.support.ragged import Integers, Selection, batches

Floats = NDArray[np.float64]
BATCH = 1_000_000  # rows in memory at once


def product(first: Integers, second: Integers) -> Integers:
    """In Python's own integers, if the sum of the products could pass 64 bits."""
    fits = int(first.max(initial=0)) * int(second.max(initial=0)) * len(first) < 2**63
    return np.asarray(first * second if fits else first.astype(object) * second)


class Shares(NamedTuple):
    """Bags of answers, where a row's share of its bag is its count out of its `whole`."""

    parts: Answers
    rows: Bags
    whole: Integers

    @classmethod
    def of(cls, parts: Answers, bags: Bags) -> Shares:
        return cls(parts, bags, bags.each_row(bags.sizes))

    def where(self, keep: Selection | slice) -> Shares:
        return Shares(self.parts, self.rows.where(keep), self.whole[keep])


class Terms(NamedTuple):
    """Fractions, each of which belongs to a bag."""

    bag: Integers
    numerator: Integers
    denominator: Integers

    def into(self, owner: Integers, ways: Integers, out_of: Integers) -> Terms:
        """Each bag counts towards its owner, with the weight `ways / out_of`."""
        bag = self.bag
        return Terms(owner[bag], product(self.numerator, ways[bag]), product(self.denominator, out_of[bag]))

    def by_bag(self, bags: int) -> Floats:
        return np.bincount(self.bag, np.asarray(self.numerator / self.denominator, np.float64), bags).astype(np.float64)


@dataclass
class Total:
    """The sum of some terms, and each bag's part of it."""

    exact: Fraction
    by_bag: Floats

    def add(self, terms: Terms) -> Total:
        if len(terms.bag):
            self.exact += exact_sum(terms.numerator, terms.denominator)
            sums = terms._replace(bag=terms.bag - (first := terms.bag.min())).by_bag(0)
            self.by_bag[first : first + len(sums)] += sums
        return self


class Mean(NamedTuple):
    exact: Fraction
    by_subject: Floats  # of the subjects that it covers
    error: float | None = None  # if it is from a sample, and so not exact


class Draws(NamedTuple):
    """Subsets of some bags that all have the same number of distinct items."""

    items: Integers  # a row for each subset
    counts: Integers

    def bags(self) -> Bags:
        cells = np.flatnonzero(self.counts > 0)
        return Bags(cells // self.counts.shape[1], self.items.take(cells), self.counts.take(cells))


@dataclass
class Panel:
    grader: Grader
    responses: Tally
    settings: Settings

    def __post_init__(self) -> None:
        self.channels = max(1, len(self.grader.shape.channels))
        self.parts, items = by_channel(self.grader.shape, self.responses)
        self.aggregator = Aggregator(self.grader.shape, self.parts, self.settings)
        self.referee = referee_of(self.grader)
        self.items = Shares.of(self.referee.given(self.parts), items)
        self.sizes = self.items.rows.sizes  # of each bag
        self.has_two = np.asarray(self.sizes[:: self.channels] >= 2)  # of each subject

    @property
    def is_slow(self) -> bool:
        """If not, NumPy does all of the aggregating and scoring, and threads can share them."""
        merger = self.aggregator.merger
        return merger is None or merger.is_slow or isinstance(self.grader.scorer, PairScorer)

    def shares(self, tally: Tally) -> Shares:
        parts, bags = by_channel(self.grader.shape, tally)
        return Shares.of(self.referee.given(parts), bags)

    @cached_property
    def references(self) -> Shares:
        return self.shares(self.grader.references)

    def aggregate(self, bags: Bags) -> Shares:
        return self.of_merged(*self.aggregator(bags))

    def of_merged(self, merged: Merged, bags: Bags) -> Shares:
        return Shares.of(self.referee.merged(merged), bags)

    def bags_of(self, subjects: NDArray[np.bool_]) -> Integers:
        return np.flatnonzero(np.repeat(subjects, self.channels))

    def tables(self, bags: Integers, copies: Integers) -> Iterator[tuple[Integers, Draws]]:
        """These bags in batches, as tables with a column for each distinct item. Each is to give so many subsets."""
        rows = self.items.rows
        widths = rows.widths[bags]
        for width in np.unique(widths).tolist():
            alike = bags[widths == width]
            for batch in batches(copies[widths == width] * self.sizes[alike], BATCH):
                cells = rows.starts[alike[batch], None] + np.arange(width)
                yield alike[batch], Draws(rows.item[cells], rows.count[cells])

    def agreement(self, targets: Shares, answers: Shares, owner: Integers | None = None) -> Terms:
        """What the answers of each bag score on average, against the targets of that bag or of its `owner`."""
        bag = answers.rows.bag
        answer, target = targets.rows.rows_of(bag if owner is None else owner[bag])
        numerator, denominator = self.referee.pairs(
            targets.parts, answers.parts, targets.rows.item[target], answers.rows.item[answer]
        )
        scoring = np.flatnonzero(numerator > 0)
        answer, target = answer[scoring], target[scoring]
        return Terms(
            bag[answer],
            product(product(numerator[scoring], answers.rows.count[answer]), targets.rows.count[target]),
            product(product(denominator[scoring], answers.whole[answer]), targets.whole[target]),
        )

    def total(self) -> Total:
        return Total(Fraction(0), np.zeros(len(self.sizes)))

    def mean(self, total: Total, subjects: Selection) -> Mean:
        """The total must have nothing from other subjects."""
        by_subject = total.by_bag.reshape(-1, self.channels).mean(axis=1)[subjects]
        return Mean(total.exact / (len(by_subject) * self.channels), np.clip(by_subject, 0, 1))

    def mean_agreement(self, targets: Shares, answers: Shares, subjects: NDArray[np.bool_]) -> Mean | None:
        kept = subjects[answers.rows.bag // self.channels]
        if not kept.any():
            return None
        return self.mean(self.total().add(self.agreement(targets, answers.where(kept))), subjects)
