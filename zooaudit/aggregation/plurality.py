"""The aggregate of a survey: the species with the most votes, after Swanson et al. 2015 (Scientific Data 2, 150026)."""

import numpy as np

from zooaudit.aggregation.bags import Bags
from zooaudit.aggregation.merger import Merger, Settings, Values
from zooaudit.support.ragged import Integers, ranges, run_starts


def _distinct(size: Integers, members: Integers) -> tuple[Integers, Integers]:
    """Of lists held end to end: where each distinct one first occurs, and each one's number among those."""
    number, first, base = np.zeros_like(size), np.cumsum(size) - size, int(members.max(initial=0)) + 1
    for place in range(int(size.max())):
        longer = np.flatnonzero(size > place)
        keys = number[longer] * base + members[first[longer] + place]
        number[longer] = number.max() + 1 + np.unique(keys, return_inverse=True)[1]
    return np.unique(number, return_index=True, return_inverse=True)[1:]


class Plurality(Merger):
    """A sighting is a species with a count. Sightings are numbered in sorted order."""

    def __init__(self, answers: list[Values], settings: Settings, is_reference: bool) -> None:
        given = [sighting for (species,) in answers for sighting in species.items()]
        self.sightings = sorted(set(given))
        number = {sighting: at for at, sighting in enumerate(self.sightings)}
        self.given = np.array([number[sighting] for sighting in given], np.int64)
        self.species = np.unique(np.array([name for name, _ in self.sightings], object), return_inverse=True)[1]
        self.size = np.array([len(species) for (species,) in answers], np.int64)
        self.first = np.cumsum(self.size) - self.size

    def _candidates(self, bag: Integers, item: Integers) -> tuple[Integers, Integers]:
        """The species of each bag, those with the most votes first: a key that says so, and the median sighting."""
        voter, index = ranges(self.first[item], self.size[item])
        base = len(self.sightings) + 1
        of, sighting = np.divmod(np.sort(bag[voter] * base + self.given[index]), base)
        starts = run_starts(of * base + self.species[sighting])
        votes = np.diff(starts, append=len(of))
        standing = (of[starts] + 1) * len(item) - votes
        order = np.argsort(standing, kind="stable")
        return standing[order], sighting[starts + (votes - 1) // 2][order]

    def __call__(self, bags: Bags) -> tuple[list[Values], Bags]:
        item, bag = np.repeat(bags.item, bags.count), np.repeat(np.arange(len(bags.sizes)), bags.sizes)
        standing, sighting = self._candidates(bag, item)
        named, before = self.size[item][np.lexsort((self.size[item], bag))], np.cumsum(bags.sizes) - bags.sizes
        low, high = named[before + (bags.sizes - 1) // 2], named[before + bags.sizes // 2]

        # Each of the two medians has half the weight. Species that tie for the last places take turns.
        owner, is_high = ranges(np.zeros_like(low), 1 + (low != high))
        wanted, first = np.where(is_high, high[owner], low[owner]), np.searchsorted(standing, owner * len(item))
        last = np.append(standing, 0)[first + wanted - 1]
        sure = np.searchsorted(standing, last) - first
        tied = np.searchsorted(standing, last, "right") - first - sure
        turns = np.where((wanted > 0) & (sure + tied > wanted), tied, 1)
        weight = np.multiply.reduceat(turns, run_starts(owner))[owner] // turns
        half, turn = ranges(np.zeros_like(turns), turns)
        size = wanted[half]
        answer, place = ranges(np.zeros_like(size), size)
        of = half[answer]
        place = np.where(place < sure[of], place, sure[of] + (place - sure[of] + turn[answer]) % tied[of])
        chosen = sighting[first[of] + place]
        chosen = chosen[np.lexsort((chosen, answer))]

        examples, number = _distinct(size, chosen)
        ends = np.cumsum(size)[examples]
        answers = [
            [dict(map(self.sightings.__getitem__, chosen[start:end].tolist()))]
            for start, end in zip((ends - size[examples]).tolist(), ends.tolist(), strict=True)
        ]
        return answers, Bags.summed(bags.bag[bags.starts][owner[half]], number, weight[half])

    def describe(self) -> str:
        return (
            "as many species as the median item names, those with the most votes, each with the lower median of "
            "the counts given for it"
        )
