"""Finding the cohort's subjects in a source, whose ids a spreadsheet or a script may have respelled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np
import polars as pl

from zooaudit.errors import AuditError
from zooaudit.support.ragged import occurring

OUTSIDE = -1
ROUNDED = r"^\d(?:[.,]\d+)?[eE]\+\d+$"  # how a spreadsheet saves a long number


def texts_in(column: pl.Series) -> pl.Series:
    """The texts of a dictionary-encoded column, in the order of their codes."""
    return pl.Series(occurring(column.to_physical().to_numpy()), dtype=pl.UInt32).cat.to(column.dtype).cast(pl.String)


def recode(column: pl.Series, code_of: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Number a dictionary-encoded column by looking at each distinct value once."""
    physical = occurring(column.to_physical().to_numpy())
    texts = pl.Series(physical, dtype=pl.UInt32).cat.to(column.dtype)
    table = np.empty(physical.max(initial=0) + 1, np.int32)
    table[physical] = code_of(texts.cast(pl.String)).to_numpy()
    return pl.Series(table).gather(column.to_physical())


def whole(ids: pl.Series) -> pl.Series:
    """7 for 7.0, which is how pandas saves a column of numbers that has a gap."""
    return ids.str.replace(r"^(-?\d+)\.0+$", "${1}") if ids.str.contains(".0", literal=True).any() else ids


def _loosely(ids: pl.Series) -> pl.Series:
    return whole(ids).str.to_lowercase().str.strip_chars_start("0")


def among(ids: pl.Series, others: pl.Series) -> pl.Series:
    return ids.is_in(others.implode())


def respelled(ids: pl.Series, pool: pl.Series) -> pl.Series:
    """As the reference spells them, if it has the same number in just one spelling."""
    numbers = whole(pool)
    is_alone = numbers.is_unique()
    found = whole(ids).replace_strict(numbers.filter(is_alone), pool.filter(is_alone), default=None)
    return pl.select(pl.coalesce(found, ids)).to_series()


@dataclass(frozen=True)
class Subjects:
    cohort: pl.Series  # sorted, so that a position is a rank
    pool: pl.Series  # all that the reference has

    def ranks(self, column: pl.Series, place_of: Callable[[str], str]) -> pl.Series:
        """Each row's rank, or OUTSIDE. `place_of` says where an id is, for a refusal."""

        def as_spelled(ids: pl.Series) -> pl.Series:
            codes, ours = ids.to_physical(), self.cohort.cast(column.dtype).to_physical().to_numpy()
            size = cast(int, codes.max() or 0) + 1
            table = np.full(max(size, int(ours.max(initial=0)) + 1), OUTSIDE, np.int32)
            table[ours] = np.arange(len(ours))
            return pl.Series(table).gather(codes)

        def once_respelled(ids: pl.Series) -> pl.Series:
            spelled = respelled(ids, self.pool)
            self._refuse_mismatch(self.strangers(spelled), place_of)
            return as_spelled(spelled.cast(column.dtype))

        ranks = as_spelled(column)
        if len(others := (ranks == OUTSIDE).arg_true()):
            ranks.scatter(others, recode(column.gather(others), once_respelled))
        return ranks

    def strangers(self, ids: pl.Series) -> pl.Series:
        return ids.filter(~among(ids, self.pool))

    def _refuse_mismatch(self, strangers: pl.Series, place_of: Callable[[str], str]) -> None:
        if strangers.is_empty():
            return
        ours = _loosely(self.cohort)
        for id in strangers.filter(among(_loosely(strangers), ours)).sort().head(1):
            meant = self.cohort.filter(ours == _loosely(pl.Series([id]))[0])[0]
            raise AuditError(
                f"{place_of(id)}: the reference has no subject {id!r}, but the cohort has {meant!r}, which differs "
                "only in zeros or letter case. Mend the ids with subject_rewrite, so that both files spell them alike."
            )
        if self.cohort.str.contains(r"^\d{6,}$").any():
            for id in strangers.filter(strangers.str.contains(ROUNDED)).sort().head(1):
                raise AuditError(
                    f"{place_of(id)}: a spreadsheet has rounded the id {id!r}. Mend the ids, or use the file as it "
                    "was first written."
                )
