"""Scores any answers against any others, and holds them in the form in which that is quickest."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from zooaudit.aggregation import Merged
from zooaudit.answers.drawings import Drawings
from zooaudit.answers.drawn import Drawn, Parts
from zooaudit.scoring.grader import Grader
from zooaudit.scoring.scorers.category import Labels
from zooaudit.scoring.scorers.matching import Marks, Matching
from zooaudit.scoring.scorers.scorer import as_ratios
from zooaudit.support.ragged import Integers

Answers = Any  # some parts, as their referee holds them


@dataclass
class Referee:
    grader: Grader

    def given(self, parts: Parts) -> Answers:
        return list(parts)

    def merged(self, merged: Merged) -> Answers:
        return list(merged)

    def joined(self, pieces: list[Answers]) -> Answers:
        return [part for piece in pieces for part in piece]

    def pairs(self, targets: Answers, answers: Answers, left: Integers, right: Integers) -> tuple[Integers, Integers]:
        return self.grader.pairs(targets, answers, left, right)


@dataclass(frozen=True)
class _Drawn:
    label: Integers  # -1 for an invalid answer
    drawings: Drawings

    def __len__(self) -> int:
        return len(self.label)


class _DrawingReferee(Referee):
    def __init__(self, grader: Grader, scorer: Matching) -> None:
        self.scorer, self.codes = scorer, dict[str, int]()

    def _code(self, label: str) -> int:
        return self.codes.setdefault(label, len(self.codes))

    def given(self, parts: Parts) -> _Drawn:
        drawn = Drawn.of(parts, self.scorer.field, self.scorer.width)
        return _Drawn(np.array([*map(self._code, drawn.labels), -1], np.int64)[drawn.label], drawn.drawings)

    def merged(self, merged: Merged) -> _Drawn:
        if not isinstance(merged.values, Drawings):
            return self.given(list(merged))
        codes = np.array([self._code(ballot[0] if ballot else "") for ballot in merged.ballots], np.int64)
        return _Drawn(codes[merged.ballot], merged.values)

    def joined(self, pieces: list[_Drawn]) -> _Drawn:
        return _Drawn(np.concatenate([each.label for each in pieces]), Drawings.joined([p.drawings for p in pieces]))

    def _columns(self, drawn: _Drawn, chosen: Integers) -> tuple[Marks, Integers]:
        is_used = np.bincount(chosen - (first := chosen.min())) > 0
        used = np.flatnonzero(is_used) + first
        drawings, labels = drawn.drawings.at(used), Labels(self.codes, drawn.label[used], [])
        return self.scorer.arranged(labels, drawings.size, drawings.marks), (np.cumsum(is_used) - 1)[chosen - first]

    def pairs(self, targets: _Drawn, answers: _Drawn, left: Integers, right: Integers) -> tuple[Integers, Integers]:
        valid = (targets.label[left] >= 0) & (answers.label[right] >= 0)
        scored = None
        if valid.any():
            (ours, left), (theirs, right) = self._columns(targets, left[valid]), self._columns(answers, right[valid])
            scored = self.scorer.score(ours, theirs, left, right)
        return as_ratios(scored, valid)


def referee_of(grader: Grader) -> Referee:
    return _DrawingReferee(grader, grader.scorer) if isinstance(grader.scorer, Matching) else Referee(grader)
