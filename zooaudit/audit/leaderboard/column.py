"""One campaign's column of the leaderboard."""

from copy import replace
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from zooaudit.audit.figures.part import part_of
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.leaderboard.counting import NEVER, Mask, by_majority, counted_subjects, day
from zooaudit.audit.leaderboard.entrants import Model, field_of
from zooaudit.records import Run, Scores
from zooaudit.scoring.baselines import BASELINES
from zooaudit.scoring.figures import exact_sum
from zooaudit.spelling.fraction_text import Exact, parse, spell
from zooaudit.statistics.spread import Sample, Spread

type Count = Annotated[int, Meta(ge=0)]


class Standing(Struct, frozen=True, forbid_unknown_fields=True):
    exact: Exact
    runs: list[str] = []
    not_asked: Count = 0  # of the subjects that count


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    """It says nothing of single subjects."""

    counted: Count
    waits_for: list[str]  # the models that lack subjects which do not count yet
    teams: dict[str, Standing]
    baselines: dict[str, Standing]
    spread: Spread | None = None

    @property
    def series(self) -> list[tuple[bool, str]]:
        """Those with a score on every subject that counts, as the spread has them: is it a baseline, and its name."""
        teams = [(False, name) for name, standing in self.teams.items() if not standing.not_asked]
        return teams + [(True, name) for name in self.baselines if BASELINES[name].by_subject]

    def fits(self, view: CampaignView, count_all: bool) -> bool:
        """Is it of this campaign's runs, and as the records have it wherever they can tell?"""
        teams, recorded = teams_of(view), from_records(view, count_all)
        return (
            self.counted <= view.cohort.size
            and self.teams.keys() <= teams.keys()
            and set(self.waits_for) <= set(field_of(view.history).model_names.values())
            and all(set(standing.runs) <= {run.name for run in teams[name]} for name, standing in self.teams.items())
            and self.baselines.keys() <= BASELINES.keys()
            and (self.spread is None or self.spread.fits(len(self.series)))
            and (recorded is None or (self.counted, self.teams) == (recorded.counted, recorded.teams))
            and (self.counted < view.cohort.size or self.baselines == _stored_baselines(view))
        )


def stored(view: CampaignView, run: Run) -> Scores:
    scores = view.stored_scores(run.name)
    assert scores, "the view is current"
    return scores.record


def _each_file_once(view: CampaignView, runs: list[Run]) -> list[Run]:
    """Without a run whose files another has too. One table can hold several runs, in columns with other answers."""
    files = {run.name: run.filled_files for run in runs}
    firsts = {run.name: view.history.states_of(view.runs[run.name])[0].record for run in runs}

    def repeats(run: Run, other: Run) -> bool:
        first, its_first = firsts[run.name], firsts[other.name]
        if files[run.name] == files[other.name]:
            return run.replies == other.replies or stored(view, run).means == stored(view, other).means
        began_alike = first.files == its_first.files and first.replies == its_first.replies
        return began_alike or files[run.name] < files[other.name]

    kept: dict[str, Run] = {}
    for run in sorted(runs, key=lambda run: -len(files[run.name])):
        if not any(repeats(run, other) for other in kept.values()):
            kept[run.name] = run
    return [run for run in runs if run.name in kept]


def teams_of(view: CampaignView) -> dict[str, list[Run]]:
    teams = sorted(field_of(view.history).teams.get(view.name, {}).items())
    return {name: _each_file_once(view, team.runs) for name, team in teams}


def _stored_baselines(view: CampaignView) -> dict[str, Standing]:
    assert view.stored_baselines
    exacts = view.stored_baselines.record.exact
    return {name: Standing(exacts[name]) for name in BASELINES if name in exacts}


def _waiting(view: CampaignView, asked: dict[str, Mask], counted: Mask) -> list[str]:
    field, lacking = field_of(view.history), dict[Model, Mask]()
    for run, mask in asked.items():
        model = field.models[view.name, run]
        lacking[model] = lacking.get(model, ~counted) & ~mask
    return sorted(field.model_names[model] for model, mask in lacking.items() if mask.any())


