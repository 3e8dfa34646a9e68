"""Figures published elsewhere, checked to the precision that they were printed with."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from zooaudit.audit.figures.view import CampaignView
from zooaudit.frozen import Means
from zooaudit.records import Claim
from zooaudit.scoring.baselines import BASELINES
from zooaudit.scoring.figures import RunFigure, exact_sum
from zooaudit.spelling.fraction_text import spell


class ClaimCheck(Struct, frozen=True):
    figure: str
    value: str
    rule: str
    source: str
    holds: bool
    exact: str | None  # the figure itself
    looks_like: str | None  # a known slip that gives the claimed value
    note: str | None  # why there is no figure to check it against
    not_asked: int = 0  # subjects that the run's figure does not cover


def _total(means: Means) -> Fraction:
    """The sum of all answers' scores."""
    return exact_sum(means.numerator.astype(object) * means.count, means.denominator)


def _slips(name: str, view: CampaignView, rules: dict[str, CampaignView]) -> Iterator[tuple[str, Fraction]]:
    result = view.figure(name)
    if result and result.means and result.exact is not None:
        yield "pooled", _total(result.means) / int(result.means.count.sum())
    for rule, other in rules.items():
        if other is not view and (figure := other.figure(name)) and figure.exact is not None:
            yield f"rule:{rule}", figure.exact
    if result is None or result.exact is None or result.exact_match is None:
        return
    yield "exact_match", result.exact_match
    size = view.cohort.size
    if name == "permutation" and size > 1 and view.is_recomputed:
        own = view.grader.mean(view.data.references).exact
        yield "without_self_pairs", (result.exact * size - own) / (size - 1)
    if isinstance(result, RunFigure):
        answered = 0
        for status in ("valid", "invalid", "failed"):  # tools differ in what they count as answered
            if answered := answered + result.answers[status]:
                yield "answered_only", _total(result.means) / answered


def judge(claim: Claim, view: CampaignView, exact: Fraction | None, not_asked: int, slip: str | None) -> ClaimCheck:
    """The verdict on a claim, given the figure. `view` is under any rule, and none of its data is read."""
    rule, holds = rule_of(claim, view), exact is not None and claim.admits(exact)
    if exact is not None:
        note = None
    elif rule not in view.by_rule:
        note = "its rule is withdrawn"
    elif claim.figure not in (*BASELINES, *view.runs):
        note = f"it is no recorded run, and none of {', '.join(BASELINES)}"
    elif view.by_rule[rule].is_recomputed:
        note = "the figure is not defined"
    else:
        note = "its rule was not run: an own scorer needs --run-code"
    return ClaimCheck(claim.figure, claim.value, rule, claim.source, holds, spell(exact), slip, note, not_asked)


def rule_of(claim: Claim, view: CampaignView) -> str:
    *_, in_force = view.by_rule
    return claim.rule or in_force


def _check(claim: Claim, view: CampaignView) -> ClaimCheck:
    under = view.by_rule.get(rule_of(claim, view))
    result = under.figure(claim.figure) if under else None
    exact = result.exact if result else None
    slips = _slips(claim.figure, under, view.by_rule) if under and (exact is None or not claim.admits(exact)) else ()
    looks_like = next((slip for slip, value in slips if claim.admits(value)), None)
    return judge(claim, view, exact, getattr(result, "not_asked", 0), looks_like)


def check_claims(view: CampaignView) -> list[ClaimCheck]:
    return [_check(claim, view) for claim in view.campaign.claims]
