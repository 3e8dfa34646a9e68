"""What the layouts share in which all of a volunteer's rows on a subject are one response."""

import polars as pl

from zooaudit.answers import fold
from zooaudit.readers.campaign.layouts.layout import Layout

RESPONSE = ("rank", "who", "alone", "in channel")  # the columns in which the rows of a response agree


def folded(cells: pl.Series) -> pl.Series:
    return cells.cast(pl.String).replace({cell: fold(cell) for cell in cells.unique()})


class Grouped(Layout):
    row_is = "row"

    def _with_keys(self, frame: pl.DataFrame) -> pl.DataFrame:
        who = pl.col("volunteer") if self.source.volunteer else pl.lit(0)
        is_anonymous = who.is_in(self.no_name) if self.source.volunteer else pl.lit(False)
        channel = folded(frame["channel"]) if self.source.channel else pl.lit(0)
        return frame.with_columns(
            who=who, alone=pl.when(is_anonymous).then(pl.int_range(pl.len())), **{"in channel": channel}
        )

    def count_responses(self, frame: pl.DataFrame) -> int:
        return self._with_keys(frame).n_unique(["subject", "who", "in channel"])

    def keyed(self, frame: pl.DataFrame, has_content: pl.Series | pl.Expr) -> pl.DataFrame:
        """With the RESPONSE columns. A row with no volunteer is a response of its own, if it says nothing."""
        frame = self._with_keys(frame)
        self.refuse_any(
            frame.filter(pl.col("alone").is_not_null() & has_content),
            lambda _: (
                f", column {self.source.volunteer!r}: the {self.row_is} has no volunteer, so it cannot be grouped "
                "with the others of its response. Fill in something that tells them apart, such as a session or a "
                "classification's id, or delete such rows."
            ),
        )
        return frame

    def grouped(self, keyed: pl.DataFrame, cells: dict[str, pl.Expr]) -> pl.DataFrame:
        """A row for each response."""
        own = [key for key in ("file", "row", "dot", "volunteer", "channel") if key in keyed.columns]
        return keyed.group_by(RESPONSE, maintain_order=True).agg(pl.col(own).first(), **cells, rows=pl.len())
