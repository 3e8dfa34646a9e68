"""How often the 95% intervals hold the truth, on simulated cohorts. Run it to print the tables of docs/scoring.md."""

from fractions import Fraction

import numpy as np
from designs import EQUAL, UNEQUAL, UNEVEN, labels, simulate

from zooaudit.statistics import votes
from zooaudit.statistics.intervals import Difference
from zooaudit.statistics.worth import Bootstrap, worth

COHORTS = 3000
ITEMS = 9
CURVES = np.array([[top / bottom for top, bottom in votes.chances(n, [ITEMS - n], 0, ITEMS)] for n in range(ITEMS + 1)])


def cohort(random, groups):
    """Subjects of one group are alike in difficulty, for the volunteers and for the model."""
    subjects = len(groups)
    ease = 0.9 + random.normal(0, 0.6, groups[-1] + 1)[groups] + random.normal(0, 0.6, subjects)
    right = random.binomial(ITEMS, 1 / (1 + np.exp(-ease)))
    run = random.random_sample(subjects) < 1 / (1 + np.exp(-ease - 0.5))
    return right, run.astype(float)


def inflation(right):
    """A vote for the label that the others' tie would have split."""
    return np.where(right == 5, 5 / 18, 0) + np.where(right == 4, 5 / 18, 0)


def of_compare(groups, trials):
    """Of worth, of the difference from the average volunteer and of the inflation; and the power at `detectable`."""
    random = np.random.RandomState(0)
    right, run = cohort(random, np.arange(1_000_000))
    true_worth = worth([Fraction(point) for point in CURVES[right].mean(axis=0)], Fraction(run.mean()))
    truths = ((run - right / ITEMS).mean(), inflation(right).mean())
    held, estimates, detectable = [], [], []
    for _ in range(trials):
        right, run = cohort(random, groups)
        ends = [{"below": -np.inf, "above": np.inf}.get(e, e) for e in Bootstrap(CURVES[right].T, groups).interval(run)]
        found = [Difference.of(each, groups) for each in (run - right / ITEMS, inflation(right))]
        covers = [each.interval.low <= truth <= each.interval.high for each, truth in zip(found, truths, strict=True)]
        held.append([ends[0] <= true_worth <= ends[1], *covers])
        estimates.append(found[0].interval.low - truths[0])
        detectable.append(found[0].detectable)
    return *np.mean(held, axis=0), np.mean(np.array(estimates) + np.mean(detectable) > 0)


def row(name, *cells):
    """A cell is a share, or the range of several."""
    ends = (dict.fromkeys(f"{100 * end:.1f}" for end in (np.min(cell), np.max(cell))) for cell in cells)
    print("|", name, "|", " | ".join(" to ".join(each) + "%" for each in ends), "|", flush=True)


if __name__ == "__main__":
    for models, leads, table in (("Equal", "False leads", EQUAL), ("Unequal", "Leads found", UNEQUAL)):
        print(f"| {models} models | {leads} | Score covered | Difference covered |\n|---|--:|--:|--:|")
        for name, designs in table.items():
            row(name, *zip(*(simulate(design, COHORTS) for design in designs), strict=True))
        print()
    print("| Cohort | Worth covered | Difference covered | Inflation covered | `detectable` found |")
    print("|---|--:|--:|--:|--:|")
    even = {f"{n:,} subjects": [1] * n for n in (30, 100, 1000)}
    even |= {f"{groups} groups of {size}": [size] * groups for groups, size in ((10, 10), (40, 25))}
    for name, sizes in (even | UNEVEN).items():
        row(name, *of_compare(labels(sizes), 1000))
