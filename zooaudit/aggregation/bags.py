"""Many multisets at once: subjects' items, subsets of them, or their weighted aggregates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zooaudit.support.ragged import Integers, Selection, ranges, run_starts


@dataclass(frozen=True)
class Bags:
    """Bag `bag[i]` holds `item[i]`, `count[i]` times. Rows are sorted by bag, and an empty bag has none."""

    bag: Integers
    item: Integers
    count: Integers

    @classmethod
    def summed(cls, bag: Integers, item: Integers, count: Integers) -> Bags:
        """From rows in any order, which may repeat."""
        keys = bag * (int(item.max(initial=0)) + 1) + item
        order = np.argsort(keys, kind="stable")
        starts = run_starts(keys[order])
        return cls(bag[order[starts]], item[order[starts]], np.add.reduceat(count[order], starts))

    @cached_property
    def starts(self) -> Integers:
        """Like `widths` and `sizes`, it has an entry for each bag that is not empty."""
        return run_starts(self.bag)

    @cached_property
    def widths(self) -> Integers:
        return np.diff(self.starts, append=len(self.bag))

    @cached_property
    def sizes(self) -> Integers:
        return np.add.reduceat(self.count, self.starts)

    def each_row(self, values: Integers) -> Integers:
        return np.repeat(values, self.widths, axis=0)

    def where(self, keep: Selection | slice) -> Bags:
        return Bags(self.bag[keep], self.item[keep], self.count[keep])

    def rows_of(self, bags: Integers) -> tuple[Integers, Integers]:
        """All rows of these bags, each beside its bag's place among them."""
        if len(bags) < len(self.bag) // 20:
            first = np.searchsorted(self.bag, bags)
            return ranges(first, np.searchsorted(self.bag, bags, "right") - first)
        widths = np.bincount(self.bag, minlength=int(bags.max(initial=0)) + 1)
        return ranges((np.cumsum(widths) - widths)[bags], widths[bags])
