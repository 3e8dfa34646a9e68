"""`compare`: a campaign's runs beside its volunteers, one by one and in crowds."""

from contextlib import nullcontext
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from zooaudit.aggregation import Aggregator
from zooaudit.aggregation.merger import Settings
from zooaudit.audit.comparison.curve import Curve
from zooaudit.audit.comparison.leave_one_out import leave_one_out
from zooaudit.audit.comparison.panel import Mean, Panel
from zooaudit.audit.comparison.results import Crowd, CrowdComparison, Gap, Gaps, LeaveOneOut, Point, Worth
from zooaudit.audit.comparison.slices import BY_REFERENCE, Confusion, Slice, confusions, slice_names, slices
from zooaudit.audit.figures.paired import paired
from zooaudit.audit.figures.shown import Score
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.leaderboard.counting import counted_view
from zooaudit.audit.originals.aggregates import aggregate_settings
from zooaudit.audit.outcome import Outcome
from zooaudit.files import StrPath
from zooaudit.ledger import open_ledger
from zooaudit.scoring.scorers import shape_of
from zooaudit.spelling.fraction_text import spell
from zooaudit.spelling.wording import plural
from zooaudit.statistics import intervals
from zooaudit.statistics.worth import Bootstrap, Bound, worth
from zooaudit.support.ragged import Integers
from zooaudit.support.threads import meanwhile

Subjects = NDArray[np.bool_]


class Comparison(Outcome, frozen=True):
    campaign: str
    rule: str
    subjects: int  # that count
    consensus_label: str | None
    aggregate: str | None  # how it is made
    leave_one_out: LeaveOneOut | None
    crowd: Crowd | None
    differences: dict[str, Gaps]
    not_asked: dict[str, int]  # by run; its figures cover the other subjects
    by: str | None
    slices: list[Slice]
    volunteer_confusions: list[Confusion]
    run_confusions: dict[str, list[Confusion]]
    notes: list[str]


def _groups(view: CampaignView, subjects: Subjects) -> Integers | None:
    return None if view.data.groups is None else view.data.groups[subjects]


def _score(view: CampaignView, mean: Mean, subjects: Subjects) -> Score:
    return Score.of(mean.exact, intervals.interval(mean.by_subject, _groups(view, subjects)))


def _leave_one_out(view: CampaignView, panel: Panel, runs: list[str]) -> LeaveOneOut | None:
    if (found := leave_one_out(panel)) is None:
        return None
    without, own, aggregates = found

    def of_run(name: str) -> Score | None:
        figure = view.run_figures[name]
        if (panel.has_two & ~figure.means.asked).any():  # it would stand beside the volunteers' score on more subjects
            return None
        mean = panel.mean_agreement(aggregates, panel.shares(figure.tally), panel.has_two)
        return _score(view, mean, panel.has_two) if mean else None

    between = intervals.paired_interval(own.by_subject, without.by_subject, _groups(view, panel.has_two))
    return LeaveOneOut(
        subjects=int(panel.has_two.sum()),
        volunteers=_score(view, without, panel.has_two),
        with_own_vote=_score(view, own, panel.has_two),
        inflation=Score.of(own.exact - without.exact, between),
        runs={name: of_run(name) for name in runs},
    )


def _value_or_bound(found: Fraction | float | Bound | None) -> tuple[float | None, Bound | None]:
    return (None, found) if found is None or isinstance(found, str) else (float(found), None)


def curve_of(view: CampaignView, panel: Panel) -> Curve:
    return Curve(panel, is_held_out=view.campaign.origin == "volunteers")


def crowd_of(view: CampaignView, curve: Curve, runs: list[str]) -> Crowd | None:
    panel, points = curve.panel, curve.points
    if not points:
        return None
    by_subject = np.array([point.by_subject for point in points])
    bootstraps: dict[bytes, Bootstrap] = {}

    def of_run(name: str) -> Worth | None:
        figure = view.run_figures[name]
        subjects, asked = curve.subjects & figure.means.asked, figure.means.asked[curve.subjects]
        if figure.exact is None or not asked.any():
            return None
        mean: Mean | None = Mean(figure.exact, figure.means.values[subjects])
        if curve.is_held_out:
            mean = panel.mean_agreement(panel.items, panel.shares(figure.tally), subjects)
        assert mean is not None
        if asked.all():
            found = worth([point.exact for point in points], mean.exact)
        else:  # rounded, so that equal means stay equal
            *line, own = (Fraction(f"{row.mean():.12f}") for row in (*by_subject[:, asked], mean.by_subject))
            found = worth(line, own)
        if (key := asked.tobytes()) not in bootstraps:
            bootstraps[key] = Bootstrap(by_subject[:, asked], _groups(view, subjects))
        ends = bootstraps[key].interval(mean.by_subject)
        values, bounds = zip(*map(_value_or_bound, (found, *(ends or (None, None)))), strict=True)
        between = (values[1], values[2]) if ends else None
        return Worth(spell(mean.exact), float(mean.exact), values[0], bounds[0], between, (bounds[1], bounds[2]))

    def point(k: int, mean: Mean) -> Point:
        score = _score(view, mean, curve.subjects)
        return Point(k, score.exact if mean.error is None else None, score.value, score.interval, mean.error)

    return Crowd(
        against="held_out" if curve.is_held_out else "reference",
        subjects=int(curve.subjects.sum()),
        curve=[point(k, mean) for k, mean in enumerate(points, 1)],
        runs={name: of_run(name) for name in runs},
    )


