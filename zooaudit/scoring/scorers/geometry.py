"""Geometry: two marks can match if they are within the tolerance of each other."""

from decimal import Decimal
from fractions import Fraction

import numpy as np

from zooaudit.answers import fold
from zooaudit.answers.kinds.marks import MAX_COORDINATE
from zooaudit.scoring.scorers.category import Labels
from zooaudit.scoring.scorers.matching import Matching, Spots
from zooaudit.support.ragged import Integers


class Geometry(Matching, frozen=True):
    tolerance: Decimal | frozendict[str, Decimal]
    field = "marks"
    width = 2

    def __post_init__(self) -> None:
        if "default" not in self.tolerances:
            raise ValueError("a table of tolerances needs a default")
        if isinstance(self.tolerance, frozendict) and len(self.tolerances) != len(self.tolerance):
            raise ValueError("two tolerances are for one category")
        if not all(t.is_finite() and 0 <= t <= MAX_COORDINATE for t in self.tolerances.values()):
            raise ValueError(f"tolerance must be from 0 to {MAX_COORDINATE:,} pixels")

    @property
    def tolerances(self) -> dict[str, Decimal]:
        if isinstance(self.tolerance, frozendict):
            return {fold(category): pixels for category, pixels in self.tolerance.items()}
        return {"default": self.tolerance}

    def radii(self) -> dict[str, Decimal]:
        return self.tolerances

    def labels(self) -> set[str]:
        return self.tolerances.keys() - {"default"}

    def condition(self) -> str:
        special = ", ".join(f"{self.tolerances[label]} for {label}" for label in sorted(self.labels()))
        return f"at a distance of at most {self.tolerances['default']} pixels{f' ({special})' if special else ''}"

    def spots(self, numbers: Integers, labels: Labels, owner: Integers) -> Spots:
        squared = {label: int((Fraction(t) * 1000) ** 2) for label, t in self.tolerances.items()}
        limit = np.array([squared.get(label, squared["default"]) for label in labels.codes])[labels.code[owner]]
        return Spots(numbers[0], np.sqrt(limit).astype(np.int64) + 1, [numbers[1], limit])

    def fit(self, ours: Spots, theirs: Spots, i: Integers, j: Integers) -> Integers:
        (y, limit), (other_y, _) = ours.measures, theirs.measures
        near: Integers = (ours.x[i] - theirs.x[j]) ** 2 + (y[i] - other_y[j]) ** 2 <= limit[i]
        return near
