"""The crowd curve: what the aggregate of k of a subject's items scores, on average over all such subsets."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, sqrt

import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.audit.comparison.panel import BATCH, Draws, Mean, Panel, Shares, Terms, Total
from zooaudit.scoring.scorers.category import Category
from zooaudit.statistics import subsets, votes
from zooaudit.statistics.worth import LARGEST_CROWD
from zooaudit.support import progress
from zooaudit.support.ragged import Integers, batches
from zooaudit.support.threads import in_threads

MOST_OF_A_SUBJECT = 30_000  # distinct subsets of one size, up to which a point is exact
MOST_OF_A_COHORT = 1_000_000  # a tenth of that where aggregating or scoring is slow
MOST_ERROR = 0.002
_STANDARD_ERRORS = 3  # in the error that is stated
_FIRST_SAMPLE = 4000


@dataclass
class Curve:
    panel: Panel
    is_held_out: bool  # scored against each item that was not drawn, in place of the reference

    @cached_property
    def subjects(self) -> NDArray[np.bool_]:
        return self.panel.has_two | (not self.is_held_out)

    @cached_property
    def _bags(self) -> Integers:
        return self.panel.bags_of(self.subjects)

    @cached_property
    def largest(self) -> int:
        return min(LARGEST_CROWD, int(np.median(self.panel.sizes[self._bags])) - self.is_held_out)

    @cached_property
    def points(self) -> list[Mean]:
        """For crowds of 1, 2 and so on."""
        if not self.subjects.any():
            return []
        if isinstance(self.panel.grader.scorer, Category):
            return self._by_formula()
        sizes = range(1, self.largest + 1)
        steps = [k for k in sizes if k == 1 or not np.array_equal(self._sizes(k), self._sizes(k - 1))]
        points = {}
        with progress.step("Drawing crowds", len(steps)) as step:
            found = in_threads(self._point, steps, workers=1 if self.panel.is_slow else 2, ahead=len(steps))
            for k, point in zip(steps, found, strict=True):
                points[k] = point
                step.done += 1
        return [points[max(each for each in steps if each <= k)] for k in sizes]

    def _by_formula(self) -> list[Mean]:
        """A label's chance to win depends only on the numbers of votes, which many subjects have in common."""
        panel, rows = self.panel, self.panel.items.rows
        table = pl.DataFrame({"bag": rows.bag, "item": rows.item, "count": rows.count})
        count, is_valid = pl.col("count"), pl.col("item") > 0
        bags = table.group_by("bag").agg(votes=count.filter(is_valid).sort(), size=count.sum())
        if self.is_held_out:  # each item in turn is the target, and the others vote
            targets = table.filter(is_valid, panel.sizes[rows.bag] > 1)
        else:
            labels = {part["category"]: item for item, part in enumerate(panel.parts) if part}
            same = np.array([labels.get(part["category"], -1) if part else -1 for part in panel.references.parts])
            targets = table.filter(rows.item == same[panel.references.rows.item][rows.bag])
        cases = targets.join(bags, "bag").group_by("count", "votes", "size").agg("bag").sort("count", "votes", "size")
        chances = np.zeros((cases.height, self.largest, 2), object)
        for at, (own, given, size) in enumerate(cases.drop("bag").iter_rows()):
            abstentions = size - sum(given)
            given.remove(own)
            chances[at] = votes.chances(own - self.is_held_out, given, abstentions, self.largest)
            chances[at] *= (own, size) if self.is_held_out else (1, 1)
        times = cases["bag"].list.len().to_numpy().astype(np.int64)
        bag = np.concatenate([rows.bag[:0], *cases["bag"].to_numpy()])
        points = []
        for numerators, denominators in chances.transpose(1, 2, 0):
            exact = sum(map(Fraction, numerators * times.astype(object), denominators, strict=True), Fraction(0))
            by_bag = np.bincount(bag, np.repeat((numerators / denominators).astype(float), times), len(panel.sizes))
            points.append(panel.mean(Total(exact, by_bag.astype(np.float64)), self.subjects))
        return points

    def _sizes(self, k: int) -> Integers:
        """Of each bag's subsets. Leaving one out of a random subset gives a random subset of one fewer."""
        rows, merger = self.panel.items.rows, self.panel.aggregator.merger
        sizes = np.minimum(k, self.panel.sizes - self.is_held_out)
        are_all_valid = rows.item[rows.starts] > 0
        return np.asarray(sizes - (bool(merger and merger.leaves_one_out) & are_all_valid & (sizes % 2 == 0)))

    @cached_property
    def _distinct(self) -> NDArray[np.float64]:
        distinct = np.zeros((len(self.panel.sizes), self.largest + 1))
        for bags, table in self.panel.tables(self._bags, np.ones_like(self._bags)):
            distinct[bags] = subsets.distinct_subsets(table.counts, self.largest)
        return distinct

    def _scores(self, owner: Integers, drawn: Draws, others: Integers) -> Terms:
        """Of each subset. If the curve is held out, it is scored against `others`, which count the same items."""
        panel, aggregates = self.panel, self.panel.aggregate(drawn.bags())
        if not self.is_held_out:
            return panel.agreement(panel.references, aggregates, owner)
        return panel.agreement(Shares.of(panel.items.parts, Draws(drawn.items, others).bags()), aggregates)

    def _point(self, k: int) -> Mean:
        panel, sizes = self.panel, self._sizes(k)
        distinct = self._distinct[self._bags, sizes[self._bags]].astype(np.int64)
        most = MOST_OF_A_COHORT // (10 if panel.is_slow else 1)
        is_exact = distinct.max() <= MOST_OF_A_SUBJECT and distinct.sum() <= most
        is_listed = is_exact | (distinct <= max(2, MOST_OF_A_SUBJECT // len(distinct)))
        total = panel.total()
        for bags, (items, counts) in panel.tables(self._bags[is_listed], distinct[is_listed]):
            row, taken, ways, out_of = subsets.every_subset(counts, sizes[bags])
            for part in batches(panel.sizes[bags[row]], BATCH):
                at = row[part]
                scores = self._scores(bags[at], Draws(items[at], taken[part]), counts[at] - taken[part])
                total.add(scores.into(bags[at], ways[part], out_of[part]))
        if is_listed.all():
            return panel.mean(total, self.subjects)
        error = self._sample(self._bags[~is_listed], sizes, total)
        return panel.mean(total, self.subjects)._replace(error=error)

    def _sample(self, sampled: Integers, sizes: Integers, total: Total) -> float:
        """Draws from each of these bags until the error is small enough, adds their means, and gives the error."""
        random, count = np.random.RandomState(0), len(sizes)
        sums, squares, drawn = np.zeros(count), np.zeros(count), 0
        wanted = max(2, _FIRST_SAMPLE // len(sampled))
        while True:
            for bags, (items, counts) in self.panel.tables(sampled, np.full(len(sampled), wanted - drawn)):
                rows = np.repeat(np.arange(len(bags)), wanted - drawn)
                for batch in batches(counts.sum(axis=1)[rows], BATCH):
                    owner, whole = bags[rows[batch]], Draws(items[rows[batch]], counts[rows[batch]])
                    taken = subsets.random_subsets(whole.counts, sizes[owner], random)
                    others = whole.counts - taken
                    if self.is_held_out and items.shape[1] > 2 * LARGEST_CROWD:  # some stand for all, within the error
                        others = subsets.random_subsets(others, np.full(len(owner), LARGEST_CROWD), random)
                    scores = self._scores(owner, Draws(whole.items, taken), others).by_bag(len(owner))
                    np.add.at(sums, owner, scores)
                    np.add.at(squares, owner, scores**2)
            drawn = wanted
            variance = max(0.0, float((squares - sums**2 / drawn).sum())) / (drawn - 1) / drawn
            # What no draw has shown may still happen once in so many.
            error = _STANDARD_ERRORS * sqrt(variance + 1 / drawn**2) / len(self._bags)
            if error < MOST_ERROR:
                total.by_bag += sums / drawn
                total.exact += Fraction(float(sums.sum())) / drawn
                return error
            wanted = ceil(drawn * 1.05 * (error / MOST_ERROR) ** 2)
