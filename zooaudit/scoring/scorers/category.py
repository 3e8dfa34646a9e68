"""Category: full credit for the reference's label."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from zooaudit.answers import Part
from zooaudit.answers.kinds import KINDS
from zooaudit.scoring.scorers.scorer import PairScores, Scorer, Totals
from zooaudit.support.ragged import Integers


class Labels(NamedTuple):
    codes: dict[str, int]
    code: Integers
    text: list[str]

    @classmethod
    def of(cls, text: list[str]) -> Labels:
        codes = {label: code for code, label in enumerate(dict.fromkeys(text))}
        return cls(codes, np.array([codes[label] for label in text]), text)

    def match(self, answers: Labels, left: Integers, right: Integers) -> Integers:
        in_our_codes = np.array([self.codes.get(label, -1) for label in answers.codes])[answers.code]
        same: Integers = self.code[left] == in_our_codes[right]
        return same


def compare(given: str, expected: str) -> str:
    return f'category: "{given}" matches' if given == expected else f'category: "{given}" is not "{expected}"'


class Category(Scorer[Labels], frozen=True):
    def reads(self, fields: list[str]) -> dict[str, str]:
        drawn = {name for name, kind in KINDS.items() if kind.is_drawn}
        if set(fields) - drawn != {"category"}:
            raise ValueError('it needs answer = { category = "COLUMN" }')
        return {"category": "category"}

    def describe(self, fields: list[str]) -> str:
        return (
            "An answer scores 1 if its category is the reference's, ignoring letter case and the spaces "
            "around it, and 0 otherwise."
        )

    def columns(self, parts: Sequence[Part]) -> Labels:
        return Labels.of([part["category"] for part in parts])

    def score(self, references: Labels, answers: Labels, left: Integers, right: Integers) -> PairScores:
        return PairScores(
            [Fraction(0), Fraction(1)],
            references.match(answers, left, right).astype(np.int8),
            lambda pair: compare(answers.text[right[pair]], references.text[left[pair]]),
        )

    def all_pairs(self, channels: list[Labels], weights: Integers) -> Totals:
        total = sum(equal_pairs(channel.text, weights) for channel in channels)
        joint = zip(*(channel.text for channel in channels), strict=True)
        return Fraction(total, len(channels)), equal_pairs(joint, weights)


def equal_pairs(labels: Iterable[Hashable], weights: Integers) -> int:
    sizes: Counter[Hashable] = Counter()
    for label, weight in zip(labels, weights.tolist(), strict=True):
        sizes[label] += weight
    return sum(size * size for size in sizes.values())
