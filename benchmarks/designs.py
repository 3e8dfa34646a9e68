"""Simulated cohorts for two models, and how the leaderboard's intervals fare on them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from zooaudit.statistics.ranks import LEVEL
from zooaudit.statistics.spread import Sample, Spread

IDS = pl.Series([f"{n:05}" for n in range(10_000)])
UNEVEN = {
    "30 groups of 200 / rank": [200 // rank for rank in range(1, 31)],
    "Groups of 500, 200, 100 and 27 of 10": [500, 200, 100] + [10] * 27,
    "Groups of 200 and four of 5": [200, 5, 5, 5, 5],
}


class Design(NamedTuple):
    draw: Callable  # from a random generator to the samples, each with a row for both models
    truths: tuple[float, float]


def sample(scores, groups=None, start=0):
    return Sample(np.asarray(scores, float), groups, IDS[start : start + len(scores[0])])


def labels(sizes):
    return np.repeat(np.arange(len(sizes)), sizes)


def separate(*campaigns, same_ids=False):
    """Independent campaigns, each given as its subjects and the two accuracies."""
    starts = np.cumsum([0] + [subjects for subjects, _, _ in campaigns]) * (not same_ids)
    return Design(
        lambda random: [
            sample(random.random((2, subjects)) < [[first], [second]], None, int(start))
            for (subjects, first, second), start in zip(campaigns, starts, strict=False)
        ],
        tuple(np.mean(campaigns, axis=0)[1:]),
    )


def by_group(random, groups):
    return random.random((2, len(groups))) < random.beta(2, 2, (2, groups.max() + 1))[:, groups]


def grouped(sizes):
    groups = labels(sizes)
    return Design(lambda random: [sample(by_group(random, groups), groups)], (0.5, 0.5))


def averaged(runs, subjects, accuracy):
    def draw(random):
        return [sample([random.random(subjects) < accuracy, random.binomial(runs, accuracy, subjects) / runs])]

    return Design(draw, (accuracy, accuracy))


def shared(campaigns, correlation, subjects=100, accuracy=0.7):
    """A campaign keeps each common score, or draws its own."""

    def draw(random):
        common, *own = random.random((1 + campaigns, 2, subjects)) < accuracy
        return [sample(np.where(random.random(subjects) < correlation**0.5, common, each)) for each in own]

    return Design(draw, (accuracy, accuracy))


def shared_groups(campaigns, correlation, sizes):
    groups = labels(sizes)

    def draw(random):
        common, *own = (by_group(random, groups) for _ in range(1 + campaigns))
        kept = random.random((campaigns, len(sizes))) < correlation**0.5
        return [sample(np.where(keeps[groups], common, each), groups) for keeps, each in zip(kept, own, strict=True)]

    return Design(draw, (0.5, 0.5))


def half_shared_sites(random):
    groups = np.arange(600) % 20
    scores = by_group(random, groups)
    return [sample(scores[:, at : at + 400], groups[at : at + 400], at) for at in (0, 200)]


def crossed(random):
    scores = random.random((2, 400)) < 0.7
    return [sample(scores, np.arange(400) % 20), sample(scores, np.arange(400) // 20), sample(scores)]


def never_right_alone(random):
    return [sample(random.random(100) < [[0.7], [0.6]])]


EQUAL = {
    **{
        f"{subjects:,} subjects at 50% to 99.7%": [separate((subjects, p, p)) for p in (0.5, 0.7, 0.9, 0.97, 0.997)]
        for subjects in (10, 30, 100, 1000)
    },
    **{f"{groups} groups of 20": [grouped([20] * groups)] for groups in (5, 20)},
    **{name: [grouped(sizes)] for name, sizes in UNEVEN.items()},
    "One run against the mean of 5 (100 subjects, 98%)": [averaged(5, 100, 0.98)],
    "One run against the mean of 10 (50 subjects, 97%)": [averaged(10, 50, 0.97)],
    "99% against 95% on 10 or 30 subjects, and 70% against 74% on 5,000": [
        separate((subjects, 0.99, 0.95), (5000, 0.7, 0.74)) for subjects in (10, 30)
    ],
    "12 campaigns of 10 subjects at 90%": [separate(*[(10, 0.9, 0.9)] * 12)],
    "2 or 3 campaigns on the same 100 subjects, with equal scores": [shared(n, 1) for n in (2, 3)],
    "The same with half-correlated scores": [shared(n, 0.5) for n in (2, 3)],
    "3 half-correlated campaigns on the same 5 or 20 groups": [shared_groups(3, 0.5, [20] * n) for n in (5, 20)],
    "2 campaigns on the same 20 groups, sharing half their subjects": [Design(half_shared_sites, (0.5, 0.5))],
    "3 campaigns with equal scores, each grouped another way": [Design(crossed, (0.7, 0.7))],
}
UNEQUAL = {
    "80% against 60% on 100 subjects": [separate((100, 0.8, 0.6))],
    "70% against 60% on 100, the weaker never right alone": [Design(never_right_alone, (0.7, 0.6))],
    "70% against 60% on 3 campaigns of 100": [separate(*[(100, 0.7, 0.6)] * 3)],
    "The same, with ids that merely coincide": [separate(*[(100, 0.7, 0.6)] * 3, same_ids=True)],
}


def simulate(design, cohorts, seed=0):
    """The shares of cohorts with a lead, with the worse-covered score covered, and with the difference covered."""
    random, outcomes = np.random.default_rng(seed), []
    for _ in range(cohorts):
        samples = design.draw(random)
        spread, means = Spread.of(samples), np.mean([each.scores.mean(axis=1) for each in samples], axis=0)
        [gap], [p] = spread.differences(np.array([0]), np.array([1]), means[:1] - means[1:])
        found = [spread.interval(0, means[0]), spread.interval(1, means[1]), gap]
        truths = [*design.truths, design.truths[0] - design.truths[1]]
        outcomes.append([p < LEVEL, *(low <= truth <= high for (low, high), truth in zip(found, truths, strict=True))])
    leads, first, second, difference = np.mean(outcomes, axis=0)
    return leads, min(first, second), difference
