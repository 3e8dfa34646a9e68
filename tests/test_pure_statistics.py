"""The statistics that need no ledger, against a listing of every case or a figure worked out on paper."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import msgspec
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from zooaudit.statistics.intervals import Difference, interval
from zooaudit.statistics.jackknife import Jackknife, products
from zooaudit.statistics.ranks import LEVEL, holm
from zooaudit.statistics.spread import Sample, Spread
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


def sample(scores, groups=None, prefix=""):
    return Sample(scores, groups, pl.Series([f"{prefix}{n:05}" for n in range(scores.shape[1])]))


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
        assert Spread.of([sample(np.zeros((1, 50))), sample(np.zeros((1, subjects)), groups)]) is None


def test_holm_scales_by_rank_and_never_falls_or_passes_one():
    assert holm(np.array([0.04, 0.01, 0.6, 0.011, 0.7])).tolist() == pytest.approx([0.12, 0.05, 1, 0.05, 1])


@pytest.mark.parametrize("subjects", [50, 20_000])  # the second is worked through in several lots
def test_the_jackknife_gives_the_covariances_of_means_whatever_the_order_of_the_sums(subjects):
    random = np.random.RandomState(0)
    scores = random.random_sample((4, subjects))
    pulls, shuffled = (Jackknife.of(each, None).pulls for each in (scores, scores[:, random.permutation(subjects)]))
    assert products(pulls, pulls) == pytest.approx(np.cov(scores) / subjects, rel=1e-6)
    assert products(pulls, pulls).tolist() == products(shuffled, shuffled.copy()).tolist()


@st.composite
def samples(draw):
    subjects = draw(st.integers(10, 40))
    scores = draw(arrays(float, (3, subjects), elements=st.sampled_from([0, 1, 1, 0.5, 1 / 3])))
    others = draw(st.none() | st.lists(st.integers(-2, 9), min_size=subjects - 5, max_size=subjects - 5))
    return sample(scores, others and np.array([-2, 0, 3, 5, 10**12, *others]), draw(st.sampled_from(["", "other"])))


FIRST, SECOND = np.nonzero(~np.eye(3, dtype=bool))


def findings(campaigns):
    """Each series' mean and interval, and each ordered pair's gap, interval and p."""
    spread, means = Spread.of(campaigns), np.mean([each.scores.mean(axis=1) for each in campaigns], axis=0)
    assert msgspec.json.decode(msgspec.json.encode(spread), type=Spread) == spread
    gaps = means[FIRST] - means[SECOND]
    own = [(mean, *spread.interval(series, mean)) for series, mean in enumerate(means)]
    return np.array(own), np.column_stack([gaps, *spread.differences(FIRST, SECOND, gaps)])


@given(st.lists(samples(), min_size=1, max_size=3))
def test_an_interval_holds_its_estimate_stays_in_range_and_agrees_with_p(campaigns):
    own, pairs = findings(campaigns)
    assert all(0 <= low <= mean <= high <= 1 and low < high for mean, low, high in own)
    assert all(-1 <= low <= gap <= high <= 1 and (p < LEVEL) != (low <= 0 <= high) for gap, low, high, p in pairs)


@given(samples(), st.integers(1, 3))
def test_a_campaign_or_copies_of_it_give_what_compare_gives(campaign, copies):
    (own, pairs), (scores, groups, _) = findings([campaign] * copies), campaign
    assert own[:, 1:] == pytest.approx(np.array([interval(row, groups) for row in scores]), abs=1e-6)
    alone = [Difference.of(row, groups) for row in scores[FIRST] - scores[SECOND]]
    assert pairs[:, 1:] == pytest.approx(np.array([(*each.interval, each.p_value) for each in alone]), abs=1e-6)


@given(samples(), st.data())
def test_the_order_of_subjects_changes_nothing(campaign, data):
    scores, groups, _ = campaign
    order = data.draw(st.permutations(range(scores.shape[1])))
    shuffled = sample(scores[:, order], None if groups is None else groups[order])
    assert Spread.of([shuffled]) == Spread.of([campaign])
    assert interval(shuffled.scores[0], shuffled.groups) == interval(scores[0], groups)


def test_a_small_campaign_with_no_spread_widens_the_overall_interval():
    small, large = sample(np.ones((1, 10))), sample((np.arange(2000)[None] < 1400) * 1.0)
    assert Spread.of([small, large]).interval(0, 0.85) == pytest.approx((0.68, 0.88), abs=0.01)


def test_no_lead_is_found_against_the_difference():
    spread = msgspec.convert(STORED | {"between": {"shift": [-0.5], "error": [0.01], "freedom": [9]}}, Spread)
    [(low, high)], [p] = spread.differences(np.array([1]), np.array([0]), np.array([0.1]))
    assert (low < 0 < high, p) == (True, 1)


def test_a_spread_may_have_no_series():
    spread, none = Spread.of([sample(np.zeros((0, 20)), np.arange(20) % 5)] * 2), np.array([], int)
    assert (spread.fits(0), spread.fits(1)) == (True, False)
    assert spread.differences(none, none, np.array([]))[0] == []


STORED = {"own": {"shift": [0, 0], "error": [0.1, 0.1], "freedom": [9, 9]}}


@pytest.mark.parametrize(
    "damage",
    [
        {"error": [0]},
        {"error": [float("nan")]},
        {"freedom": [0]},
        {"freedom": [float("inf")]},
        {"shift": [2]},
        {"shift": []},
        {"shift": [], "error": [], "freedom": []},
        {"more": []},
    ],
)
def test_a_damaged_spread_is_refused(damage):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(STORED | {"between": {"shift": [0], "error": [0.1], "freedom": [9]} | damage}, Spread)
