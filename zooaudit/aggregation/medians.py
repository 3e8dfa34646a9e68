"""The aggregate of counts: each field's median."""

import numpy as np

from zooaudit.aggregation.bags import Bags
from zooaudit.aggregation.merger import Merger, Settings, Values
from zooaudit.support.ragged import Integers, distinct, ranges


def _middles(bags: Bags, rank: Integers, ranks: int) -> tuple[Integers, Integers]:
    """The lower and the upper median of each bag. `rank` has an entry for each item."""
    base = np.arange(len(bags.sizes), dtype=np.int32 if len(bags.sizes) * ranks < 2**31 else np.int64) * ranks
    ordered = np.repeat(base, bags.sizes) + rank
    ordered.sort()  # twice as fast in 32 bits
    before = np.cumsum(bags.sizes) - bags.sizes
    return ordered[before + (bags.sizes - 1) // 2] - base, ordered[before + bags.sizes // 2] - base


class Medians(Merger):
    is_slow = False
    leaves_one_out = True

    def __init__(self, answers: list[Values], settings: Settings, is_reference: bool) -> None:
        self.takes_lower = is_reference
        fields = (np.unique(counts, return_inverse=True) for counts in np.array(answers, np.int64).T)
        self.fields = [(counts, rank.astype(np.int32)) for counts, rank in fields]

    def __call__(self, bags: Bags) -> tuple[list[Values], Bags]:
        items = np.repeat(bags.item, bags.count)
        middles = [_middles(bags, rank[items], len(counts)) for counts, rank in self.fields]
        if self.takes_lower:
            middles = [(low, low) for low, _ in middles]
        # Where a bag has two middles, each of its rows stands for what is left without that item.
        has_two = np.any([low != high for low, high in middles], axis=0)
        at, row = ranges(bags.starts, np.where(has_two, bags.widths, 1))
        rows = bags.where(row)
        merged = np.zeros(len(at), np.int64)
        answers = np.zeros((1, 0), np.int64)
        for (counts, rank), (low, high) in zip(self.fields, middles, strict=True):
            median = np.where(rank[rows.item] <= low[at], high[at], low[at])
            keys, merged = distinct(merged * len(counts) + median)
            answers = np.column_stack([answers[keys // len(counts)], counts[keys % len(counts)]])
        return answers.tolist(), Bags.summed(rows.bag, merged, rows.count)

    def describe(self) -> str:
        if self.takes_lower:
            return "the median of each count, and the lower one where there are two"
        return "the median of each count; of an even number of items, each is left out in turn"
