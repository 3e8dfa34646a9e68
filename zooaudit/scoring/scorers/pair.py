"""The simple way to write a scorer: say what one answer earns against one reference."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from zooaudit.answers import Part
from zooaudit.scoring.scorers.scorer import PairScores, Scorer
from zooaudit.support.ragged import Integers


class PairScorer(Scorer[list[Part]], frozen=True):
    """Provide `reads`, `describe` and `score_pair`.

    The permutation baseline scores every pair of distinct references. Where those are thousands, override
    `candidates`, or write a `Scorer`, which takes whole columns.
    """

    def score_pair(self, reference: Part, answer: Part) -> tuple[Fraction, str]:
        """A score from 0 to 1, and the reason for it. Both parts are valid and shared: leave them unchanged."""
        raise NotImplementedError

    def columns(self, parts: Sequence[Part]) -> list[Part]:
        return list(parts)

    def score(self, references: list[Part], answers: list[Part], left: Integers, right: Integers) -> PairScores:
        keys, distinct = np.unique(left * len(answers) + right, return_inverse=True)
        results = [
            self.score_pair(references[key // len(answers)], answers[key % len(answers)]) for key in keys.tolist()
        ]
        levels: dict[Fraction, int] = {}
        level = np.array([levels.setdefault(score, len(levels)) for score, _ in results], np.int64)
        return PairScores(list(levels), level[distinct], lambda pair: results[distinct[pair]][1])
