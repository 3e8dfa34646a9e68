"""Scores any answers against any others, and holds them in the form in which that is quickest."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from zooaudit.aggregation import Merged
from zooaudit.answers import Part
from zooaudit.answers.drawings import Drawings
from zooaudit.answers.drawn import Drawn, Parts
from zooaudit.scoring.grader import Grader
from zooaudit.scoring.scorers.category import Labels
from zooaudit.scoring.scorers.matching import Marks, Matching
from zooaudit.scoring.scorers.scorer import as_ratios
from zooaudit.support.ragged import Integers

type Answers = Any  # some parts, as a referee holds them. A panel only hands them back to it


class Referee[Held: Sized](Protocol):
    def given(self, parts: Parts) -> Held: ...

    def merged(self, merged: Merged) -> Held: ...

    def joined(self, pieces: list[Held]) -> Held: ...

    def pairs(self, targets: Held, answers: Held, left: Integers, right: Integers) -> tuple[Integers, Integers]:
        """As `Grader.pairs`."""


type _Listed = list[Part | None]


@dataclass
class _ListReferee(Referee[_Listed]):
    grader: Grader

    def given(self, parts: Parts) -> _Listed:
        return list(parts)

    def merged(self, merged: Merged) -> _Listed:
        return list(merged)

    def joined(self, pieces: list[_Listed]) -> _Listed:
        return [part for piece in pieces for part in piece]

    def pairs(self, targets: _Listed, answers: _Listed, left: Integers, right: Integers) -> tuple[Integers, Integers]:
        return self.grader.pairs(targets, answers, left, right)


@dataclass(frozen=True)
class _Drawn:
    label: Integers  # -1 for an invalid answer
    drawings: Drawings

    def __len__(self) -> int:
        return len(self.label)


class _DrawingReferee(Referee[_Drawn]):
    def __init__(self, scorer: Matching) -> None:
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


def referee_of(grader: Grader) -> Referee[Answers]:
    return _DrawingReferee(grader.scorer) if isinstance(grader.scorer, Matching) else _ListReferee(grader)
