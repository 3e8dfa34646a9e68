"""What every scorer provides. A scorer sees valid answers only, and scores whole columns of pairs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Any, ClassVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from zooaudit.answers import Part
from zooaudit.support.ragged import Integers

BATCH = 1_000_000  # pairs in memory at once

Pairs = tuple[Integers, Integers]
Totals = tuple[Fraction, int]  # the sum of some scores, and how many of them are 1
# For each of the reference's marks, which of the answer's it matches, or -1. None where no matching was tried.
Partners = list[int] | None


@dataclass(frozen=True)
class PairScores:
    """Pair `i` scores `levels[level[i]]`, and `explain(i)` says why in words, `partners(i)` as data."""

    levels: list[Fraction]
    level: Integers
    explain: Callable[[int], str]
    partners: Callable[[int], Partners] = lambda pair: None


def as_points(channels: list[PairScores], most_added: int) -> tuple[Integers, int]:
    """The mean over channels as integers out of one scale, of which `most_added` can be summed exactly."""
    unit = lcm(*(level.denominator for scored in channels for level in scored.levels))
    scale = unit * len(channels)
    dtype = np.int64 if scale * most_added < 2**63 else object
    first, *others = (
        np.array([int(level * unit) for level in scored.levels], dtype=dtype)[scored.level] for scored in channels
    )
    return sum(others, first), scale


def as_ratios(scored: PairScores | None, valid: NDArray[np.bool_]) -> tuple[Integers, Integers]:
    """The numerator and denominator of each pair's score. Only the `valid` ones were scored; the others earn 0."""
    levels, level = [Fraction(0)], np.zeros(len(valid), np.int64)
    if scored:
        levels, level[valid] = levels + scored.levels, scored.level + 1
    dtype = np.int64 if max(each.denominator for each in levels) < 2**63 else object
    numerators, denominators = np.array([each.as_integer_ratio() for each in levels], dtype).T
    return numerators[level], denominators[level]


class Scorer[Columns = Any](msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Its fields are the rule's parameters. Bad ones raise ValueError in `__post_init__`.

    A recorded rule leaves out the parameters that have their default, so a released default can never change.
    `Columns` is the form in which it holds many answers, which only the scorer itself looks into.
    """

    always_spelled: ClassVar[tuple[str, ...]] = ()  # parameters that are recorded even at their default
    matches_marks: ClassVar[bool] = False  # then its scores have `partners`, which the site draws

    def reads(self, fields: list[str]) -> dict[str, str]:
        """Which of a campaign's fields it scores, and as which kind. Raises ValueError if they do not fit."""
        raise NotImplementedError

    def describe(self, fields: list[str]) -> str:
        """The rule in words, for reports."""
        raise NotImplementedError

    def labels(self) -> set[str]:
        """The categories that its parameters name, so that a mistyped one can be refused."""
        return set()

    def radii(self) -> dict[str, Decimal]:
        """Of the circles that the site draws around a reference's points: by category, with a "default"."""
        return {}

    def columns(self, parts: Sequence[Part]) -> Columns:
        """Distinct answers in the form that `score` takes."""
        raise NotImplementedError

    def score(self, references: Columns, answers: Columns, left: Integers, right: Integers) -> PairScores:
        """Score answer `right[i]` against reference `left[i]`, for every `i`."""
        raise NotImplementedError

    def candidates(self, channels: list[Columns], size: int) -> Iterator[Pairs]:
        """Batches that hold, once each, at least all the pairs of references that score above 0."""
        for start in range(0, size * size, BATCH):
            yield np.divmod(np.arange(start, min(start + BATCH, size * size)), size)

    def all_pairs(self, channels: list[Columns], weights: Integers) -> Totals:
        """Totals over all ordered pairs of references, where the `i`th occurs `weights[i]` times.

        This is the definition. A scorer that knows a shorter way overrides it, or `candidates`.
        """
        total, ones = Fraction(0), 0
        for left, right in self.candidates(channels, len(weights)):
            scored = [self.score(channel, channel, left, right) for channel in channels]
            points, scale = as_points(scored, int(weights.sum()) ** 2)
            times = weights[left] * weights[right]
            total += Fraction(int((points * times).sum()), scale)
            ones += int(times[points == scale].sum())
        return total, ones
