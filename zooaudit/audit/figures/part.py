"""A view of some of a cohort's subjects. Its figures are for comparing, and are never stored."""

from copy import replace
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.view import CampaignView
from zooaudit.frozen import Means, Replies, Tally
from zooaudit.ledger import Event
from zooaudit.records import Run
from zooaudit.scoring.figures import Figure, RunFigure, mean_of
from zooaudit.scoring.grader import Grader


class _SomeSubjects(FrozenCohort):
    def __init__(self, whole: FrozenCohort, keep: NDArray[np.bool_]) -> None:
        def rows(tally: Tally) -> Tally:
            kept = tally.where(keep[tally.subject])
            return replace(kept, subject=(np.cumsum(keep) - 1)[kept.subject])

        def some(by_rank: list[str]) -> list[str]:
            return list(compress(by_rank, keep))

        self.id, self.record, details = whole.id, replace(whole.record, size=int(keep.sum())), whole.details
        self.order = some(whole.subjects)
        self.references = rows(whole.references)
        self.responses, self.consensus = (tally and rows(tally) for tally in (whole.responses, whole.consensus))
        self.details = replace(
            details,
            groups=details.groups and some(details.groups),
            images=details.images and some(details.images),
            attributes=[(name, some(values)) for name, values in details.attributes],
        )


def _mean(means: Means) -> Fraction | None:
    return mean_of(means.where(means.asked)) if means.asked.any() else None


@dataclass(kw_only=True)
class _Part(CampaignView):
    """Where the rule cannot be run, it has the stored means of these subjects, and no share of exact matches."""

    whole: CampaignView
    keep: NDArray[np.bool_]

    @cached_property
    def grader(self) -> Grader:
        return Grader(self.whole.grader.scorer, self.whole.grader.reader, self.data.references)

    @cached_property
    def baselines(self) -> dict[str, Figure]:
        if self.is_recomputed:
            return super().baselines
        kept = {name: figure.means.where(self.keep) for name, figure in self.whole.baselines.items() if figure.means}
        return {name: Figure(mean_of(means), Fraction(0), means) for name, means in kept.items()}

    def _to_score(self, run: Event[Run]) -> tuple[Replies, set[str]]:
        return self.whole._to_score(run)

    def run_figure(self, name: str) -> RunFigure | None:
        if self.is_recomputed or (stored := self.whole.run_figure(name)) is None:
            return super().run_figure(name)
        means = stored.means.where(self.keep)
        return RunFigure(_mean(means), None, means, {"not_asked": int((~means.asked).sum())}, stored.traces)


def part_of(view: CampaignView, keep: NDArray[np.bool_]) -> CampaignView:
    if keep.all():
        return view
    data = _SomeSubjects(view.data, keep)
    return _Part(view.ledger, view.campaign, data, view.rule_event, view.run_code, whole=view, keep=keep)
