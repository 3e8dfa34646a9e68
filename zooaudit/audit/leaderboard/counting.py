"""What counts: a campaign or a subject does once more than half of the models have it, and from then on."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.audit.figures.excerpts import decode_asked_later
from zooaudit.audit.figures.part import part_of
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.figures.withheld import at_hand
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.ledger import History
from zooaudit.records import Run

type Days = NDArray[np.int32]
type Mask = NDArray[np.bool_]
NEVER = date.max.toordinal()


def day(iso: str) -> int:
    return date.fromisoformat(iso).toordinal()


def by_majority(history: History, runs: Sequence[Run], days: Iterable[Days]) -> Mask:
    """`days` say when each run had each thing. If nothing would count, all does."""
    models, had, joined = field_of(history).models, dict[Hashable, Days](), dict[Hashable, int]()
    for run, own in zip(runs, days, strict=True):
        model = models[run.campaign, run.name]
        had[model] = np.minimum(had.get(model, own), own)
        joined[model] = min(joined.get(model, NEVER), day(run.date))
    when = np.sort(list(had.values()), axis=0)  # row k has the day on which k + 1 models had each
    models_then = np.searchsorted(sorted(joined.values()), when, "right")
    counts = ((2 * np.arange(1, len(when) + 1)[:, None] > models_then) & (when < NEVER)).any(axis=0)
    return np.asarray(counts | ~counts.any())


def counted_campaigns(history: History, campaigns: list[str]) -> list[str]:
    if not (runs := [event.record for campaign in campaigns for event in history.runs[campaign].values()]):
        return campaigns
    days = (
        np.array([day(run.date) if run.campaign == name else NEVER for name in campaigns], np.int32) for run in runs
    )
    return [name for name, counts in zip(campaigns, by_majority(history, runs, days), strict=True) if counts]


def _asked_on(view: CampaignView, run: Run) -> Days:
    days = np.full(view.cohort.size, day(run.date), np.int32)
    for blob in at_hand(view.ledger, run, "asked_later"):
        for when, ids in decode_asked_later(view.ledger.blobs.read(blob)):
            days[view.data.ids.is_in(pl.Series(ids, dtype=pl.String).implode()).to_numpy()] = max(
                day(when), day(run.date)
            )
    days[~view.run_figures[run.name].means.asked] = NEVER
    return days


def counted_subjects(view: CampaignView, count_all: bool) -> Mask:
    """By rank."""
    runs = [view.runs[name].record for name in view.run_figures]
    if count_all or not any(figure.not_asked for figure in view.run_figures.values()):
        return np.ones(view.cohort.size, np.bool_)
    return by_majority(view.history, runs, (_asked_on(view, run) for run in runs))


def counted_view(view: CampaignView, count_all: bool) -> CampaignView:
    """The campaign as if it had only the subjects that count, so that all that is compared covers the same ones."""
    return part_of(view, counted_subjects(view, count_all))
