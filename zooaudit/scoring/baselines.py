"""The figures that a run is set beside. To add one, add it to BASELINES."""

from collections.abc import Callable
from typing import NamedTuple

from zooaudit.records import MAJORITY, Cohort
lazy from zooaudit.frozen import Crowd
lazy from zooaudit.scoring.figures import Figure
lazy from zooaudit.scoring.grader import Grader

type Compute = Callable[[Grader, Crowd], Figure | None]  # None where it is not defined


class Baseline(NamedTuple):
    label: str
    compute: Compute
    describe: Callable[[Cohort], str]  # how it is weighted, or why it is not defined
    by_volunteers: bool = True  # and so not independent of a reference that they made
    by_subject: bool = True  # has it a mean for each subject, and so an interval?


def _average(grader: Grader, crowd: Crowd) -> Figure | None:
    return grader.mean(crowd.responses) if crowd.responses else None


def _describe_average(cohort: Cohort) -> str:
    if not cohort.responses:
        return "not defined, because no volunteer responses are recorded."
    return (
        "the mean of the item scores within each subject, then the plain mean over subjects. "
        "Responses are never pooled."
    )


def _consensus(grader: Grader, crowd: Crowd) -> Figure | None:
    aggregate = crowd.responses.commonest() if crowd.by_majority and crowd.responses else crowd.consensus
    return grader.mean(aggregate) if aggregate else None


def _describe_consensus(cohort: Cohort) -> str:
    if not cohort.consensus:
        return "not defined, because the campaign names no aggregate of the volunteers."
    if "consensus" in cohort.aggregated:
        return "the aggregate of each subject's items, scored like a run; k tied aggregates weigh 1/k each."
    if cohort.consensus == MAJORITY:
        return "each subject's most common item; k tied items weigh 1/k each."
    return "one published aggregate answer for each subject, scored like a run."


def _describe_permutation(cohort: Cohort) -> str:
    return (
        "every reference scored as the answer to every subject, its own included: "
        f"the exact mean over all {cohort.size**2:,} pairs."
    )


BASELINES = {
    "average_volunteer": Baseline("Average volunteer", _average, _describe_average),
    "majority_volunteer": Baseline("Volunteer consensus", _consensus, _describe_consensus),
    "permutation": Baseline(
        "Permutation baseline",
        lambda grader, _: grader.all_pairs(),
        _describe_permutation,
        by_volunteers=False,
        by_subject=False,
    ),
}


def compute_baselines(grader: Grader, crowd: Crowd) -> dict[str, Figure]:
    """Those that are defined."""
    return {name: figure for name, baseline in BASELINES.items() if (figure := baseline.compute(grader, crowd))}


def label(figure: str, consensus_label: str | None) -> str:
    """What reports call a baseline. A run goes by its name."""
    if figure == "majority_volunteer" and consensus_label:
        return consensus_label
    return BASELINES[figure].label if figure in BASELINES else figure
