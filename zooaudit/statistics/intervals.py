"""95% intervals over subjects, clustered by group where there is one. No figure depends on this file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
lazy from scipy.special import betaincinv, stdtr, stdtrit

from zooaudit.statistics.jackknife import Floats, Integers, Jackknife, products

MIN_SUBJECTS = 10
MIN_GROUPS = 5
Numbers = Any  # one float, or an array with one for each of many estimates

_POWER = 0.8
_ENOUGH_WINS = 200  # with no loss, this many are a finding even at one degree of freedom


class Interval(NamedTuple):
    low: float
    high: float


class Scale(NamedTuple):
    """A sample with no spread is no proof that there is none, so subjects are imagined at both ends of the range."""

    low: float
    high: float
    imagined: int


SCORE = Scale(0.0, 1.0, 4)  # after Agresti and Coull
DIFFERENCE = Scale(-1.0, 1.0, 2)  # after Bonett and Price


def are_enough(subjects: int, groups: Integers | None) -> bool:
    return subjects >= MIN_SUBJECTS and (
        groups is None or 1 + int(np.count_nonzero(np.diff(np.sort(groups)))) >= MIN_GROUPS
    )


class Part(NamedTuple):
    """What one campaign shows."""

    mean: Numbers
    variance: Numbers
    subjects: int
    freedom: float

    @classmethod
    def of(cls, values: Floats, groups: Integers | None) -> Part | None:
        if not are_enough(len(values), groups):
            return None
        found = Jackknife.of(values[None], groups)
        mean = float(np.sort(values).mean())  # sorted, so that the order of the subjects changes no bit
        return cls(mean, products(found.pulls, found.pulls).item(), found.subjects, found.freedom)

    def alike(self, scale: Scale) -> Numbers:
        """How many subjects count as one, where groups differ by more than independent subjects could."""
        most = np.maximum((self.mean - scale.low) * (scale.high - self.mean), 1e-9) / (self.subjects - 1)
        return np.maximum(1.0, self.variance / most)


class Precision(NamedTuple):
    """Of the plain mean over some campaigns. Its interval is a t interval around the mean plus `shift`."""

    shift: Numbers
    error: Numbers
    freedom: Numbers

    @classmethod
    def of(cls, parts: Sequence[Part], scale: Scale, repeats: Numbers = 1.0) -> Precision:
        """`repeats` is how many times over the parts hold the same evidence: 1 if independent, 2 for two copies."""
        middle, reach = (scale.high + scale.low) / 2, (scale.high - scale.low) / 2
        # The campaigns share one set of imagined subjects, most going where a subject weighs most. With a set each,
        # the shift would stay as campaigns were added while the error shrank, and the interval would miss.
        weights = sum(1 / part.subjects**2 for part in parts)
        shift = variance = unsteadiness = 0.0
        for part in parts:
            (mean, seen, subjects, freedom), alike = part, part.alike(scale)
            imagined = scale.imagined * alike * np.minimum(1.0, repeats / subjects**2 / weights)
            everyone = subjects + imagined
            moved = (middle - mean) * imagined / everyone
            added = alike * (imagined * reach * reach + subjects * moved * (middle - mean))
            own = (seen * subjects**2 + added) / np.square(everyone)
            shift, variance, unsteadiness = shift + moved, variance + own, unsteadiness + np.square(own) / freedom
        satterthwaite = np.square(variance) / unsteadiness
        # Repeated evidence brings no more freedom. The square allows for `repeats` being only an estimate.
        freedom = np.maximum(satterthwaite / np.square(repeats), min(part.freedom for part in parts))
        error = np.sqrt(variance * repeats) / len(parts)
        return cls(np.round(shift / len(parts), 12), np.round(error, 12), np.round(freedom, 6))

    def ends(self, mean: Numbers, scale: Scale) -> tuple[Numbers, Numbers]:
        centre, half = mean + self.shift, stdtrit(self.freedom, 0.975) * self.error
        return np.clip(centre - half, scale.low, mean), np.clip(centre + half, mean, scale.high)

    def interval(self, mean: float, scale: Scale) -> Interval:
        return Interval(*map(float, self.ends(mean, scale)))

    def p_value(self, difference: Numbers) -> Numbers:
        """Of the test that the interval inverts. If the shift crosses 0, the interval holds 0 at every level."""
        lead = np.maximum(0.0, np.sign(difference) * (difference + self.shift))
        return 2 * stdtr(self.freedom, -lead / self.error)


class Difference(NamedTuple):
    """A mean of `first - second` over the same subjects."""

    seen: Part
    precision: Precision

    @classmethod
    def of(cls, differences: Floats, groups: Integers | None) -> Difference | None:
        seen = Part.of(differences, groups)
        return seen and cls(seen, Precision.of([seen], DIFFERENCE))

    @property
    def p_value(self) -> float:
        return float(self.precision.p_value(self.seen.mean))

    @property
    def interval(self) -> Interval:
        return self.precision.interval(self.seen.mean, DIFFERENCE)

    @property
    def detectable(self) -> float:
        """The true difference at which the interval leaves out 0 four times in five."""
        _, variance, subjects, freedom = self.seen
        diluted = 1 + DIFFERENCE.imagined * self.seen.alike(DIFFERENCE) / subjects
        needed = stdtrit(freedom, 0.975) * self.precision.error * diluted
        at_this_spread = float(needed + stdtrit(freedom, _POWER) * np.sqrt(variance))
        return min(1.0, max(at_this_spread, _detectable_in_wins(subjects, freedom)))


def _detectable_in_wins(subjects: int, freedom: float) -> float:
    """Two series that hardly differ show no spread, but would if one of them won some subjects outright."""
    shares = np.arange(1, min(subjects, _ENOUGH_WINS) + 1) / subjects
    outcomes = Part(shares, shares * (1 - shares) / (subjects - 1), subjects, freedom)
    wins = 1 + int((Precision.of([outcomes], DIFFERENCE).ends(shares, DIFFERENCE)[0] <= 0).sum())
    return float(betaincinv(wins, subjects - wins + 1, _POWER)) if wins <= subjects else 1.0


def interval(scores: Floats, groups: Integers | None = None) -> Interval | None:
    seen = Part.of(scores, groups)
    return Precision.of([seen], SCORE).interval(seen.mean, SCORE) if seen else None


def paired_interval(first: Floats, second: Floats, groups: Integers | None = None) -> Interval | None:
    difference = Difference.of(first - second, groups)
    return difference.interval if difference else None
