"""A reference that the volunteers' own items give."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from zooaudit.aggregation.merger import Settings
from zooaudit.aggregation.tallies import aggregate
from zooaudit.answers import Shape
from zooaudit.answers.drawn import are_valid, read_by_channel
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Tally
from zooaudit.support.ragged import Integers


@dataclass
class Vote:
    shape: Shape
    settings: Settings
    subjects: pl.Series  # by rank
    may_drop_ties: bool
    place: str
    references: Tally = field(init=False)
    tied: Integers = field(init=False)

    def take(self, items: Tally) -> Integers:
        """Gives the ranks of the subjects to leave out."""
        found = aggregate(self.shape, items, self.settings, is_reference=True)
        is_void = ~np.all(list(map(are_valid, read_by_channel(self.shape, found.answers))), axis=0)
        if len(void := found.subject[is_void[found.answer]]):
            raise AuditError(
                f"{self.place}: no volunteer gave a valid answer for the subjects {listed(self.subjects[void])}, so "
                "they have no reference. Correct the answers, or list the other subjects in a file under [cohort]."
            )
        self.tied = np.flatnonzero(np.bincount(found.subject) > 1)
        is_tied = np.isin(found.subject, self.tied)
        if is_tied.all() or (len(self.tied) and not self.may_drop_ties):
            first, second = (found.answers[answer] for answer in found.answer[is_tied][:2])
            way_on = 'To leave such subjects out, set ties = "drop" under [cohort].'
            raise AuditError(
                f"{self.place}: the volunteers' vote is tied on the subjects {listed(self.subjects[self.tied])}; on "
                f"the first, between {first:.200} and {second:.200}. "
                + ("No subject is left with a reference." if is_tied.all() else way_on)
            )
        kept = found.where(~is_tied)
        self.references = Tally.of(kept.answers, np.arange(len(kept.subject)), kept.answer)
        return self.tied
