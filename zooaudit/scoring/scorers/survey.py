"""Survey: credit for each species that both sides name, over the number that either names."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import numpy as np
lazy from scipy.sparse import csr_array

from zooaudit.answers import Part
from zooaudit.scoring.scorers.category import equal_pairs
from zooaudit.scoring.scorers.pair import PairScorer
from zooaudit.scoring.scorers.scorer import BATCH, PairScores, Totals
from zooaudit.spelling.wording import series
from zooaudit.support.ragged import Integers

Binned = tuple[tuple[str, int], ...]  # species in order, each with its bin


class Survey(PairScorer, frozen=True):
    partial_credit: Decimal = Decimal("0.5")
    bins: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not (self.partial_credit.is_finite() and 0 <= self.partial_credit <= 1):
            raise ValueError("partial_credit must be from 0 to 1")
        if not all(low < high for low, high in pairwise([0, *self.bins])):
            raise ValueError("bins must be the lower edges of ranges, rising from 1 or more, like [11, 51]")

    def reads(self, fields: list[str]) -> dict[str, str]:
        if fields != ["species"]:
            raise ValueError(
                'it needs answer = { species = "COLUMN" }, or { species = { survey = "NAME", count = "NAME" } }'
            )
        return {"species": "species"}

    def describe(self, fields: list[str]) -> str:
        ranges = series([self._range(edge) for edge in self.bins]) if self.bins else ""
        return (
            "A species that both the answer and the reference name earns 1 if the counts are equal"
            f"{f' or in one range ({ranges})' if ranges else ''}, and {self.partial_credit} otherwise. The score is "
            "the sum over the number of species that either names, and 1 when neither names any."
        )

    def bin(self, count: int) -> int:
        """The lower edge of its range. A count below the first is a range of its own."""
        passed = bisect_right(self.bins, count)
        return self.bins[passed - 1] if passed else count

    def _range(self, count: int) -> str:
        above = self.bins[bisect_right(self.bins, count) :]
        return f"{self.bin(count)} to {above[0] - 1}" if above else f"{self.bin(count)} or more"

    def score_pair(self, reference: Part, answer: Part) -> tuple[Fraction, str]:
        expected, given = reference["species"], answer["species"]
        lines, full, partial = [], 0, 0
        for name in sorted(expected.keys() | given.keys()):
            if name not in given:
                lines.append(f"{name}: {expected[name]} in the reference, none in the answer")
            elif name not in expected:
                lines.append(f"{name}: {given[name]} in the answer, none in the reference")
            elif self.bin(given[name]) == self.bin(expected[name]):
                full += 1
                why = "exact" if given[name] == expected[name] else f"both {self._range(given[name])}"
                lines.append(f"{name}: {given[name]} for {expected[name]}, {why}")
            else:
                partial += 1
                lines.append(f"{name}: {given[name]} for {expected[name]}, partial credit")
        if not lines:
            return Fraction(1), "no species on either side"
        return self._credit(full, partial, len(lines)), "; ".join(lines)

    def _credit(self, full: int, partial: int, either: int) -> Fraction:
        return (full + partial * Fraction(self.partial_credit)) / either if either else Fraction(1)

    def score(self, references: list[Part], answers: list[Part], left: Integers, right: Integers) -> PairScores:
        """As `score_pair`, which is left to explain."""
        given = [part["species"] for part in (*references, *answers)]
        species = _matrix([dict.fromkeys(counts, 1) for counts in given])
        binned = _matrix([{(name, self.bin(n)): 1 for name, n in counts.items()} for counts in given])
        theirs, size = right + len(references), np.diff(species.indptr).astype(np.int64)
        both, full = (np.diff((each[left] * each[theirs]).indptr).astype(np.int64) for each in (species, binned))
        shape = (2 * int(size.max(initial=0)) + 1,) * 3
        keys = np.ravel_multi_index((full, both - full, size[left] + size[theirs] - both), shape)
        keys, level = np.unique(keys, return_inverse=True)
        levels = [self._credit(*each) for each in np.transpose(np.unravel_index(keys, shape)).tolist()]
        return PairScores(levels, level, lambda pair: self.score_pair(references[left[pair]], answers[right[pair]])[1])

    def all_pairs(self, channels: list[list[Part]], weights: Integers) -> Totals:
        counts_matter = self.partial_credit < 1
        binned = [
            [tuple((name, self.bin(n) * counts_matter) for name, n in part["species"].items()) for part in parts]
            for parts in channels
        ]
        total = sum((_total(each, weights, Fraction(self.partial_credit)) for each in binned), Fraction(0))
        return total / len(channels), equal_pairs(zip(*binned, strict=True), weights)


def _matrix[Key: Hashable](rows: Sequence[Mapping[Key, int]]) -> csr_array:
    columns: dict[Key, int] = {}
    cells = [(i, columns.setdefault(key, len(columns)), n) for i, row in enumerate(rows) for key, n in row.items()]
    i, j, values = np.array(cells, np.int64).reshape(-1, 3).T
    return csr_array((values, (i, j)), shape=(len(rows), len(columns)))


def _total(references: list[Binned], weights: Integers, credit: Fraction) -> Fraction:
    """References with the same species are taken together. A cohort has few such lists, whatever its size."""
    times: Counter[tuple[str, ...]] = Counter()
    bins: dict[tuple[str, ...], Counter[tuple[str, int]]] = {}
    for reference, weight in zip(references, weights.tolist(), strict=True):
        names = tuple(name for name, _ in reference)
        times[names] += weight
        bins.setdefault(names, Counter()).update(dict.fromkeys(reference, weight))
    total = Fraction(times.pop((), 0) ** 2)
    if not times:
        return total
    size, weight = np.array([len(names) for names in times]), np.array(list(times.values()))
    species, binned = _matrix([dict.fromkeys(names, 1) for names in times]), _matrix([bins[names] for names in times])
    named, agreed = np.zeros((2, 2 * size.max() + 1), np.int64)  # by the number of species in either
    step = max(1, BATCH // len(size))
    for rows in (slice(start, start + step) for start in range(0, len(size), step)):
        shared, alike = (species[rows] @ species.T).toarray(), (binned[rows] @ binned.T).toarray()
        i, j = np.nonzero(shared)
        either = size[rows][i] + size[j] - shared[i, j]
        np.add.at(named, either, shared[i, j] * weight[rows][i] * weight[j])
        np.add.at(agreed, either, alike[i, j])
    sums = enumerate(zip(named.tolist(), agreed.tolist(), strict=True))
    return total + sum((full + credit * (both - full)) / either for either, (both, full) in sums if both)
