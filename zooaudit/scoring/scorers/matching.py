"""What marks and boxes share: a category gate, then the share of them in a maximum one-to-one matching.

Measures are integers, in thousandths of a pixel, so whether two marks fit is decided exactly.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import ClassVar, NamedTuple

import numpy as np
lazy from scipy.sparse import csr_array
lazy from scipy.sparse.csgraph import maximum_bipartite_matching

from zooaudit.answers import Part
from zooaudit.answers.drawings import LANE
from zooaudit.answers.drawn import Drawn
from zooaudit.answers.kinds import KINDS
from zooaudit.answers.kinds.marks import MAX_COORDINATE
from zooaudit.scoring.scorers.category import Labels, compare
from zooaudit.scoring.scorers.scorer import BATCH, Pairs, PairScores, Partners, Scorer, Totals
from zooaudit.support.ragged import Integers, batches, ranges, run_starts

_MOST_STRIPS = 256
FARTHEST = 3_000 * MAX_COORDINATE  # no two marks are as far apart along x, and none is as far out


class Spots(NamedTuple):
    """Arrays with an element for each mark."""

    x: Integers
    reach: Integers  # a mark that fits this one has an x within so much of its own. At most FARTHEST
    measures: list[Integers]  # what `fit` needs

    def at(self, index: Integers, lane: Integers | int = 0) -> Spots:
        return Spots(self.x[index] + lane * LANE, self.reach[index], [each[index] for each in self.measures])


class Marks(NamedTuple):
    """The marks of many answers end to end."""

    parts: Sequence[Part]
    labels: Labels
    first: Integers
    size: Integers
    owner: Integers
    numbers: Integers  # a column for each mark
    spots: Spots
    order: Integers  # sorts each answer's marks by x
    lanes: Spots  # in that order, with a lane for each answer


class _Field(NamedTuple):
    """All references' marks, with a lane for each category and each strip along x. A mark looks in a few lanes."""

    size: Integers  # of each reference
    owner: Integers  # of each mark, rising
    spots: Spots
    first_lane: Integers
    lanes: Integers  # how many
    laid_owner: Integers
    laid: Spots  # each in its own lane, sorted by x


def _partners(i: Integers, j: Integers, ours: int, theirs: int) -> Integers:
    """In a maximum matching along the edges (i, j): the partner of each of ours, or -1."""
    edges = (np.ones(len(i), np.int8), (i.astype(np.int32), j.astype(np.int32)))
    return np.asarray(maximum_bipartite_matching(csr_array(edges, shape=(ours, theirs)), "column"))


def _matches(pair: Integers, i: Integers, j: Integers) -> tuple[Integers, Integers]:
    """The distinct pairs that have marks (i, j) that fit, and the size of each one's maximum matching."""
    order = np.argsort(pair)
    starts = run_starts(pair[order])
    matched = np.diff(starts, append=len(pair))
    several = np.flatnonzero(matched > 1)  # most have only one
    if len(several):
        which, edge = ranges(starts[several], matched[several])
        (ours, i), (theirs, j) = (np.unique(which << 32 | each[order[edge]], return_inverse=True) for each in (i, j))
        matched[several] = np.bincount(ours[_partners(i, j, len(ours), len(theirs)) >= 0] >> 32)
    return pair[order[starts]], matched


