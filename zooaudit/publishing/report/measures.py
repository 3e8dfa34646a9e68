"""What a report says that takes the subjects' data to work out, and that no record holds.

A site keeps these for each summary-only campaign, and `verify` has to take them as given. So they are numbers in a
fixed order, and nothing that a record holds belongs here.
"""

import numpy as np
from msgspec import Struct

from zooaudit.audit.comparison.compare import compare_with_crowd, panel_of
from zooaudit.audit.comparison.results import CrowdComparison
from zooaudit.audit.figures.claims import check_claims
from zooaudit.audit.figures.paired import interval_of, paired
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.leaderboard.column import Column, Sheet
from zooaudit.scoring.baselines import BASELINES
from zooaudit.scoring.figures import AnyFigure
from zooaudit.spelling.fraction_text import Exact, spell
from zooaudit.statistics.intervals import Interval


class OfFigure(Struct, frozen=True, forbid_unknown_fields=True):
    interval: Interval | None
    under_other_rules: dict[str, Exact | None]


class OfRun(Struct, frozen=True, forbid_unknown_fields=True):
    figure: OfFigure
    subjects: int  # on which it is compared: those that count, and that it was asked
    baselines: dict[str, Exact]  # on those, if they are not all


class OfClaim(Struct, frozen=True, forbid_unknown_fields=True):
    under_other_rule: Exact | None
    looks_like: str | None


class Measures(Struct, frozen=True, forbid_unknown_fields=True):
    runs: dict[str, OfRun]
    baselines: dict[str, OfFigure]
    newer_baselines: dict[str, tuple[Exact, Exact]]  # added to zooaudit since the figures were stored
    groups: int | None
    items_per_subject: list[float] | None  # least, median, most
    claims: list[OfClaim]
    comparison: CrowdComparison
    column: Column

    def fit(self, view: CampaignView, count_all: bool) -> bool:
        """Are they of this campaign's runs, rules and claims, and of no figure that is stored?"""
        stored, rules = view.stored_baselines, view.by_rule.keys() - {view.rule.name}
        figures = [*self.baselines.values(), *(run.figure for run in self.runs.values())]
        if stored is None or list(self.runs) != shown_runs(view) or list(self.baselines) != list(BASELINES):
            return False
        may_be_newer = BASELINES.keys() - stored.record.exact if stored.record.code != view.inputs.code else set()
        return (
            self.newer_baselines.keys() <= may_be_newer
            and all(figure.under_other_rules.keys() == rules for figure in figures)
            and all(run.baselines.keys() <= BASELINES.keys() for run in self.runs.values())
            and all(list(runs) == list(self.runs) for runs in self.comparison.by_run)
            and self.column.fits(view, count_all)
            and len(self.claims) == len(view.campaign.claims)
            and (self.items_per_subject is None or len(self.items_per_subject) == 3)
        )


def shown_runs(view: CampaignView) -> list[str]:
    return sorted(view.runs, key=lambda name: view.runs[name].record.date)


def measure(sheet: Sheet) -> Measures:
    view, counted = sheet.view, sheet.part
    groups, average = view.data.groups, view.baselines.get("average_volunteer")
    volunteers = average.means if average else None
    others = {name: other for name, other in view.by_rule.items() if other is not view}
    stored = view.stored_baselines.record.exact if view.stored_baselines else {}

    def of_figure(figure: AnyFigure | None, by_rule: dict[str, AnyFigure | None]) -> OfFigure:
        interval = interval_of(figure.means, groups) if figure and figure.means else None
        return OfFigure(interval, {rule: spell(each.exact) if each else None for rule, each in by_rule.items()})

    def of_run(name: str) -> OfRun:
        figure, compared = view.run_figures[name], counted.run_figures[name].means
        subjects = int(compared.asked.sum())
        beside = {
            key: spell(same.second)
            for key in (BASELINES if subjects < view.cohort.size else ())
            if (baseline := counted.baselines.get(key))
            and baseline.means
            and (same := paired(compared, baseline.means, None))
        }
        by_rule = of_figure(figure, {rule: other.run_figures.get(name) for rule, other in others.items()})
        return OfRun(by_rule, subjects, beside)

    return Measures(
        runs={name: of_run(name) for name in shown_runs(view)},
        baselines={
            name: of_figure(view.baselines.get(name), {rule: each.baselines.get(name) for rule, each in others.items()})
            for name in BASELINES
        },
        newer_baselines={
            name: (spell(figure.exact), spell(figure.exact_match))
            for name, figure in view.baselines.items()
            if name not in stored
        },
        groups=None if groups is None else int(groups.max()) + 1,
        items_per_subject=np.quantile(volunteers.count, [0, 0.5, 1]).tolist() if volunteers else None,
        claims=[OfClaim(each.exact if each.rule in others else None, each.looks_like) for each in check_claims(view)],
        comparison=compare_with_crowd(counted, panel_of(counted), shown_runs(view)),
        column=sheet.column,
    )
