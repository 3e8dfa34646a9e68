"""One campaign's column of the leaderboard."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from zooaudit.audit.figures.view import CampaignView
from zooaudit.scoring.baselines import BASELINES
from zooaudit.spelling.fraction_text import parse
from zooaudit.statistics.ranks import Spread


class Standing(NamedTuple):
    exact: Fraction
    runs: list[str]
    not_asked: int
    series: int | None  # its place in the spread, if it has a score for every subject


@dataclass
class Column:
    """Its figures come from the records, so the view must be current. Only `spread` reads the subjects' data."""

    view: CampaignView
    entrants_by_run: Mapping[tuple[str, str], str]

    @cached_property
    def entrants(self) -> dict[str, Standing]:
        """Runs that cover the cohort are averaged. Without any, the latest partial one is shown, and not ranked."""
        whole, partial = defaultdict[str, dict[str, Fraction]](dict), {}
        for run in sorted(self.view.runs, key=lambda name: (self.view.runs[name].record.date, name)):
            stored, entrant = self.view.stored_scores(run), self.entrants_by_run[self.view.name, run]
            if stored is None or stored.record.exact is None:
                continue
            if not_asked := stored.record.answers.get("not_asked", 0):
                partial[entrant] = Standing(parse(stored.record.exact), [run], not_asked, None)
            else:
                whole[entrant][run] = parse(stored.record.exact)
        return partial | {
            name: Standing(sum(runs.values(), Fraction(0)) / len(runs), list(runs), 0, series)
            for series, (name, runs) in enumerate(sorted(whole.items()))
        }

    @cached_property
    def baselines(self) -> dict[str, Standing]:
        assert self.view.stored_baselines
        stored, standings = self.view.stored_baselines.record, {}
        series = sum(standing.series is not None for standing in self.entrants.values())
        for name in (name for name in BASELINES if name in stored.exact):
            standings[name] = Standing(parse(stored.exact[name]), [], 0, series if name in stored.means else None)
            series += name in stored.means
        return standings

    @property
    def series(self) -> int:
        return sum(standing.series is not None for standing in (*self.entrants.values(), *self.baselines.values()))

    def spread(self) -> Spread | None:
        view = self.view
        entrants = sorted(
            (standing.series, standing.runs) for standing in self.entrants.values() if standing.series is not None
        )
        scores = (np.divide(sum(view.run_figures[r].means.values for r in runs), len(runs)) for _, runs in entrants)
        baselines = (means.values for name in self.baselines if (means := view.baselines[name].means))
        return Spread.of(chain(scores, baselines), view.data.groups)
