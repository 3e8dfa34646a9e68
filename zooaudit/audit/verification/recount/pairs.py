"""Figures from the score of one answer against one reference."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Json = Any
Integers = NDArray[Any]  # int64, or Python's own integers
Score = Fraction | int
Totals = tuple[Score, int]  # over all pairs of references: the sum of the scores, and how many are 1


class Rows(NamedTuple):
    """Subject `subject[i]` got the answer `answers[answer[i]]`, `count[i]` times. They are sorted by subject."""

    answers: Sequence[str]
    subject: Integers
    answer: Integers
    count: Integers  # type: ignore[assignment]

    def commonest(self) -> Rows:
        most = np.zeros(self.subject[-1] + 1, np.int64)
        np.maximum.at(most, self.subject, self.count)
        kept = self.count == most[self.subject]
        return Rows(self.answers, self.subject[kept], self.answer[kept], self.count[kept])


class Counted(NamedTuple):
    exact: Fraction
    exact_match: Fraction
    by_subject: tuple[list[int], list[int]] | None  # numerators and denominators, in lowest terms


def _mean(numerators: Integers, denominators: Integers) -> Fraction:
    order = np.argsort(denominators)
    bottoms, starts = np.unique(denominators[order], return_index=True)
    tops = np.add.reduceat(numerators[order], starts)
    return sum(map(Fraction, tops.tolist(), bottoms.tolist(), strict=True), Fraction(0)) / len(numerators)


def averaged(rows: Rows, scores: Sequence[Score]) -> Counted:
    """Within each subject, then over subjects. Here `rows.answer` says which of the scores a row has."""
    unit = lcm(*{score.denominator for score in scores})
    points = np.array([score.numerator * (unit // score.denominator) for score in scores], object)
    points = (points.astype(np.int64) if unit * int(rows.count.sum()) < 2**62 else points)[rows.answer]
    starts = np.flatnonzero(np.diff(rows.subject, prepend=-1))
    earned, ones, answers = (np.add.reduceat(each * rows.count, starts) for each in (points, points == unit, 1))
    possible = answers.astype(points.dtype) * unit
    common = np.gcd(earned, possible)
    means = (earned // common).tolist(), (possible // common).tolist()
    return Counted(_mean(earned, possible), _mean(ones, answers), means)


class Recount[Read = Any]:
    """`Read` is an answer to one channel, as `score` takes it."""

    def __init__(self, parameters: dict[str, Json], channels: list[str], references: Rows) -> None:
        @lru_cache(maxsize=1 << 16)
        def parts(text: str) -> list[Read | None]:
            whole = json.loads(text, parse_float=Fraction)
            return [self.read(part) if part else None for part in [whole[name] for name in channels] or [whole]]

        self.parameters, self.parts, self.channels = parameters, parts, max(1, len(channels))
        # The distinct ones, which are all valid.
        self.references = [[part for part in parts(text) if part is not None] for text in references.answers]
        self.reference_of = references.answer
        self.weights: list[int] = np.bincount(references.answer, minlength=len(self.references)).tolist()
        self._known = lru_cache(maxsize=1 << 18)(lambda n, text: self._over_channels(self.references[n], parts(text)))

    def read(self, part: dict[str, Json]) -> Read | None:
        """None if it is invalid."""
        raise NotImplementedError

    def score(self, reference: Read, answer: Read) -> Score:
        raise NotImplementedError

    def all_pairs(self) -> Totals:
        raise NotImplementedError

    def _over_channels(self, reference: list[Read], answer: Sequence[Read | None]) -> Score:
        total = sum(self.score(a, b) for a, b in zip(reference, answer, strict=True) if b is not None)
        return Fraction(total, self.channels) if self.channels > 1 else total

    def among(self, neighbours: Callable[[int], Iterable[int]]) -> Totals:
        """A reference's `neighbours` are at least those that score above 0 against it."""
        scores = Counter[Score]()
        for n, (ours, times) in enumerate(zip(self.references, self.weights, strict=True)):
            for other in neighbours(n):
                scores[self._over_channels(ours, self.references[other])] += times * self.weights[other]
        return sum(score * times for score, times in scores.items()), scores[1]

    def figure(self, rows: Rows) -> Counted:
        keys, pair = np.unique(self.reference_of[rows.subject] * len(rows.answers) + rows.answer, return_inverse=True)
        scores = [self._known(key // len(rows.answers), rows.answers[key % len(rows.answers)]) for key in keys.tolist()]
        return averaged(rows._replace(answer=pair), scores)

    def permutation(self) -> Counted:
        (total, ones), pairs = self.all_pairs(), len(self.reference_of) ** 2
        return Counted(Fraction(total, pairs), Fraction(ones, pairs), None)
