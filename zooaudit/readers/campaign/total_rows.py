"""A spreadsheet's row of totals, which would otherwise become a subject."""

import numpy as np
import polars as pl

from zooaudit.errors import AuditError
from zooaudit.readers.campaign.layouts.layout import Layout

_TOTAL = r"(?i)\b((sub)?total(s|e|es)?|totaal|sums?|summe|somme|suma|gesamt\w*|all|overall)\b"
_BEYOND_CHANCE = 10  # a last row that is the sum of this many is a total, whatever its words


def refuse_totals(layout: Layout, frame: pl.DataFrame) -> None:
    """A row that looks like a total, and is the sum of the other rows, or of those since the last total."""
    summed = [field for field, kind in layout.shape.kinds.items() if kind.can_be_summed]
    cells = {term.cell for field in summed for term in layout.formulas[field] if term.cell.startswith("column ")}
    if not cells:
        return
    for rows in frame.partition_by("file"):
        ids = rows["subject"].cast(pl.String)
        is_named, is_wordy = ids.str.contains(_TOTAL).to_numpy().copy(), not any(map(str.isdigit, ids[-1]))
        if not (is_wordy or is_named.any()):
            continue
        numbers = pl.col(cells).cast(pl.String).str.replace_all(r"[\s']", "").str.replace(",", ".", literal=True)
        values = rows.select(numbers.cast(pl.Float64, strict=False).fill_nan(0).fill_null(0).clip(-1e15, 1e15))
        table = values.to_numpy()
        is_named[-1] |= is_wordy and table.any(axis=1).sum() > _BEYOND_CHANCE
        named = np.flatnonzero(is_named)
        running = np.cumsum(np.where(is_named[:, None], 0, table), axis=0)
        since_last = np.diff(running[named], axis=0, prepend=0)
        is_sum = (table[named] == running[-1]).all(axis=1) | (table[named] == since_last).all(axis=1)
        for index in named[is_sum & table[named].any(axis=1)][:1].tolist():
            raise AuditError(
                f"{layout.at(rows['file'][index], rows['row'][index])}: {ids[index]!r} is the sum of other rows, so "
                "it is taken for a total. Delete the row. If it is a subject, list the cohort with file under [cohort]."
            )
