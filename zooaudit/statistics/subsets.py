"""Subsets of multisets: counted, listed or sampled. A row of `counts` says how often a multiset has each member."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from zooaudit.support.ragged import Integers, occurring, ranges


def distinct_subsets(counts: Integers, largest: int) -> NDArray[np.float64]:
    """For each multiset and each size up to `largest`. Past a billion, it is given as a billion."""
    ways = np.zeros((largest + 2, len(counts)))  # after a row of 0, one for each size
    ways[1] = 1
    sizes, multisets = np.arange(largest + 1)[:, None], np.arange(len(counts))
    for count in counts.T:
        below = np.cumsum(ways, axis=0)
        out_of_reach = below.take(np.maximum(sizes - count, 0) * len(counts) + multisets)
        np.minimum(below[1:] - out_of_reach, 1e9, out=ways[1:])
    return ways[1:].T


def binomials(n: Integers, k: Integers, dtype: type) -> Integers:
    base = int(k.max(initial=0)) + 1
    keys = n * base + k
    used = occurring(keys)
    table = np.zeros(used[-1] + 1, dtype)
    table[used] = [comb(*divmod(key, base)) for key in used.tolist()]
    return np.asarray(table[keys])


def every_subset(counts: Integers, size: Integers) -> tuple[Integers, Integers, Integers, Integers]:
    """Each distinct one: its multiset, what it takes of each member, the ways to draw it, and the ways in all."""
    total = counts.sum(axis=1)
    dtype = np.int64 if comb(int(total.max()), min(int(size.max()), int(total.max()) // 2)) < 2**62 else object
    owner, left, ways, steps = np.arange(len(counts)), size, np.ones(len(counts), dtype), []
    for count, later in zip(counts.T, (total[:, None] - np.cumsum(counts, axis=1)).T, strict=True):
        least = np.maximum(left - later[owner], 0)
        parent, taken = ranges(least, np.minimum(count[owner], left) - least + 1)
        owner, left = owner[parent], left[parent] - taken
        ways = ways[parent] * binomials(count[owner], taken, dtype)
        steps.append((parent, taken))
    columns, row = [], np.arange(len(owner))
    for parent, taken in reversed(steps):
        columns.append(taken[row])
        row = parent[row]
    return owner, np.column_stack(columns[::-1]), ways, binomials(total, size, dtype)[owner]


def random_subsets(counts: Integers, size: Integers, random: np.random.RandomState) -> Integers:
    """What one subset of each multiset takes of each member. NumPy never changes the stream of a RandomState."""
    total = counts.sum(axis=1)
    drawn = np.arange(int(size.max()))[:, None]
    tickets = (random.random_sample((len(drawn), len(counts))) * (total - drawn)).astype(np.int64)
    for earlier in reversed(range(len(drawn) - 1)):  # each was a place among those left: make it one among all
        tickets[earlier + 1 :] += tickets[earlier + 1 :] >= tickets[earlier]
    places = (tickets + np.cumsum(total) - total).T[(drawn < size).T]
    cells = np.repeat(np.arange(counts.size), counts.ravel())[places]
    return np.bincount(cells, minlength=counts.size).reshape(counts.shape)
