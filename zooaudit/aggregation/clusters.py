"""The aggregate of marks and of boxes: the means of clusters, which have at most one mark from each item.

Coordinates are integers, in thousandths of a pixel, and every tie is settled by position. So the result does not
depend on the order of the items, or on the machine.
"""

from typing import ClassVar, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from zooaudit.aggregation.bags import Bags
from zooaudit.aggregation.claims import Neighbours, clusters_without, form_clusters
from zooaudit.aggregation.merger import Merger, Settings, Values
from zooaudit.answers.drawings import LANE, Drawings, by_position
from zooaudit.support.ragged import Integers, batches, ranges
from zooaudit.support.threads import in_threads

_BATCH = 50_000  # marks or pairs at once, which is what a processor's cache holds


class _Crowds(NamedTuple):
    """The marks of some bags, sorted by bag and then by position."""

    bag: Integers  # counted from 0
    voter: Integers  # a number for each copy of each item
    marks: Integers  # a row for each coordinate
    near: Neighbours


def _means(bag: Integers, totals: Integers, size: Integers, bags: int) -> Drawings:
    """Of clusters, from the sums of their coordinates."""
    centres = (2 * totals + size) // (2 * size)
    return Drawings(np.bincount(bag, minlength=bags), centres.T[by_position(bag, centres)])