def from_records(view: CampaignView, count_all: bool) -> Column | None:
    """For a copy that withholds the subjects. None if that takes a run's score on only a part of what it was asked.

    Where all partial runs were asked the same, there are just two kinds of subject: theirs, and the newer ones.
    """
    runs = {name: event.record for name, event in view.runs.items()}
    lacks = {name: stored(view, run).answers.get("not_asked", 0) for name, run in runs.items()}
    partial = {(lacks[name], *sorted(view.history.asked(view.runs[name]))) for name in runs if lacks[name]}
    if len(partial) > 1:
        return None
    newer = max(lacks.values(), default=0)
    size = np.array([view.cohort.size - newer, newer])
    asked = {name: np.array([True, not lacks[name]]) & (size > 0) for name in runs}
    counted = size > 0
    if newer and not count_all:
        days = ([day(run.date), day(run.last_date if run.asked_later else run.date)] for run in runs.values())
        had = (np.where(mask, own, NEVER).astype(np.int32) for mask, own in zip(asked.values(), days, strict=True))
        counted &= by_majority(view.history, list(runs.values()), had)
    teams = {}
    for name, team in teams_of(view).items():
        if not (exacts := {run.name: parse(exact) for run in team if (exact := stored(view, run).exact)}):
            continue
        covered, *others = (asked[run] for run in exacts)
        if (covered & ~counted).any() or any((mask != covered).any() for mask in others):
            return None
        mean = sum(exacts.values(), Fraction(0)) / len(exacts)
        teams[name] = Standing(spell(mean), list(exacts), int(size[counted & ~covered].sum()))
    total = int(size[counted].sum())
    baselines = _stored_baselines(view) if total == view.cohort.size else {}
    return Column(total, _waiting(view, asked, counted | (size == 0)), teams, baselines)


@dataclass
class Sheet:
    """A column with its subjects' scores. The view must be current."""

    view: CampaignView
    count_all: bool

    @cached_property
    def _counted(self) -> Mask:
        return counted_subjects(self.view, self.count_all)

    @cached_property
    def part(self) -> CampaignView:
        return part_of(self.view, self._counted)

    def _times_asked(self, runs: list[str]) -> NDArray[np.int64]:
        return np.asarray(sum(self.view.run_figures[run].means.asked for run in runs) * self._counted, np.int64)

    def _standing(self, team: list[Run]) -> Standing | None:
        """On each subject, the mean of the runs that were asked it."""
        figures = self.view.run_figures
        if not (runs := [run.name for run in team if (figures[run.name].means.asked & self._counted).any()]):
            return None
        if self.part is self.view and not any(figures[run].not_asked for run in runs):
            return Standing(spell(sum(figures[run].exact or Fraction(0) for run in runs) / Fraction(len(runs))), runs)
        times, total = self._times_asked(runs), Fraction(0)
        for run in runs:
            for count in np.unique(times[times > 0]).tolist():
                means = figures[run].means.where(times == count)
                total += exact_sum(means.numerator.astype(object), means.denominator) / count
        covered = int((times > 0).sum())
        return Standing(spell(total / covered), runs, int(self._counted.sum()) - covered)

    @cached_property
    def _without_spread(self) -> Column:
        view, baselines = self.view, _stored_baselines(self.view)
        if self.part is not view:
            baselines = {name: Standing(spell(figure.exact)) for name, figure in self.part.baselines.items()}
        teams = {name: standing for name, team in teams_of(view).items() if (standing := self._standing(team))}
        asked = {name: figure.means.asked for name, figure in view.run_figures.items() if self.part is not view}
        return Column(int(self._counted.sum()), _waiting(view, asked, self._counted), teams, baselines)

    def _scores(self, is_baseline: bool, name: str) -> NDArray[np.float64]:
        if is_baseline:
            means = self.part.baselines[name].means
            assert means
            return means.values
        runs = self._without_spread.teams[name].runs
        total = np.asarray(sum(self.view.run_figures[run].means.values for run in runs))
        return np.asarray(total[self._counted] / self._times_asked(runs)[self._counted], np.float64)

    def sample(self, series: list[tuple[bool, str]]) -> Sample:
        data = self.part.data
        scores = np.fromiter((self._scores(*each) for each in series), (np.float64, data.record.size), len(series))
        return Sample(scores, data.groups, data.ids)

    @cached_property
    def column(self) -> Column:
        found = self._without_spread
        return replace(found, spread=Spread.of([self.sample(found.series)]))