def _gap(view: CampaignView, run: str, baseline: str) -> Gap | None:
    figure = view.baselines.get(baseline)
    pair = paired(view.run_figures[run].means, figure.means, view.data.groups) if figure and figure.means else None
    return Gap(spell(pair.difference), float(pair.difference), pair.interval, pair.detectable) if pair else None


def _settings(view: CampaignView) -> Settings:
    return aggregate_settings(view.cohort.aggregate, [each.rule for each in view.by_rule.values()])


def aggregate_in_words(view: CampaignView) -> str:
    """From the records alone."""
    shape = shape_of(view.cohort, view.rule)
    return Aggregator(shape, [None], _settings(view)).describe() if shape else ""


def panel_of(view: CampaignView) -> Panel | None:
    responses = view.data.responses if view.is_recomputed else None
    settings = _settings(view)
    return Panel(view.grader, responses, settings) if responses and settings.suffice_for(view.grader.shape) else None


def compare_with_crowd(view: CampaignView, panel: Panel | None, runs: list[str]) -> CrowdComparison:
    differences = {
        run: Gaps(_gap(view, run, "average_volunteer"), _gap(view, run, "majority_volunteer")) for run in runs
    }
    if panel is None:
        return CrowdComparison(leave_one_out=None, crowd=None, differences=differences)
    curve = curve_of(view, panel)
    with meanwhile(lambda: curve.points) if not panel.is_slow else nullcontext():
        left_out = _leave_one_out(view, panel, runs)
    return CrowdComparison(leave_one_out=left_out, crowd=crowd_of(view, curve, runs), differences=differences)


def compare(
    campaign: str,
    *,
    by: str | None = None,
    count_all: bool = False,
    rule: str | None = None,
    run_code: bool = False,
    db: StrPath | None = None,
) -> Comparison:
    """Leave-one-out scores, the crowd curve, and each run's worth in volunteers.

    `by` adds scores on parts of the cohort: "reference", "group" or an attribute.
    """
    with open_ledger(db) as ledger:
        review = Review.of(ledger, campaign, rule, run_code)
        whole, notes = review.readable().scorable(), []
        view = counted_view(whole, count_all)
        if left_out := whole.cohort.size - view.cohort.size:
            notes.append(
                f"All of this is on the {plural(view.cohort.size, 'subject')} that count. Most models were not asked "
                f"the other {left_out:,}, which --count-all adds."
            )
        names = slice_names(view, by) if by else []
        runs, panel = list(view.run_figures), panel_of(view)
        found = compare_with_crowd(view, panel, runs)
        if panel is None and view.cohort.responses:
            notes.append("The volunteers' marks cannot be clustered. Give a radius under [aggregate] in campaign.toml.")
        elif panel is None:
            notes.append(f"{view.name} has no volunteers' responses, so there is no crowd to compare with.")
        elif found.leave_one_out is None:
            notes.append("No subject has two items, so none can be left out.")
        if runs and panel and view.campaign.origin == "volunteers":
            notes.append(
                "The volunteers helped to make the reference, so the differences from them, and the scores of any "
                "parts of the cohort, favour them. Scores against other volunteers do not."
            )
        if rule is None and review.is_plainly_stale:
            notes.append("These are today's data and rule. The stored figures are stale: see `zooaudit recompute`.")
        has_confusions = by and by.casefold() == BY_REFERENCE and view.grader.shape.label_fields
        answered = {name: figure for name, figure in view.run_figures.items() if not figure.not_asked}
        return Comparison(
            campaign=view.name,
            rule=view.rule.name,
            subjects=view.cohort.size,
            consensus_label=view.campaign.consensus_label,
            aggregate=aggregate_in_words(view) if panel else None,
            leave_one_out=found.leave_one_out,
            crowd=found.crowd,
            differences=found.differences,
            not_asked={name: figure.not_asked for name, figure in view.run_figures.items() if figure.not_asked},
            by=by,
            slices=slices(view, names, runs),
            volunteer_confusions=confusions(view, panel.responses) if panel and has_confusions else [],
            run_confusions={name: confusions(view, each.tally) for name, each in answered.items() if has_confusions},
            notes=notes,
        )
