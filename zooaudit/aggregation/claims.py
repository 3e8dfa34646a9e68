"""From marks that are neighbours to clusters.

A mark claims the nearest free neighbour from each voter. More claims outrank fewer, then closer ones. In each round,
the marks with enough claims, and none that a higher-ranking mark makes too, become clusters.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from zooaudit.support.ragged import Integers, run_starts


class Neighbours(NamedTuple):
    """`mark[i]` and `other[i]` are neighbours, and each mark is its own. Sorted by ballot, then by `other`."""

    mark: Integers
    other: Integers
    ballot: Integers  # one number for the mark and the other's voter, which rises with the mark
    distance: NDArray[np.float64]

    def where(self, keep: Integers) -> Neighbours:
        return Neighbours(*(each[keep] for each in self))

    def claims(self) -> Neighbours:
        """The nearest in each ballot, and of those the first."""
        later = np.flatnonzero(self.ballot[1:] == self.ballot[:-1]) + 1
        if not len(later):
            return self
        # Only a row that is nearer than the first of its ballot can take that one's place.
        first, ballot = run_starts(self.ballot), later - np.arange(1, len(later) + 1)
        least = self.distance[first]
        nearer = np.flatnonzero(self.distance[later] < least[ballot])
        later, ballot = later[nearer], ballot[nearer]
        np.minimum.at(least, ballot, distance := self.distance[later])
        nearest = np.flatnonzero(distance == least[ballot])
        nearest = nearest[run_starts(ballot[nearest])]
        first[ballot[nearest]] = later[nearest]
        return self.where(first)


def _ranked(is_enough: NDArray[np.bool_], support: Integers, distance: Integers) -> Integers:
    seeds = np.flatnonzero(is_enough)
    lacking, distance = support.max(initial=0) - support[seeds], distance[seeds]
    span, bits = int(distance.max(initial=0)) + 1, len(is_enough).bit_length()
    if (int(lacking.max(initial=0)) + 1) * span << bits >= 2**63:
        return seeds[np.lexsort((distance, lacking))]
    # Distances are whole numbers, and one key sorts many times as fast as two.
    keys = np.sort((lacking * span + distance.astype(np.int64)) << bits | seeds)
    return np.asarray(keys & (2**bits - 1))


def form_clusters(near: Neighbours, needed: Integers) -> Integers:
    """Each mark's cluster, or -1."""
    size = len(needed)
    cluster = np.full(size, -1)
    while len(near.mark):
        seed, claimed, _, distance = near.claims()
        support = np.bincount(seed, minlength=size)
        is_enough = support >= needed
        ranked, rank, best = _ranked(is_enough, support, np.bincount(seed, distance, size)), *np.full((2, size), size)
        rank[ranked] = np.arange(len(ranked))
        np.minimum.at(best, claimed, own := rank[seed])
        wins = is_enough.copy()
        wins[seed[best[claimed] != own]] = False
        won = np.flatnonzero(wins[seed])
        cluster[claimed[won]] = seed[won]
        is_free = cluster < 0
        near = near.where(np.flatnonzero((is_free & is_enough)[near.mark] & is_free[near.other]))
    return cluster


class _Round:
    """The claims of all voters, from which the winners without any one of them follow by subtraction."""

    def __init__(self, near: Neighbours, voter: Integers, needed: int) -> None:
        claims, size = near.claims(), len(voter)
        self.voter, self.needed = voter, needed
        self.support = np.bincount(claims.mark, minlength=size)
        self.distance = np.bincount(claims.mark, claims.distance, size)
        self.claims = csr_array((np.ones(len(claims.mark), np.int32), (claims.mark, claims.other)), (size, size))
        self.claimants = self.claims.T.tocsr()
        self.by_voter = claims.where(np.argsort(voter[claims.other], kind="stable"))
        self.voters = voter[self.by_voter.other]
        self._shared: dict[int, tuple[Integers, Integers]] = {}

    def claimed_by(self, seed: int) -> Integers:
        return np.asarray(self.claims.indices[self.claims.indptr[seed] : self.claims.indptr[seed + 1]])

    def _rivals(self, seed: int) -> tuple[Integers, Integers]:
        """The marks that share claims with this one, and how many."""
        if seed not in self._shared:
            row = self.claims[[seed]] @ self.claimants
            self._shared[seed] = row.indices, row.data
        return self._shared[seed]

    def winners_without(self, absent: int) -> tuple[int, ...]:
        lost, size = (
            self.by_voter.where(np.arange(*np.searchsorted(self.voters, [absent, absent + 1]))),
            len(self.voter),
        )
        void = np.full(size, -1)
        void[lost.mark] = lost.other
        support, distance = self.support - (void >= 0), self.distance - np.bincount(lost.mark, lost.distance, size)
        ranked = _ranked((support >= self.needed) & (self.voter != absent), support, distance)
        rank = np.full(size, size)
        rank[ranked] = np.arange(len(ranked))
        winners, is_open = [], rank < size
        while len(ranked := ranked[is_open[ranked]]):
            rivals, shared = self._rivals(seed := int(ranked[0]))
            rivals = rivals[shared > ((void[rivals] == void[seed]) & (void[seed] >= 0))]
            winners += [seed] * bool(rank[rivals].min() == rank[seed])
            is_open[rivals] = False
        return tuple(sorted(winners))


def clusters_without(
    near: Neighbours, voter: Integers, needed: int, absent: list[int]
) -> Iterator[tuple[int, Integers]]:
    """What `form_clusters` gives for one crowd without each of these voters in turn: that voter, and a cluster's marks.

    One voter in thousands seldom changes who wins a round. Those who leave the same winners share the next.
    """
    pending = [(near, np.zeros(0, np.int64), absent)]
    while pending:
        near, taken, absent = pending.pop()
        is_free = np.ones(len(voter), bool)
        is_free[taken] = False
        near = near.where(np.flatnonzero(is_free[near.mark] & is_free[near.other]))
        now, by_winners = _Round(near, voter, needed), defaultdict(list)
        for each in absent:
            by_winners[now.winners_without(each)].append(each)
        near = near.where(np.flatnonzero(now.support[near.mark] >= needed))
        for winners, alike in by_winners.items():
            if clusters := list(map(now.claimed_by, winners)):
                yield from ((each, marks[voter[marks] != each]) for each in alike for marks in clusters)
                is_free = now.support >= needed
                is_free[taken := np.concatenate(clusters)] = False
                pending += [(near, taken, alike)] * bool(is_free.any())
