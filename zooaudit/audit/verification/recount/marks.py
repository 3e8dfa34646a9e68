"""The scorers that match marks one to one."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from zooaudit.audit.verification.recount.pairs import Json, Recount, Score, Totals

Mark = tuple[int, ...]  # in thousandths of a pixel
Drawing = tuple[str | None, list[Mark]]  # with its category


def _largest_matching(neighbours: list[list[int]]) -> int:
    """Augmenting paths, found breadth first."""
    owner: dict[int, int] = {}
    partner: dict[int, int] = {}
    for start in range(len(neighbours)):
        reached_from: dict[int, int] = {}
        queue, free = [start], None
        for left in queue:
            for right in neighbours[left]:
                if right not in reached_from:
                    reached_from[right] = left
                    if right in owner:
                        queue.append(owner[right])
                    else:
                        free = right
            if free is not None:
                break
        while free is not None:
            left = reached_from[free]
            owner[free] = left
            partner[left], free = free, partner.get(left)
    return len(owner)


def _as_label(name: str) -> str:
    folded = unicodedata.normalize("NFC", unicodedata.normalize("NFC", name.strip()).casefold().strip())
    return re.sub(r"\A(-?\d+)\.0+\Z", r"\1", folded)  # a spreadsheet's 2.0 is the label 2; "type 1.0" stays


class _Matched(Recount[Drawing]):
    field: ClassVar[str]
    nothing: ClassVar[Mark]  # stands for an answer without marks, which can match only another

    def near(self, category: str | None, mark: Mark, others: list[Mark]) -> list[int]:
        """Which of an answer's marks, in sorted order, can match this one of a reference."""
        raise NotImplementedError

    def lanes(self, mark: Mark) -> tuple[int, range]:
        """The strip of the image that a mark is in, and those that can hold its matches."""
        return 0, range(1)

    def read(self, part: dict[str, Json]) -> Drawing:
        return part.get("category"), sorted(tuple(int(number * 1000) for number in mark) for mark in part[self.field])

    def score(self, reference: Drawing, answer: Drawing) -> Score:
        (category, ours), (given, theirs) = reference, answer
        if given != category:
            return 0
        matches = _largest_matching([found for mark in ours if (found := self.near(category, mark, theirs))])
        return Fraction(2 * matches, len(ours) + len(theirs)) if ours or theirs else 1

    def all_pairs(self) -> Totals:
        """Only references with two marks that can match, or with no marks, can score."""

        def own(n: int) -> list[tuple[int, str | None, Mark]]:
            parts = enumerate(self.references[n])
            return [(channel, label, mark) for channel, (label, marks) in parts for mark in marks or [self.nothing]]

        lanes: defaultdict[Hashable, tuple[list[Mark], list[int]]] = defaultdict(lambda: ([], []))
        placed = ((mark, n, channel, label) for n in range(len(self.references)) for channel, label, mark in own(n))
        for mark, n, channel, label in sorted(placed):
            marks, owners = lanes[channel, label, self.lanes(mark)[0]]
            marks.append(mark)
            owners.append(n)

        def neighbours(n: int) -> set[int]:
            found: set[int] = set()
            for channel, category, mark in own(n):
                for strip in self.lanes(mark)[1] if len(found) < len(self.references) else ():
                    marks, owners = lanes[channel, category, strip]
                    found.update(owners[j] for j in self.near(category, mark, marks))
            return found

        return self.among(neighbours)


class Geometry(_Matched):
    field, nothing = "marks", (0, 0)

    @cached_property
    def _radii(self) -> dict[str | None, tuple[int, int]]:
        """Each rounded down, and its square rounded down."""
        given = self.parameters["tolerance"]
        radii = given if isinstance(given, dict) else {"default": given}
        return {_as_label(name): (int(radius * 1000), int((radius * 1000) ** 2)) for name, radius in radii.items()}

    @cached_property
    def _strip(self) -> int:
        return max(self._radii.values())[0] + 1

    def lanes(self, mark: Mark) -> tuple[int, range]:
        strip = mark[1] // self._strip
        return strip, range(strip - 1, strip + 2)

    def near(self, category: str | None, mark: Mark, others: list[Mark]) -> list[int]:
        (x, y), (radius, limit) = mark, self._radii.get(category) or self._radii["default"]
        first = bisect_left(others, (x - radius,))
        window = enumerate(others[first : bisect_left(others, (x + radius + 1,), first)], first)
        return [j for j, (u, v) in window if -radius <= y - v <= radius and (x - u) ** 2 + (y - v) ** 2 <= limit]


class Boxes(_Matched):
    field, nothing = "boxes", (0, 0, 0, 0)

    @cached_property
    def _overlap(self) -> tuple[int, int]:
        return Fraction(self.parameters.get("overlap", "1/2")).as_integer_ratio()

    def near(self, category: str | None, mark: Mark, others: list[Mark]) -> list[int]:
        (x, y, w, h), (top, bottom), found = mark, self._overlap, []
        spare = w * (bottom - top)  # bounds how far apart the left edges of two boxes that match can be
        first, last = bisect_left(others, (x - spare // top,)), bisect_left(others, (x + spare // bottom + 1,))
        for j, (u, v, p, q) in enumerate(others[first:last], first):
            if v < y + h and y < v + q and u < x + w and x < u + p:
                shared = (min(x + w, u + p) - max(x, u)) * (min(y + h, v + q) - max(y, v))
                if shared and shared * bottom >= top * (w * h + p * q - shared):
                    found.append(j)
            elif u == x and others[j] == mark:  # it has no area
                found.append(j)
        return found
