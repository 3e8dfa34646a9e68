"""A cohort's frozen tables, and which subjects differ between two cohorts."""

from functools import cached_property

import msgspec
import numpy as np
import polars as pl

from zooaudit.frozen import Crowd, Details, Tally
from zooaudit.ledger import Ledger
from zooaudit.records import MAJORITY, Cohort
from zooaudit.support.ragged import Integers


class FrozenCohort:
    """A cohort's frozen tables, each read and checked when it is first needed."""

    def __init__(self, ledger: Ledger, id: str) -> None:
        self.id, self.record = id, ledger.get(id, Cohort)
        self._read, self._size = ledger.blobs.read, ledger.blobs.size

    @cached_property
    def order(self) -> list[str]:
        return msgspec.json.decode(self._read(self.record.subjects), type=list[str])

    @cached_property
    def subjects(self) -> list[str]:
        """By rank."""
        return sorted(self.order)

    @cached_property
    def ids(self) -> pl.Series:
        """`subjects`, as a column."""
        return pl.Series("subject", self.order, pl.String).sort()

    @cached_property
    def references(self) -> Tally:
        return Tally.decode(self._read(self.record.references))

    @cached_property
    def responses(self) -> Tally | None:
        return Tally.decode(self._read(self.record.responses)) if self.record.responses else None

    @cached_property
    def consensus(self) -> Tally | None:
        """A published aggregate. The majority is derived from the responses."""
        blob = self.record.consensus
        return Tally.decode(self._read(blob)) if blob and blob != MAJORITY else None

    @property
    def crowd(self) -> Crowd:
        return Crowd(self.responses, self.consensus, self.record.consensus == MAJORITY)

    @cached_property
    def details(self) -> Details:
        """A published copy may have only their excerpt."""
        whole, excerpt = self.record.details, self.record.excerpt
        return msgspec.json.decode(
            self._read(excerpt if excerpt and self._size(whole) is None else whole), type=Details
        )

    @cached_property
    def pool(self) -> set[str]:
        """Every subject of the reference, in the cohort or not."""
        return {*self.order, *self.details.left_out}

    @cached_property
    def groups(self) -> Integers | None:
        """Numbered from 0. A subject without a group is a group of its own."""
        if self.details.groups is None:
            return None
        numbers: dict[str | int, int] = {}
        named = enumerate(self.details.groups)
        return np.array([numbers.setdefault(group or rank, len(numbers)) for rank, group in named])


def shared_ranks(before: FrozenCohort, after: FrozenCohort) -> tuple[Integers, Integers]:
    """The ranks, on either side, of the subjects that both cohorts have."""
    if before.record.subjects == after.record.subjects:
        return np.arange(after.record.size), np.arange(after.record.size)
    old, new = pl.Series(before.subjects), pl.Series(after.subjects)
    return np.flatnonzero(old.is_in(new.implode())), np.flatnonzero(new.is_in(old.implode()))


def _rows(tally: Tally | None, ranks: Integers, codes: dict[str, int]) -> pl.DataFrame:
    """Those of the subjects of these ranks, numbered so that another cohort's can be compared with them."""
    if tally is None:
        return pl.DataFrame(schema=dict.fromkeys(("subject", "answer", "count"), pl.Int64))
    kept = tally.where(np.isin(tally.subject, ranks))
    answer = np.array([codes.setdefault(text, len(codes)) for text in tally.answers])[kept.answer]
    return pl.DataFrame({"subject": np.searchsorted(ranks, kept.subject), "answer": answer, "count": kept.count})


def changed_subjects(before: FrozenCohort, after: FrozenCohort) -> dict[str, list[str]]:
    """By what happened to them."""
    old, new = set(before.order), set(after.order)
    kept_order = zip(filter(new.__contains__, before.order), filter(old.__contains__, after.order), strict=True)
    changed = {
        "added": sorted(new - old),
        "removed": sorted(old - new),
        "other position": [b for a, b in kept_order if a != b],
    }
    old_ranks, new_ranks = shared_ranks(before, after)
    for part in ("references", "responses", "consensus"):
        changed[f"other {part}"] = []
        if old != new or getattr(before.record, part) != getattr(after.record, part):
            codes: dict[str, int] = {}
            sides = _rows(getattr(before, part), old_ranks, codes), _rows(getattr(after, part), new_ranks, codes)
            rows = pl.concat(sides)
            differing = rows.filter(rows.is_unique())["subject"].unique().sort()
            changed[f"other {part}"] = [after.subjects[rank] for rank in new_ranks[differing.to_numpy()]]
    return changed
