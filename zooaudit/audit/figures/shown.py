"""A figure as commands give it."""

from fractions import Fraction

from msgspec import Struct

from zooaudit.audit.figures.paired import interval_of
from zooaudit.frozen import Means
from zooaudit.scoring.figures import mean_of
from zooaudit.spelling.fraction_text import Exact, spell
from zooaudit.statistics.intervals import Interval
from zooaudit.support.ragged import Integers


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    exact: Exact
    value: float
    interval: Interval | None

    @classmethod
    def of(cls, exact: Fraction, interval: Interval | None) -> Score:
        return cls(spell(exact), float(exact), interval)

    @classmethod
    def of_means(cls, means: Means, groups: Integers | None) -> Score | None:
        """Over the subjects that were asked. None if there are none."""
        return cls.of(mean_of(means.where(means.asked)), interval_of(means, groups)) if means.asked.any() else None
