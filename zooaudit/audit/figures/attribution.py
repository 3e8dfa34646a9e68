"""Split the change in a figure among the inputs that changed, by swapping them in one at a time.

The order is ORDER. Each part is the difference between two exact figures, so the parts add up.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np

from zooaudit.audit.figures.cohort import FrozenCohort, shared_ranks
from zooaudit.audit.figures.stored import load_replies
from zooaudit.audit.figures.view import CampaignView, can_score, grader_for
from zooaudit.audit.figures.withheld import withholds
from zooaudit.frozen import Crowd, Tally
from zooaudit.ledger import Event
from zooaudit.records import MAJORITY, Baselines, Rule, Run, Scores
from zooaudit.scoring.baselines import compute_baselines
from zooaudit.scoring.figures import AnyFigure, Figure
from zooaudit.scoring.grader import Grader
from zooaudit.spelling.fraction_text import parse, spell

# Code comes first because the old code is never run: its part is what today's makes of the old inputs.
ORDER = ("code", "subjects", "references", "responses", "consensus", "rule")


class Attribution:
    """From the inputs of some stored figures to those of the view."""

    def __init__(self, view: CampaignView, stored: Baselines | Scores, old: FrozenCohort) -> None:
        self._ledger, self._view = view.ledger, view
        self._old, self._new = old, view.data
        self._old_rule = self._ledger.get(stored.rule, Rule)
        changed = view.inputs.changed_from(view.ledger.inputs(stored))
        self._steps = [part for part in ORDER if part in changed]
        self._is_withheld = withholds(view.ledger, stored)
        self._baselines: dict[str, dict[str, Figure]] = {}
        self._graders: dict[str, Grader] = {}

    @cached_property
    def _is_possible(self) -> bool:
        old, new = self._old.record, self._new.record
        same_shape = (old.fields, old.kinds, old.channels) == (new.fields, new.kinds, new.channels)
        return same_shape and can_score(old, self._old_rule, self._view.run_code) and not self._is_withheld

    def _side(self, part: str, step: str) -> FrozenCohort:
        return self._new if ORDER.index(part) <= ORDER.index(step) else self._old

    def _table(self, part: str, step: str) -> Tally | None:
        """Once the subjects are swapped, those that stay keep their old rows and the added bring theirs."""
        side = self._side(part, step)
        table: Tally | None = getattr(side, part)
        if table is None or side is self._side("subjects", step):
            return table
        old_ranks, new_ranks = shared_ranks(self._old, self._new)
        kept = table.where(np.isin(table.subject, old_ranks))
        kept = Tally(kept.answers, new_ranks[np.searchsorted(old_ranks, kept.subject)], kept.answer, kept.count)
        if len(new_ranks) == self._new.record.size:
            return kept
        newer: Tally | None = getattr(self._new, part)
        return newer and _merge(kept, newer.where(~np.isin(newer.subject, new_ranks)))

    def _grader(self, step: str) -> Grader:
        if step not in self._graders:
            references = self._table("references", step)
            assert references is not None
            self._graders[step] = grader_for(
                self._ledger.blobs.read, self._old.record, references, self._old_rule, self._view.run_code
            )
        return self._graders[step]

    def _split(self, stored: str, today: Fraction, at: Callable[[str], AnyFigure | None]) -> dict[str, str] | None:
        if not self._steps or (self._steps[1:] and not self._is_possible):
            return None
        between = [figure.exact if (figure := at(step)) else None for step in self._steps[:-1]]
        if None in between:  # the figure is not defined all the way
            return None
        figures = [parse(stored), *(exact for exact in between if exact is not None), today]
        return {step: spell(figures[n + 1] - figures[n]) for n, step in enumerate(self._steps)}

    def of_baseline(self, name: str, stored: str, today: Fraction) -> dict[str, str] | None:
        def at(step: str) -> Figure | None:
            if step not in self._baselines:
                by_majority = self._side("consensus", step).record.consensus == MAJORITY
                crowd = Crowd(self._table("responses", step), self._table("consensus", step), by_majority)
                self._baselines[step] = compute_baselines(self._grader(step), crowd)
            return self._baselines[step].get(name)

        return self._split(stored, today, at)

    def of_run(self, run: Event[Run], stored: str, today: Fraction) -> dict[str, str] | None:
        def at(step: str) -> AnyFigure:
            data, replies = self._side("subjects", step), load_replies(self._ledger, run.record)
            return self._grader(step).run(data.ids, replies, self._view.newer_than(run, data))

        return self._split(stored, today, at)


def _merge(first: Tally, second: Tally) -> Tally:
    subject = np.concatenate([first.subject, second.subject])
    answer = np.concatenate([first.answer, second.answer + len(first.answers)])
    order = np.argsort(subject, kind="stable")
    count = np.concatenate([first.count, second.count])
    return Tally(first.answers + second.answers, subject[order], answer[order], count[order])
