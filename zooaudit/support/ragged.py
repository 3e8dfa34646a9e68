"""Many short lists, held end to end in one array."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]  # int64, or Python's own integers where 64 bits could overflow
Selection = NDArray[np.bool_] | Integers  # of rows: a flag for each, or the numbers of some


def run_starts(ordered: Integers) -> Integers:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate(([len(ordered) > 0], ordered[1:] != ordered[:-1])))


def are_greatest(values: Integers, starts: Integers) -> NDArray[np.bool_]:
    """Each in its own list, of those that begin at `starts`."""
    greatest = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(values)))
    return np.asarray(values == greatest)


def occurring(values: Integers) -> Integers:
    """The distinct ones of some small whole numbers, in order."""
    occurs = np.zeros(int(values.max(initial=0)) + 1, bool)
    occurs[values] = True
    return np.flatnonzero(occurs)


def distinct(values: Integers) -> tuple[Integers, Integers]:
    """Of whole numbers from 0 up: the distinct ones in order, and each value's place among them."""
    if values.dtype == object or values.max(initial=0) > 4 * len(values):
        return np.unique(values, return_inverse=True)
    used, place = occurring(values), np.empty(int(values.max(initial=0)) + 1, np.int64)  # quicker than sorting
    place[used] = np.arange(len(used))
    return used, place[values]


def ranges(first: Integers, size: Integers) -> tuple[Integers, Integers]:
    """Every index of the ranges [first, first + size), beside the number of its range."""
    if (size == 1).all():
        return np.arange(len(size)), first.astype(np.int64)
    which = np.repeat(np.arange(len(size)), size)
    return which, np.arange(len(which)) + (first - np.cumsum(size) + size)[which]


def batches(cost: Integers, most: int) -> Iterator[slice]:
    """Consecutive slices, each of about that cost."""
    edges = [*run_starts(np.cumsum(cost) // most).tolist(), len(cost)]
    return (slice(start, stop) for start, stop in pairwise(edges))


def narrowed(values: Integers) -> Integers:
    """Whole numbers from 0 up in the fewest bytes: for keeping, and not for arithmetic."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0)))) if values.dtype != object else values
