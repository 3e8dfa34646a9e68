"""Each item against the aggregate of the subject's other items, which it had no part in making."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from zooaudit.aggregation.bags import Bags
from zooaudit.aggregation.clusters import Clusters
from zooaudit.audit.comparison.panel import Draws, Mean, Panel, Shares, product
from zooaudit.support.ragged import Integers

_MANY = 50  # distinct drawings of a subject, past which clustering them anew for each is the slower way


class LeftOut(NamedTuple):
    volunteers: Mean
    with_own_vote: Mean
    aggregates: Shares  # by subject and channel, for runs to be scored against


def _pooled(aggregates: Shares, owner: Integers, ways: Integers, out_of: Integers) -> tuple[Integers, ...]:
    """Leaving out one item or another mostly gives the same aggregate, which a run then meets only once."""
    rows = aggregates.rows
    whole = product(aggregates.whole, out_of[rows.bag])
    base = int(whole.max(initial=0)) + 1
    pooled = Bags.summed(owner[rows.bag], rows.item * base + whole, rows.count * ways[rows.bag])
    return pooled.bag, pooled.item // base, pooled.count, pooled.item % base


def _without_each(panel: Panel) -> Iterator[tuple[Integers, Draws, Shares]]:
    """Batches of bags, with the aggregates that each leaves without one copy of each of its items."""
    bags = panel.bags_of(panel.has_two)
    for owners, table in panel.tables(bags, panel.items.rows.widths[bags]):
        width = table.items.shape[1]
        if width > _MANY and isinstance(panel.aggregator.merger, Clusters):
            for at, (items, counts) in enumerate(zip(*table, strict=True)):
                aggregates = panel.of_merged(*panel.aggregator.clusters_without_each(items, counts))
                yield owners[at : at + 1], Draws(items[None], counts[None]), aggregates
        else:
            others = (table.counts[:, None, :] - np.eye(width, dtype=np.int64)).reshape(-1, width)
            yield owners, table, panel.aggregate(Draws(np.repeat(table.items, width, axis=0), others).bags())


def leave_one_out(panel: Panel) -> LeftOut | None:
    """None if no subject has two items."""
    with_own_vote = panel.mean_agreement(panel.aggregate(panel.items.rows), panel.items, panel.has_two)
    if with_own_vote is None:
        return None
    total, pieces, parts, so_far = panel.total(), [], [], 0
    for owners, (items, counts), aggregates in _without_each(panel):
        owner, ways = np.repeat(owners, items.shape[1]), counts.ravel()
        left_out = Shares.of(panel.items.parts, Bags(np.arange(items.size), items.ravel(), np.ones_like(ways)))
        total.add(panel.agreement(aggregates, left_out).into(owner, ways, panel.sizes[owner]))
        bag, item, count, whole = _pooled(aggregates, owner, ways, panel.sizes[owner])
        pieces.append((bag, item + so_far, count, whole))
        parts.append(aggregates.parts)
        so_far += len(aggregates.parts)
    bag, item, count, whole = map(np.concatenate, zip(*pieces, strict=True))
    order = np.argsort(bag, kind="stable")
    pooled = Shares(panel.referee.joined(parts), Bags(bag, item, count).where(order), whole[order])
    return LeftOut(panel.mean(total, panel.has_two), with_own_vote, pooled)