class Matching(Scorer[Marks], frozen=True):
    """Provide `field`, `width`, `spots`, `fit` and `condition`."""

    field: ClassVar[str]  # and its kind
    width: ClassVar[int]  # the numbers in one mark
    matches_marks = True

    def spots(self, numbers: Integers, labels: Labels, owner: Integers) -> Spots:
        """`numbers` has a column for each mark, and `owner` says whose label it has. It must treat x and y alike."""
        raise NotImplementedError

    def fit(self, ours: Spots, theirs: Spots, i: Integers, j: Integers) -> Integers:
        """For each pair, whether the reference's mark `i` can match the answer's `j`."""
        raise NotImplementedError

    def condition(self) -> str:
        """`fit` in words."""
        raise NotImplementedError

    def reads(self, fields: list[str]) -> dict[str, str]:
        if self.field not in fields or set(fields) - {"category", self.field}:
            raise ValueError(
                f'it needs answer = {{ category = "COLUMN", {self.field} = "COLUMN" }}, or {self.field} alone'
            )
        return {field: field for field in ("category", self.field) if field in fields}

    def describe(self, fields: list[str]) -> str:
        mark, marks = KINDS[self.field].nouns
        gate = f"An answer with the wrong category scores 0, whatever its {marks}. " if "category" in fields else ""
        return (
            f"{gate}{marks.capitalize()} are matched one to one with the reference's, as many as possible, "
            f"{self.condition()}. With m matches the score is 2m / (reference {marks} + answer {marks}), and 1 when "
            f"neither has a {mark}."
        )

    def columns(self, parts: Sequence[Part]) -> Marks:
        drawn = Drawn.of(parts, self.field, self.width)
        labels = Labels({label: code for code, label in enumerate(drawn.labels)}, drawn.label, [])
        return self.arranged(labels, drawn.drawings.size, drawn.drawings.marks)._replace(parts=parts)

    def arranged(self, labels: Labels, size: Integers, marks: Integers) -> Marks:
        """From a row for each mark. Such answers can be scored, but not explained."""
        owner = np.repeat(np.arange(len(size)), size)
        spots = self.spots(marks.T, labels, owner)
        order = np.argsort(spots.x + owner * LANE, kind="stable")
        return Marks([], labels, np.cumsum(size) - size, size, owner, marks.T, spots, order, spots.at(order, owner))

    def _fitting(self, ours: Spots, theirs: Spots) -> Pairs:
        """All (i, j) that fit, by a sweep along `theirs`, which are sorted by x."""
        first = np.searchsorted(theirs.x, ours.x - ours.reach)
        size = np.searchsorted(theirs.x, ours.x + ours.reach, "right") - first
        found = [(first[:0], first[:0])]
        for batch in batches(size, BATCH):
            i, j = ranges(first[batch], size[batch])
            i += batch.start
            fits = self.fit(ours, theirs, i, j)
            found.append((i[fits], j[fits]))
        return np.concatenate([i for i, _ in found]), np.concatenate([j for _, j in found])

    def _match(self, references: Marks, answers: Marks, left: Integers, right: Integers) -> Pairs:
        """One maximum matching for all pairs at once: each reference mark's pair, and its partner or -1."""
        pair, mark = ranges(references.first[left], references.size[left])
        i, other = self._fitting(references.spots.at(mark, right[pair]), answers.lanes)
        # Each pair gets its own copy of the answer's marks, so that pairs do not compete for them.
        sizes = answers.size[right]
        offset = np.cumsum(sizes) - sizes
        j = answers.order[other] - answers.first[right][pair[i]] + offset[pair[i]]
        partner = _partners(i, j, len(pair), int(sizes.sum()))
        return pair, np.where(partner < 0, -1, partner - offset[pair])

    def score(self, references: Marks, answers: Marks, left: Integers, right: Integers) -> PairScores:
        passed = references.labels.match(answers.labels, left, right)
        marks = references.size[left] + answers.size[right]
        sizes = references.size[left] * passed
        matched, found = np.zeros(len(left), np.int64), [sizes[:0]]
        live = np.flatnonzero(sizes)
        for batch in batches(marks[live], BATCH):
            chosen = live[batch]
            pair, partner = self._match(references, answers, left[chosen], right[chosen])
            matched[chosen] = np.bincount(pair[partner >= 0], minlength=len(chosen))
            found.append(partner)
        all_partners, ends = np.concatenate(found), np.cumsum(sizes)

        credit = np.where(marks == 0, passed, 2 * matched)
        base = int(marks.max(initial=0)) + 2
        keys, level = np.unique(credit * base + np.maximum(marks, 1), return_inverse=True)

        def partners(pair: int) -> Partners:
            return all_partners[ends[pair] - sizes[pair] : ends[pair]].tolist() if passed[pair] else None

        def explain(pair: int) -> str:
            expected, given = references.parts[left[pair]], answers.parts[right[pair]]
            lines = [compare(given["category"], expected["category"])] if "category" in expected else []
            if (partner := partners(pair)) is None:
                return f"{lines[0]}, so the gate fails and the {self.field} do not count"
            groups = _describe_matching(expected[self.field], given[self.field], partner)
            return "; ".join(lines + (groups or [f"no {self.field} on either side"]))

        return PairScores([Fraction(*divmod(key, base)) for key in keys.tolist()], level, explain, partners)

    def all_pairs(self, channels: list[Marks], weights: Integers) -> Totals:
        """Only references with marks that fit score above 0, and the search for those finds all that can match."""
        fields, size = list(map(self._field, channels)), len(weights)
        totals, ones, step = Counter[int](), 0, max(1, 16 * BATCH // size)
        for start in range(0, size, step):
            perfect = []
            for field in fields:
                first, end = np.searchsorted(field.owner, [start, start + step])
                mark, lane = ranges(field.first_lane[first:end], field.lanes[first:end])
                i, j = self._fitting(field.spots.at(mark := mark + first, lane), field.laid)
                pair, matched = _matches(field.owner[i := mark[i]] * size + field.laid_owner[j], i, j)
                left, right = np.divmod(pair, size)
                marks = field.size[left] + field.size[right]
                credit = np.zeros(marks.max(initial=0) + 1, np.int64)
                np.add.at(credit, marks, 2 * matched * weights[left] * weights[right])
                totals.update({int(each): int(credit[each]) for each in np.flatnonzero(credit)})
                perfect.append(pair[2 * matched == marks])
            left, right = np.divmod(reduce(np.intersect1d, perfect), size)
            ones += int(weights[left] @ weights[right])
        return sum(map(Fraction, totals.values(), totals, strict=True), Fraction(0)) / len(channels), ones

    def _field(self, marks: Marks) -> _Field:
        """A reference with no marks gets one, in lanes apart, where it fits all others that have none."""
        size = np.maximum(marks.size, 1)
        owner = np.repeat(np.arange(len(size)), size)
        numbers, is_empty = np.zeros((self.width, len(owner)), np.int64), marks.size[owner] == 0
        numbers[:, ~is_empty] = marks.numbers
        spots = self.spots(numbers, marks.labels, owner)
        y, reach, _ = self.spots(numbers[np.arange(self.width) ^ 1], marks.labels, owner)  # with x and y swapped
        y = y - y.min()
        height = max(int(np.median(reach)) * 2, int(y.max()) // _MOST_STRIPS + 1)
        base = (2 * marks.labels.code[owner] + is_empty) * _MOST_STRIPS
        low, own, high = (base + np.clip(y + side * reach, 0, y.max()) // height for side in (-1, 0, 1))
        order = np.argsort(spots.x + own * LANE)
        return _Field(size, owner, spots, low, high - low + 1, owner[order], spots.at(order, own[order]))


def _describe_matching(expected: list[list[int]], given: list[list[int]], partner: list[int]) -> list[str]:
    def spot(mark: list[int]) -> str:
        return f"({', '.join(map(str, mark))})"

    pairs, taken = list(zip(expected, partner, strict=True)), set(partner)
    groups = {
        "matched": [f"{spot(given[j])} to {spot(mark)}" for mark, j in pairs if j >= 0],
        "unmatched in the reference": [spot(mark) for mark, j in pairs if j < 0],
        "unmatched in the answer": [spot(mark) for j, mark in enumerate(given) if j not in taken],
    }
    return [f"{len(spots)} {name}: {', '.join(spots)}" for name, spots in groups.items() if spots]
