"""A spreadsheet's row of totals or averages, which would otherwise become a subject."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.errors import AuditError
from zooaudit.readers.campaign.layouts.layout import Layout

_SUMMARY = (
    r"(?i)\b((sub)?total(s|e|es)?|totaal|sums?|summe|somme|suma|gesamt\w*|all|overall|averages?|avg|means?|median"
    r"|min(imum)?|max(imum)?|count|sd|std|stdev|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde)\b"
)
_BEYOND_CHANCE = 10  # a last row that sums up this many is a summary, whatever its words

type Flags = NDArray[np.bool_]


def _arithmetic(table: NDArray[np.float64], is_suspect: Flags) -> tuple[Flags, Flags]:
    """Is each suspect the sum of the other rows, or of those since the last suspect? Is it their rounded average?"""
    suspects, others = table[is_suspect], table[~is_suspect]
    running = np.cumsum(np.where(is_suspect[:, None], 0, table), axis=0)
    since_last = np.diff(running[is_suspect], axis=0, prepend=0)
    is_sum = (suspects == running[-1]).all(axis=1) | (suspects == since_last).all(axis=1)
    averages = (others.mean(axis=0), np.median(others, axis=0))
    is_average = np.any([(abs(suspects - average) <= 0.5).all(axis=1) for average in averages], axis=0)
    return is_sum & suspects.any(axis=1), is_average & suspects.any(axis=1)


def refuse_totals(layout: Layout, frame: pl.DataFrame) -> None:
    """It takes two signs of three: a summary's name, an id unlike the others', and the arithmetic."""
    summed = [field for field, kind in layout.shape.kinds.items() if kind.can_be_summed]
    cells = {term.cell for field in summed for term in layout.formulas[field] if term.cell.startswith("column ")}
    for rows in frame.partition_by("file"):
        ids = rows["subject"].cast(pl.String)
        is_wordy = ~ids.str.contains(r"\d").to_numpy()
        if not (cells or is_wordy.any()):
            continue
        is_named = ids.str.contains(_SUMMARY).to_numpy()
        if not (is_named.any() or is_wordy[-1]):
            continue
        numbers = pl.col(cells).cast(pl.String).str.replace_all(r"[\s']", "").str.replace(",", ".", literal=True)
        values = rows.select(numbers.cast(pl.Float64, strict=False).fill_nan(0).fill_null(0).clip(-1e15, 1e15))
        table, is_suspect = values.to_numpy() if cells else np.zeros((rows.height, 1)), is_named.copy()
        is_suspect[-1] |= is_wordy[-1] and table.any(axis=1).sum() > _BEYOND_CHANCE
        if is_suspect.all():
            continue
        is_sum, is_average = _arithmetic(table, is_suspect)
        is_odd = is_wordy[is_suspect] & ~is_wordy[~is_suspect].any()
        # An average is an ordinary value, so it counts only beside an id that is nothing but the name.
        is_just_named = ids.filter(is_suspect).str.contains(rf"^{_SUMMARY}\W*$").to_numpy()
        is_summary = is_sum | (is_odd & (is_named[is_suspect] | is_average)) | (is_just_named & is_average)
        for index in np.flatnonzero(is_suspect)[is_summary][:1].tolist():
            raise AuditError(
                f"{layout.at(rows['file'][index], rows['row'][index])}: {ids[index]!r} seems to sum up other rows, so "
                "it is taken for a total or an average. Delete the row. If it is a subject, list the "
                "cohort with file under [cohort]."
            )
