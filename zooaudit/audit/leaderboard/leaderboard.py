"""`leaderboard`: entrants against campaigns, with ranks that claim no more than the subjects can show."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from statistics import fmean

import numpy as np

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.figures.staleness import current_view
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.figures.withheld import withholds_campaign
from zooaudit.audit.history.names import find_campaign
from zooaudit.audit.leaderboard import notes
from zooaudit.audit.leaderboard.column import Column, Sheet, Standing, from_records, stored
from zooaudit.audit.leaderboard.counting import counted_campaigns
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.audit.leaderboard.results import Baseline, Cell, Entrant, Leaderboard, LeftOut, Pair, who_leads
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import History, Ledger, open_ledger
from zooaudit.scoring.baselines import BASELINES, label
from zooaudit.spelling.fraction_text import parse, spell
from zooaudit.statistics.ranks import LEVEL, holm
from zooaudit.statistics.spread import Spread

type Series = tuple[bool, str]  # is it a baseline, and its name


def _unranked_order(entrant: Entrant) -> tuple[int, list[bool], float]:
    """The fewest gaps first. Only entrants with the same gaps are compared by their scores."""
    gaps = [not cell or bool(cell.not_asked) for cell in entrant.campaigns.values()]
    return sum(gaps), gaps, -fmean([cell.value for cell in entrant.campaigns.values() if cell] or [0])


@dataclass
class Ranking:
    """The views must be current. Of a campaign whose column is `given`, no subject's data is read."""

    views: Sequence[CampaignView]
    count_all: bool = False
    are_named: bool = False  # then each of the campaigns counts
    given: Mapping[str, Column] = field(default_factory=dict)
    given_spread: Spread | None = None  # of the overall scores, if one of several campaigns is given

    def __post_init__(self) -> None:
        self._history, names = self.views[0].history, [view.name for view in self.views]
        self._field = field_of(self._history)
        self._entrants = self._field.entrants(names)
        self._sheets = {view.name: Sheet(view, self.count_all) for view in self.views}
        self._columns = {name: self.given.get(name) or self._sheets[name].column for name in names}
        self._places = {name: {each: at for at, each in enumerate(c.series)} for name, c in self._columns.items()}
        self._counted = names if self.count_all or self.are_named else counted_campaigns(self._history, names)

    def _within(self, campaign: str, series: Series) -> Series:
        """An entrant goes by its team's name there."""
        is_baseline, name = series
        return is_baseline, name if is_baseline else self._entrants[name].get(campaign, "")

    def _standing(self, campaign: str, series: Series) -> Standing | None:
        (is_baseline, name), column = self._within(campaign, series), self._columns[campaign]
        return (column.baselines if is_baseline else column.teams).get(name)

    def _cell(self, campaign: str, series: Series) -> Cell | None:
        if (standing := self._standing(campaign, series)) is None:
            return None
        value, spread = float(parse(standing.exact)), self._columns[campaign].spread
        place = self._places[campaign].get(self._within(campaign, series))
        interval = spread.interval(place, value) if spread and place is not None else None
        return Cell(standing.exact, value, interval, standing.runs, standing.not_asked)

    @cached_property
    def _overall(self) -> dict[Series, Fraction]:
        """The plain mean over the campaigns, of those that have all that counts."""
        found = {}
        for series in [*((False, name) for name in self._entrants), *((True, name) for name in BASELINES)]:
            standings = [self._standing(campaign, series) for campaign in self._counted]
            if len(exacts := [parse(each.exact) for each in standings if each and not each.not_asked]) == len(
                standings
            ):
                found[series] = sum(exacts, Fraction(0)) / len(exacts)
        return found

    @cached_property
    def _measured(self) -> dict[Series, int]:
        """The place of each overall score in `spread`."""
        series = [
            (is_baseline, name) for is_baseline, name in self._overall if not is_baseline or BASELINES[name].by_subject
        ]
        first, *others = self._counted
        return {
            each: at if others else self._places[first][self._within(first, each)] for at, each in enumerate(series)
        }

    @cached_property
    def spread(self) -> Spread | None:
        """Campaigns can share subjects, so it takes all of theirs together."""
        if len(self._counted) == 1:
            return self._columns[self._counted[0]].spread
        if not self.given.keys().isdisjoint(self._counted):
            return self.given_spread if self.given_spread and self.given_spread.fits(len(self._measured)) else None
        return Spread.of(
            [self._sheets[name].sample([self._within(name, each) for each in self._measured]) for name in self._counted]
        )

    def _score(self, series: Series) -> Score | None:
        if (exact := self._overall.get(series)) is None:
            return None
        place = self._measured.get(series)
        return Score.of(exact, self.spread.interval(place, float(exact)) if self.spread and place is not None else None)

    def _pairs(self, ranked: list[str]) -> list[Pair]:
        exacts = [self._overall[False, name].as_integer_ratio() for name in ranked]
        gaps = [Fraction(a * d - c * b, b * d) for (a, b), (c, d) in combinations(exacts, 2)]
        shown, values, names = map(spell, gaps), list(map(float, gaps)), combinations(ranked, 2)
        if not (self.spread and gaps):
            plain = zip(shown, values, names, strict=True)
            return [Pair(gap, value, None, a, b, None, None, False) for gap, value, (a, b) in plain]
        places = np.array([self._measured[False, name] for name in ranked])
        first, second = np.triu_indices(len(ranked), 1)
        intervals, p_values = self.spread.differences(places[first], places[second], np.array(values))
        each = zip(shown, values, intervals, names, p_values.tolist(), holm(p_values).tolist(), strict=True)
        return [Pair(gap, value, interval, a, b, p, q, q < LEVEL) for gap, value, interval, (a, b), p, q in each]

    def _entrant(self, name: str, rank: tuple[int, int] | None) -> Entrant:
        cells = {campaign: self._cell(campaign, (False, name)) for campaign in self._columns}
        counted = {campaign: cells[campaign] for campaign in self._counted}
        runs = [self._history.runs[campaign][run].record for campaign, c in counted.items() if c for run in c.runs]
        teams = [self._field.teams[campaign][team] for campaign, team in self._entrants[name].items()]
        named = {key for team in teams for key, _ in team.identity.values}
        said = [*notes.of_cells(cells, self._counted), *notes.of_runs(runs, named)]
        said += notes.of_scores(stored(self._sheets[run.campaign].view, run) for run in runs)
        return Entrant(name, self._score((False, name)), rank, cells, said)

    def _baseline(self, name: str, voted: list[str]) -> Baseline:
        cells = {campaign: self._cell(campaign, (True, name)) for campaign in self._columns}
        labels = {label(name, view.campaign.consensus_label) for view in self.views if cells[view.name]}
        said = list(notes.of_baseline(cells, voted if BASELINES[name].by_volunteers else []))
        return Baseline(
            labels.pop() if len(labels) == 1 else BASELINES[name].label, self._score((True, name)), cells, said
        )

    def _left_out(self, view: CampaignView) -> LeftOut | None:
        column, models = self._columns[view.name], self._field.models
        if view.name in self._counted:
            subjects = view.cohort.size - column.counted
            return LeftOut(subjects, False, column.waits_for) if subjects else None
        have = {model for (campaign, _), model in models.items() if campaign == view.name}
        lacking = (name for model, name in self._field.model_names.items() if model not in have)
        return LeftOut(view.cohort.size, True, sorted(lacking))

    def board(self) -> Leaderboard:
        ranked = sorted((name for name in self._entrants if (False, name) in self._overall), key=self._best_first)
        pairs = self._pairs(ranked)
        better = Counter(pair.second for pair in pairs if pair.significant)
        worse = Counter(pair.first for pair in pairs if pair.significant)
        entrants = [self._entrant(name, (1 + better[name], len(ranked) - worse[name])) for name in ranked]
        unranked = (self._entrant(name, None) for name in self._entrants if (False, name) not in self._overall)
        entrants += sorted(unranked, key=_unranked_order)
        voted = [view.name for view in self.views if view.campaign.origin == "volunteers"]
        left_out = {view.name: found for view in self.views if (found := self._left_out(view))}
        unmeasured = [name for name, column in self._columns.items() if column.spread is None]
        bare = [name for name, column in self._columns.items() if not column.baselines]
        return Leaderboard(
            campaigns=list(self._columns),
            counted={name: self._columns[name].counted for name in self._counted},
            left_out=left_out,
            entrants=entrants,
            baselines={name: self._baseline(name, voted) for name in BASELINES},
            pairs=pairs,
            sentence=who_leads(entrants, pairs, len(self._counted)),
            synthetic=[view.name for view in self.views if view.campaign.synthetic],
            voted=voted,
            notes=[*notes.of_left_out(left_out), *notes.of_board(entrants, unmeasured, bare)],
        )

    def _best_first(self, name: str) -> Fraction:
        return -self._overall[False, name]


