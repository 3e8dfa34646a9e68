"""`leaderboard`: entrants against campaigns, with ranks that claim no more than the subjects can show."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from statistics import fmean

import numpy as np

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.figures.staleness import current_view
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.figures.withheld import withholds_campaign
from zooaudit.audit.history.names import find_campaign
from zooaudit.audit.leaderboard import notes
from zooaudit.audit.leaderboard.column import Column, Standing
from zooaudit.audit.leaderboard.entrants import entrants_by_run
from zooaudit.audit.leaderboard.results import Baseline, Cell, Entrant, Leaderboard, Pair, who_leads
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import History, Ledger, open_ledger
from zooaudit.scoring.baselines import BASELINES, label
from zooaudit.spelling.fraction_text import parse, spell
from zooaudit.statistics.intervals import Difference, Estimate, Interval
from zooaudit.statistics.ranks import LEVEL, Spread, holm

Spreads = Sequence[Spread | None]


def _score(standings: Sequence[Standing | None], spreads: Spreads) -> Score | None:
    """The plain mean over these campaigns."""
    present = [standing for standing in standings if standing]
    if len(present) < len(standings):
        return None
    exact = sum((standing.exact for standing in present), Fraction(0)) / len(present)
    parts = [
        (spread.own[standing.series], spread.clusters)
        for standing, spread in zip(present, spreads, strict=True)
        if spread and standing.series is not None
    ]
    return Score.of(exact, Estimate.across(float(exact), parts).interval if len(parts) == len(standings) else None)


def _cell(standing: Standing | None, spread: Spread | None) -> Cell | None:
    score = _score([standing], [spread])
    return (
        Cell(score.exact, score.value, score.interval, standing.runs, standing.not_asked)
        if score and standing
        else None
    )


def _pairs(overall: dict[str, Score], columns: list[Column], spreads: Spreads) -> list[Pair]:
    names, exacts = list(overall), [parse(score.exact).as_integer_ratio() for score in overall.values()]
    gaps = [Fraction(a * d - c * b, b * d) for (a, b), (c, d) in combinations(exacts, 2)]
    shown, values = map(spell, gaps), list(map(float, gaps))
    if len(measured := [spread for spread in spreads if spread]) < len(spreads) or not gaps:
        plain = zip(shown, values, combinations(names, 2), strict=True)
        return [Pair(gap, value, None, a, b, None, None, False) for gap, value, (a, b) in plain]
    first, second = np.triu_indices(len(names), 1)
    places = (np.array([column.entrants[name].series for name in names]) for column in columns)
    parts = [(s.of_differences(at[first], at[second]), s.clusters) for s, at in zip(measured, places, strict=True)]
    found = Difference.across(np.array(values), parts)
    intervals, p_values = map(Interval, *(end.tolist() for end in found.ends), strict=True), found.p_value
    each = zip(
        shown, values, intervals, combinations(names, 2), p_values.tolist(), holm(p_values).tolist(), strict=True
    )
    return [Pair(gap, value, interval, a, b, p, q, q < LEVEL) for gap, value, interval, (a, b), p, q in each]


def _baseline(name: str, columns: list[Column], spreads: Spreads, voted: list[str]) -> Baseline:
    standings = [column.baselines.get(name) for column in columns]
    labels = {label(name, column.view.campaign.consensus_label) for column in columns if name in column.baselines}
    cells = {c.view.name: _cell(e, s) for c, e, s in zip(columns, standings, spreads, strict=True)}
    return Baseline(
        label=labels.pop() if len(labels) == 1 else BASELINES[name].label,
        overall=_score(standings, spreads),
        campaigns=cells,
        notes=list(notes.of_baseline(cells, voted if BASELINES[name].by_volunteers else [])),
    )


def _unranked_order(entrant: Entrant) -> tuple[int, list[bool], float]:
    """The fewest gaps first. Only entrants with the same gaps are compared by their scores."""
    gaps = [not cell or bool(cell.not_asked) for cell in entrant.campaigns.values()]
    return sum(gaps), gaps, -fmean([cell.value for cell in entrant.campaigns.values() if cell] or [0])


def rank(views: Sequence[CampaignView], given: Mapping[str, Spread | None]) -> Leaderboard:
    """The views must be current. Of a campaign whose spread is `given`, no subject's data is read."""
    names = entrants_by_run(views[0].history)
    columns = [Column(view, names) for view in views]
    spreads = [given[column.view.name] if column.view.name in given else column.spread() for column in columns]
    everyone = {names[view.name, run] for view in views for run in view.runs}
    standings = {name: [column.entrants.get(name) for column in columns] for name in sorted(everyone)}
    scores = {
        name: score
        for name, row in standings.items()
        if (score := _score([standing if standing and not standing.not_asked else None for standing in row], spreads))
    }
    overall = dict(sorted(scores.items(), key=lambda each: -parse(each[1].exact)))
    pairs = _pairs(overall, columns, spreads)
    better = Counter(pair.second for pair in pairs if pair.significant)
    worse = Counter(pair.first for pair in pairs if pair.significant)

    def entrant(name: str) -> Entrant:
        cells = {v.name: _cell(e, s) for v, e, s in zip(views, standings[name], spreads, strict=True)}
        ranks = (1 + better[name], len(overall) - worse[name]) if name in overall else None
        return Entrant(name, overall.get(name), ranks, cells, list(notes.of_entrant(cells)))

    unranked = sorted((entrant(name) for name in standings if name not in overall), key=_unranked_order)
    entrants = [*map(entrant, overall), *unranked]
    voted = [view.name for view in views if view.campaign.origin == "volunteers"]
    unmeasured = [view.name for view, spread in zip(views, spreads, strict=True) if spread is None]
    return Leaderboard(
        campaigns=[view.name for view in views],
        entrants=entrants,
        baselines={name: _baseline(name, columns, spreads, voted) for name in BASELINES},
        pairs=pairs,
        sentence=who_leads(entrants, pairs, len(views)),
        synthetic=[view.name for view in views if view.campaign.synthetic],
        voted=voted,
        notes=list(notes.of_board(entrants, unmeasured)),
    )


def contested(history: History) -> list[str]:
    """The campaigns of the whole benchmark. One that no model has been run on would leave every model unranked."""
    return [name for name in history.campaigns if history.runs[name]] or list(history.campaigns)


def named_campaigns(ledger: Ledger, campaigns: str | Sequence[str]) -> list[str]:
    if not ledger.history.campaigns:
        raise AuditError("The ledger has no campaign. Start with `zooaudit record campaign DIR`.")
    names = [campaigns] if isinstance(campaigns, str) else campaigns
    return list(dict.fromkeys(find_campaign(ledger.history, name).record.name for name in names))


def leaderboard(
    campaigns: str | Sequence[str] = (), *, run_code: bool = False, db: StrPath | None = None
) -> Leaderboard:
    """Rank the models over these campaigns, or over all that have a run. Stale figures are refused."""
    with open_ledger(db) as ledger:
        names = named_campaigns(ledger, campaigns) or contested(ledger.history)
        views = [current_view(ledger, name, run_code) for name in names]
        return rank(views, {name: None for name in names if withholds_campaign(ledger, name)})
