import runpy
from pathlib import Path

import numpy as np
import pytest

from zooaudit.statistics.intervals import Difference, interval, paired_interval

DESIGNS = runpy.run_path(Path(__file__).parents[1] / "benchmarks" / "designs.py")
TRIALS = 3000
GROUPS = np.repeat(np.arange(20), 5)
UNEQUAL = np.repeat(np.arange(20), [2] * 10 + [8] * 10)

# Each gives 100 scores; then their true mean, and their groups.
WORLDS = {
    "rarely right": (lambda rng: rng.random(100) < 0.05, 0.05, None),
    "often right": (lambda rng: rng.random(100) < 0.36, 0.36, None),
    "nearly always right": (lambda rng: rng.random(100) < 0.9, 0.9, None),
    "half credit": (lambda rng: rng.choice([0, 0.5, 1], 100, p=[0.36, 0.38, 0.26]), 0.45, None),
    "skewed means": (lambda rng: rng.beta(0.5, 2, 100), 0.2, None),
    "clustered": (lambda rng: rng.random(100) < rng.beta(2, 3, 20)[GROUPS], 0.4, GROUPS),
    "unequal clusters": (lambda rng: rng.random(100) < rng.beta(2, 3, 20)[UNEQUAL], 0.4, UNEQUAL),
}


@pytest.mark.parametrize("world", WORLDS)
def test_an_interval_covers_about_95_percent_at_100_subjects(world):
    draw, truth, groups = WORLDS[world]
    rng = np.random.default_rng(1)
    found = [interval(draw(rng).astype(float), groups) for _ in range(TRIALS)]
    assert all(0 <= low <= high <= 1 for low, high in found)
    assert 0.93 <= np.mean([low <= truth <= high for low, high in found]) <= 0.975


@pytest.mark.parametrize("groups", [None, GROUPS], ids=["subjects", "groups"])
def test_so_does_the_paired_one(groups):
    rng, covered = np.random.default_rng(2), 0
    for _ in range(TRIALS):
        ease = rng.beta(2, 2, 100) if groups is None else rng.beta(2, 2, 20)[groups]
        low, high = paired_interval((rng.random(100) < ease) * 1.0, rng.binomial(10, 0.8 * ease) / 10, groups)
        covered += low <= 0.1 <= high
    assert 0.93 <= covered / TRIALS <= 0.97


def test_too_few_give_none_and_equal_scores_no_certainty():
    assert interval(np.ones(9)) is None
    assert interval(np.ones(100), np.arange(100) % 4) is None
    assert interval(np.ones(100)) == pytest.approx((0.954, 1), abs=0.001)  # as 102 of 104
    assert paired_interval(np.ones(100), np.ones(100)) == pytest.approx((-0.0275, 0.0275), abs=0.0001)


def test_groups_that_differ_near_the_ceiling_are_covered():
    rng, groups = np.random.default_rng(3), np.repeat(np.arange(10), 50)
    found = [interval((rng.random(500) < rng.beta(9, 1, 10)[groups]) * 1.0, groups) for _ in range(1500)]
    assert np.mean([low <= 0.9 <= high for low, high in found]) >= 0.92


@pytest.mark.parametrize(
    "name",
    [
        "Groups of 500, 200, 100 and 27 of 10",
        "Groups of 200 and four of 5",
        "One run against the mean of 10 (50 subjects, 97%)",
        "99% against 95% on 10 or 30 subjects, and 70% against 74% on 5,000",
        "12 campaigns of 10 subjects at 90%",
        "2 or 3 campaigns on the same 100 subjects, with equal scores",
        "2 campaigns on the same 20 groups, sharing half their subjects",
        "3 campaigns with equal scores, each grouped another way",
    ],
)
def test_equal_models_seldom_differ(name):
    leads, *coverages = DESIGNS["simulate"](DESIGNS["EQUAL"][name][0], 400)
    assert leads <= 0.065
    assert min(coverages) >= 0.92


def test_caution_does_not_cost_the_findings():
    found = [DESIGNS["simulate"](design, 400)[0] for [design] in DESIGNS["UNEQUAL"].values()]
    far_apart, never_right_alone, own_ids, same_ids = found
    assert far_apart >= 0.83
    assert never_right_alone >= 0.9
    assert same_ids >= own_ids - 0.04


@pytest.mark.parametrize(("wins", "is_found"), [(4, False), (5, False), (6, True)])
def test_it_takes_six_wins_and_no_loss_in_100_as_in_the_sign_test(wins, is_found):
    assert (Difference.of((np.arange(100) < wins) * 1.0, None).p_value < 0.05) == is_found


@pytest.mark.parametrize(("subjects", "discordant"), [(100, 0), (1000, 0), (100, 0.4), (1000, 0.2)])
def test_a_difference_of_the_detectable_size_is_found_four_times_in_five(subjects, discordant):
    rng, seen = (
        np.random.default_rng(4),
        np.resize([1.0, -1.0], subjects) * (np.arange(subjects) < discordant * subjects),
    )
    size = Difference.of(seen, None).detectable
    losses = max(0, discordant - size) / 2
    cohorts = rng.choice([1.0, -1.0, 0.0], (600, subjects), p=[losses + size, losses, 1 - 2 * losses - size])
    assert np.mean([Difference.of(each, None).interval.low > 0 for each in cohorts]) == pytest.approx(0.8, abs=0.05)