class Clusters(Merger):
    coordinates: ClassVar[int]

    def __init__(self, answers: list[Values] | Drawings, settings: Settings, is_reference: bool) -> None:
        self.settings = settings
        if not isinstance(answers, Drawings):
            answers = Drawings.of([marks for (marks,) in answers], self.coordinates)
        self.drawings = answers
        self.marks = np.ascontiguousarray(self.drawings.marks.T)
        order = by_position(0, self.marks)
        self.place = np.empty_like(order)
        self.place[order] = np.arange(len(order))

    def reach(self, marks: Integers, axis: int) -> Integers | int:
        """How far beyond its own coordinate a mark's neighbours can have theirs."""
        raise NotImplementedError

    def are_near(self, first: Integers, second: Integers) -> NDArray[np.bool_]:
        raise NotImplementedError

    def _neighbours(self, bag: Integers, marks: Integers, voter: Integers) -> tuple[Integers, Integers]:
        """By a sweep along x. Most of the marks ahead are far off in y, which a view shows without copying them."""
        x, own = marks[0] + bag * LANE, np.arange(len(bag))
        ahead = np.searchsorted(x, x + self.reach(marks, 0), "right") - own - 1
        most, height = int(ahead.max(initial=0)) + 1, int(np.max(self.reach(marks, 1), initial=0))
        y = sliding_window_view(np.pad(marks[1].astype(np.int32), (0, most)), most)
        found = [(own, own)]
        for start in range(0, len(bag), step := 1 + 4 * _BATCH // most):
            rows = slice(start, min(start + step, len(bag)))
            width = int(ahead[rows].max())
            is_close = np.abs(y[rows, 1 : width + 1] - y[rows, :1]) <= height
            cell = np.flatnonzero(is_close & (np.arange(width, dtype=np.int32) < ahead[rows, None].astype(np.int32)))
            i = cell // max(1, width)
            i, j = i + start, cell - i * (width - 1) + start + 1
            near = np.flatnonzero(self.are_near(marks.take(i, axis=1), marks.take(j, axis=1)) & (voter[i] != voter[j]))
            i, j = i[near], j[near]
            found += [(i, j), (j, i)]
        return np.concatenate([i for i, _ in found]), np.concatenate([j for _, j in found])

    def _crowds(self, bags: Bags) -> _Crowds:
        item = np.repeat(bags.item, bags.count)
        voter, index = ranges(self.drawings.first[item], self.drawings.size[item])
        bag = np.repeat(np.arange(len(bags.sizes)), bags.sizes)[voter]
        order = np.argsort(bag * len(self.place) + self.place[index], kind="stable")
        marks = self.marks.take(index[order], axis=1)
        mark, other = self._neighbours(bag, marks, voter[order])
        pairs = np.sort(mark << 32 | order[other])  # before `order`, the marks are by voter and then by position
        mark, unsorted, moved = pairs >> 32, pairs & (2**32 - 1), np.empty_like(order)
        moved[order] = np.arange(len(order))
        other = moved[unsorted]
        distance = np.asarray(sum(np.square(axis[mark] - axis[other], dtype=np.float64) for axis in marks))
        return _Crowds(bag, voter[order], marks, Neighbours(mark, other, mark << 32 | voter[unsorted], distance))

    def _needed(self, items: Integers) -> Integers:
        return np.asarray(np.maximum(-(-items * int(self.settings.support * 1000) // 1000), 1 + (items > 2)))

    def _centres(self, bags: Bags) -> Drawings:
        bag, _, marks, near = self._crowds(bags)
        cluster = form_clusters(near, self._needed(bags.sizes)[bag])
        members = np.flatnonzero(cluster >= 0)
        size, totals = np.bincount(cluster[members], minlength=len(bag)), np.zeros_like(marks)
        for total, axis in zip(totals, marks, strict=True):
            np.add.at(total, cluster[members], axis[members])
        seeds = np.flatnonzero(size)
        return _means(bag[seeds], totals[:, seeds], size[seeds], len(bags.sizes))

    def __call__(self, bags: Bags) -> tuple[Drawings, Bags]:
        edges = np.append(bags.starts, len(bags.bag))
        marks = np.add.reduceat(self.drawings.size[bags.item] * bags.count, bags.starts)
        some = [bags.where(slice(edges[at.start], edges[at.stop])) for at in batches(marks * bags.sizes, 2 * _BATCH)]
        centres = Drawings.joined(list(in_threads(self._centres, some, workers=min(2, len(some)), ahead=2)))
        return centres, Bags(bags.bag[bags.starts], np.arange(len(centres)), np.ones(len(centres), np.int64))

    def without_each(self, crowd: Bags) -> Drawings:
        """The aggregate of one bag without one copy of each row's item in turn, at little more than the cost of one."""
        _, voter, marks, near = self._crowds(crowd)
        absent = np.cumsum(crowd.count) - crowd.count
        needed = int(self._needed(crowd.sizes - 1)[0])
        found = [
            (each, len(members), *marks.take(members, axis=1).sum(axis=1))
            for each, members in clusters_without(near, voter, needed, absent.tolist())
        ]
        rows = np.array(found, np.int64).reshape(-1, 2 + self.coordinates).T
        return _means(np.searchsorted(absent, rows[0]), rows[2:], rows[1], len(absent))

    def _kept(self) -> str:
        return f"that at least {(self.settings.support * 100).normalize():f}% of the items share"


class PointClusters(Clusters):
    coordinates = 2

    @property
    def _radius(self) -> int:
        return int((self.settings.radius or 0) * 1000)

    def reach(self, marks: Integers, axis: int) -> int:
        return self._radius

    def are_near(self, first: Integers, second: Integers) -> NDArray[np.bool_]:
        dx, dy = first - second
        return np.asarray(dx * dx + dy * dy <= self._radius**2)

    def describe(self) -> str:
        return f"the mean of each cluster of marks, within {self.settings.radius} pixels of one of them, {self._kept()}"


class BoxClusters(Clusters):
    coordinates = 4

    def reach(self, marks: Integers, axis: int) -> Integers:
        return np.asarray(marks[2 + axis])

    def are_near(self, first: Integers, second: Integers) -> NDArray[np.bool_]:
        sides = np.minimum(first[:2] + first[2:], second[:2] + second[2:]) - np.maximum(first[:2], second[:2])
        shared = np.maximum(sides[0], 0) * np.maximum(sides[1], 0)
        union = first[2] * first[3] + second[2] * second[3] - shared
        wide = object if union.max(initial=0) > 2**63 // 1000 else np.int64
        is_enough = shared.astype(wide) * 1000 >= union.astype(wide) * int(self.settings.overlap * 1000)
        return np.asarray(np.where(union > 0, is_enough, (first == second).all(axis=0)), bool)

    def describe(self) -> str:
        return f"the mean of each cluster of boxes, overlapping one of them by {self.settings.overlap}, {self._kept()}"
