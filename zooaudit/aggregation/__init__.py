"""One answer from many volunteers' items, for any number of crowds at once.

Each channel is aggregated alone. Invalid items are ignored, the most common label wins, and the other fields of the
items that gave it are merged as their kind requires.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from zooaudit.aggregation.bags import Bags
from zooaudit.aggregation.clusters import BoxClusters, Clusters, PointClusters
from zooaudit.aggregation.medians import Medians
from zooaudit.aggregation.merger import Merger, Settings, Values
from zooaudit.aggregation.plurality import Plurality
from zooaudit.answers import Part, Shape
from zooaudit.answers.drawings import Drawings
from zooaudit.answers.drawn import Drawn, Parts, read_parts, texts_by_channel, valid_only
from zooaudit.frozen import Tally
from zooaudit.spelling import exact_json
from zooaudit.support.ragged import Integers, are_greatest, distinct

# A kind that is not listed is a label: it is voted on.
MERGERS: dict[str, type[Merger]] = {
    "count": Medians,
    "marks": PointClusters,
    "boxes": BoxClusters,
    "species": Plurality,
}


def by_channel(shape: Shape, tally: Tally) -> tuple[Parts, Bags]:
    """The distinct parts, of which the first is None for an invalid one, and a bag for each subject and channel."""
    width = max(1, len(shape.channels))
    texts = list(chain.from_iterable(texts_by_channel(shape, tally.answers)))
    given = read_parts(shape, ["null", *texts])
    if isinstance(given, Drawn):  # which are spelled as they are frozen
        spelled = ["", *("" if text == "null" else text for text in texts)]
    else:
        spelled = [exact_json.dumps(part) if part else "" for part in given]
    item = pl.Series(spelled).rank("dense").to_numpy().astype(np.int64) - 1
    example = np.empty(item.max() + 1, np.int64)
    example[item] = np.arange(len(item))
    parts = given.at(example) if isinstance(given, Drawn) else [given[at] for at in example.tolist()]
    item = item[1:].reshape(width, -1).T[tally.answer]
    bag = tally.subject[:, None] * width + np.arange(width)
    return parts, Bags.summed(bag.ravel(), item.ravel(), np.repeat(tally.count, width))


@dataclass(frozen=True)
class Merged:
    """Aggregates, each as its number among the `ballots` and its `values`. They become parts only on demand."""

    fields: list[str]
    ballots: list[Values]
    ballot: Integers
    values: list[Values] | Drawings

    def __len__(self) -> int:
        return len(self.ballot)

    def __iter__(self) -> Iterator[Part | None]:
        for at, ballot in enumerate(self.ballot.tolist()):
            yield dict(zip(self.fields, (*self.ballots[ballot], *self.values[at]), strict=True))

    def spelled(self) -> list[str]:
        if not isinstance(self.values, Drawings):
            return list(map(exact_json.dumps, self))
        # JSON has no bare NUL, so one can keep the place of the marks.
        around = [
            exact_json.object_of(dict(zip(self.fields, (*map(exact_json.dumps, ballot), "\0"), strict=True)))
            for ballot in self.ballots
        ]
        drawings = zip(self.ballot.tolist(), self.values.spelled(), strict=True)
        return [around[ballot].replace("\0", marks) for ballot, marks in drawings]


class Aggregator:
    def __init__(self, shape: Shape, parts: Parts, settings: Settings, is_reference: bool = False) -> None:
        kind = next((kind for kind in shape.fields.values() if kind in MERGERS), None)
        self.fields = list(shape.fields)
        self.merged = [field for field in self.fields if shape.fields[field] == kind]
        self.voted = [field for field in self.fields if field not in self.merged]
        valid = valid_only(parts)
        values: Any  # Drawings only where the merger is one of Clusters, which take them
        if isinstance(valid, Drawn):
            used, first, label = np.unique(valid.label, return_index=True, return_inverse=True)
            order = np.argsort(first)
            self.ballots = [[valid.labels[code]] * len(self.voted) for code in used[order].tolist()]
            self.ballot, values = np.argsort(order)[label], valid.drawings
        else:
            self.ballots, numbers, ballot = [], dict[str, int](), []
            for labels in ([part[field] for field in self.voted] for part in valid):
                ballot.append(numbers.setdefault(exact_json.dumps(labels), len(numbers)))
                self.ballots += [labels] * (len(numbers) - len(self.ballots))
            self.ballot, values = np.array(ballot, np.int64), [[part[field] for field in self.merged] for part in valid]
        self.merger = MERGERS[kind](values, settings, is_reference) if kind else None

    def _winning(self, bags: Bags) -> Bags:
        """The valid items that gave a most common label. Each such label has a bag: `bag * labels + label`."""
        bags = bags if bags.item.all() else bags.where(bags.item > 0)
        bags = Bags(bags.bag, bags.item - 1, bags.count)
        if not (self.voted and len(bags.bag)):
            return bags
        labels = len(self.ballots)
        votes = Bags.summed(bags.bag, self.ballot[bags.item], bags.count)
        winners = votes.where(are_greatest(votes.count, votes.starts))
        keys = bags.bag * labels + self.ballot[bags.item]
        won = np.isin(keys, winners.bag * labels + winners.item)
        return Bags.summed(keys[won], bags.item[won], bags.count[won])

    def _merged(self, ballot: Integers, values: list[Values] | Drawings) -> Merged:
        return Merged(self.voted + self.merged, self.ballots, ballot, values)

    def __call__(self, bags: Bags) -> tuple[Merged, Bags]:
        """Each bag's aggregates, in proportion to their weights. One with no valid item is left empty."""
        bags, labels = self._winning(bags), len(self.ballots)
        if not len(bags.bag):
            return self._merged(bags.item, []), bags
        values, merged = self.merger(bags) if self.merger else ([[]], Bags(bags.bag, bags.item * 0, bags.count))
        if not isinstance(values, Drawings):  # which are one for each row
            keys, item = distinct(merged.item * labels + merged.bag % labels)
            found = self._merged(keys % labels, [values[at] for at in (keys // labels).tolist()])
            return found, Bags(merged.bag // labels, item, merged.count)
        return self._merged(merged.bag % labels, values), Bags(merged.bag // labels, merged.item, merged.count)

    def clusters_without_each(self, item: Integers, count: Integers) -> tuple[Merged, Bags]:
        """As a call gives them, for the bags that are one crowd less one copy of each item in turn."""
        assert isinstance(self.merger, Clusters)
        label = np.append(-1, self.ballot)[item]
        votes = np.bincount(label + 1, count, len(self.ballots) + 1)[1:]
        close = np.flatnonzero(votes >= max(1, votes.max(initial=0) - 1))
        left = votes[close] - (label[:, None] == close)
        wins = (left == left.max(axis=1, initial=0)[:, None]) & (left > 0)
        pieces = [self.merger.drawings.at(close[:0])]
        for ballot, is_won in zip(close.tolist(), wins.T, strict=True):
            gave = label == ballot
            crowd = Bags(np.zeros(gave.sum(), np.int64), item[gave] - 1, count[gave])
            drawings = Drawings.joined([self.merger(crowd)[0], self.merger.without_each(crowd)])
            pieces.append(drawings.at((np.cumsum(gave) * gave)[is_won]))
        column, bag = np.nonzero(wins.T)
        rows = Bags.summed(bag, np.arange(len(bag)), np.ones_like(bag)) if len(bag) else Bags(bag, bag, bag)
        return self._merged(close[column], Drawings.joined(pieces)), rows

    def describe(self) -> str:
        label = [f"the most common {' and '.join(self.voted)}"] * bool(self.voted)
        return ", then ".join(label + ([self.merger.describe()] if self.merger else []))
