"""Which subjects moved between two sets of per-subject means."""

from collections import Counter

import numpy as np
from msgspec import Struct

from zooaudit.audit.figures.cohort import FrozenCohort, shared_ranks
from zooaudit.frozen import Means
from zooaudit.spelling.fraction_text import ratio, spell

MOST_SHOWN = 10


class Move(Struct, frozen=True):
    subject: str
    before: str
    after: str


class MoveKind(Struct, frozen=True):
    before: str
    after: str
    subjects: int


class Moves(Struct, frozen=True):
    subjects: int = 0
    largest: list[Move] = []
    commonest: list[MoveKind] = []


def moves(before: Means, after: Means, old_data: FrozenCohort, new_data: FrozenCohort) -> Moves:
    old, new = shared_ranks(old_data, new_data)
    moved = (before.numerator[old] != after.numerator[new]) | (before.denominator[old] != after.denominator[new])
    moved &= before.asked[old] & after.asked[new]
    old, new = old[moved], new[moved]
    distance = np.abs(after.values[new] - before.values[old]).round(12)
    columns = (before.numerator[old], before.denominator[old], after.numerator[new], after.denominator[new])
    kinds = Counter(zip(*(column.tolist() for column in columns), strict=True))
    return Moves(
        subjects=len(new),
        largest=[
            Move(new_data.subjects[new[at]], spell(before[old[at]]), spell(after[new[at]]))
            for at in np.argsort(-distance, kind="stable")[:MOST_SHOWN]
        ],
        commonest=[
            MoveKind(ratio(*kind[:2]), ratio(*kind[2:]), count) for kind, count in kinds.most_common(MOST_SHOWN)
        ],
    )