def contested(history: History) -> list[str]:
    """The campaigns of the whole benchmark: those that a model has been run on."""
    return [name for name in history.campaigns if history.runs[name]] or list(history.campaigns)


def named_campaigns(ledger: Ledger, campaigns: str | Sequence[str]) -> list[str]:
    if not ledger.history.campaigns:
        raise AuditError("The ledger has no campaign. Start with `zooaudit record campaign DIR`.")
    names = [campaigns] if isinstance(campaigns, str) else campaigns
    return list(dict.fromkeys(find_campaign(ledger.history, name).record.name for name in names))


def _withheld_column(view: CampaignView, count_all: bool) -> Column:
    if (column := from_records(view, count_all)) is None:
        raise AuditError(
            f"The runs of {view.name} were asked different subjects, and this copy withholds the scores that it takes "
            "to compare them on the same ones. The site's home page has the leaderboard. Or name other campaigns."
        )
    return column


def leaderboard(
    campaigns: str | Sequence[str] = (), *, count_all: bool = False, run_code: bool = False, db: StrPath | None = None
) -> Leaderboard:
    """Rank the models over these campaigns, or over all that have a run. Stale figures are refused.

    With `count_all`, subjects and campaigns count even if most models lack them.
    """
    with open_ledger(db) as ledger:
        named = named_campaigns(ledger, campaigns)
        views = [current_view(ledger, name, run_code) for name in named or contested(ledger.history)]
        given = {
            view.name: _withheld_column(view, count_all) for view in views if withholds_campaign(ledger, view.name)
        }
        return Ranking(views, count_all, bool(named), given).board()
