"""The statistics that need no ledger, against a listing of every case or a figure worked out on paper."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import numpy as np
import pytest

from zooaudit.statistics.ranks import Spread, holm
from zooaudit.statistics.subsets import distinct_subsets, every_subset, random_subsets
from zooaudit.statistics.votes import chances
from zooaudit.statistics.worth import Bootstrap, worth

MULTISETS = np.array([counts for counts in product(range(4), repeat=3) if sum(counts)])


def subsets(counts, size):
    """What each subset takes of each member, with the number of ways to draw it."""
    items = [member for member, count in enumerate(counts) for _ in range(count)]
    return Counter(tuple(map(drawn.count, range(len(counts)))) for drawn in combinations(items, size))


def test_distinct_subsets_are_counted():
    expected = [[len(subsets(counts, size)) for size in range(8)] for counts in MULTISETS]
    assert distinct_subsets(MULTISETS, 7).tolist() == expected
    assert distinct_subsets(np.ones((1, 60), int), 25)[0, [2, 25]].tolist() == [comb(60, 2), 1e9]


@pytest.mark.parametrize("most", [1, 2, 5, 9])
def test_every_subset_is_listed_once_with_its_ways(most):
    sizes = np.minimum(MULTISETS.sum(axis=1), most)
    found = zip(*(column.tolist() for column in every_subset(MULTISETS, sizes)), strict=True)
    assert sorted(found) == sorted(
        (owner, list(taken), ways, comb(sum(counts), size))
        for owner, (counts, size) in enumerate(zip(MULTISETS, sizes, strict=True))
        for taken, ways in subsets(counts, size).items()
    )


def test_ways_stay_exact_past_64_bits():
    _, taken, ways, whole = every_subset(np.array([[100, 100]]), np.array([25]))
    assert ways.tolist() == [comb(100, a) * comb(100, b) for a, b in taken.tolist()]
    assert set(whole.tolist()) == {sum(ways.tolist())} == {comb(200, 25)}


def test_random_subsets_are_drawn_evenly_and_without_replacement():
    cases, times = [([1, 0, 2, 3], 3), ([2, 1, 1, 0], 2), ([1, 1, 0, 0], 2)], 10_000
    counts, sizes = (np.array(column * times) for column in zip(*cases, strict=True))
    drawn = random_subsets(counts, sizes, np.random.RandomState(0))
    for at, (multiset, size) in enumerate(cases):
        shares = {taken: n / times for taken, n in Counter(map(tuple, drawn[at :: len(cases)].tolist())).items()}
        expected = {taken: ways / comb(sum(multiset), size) for taken, ways in subsets(multiset, size).items()}
        assert shares == pytest.approx(expected, abs=0.02)


def test_the_chance_to_win_a_vote_is_that_over_every_subset():
    rng = random.Random(0)
    for _ in range(150):
        own, abstentions, largest = rng.randint(1, 4), rng.randrange(3), rng.randint(1, 9)
        rivals = [rng.randint(1, 3) for _ in range(rng.randrange(3))]
        counts, expected = [abstentions, own, *rivals], []
        for size in (min(size, sum(counts)) for size in range(1, largest + 1)):
            wins = sum(
                Fraction(ways, votes.count(votes[0]))
                for (_, *votes), ways in subsets(counts, size).items()
                if 0 < votes[0] == max(votes)
            )
            expected.append(Fraction(wins, comb(sum(counts), size)))
        assert [Fraction(*ratio) for ratio in chances(own, rivals, abstentions, largest)] == expected, counts


@pytest.mark.parametrize(
    ("score", "expected"), [(49, "below"), (50, 1), (55, Fraction(5, 4)), (70, 3), (75, Fraction(7, 2)), (80, "above")]
)
def test_worth_is_where_the_curve_first_passes_the_score(score, expected):
    assert worth([Fraction(point, 100) for point in (50, 70, 70, 80, 60)], Fraction(score, 100)) == expected


def flat(*points, subjects=200):
    return np.repeat(np.array(points)[:, None], subjects, axis=1)


@pytest.mark.parametrize(
    ("score", "ends"),
    [(0.0625, ("below", "below")), (0.25, ("below", 1)), (0.5625, (2.25, 2.25)), (0.75, ("above", "above"))],
)
def test_subjects_that_are_all_alike_leave_doubt_only_near_one_volunteer(score, ends):
    assert Bootstrap(flat(0.25, 0.5, 0.75), None).interval(np.full(200, score)) == ends


def test_on_a_straight_curve_the_worth_has_the_interval_of_the_mean():
    scores = np.arange(400) % 2.0
    low, high = Bootstrap(flat(0, 1, subjects=400), None).interval(scores)
    assert (low, high) == pytest.approx((1.5 - 1.96 / 40, 1.5 + 1.96 / 40), abs=0.005)
    low, high = Bootstrap(flat(0, 1, subjects=400), np.arange(400) % 100).interval(scores)
    assert (low, high) == pytest.approx((1.5 - 1.98 / 20, 1.5 + 1.98 / 20), abs=0.011)


def test_too_few_subjects_or_groups_give_no_interval_and_no_spread():
    for subjects, groups in ((3, None), (200, np.arange(200) % 2)):
        assert Bootstrap(flat(0, 1, subjects=subjects), groups).interval(np.zeros(subjects)) is None
        assert Spread.of([np.zeros(subjects)], groups) is None


def test_holm_scales_by_rank_and_never_falls_or_passes_one():
    assert holm(np.array([0.04, 0.01, 0.6, 0.011, 0.7])).tolist() == pytest.approx([0.12, 0.05, 1, 0.05, 1])


@pytest.mark.parametrize("subjects", [50, 20_000])  # the second is worked through in several lots
def test_a_spread_holds_the_variance_of_each_mean_and_each_paired_difference(subjects):
    series = np.random.RandomState(0).random_sample((4, subjects))
    spread = Spread.of(series, None)
    assert (spread.clusters, spread.fits(4), spread.fits(3)) == (subjects, True, False)
    assert spread.own == pytest.approx(series.var(axis=1, ddof=1) / subjects)
    first, second = np.nonzero(~np.eye(4, dtype=bool))
    expected = (series[first] - series[second]).var(axis=1, ddof=1) / subjects
    assert spread.of_differences(first, second) == pytest.approx(expected)
    assert not Spread(subjects, spread.own, spread.between[::-1]).fits(4)
