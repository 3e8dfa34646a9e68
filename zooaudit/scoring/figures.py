"""From scores to figures. Every figure is a mean within each subject, then a mean over subjects."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from zooaudit.answers import Part, Shape
from zooaudit.frozen import Means, Tally, Trace
from zooaudit.records import Status
from zooaudit.support.ragged import Integers, distinct, narrowed


@dataclass(frozen=True)
class Figure:
    exact: Fraction
    exact_match: Fraction  # the same mean, counting only scores of 1
    means: Means | None  # the permutation baseline has none


@dataclass
class Spelled:
    """A run's distinct answers, which are spelled only if that is needed."""

    shape: Shape
    split: list[list[Part | None]]
    entry: Integers  # of each reply
    replies: Integers  # how many each subject has

    @cached_property
    def answers(self) -> list[str]:
        return [self.shape.spell(parts) for parts in self.split]

    @property
    def subject(self) -> Integers:
        """Of each reply."""
        return np.repeat(np.arange(len(self.replies)), self.replies)

    def __call__(self) -> Tally:
        return Tally.of(self.answers, self.subject, self.entry)


@dataclass(frozen=True)
class RunFigure:
    """It covers the subjects that the run was asked. If there are none, it has no value."""

    exact: Fraction | None
    exact_match: Fraction | None
    means: Means
    answers: dict[Status, int]  # with `not_asked` only if there are such subjects
    traces: Callable[[], Iterator[Trace]]
    tallied: Callable[[], Tally] | None = None  # stored figures have none

    @property
    def tally(self) -> Tally:
        """Its answers to the subjects that it was asked."""
        assert self.tallied is not None
        return self.tallied()

    @property
    def holds_answers(self) -> bool:
        """If not, `tally` has to read the ledger again."""
        return isinstance(self.tallied, Spelled)

    def for_keeping(self, score_again: Callable[[], RunFigure]) -> RunFigure:
        """In a few bytes a subject, so that a thousand runs fit in memory. What takes more is worked out again."""
        is_small = not isinstance(self.tallied, Spelled) or len(self.tallied.split) <= _MOST_KEPT
        return replace(
            self,
            means=Means(*map(narrowed, (self.means.numerator, self.means.denominator, self.means.count))),
            traces=lambda: score_again().traces(),
            tallied=self.tallied if is_small else lambda: score_again().tally,
        )

    @property
    def not_asked(self) -> int:
        return self.answers.get("not_asked", 0)


AnyFigure = Figure | RunFigure
_MOST_KEPT = 5000  # distinct answers of a run


def exact_sum(numerators: Integers, denominators: Integers) -> Fraction:
    """Adds the numerators of each denominator first, so that a million subjects need few Fractions."""
    shared, which = distinct(denominators)
    totals = np.zeros(len(shared), object if numerators.dtype == object else np.int64)
    np.add.at(totals, which, numerators)
    return sum(map(Fraction, totals.tolist(), shared.tolist(), strict=True), Fraction(0))


def mean_of(means: Means) -> Fraction:
    fits = int(means.numerator.max()) * len(means.count) < 2**63
    return exact_sum(means.numerator.astype(np.int64 if fits else object), means.denominator) / len(means.count)


def figure_of(tally: Tally, points: Integers, scale: int) -> Figure:
    counts = np.add.reduceat(tally.count, tally.starts)
    totals = np.add.reduceat(points * tally.count, tally.starts)
    ones = np.add.reduceat((points == scale) * tally.count, tally.starts)
    possible = counts.astype(points.dtype) * scale
    common = np.gcd(totals, possible)
    means = Means(totals // common, possible // common, counts)
    return Figure(exact_sum(totals, possible) / len(counts), exact_sum(ones, counts) / len(counts), means)
