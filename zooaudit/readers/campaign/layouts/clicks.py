"""The `clicks` layout: one row a mark. All of a volunteer's rows on a subject are one response."""

from collections.abc import Iterator

import polars as pl

from zooaudit.answers import cells, clean
from zooaudit.errors import AuditError
from zooaudit.readers.campaign.config import Clicked
from zooaudit.readers.campaign.layouts.grouped import RESPONSE, Grouped
from zooaudit.readers.campaign.layouts.layout import is_such
from zooaudit.readers.io.tables import Table
from zooaudit.spelling import exact_json

_BLANK = ("", "NA")
_NO_COORDINATE = "null"


class Clicks(Grouped):
    row_is = "click"

    @property
    def _listed(self) -> list[str]:
        return [label for labels in self.source.listed_labels.values() for label in labels]

    @property
    def _columns(self) -> dict[str, str]:
        columns = {"label": self.source.label} if self.source.label else {}
        for field, value in self.source.answer.items():
            if isinstance(value, Clicked):
                columns |= {f"x {field}": value.x, f"y {field}": value.y}
        return columns

    def expected(self) -> list[str]:
        return [*super().expected(), *self._columns.values()]

    def batches(self, table: Table, columns: dict[str, str]) -> Iterator[pl.DataFrame]:
        return self.counted(table, columns | self._columns)

    def responses(self, batch: pl.DataFrame, keep: pl.Series, table: Table) -> pl.DataFrame:
        if self.source.label:
            labels = batch["label"].unique()
            self.seen["label"].update(labels, map(self.aliases.label, labels) if self.source.aliases else ())
        return super().responses(batch, keep, table)

    def check(self) -> None:
        super().check()
        self.require_seen("label", self._listed)

    def _has_label(self, frame: pl.DataFrame, labels: list[str]) -> pl.Series:
        wanted = set(map(self.aliases.label, labels))
        return is_such(frame["label"], lambda label: self.aliases.label(label) in wanted)

    def settle(self, frame: pl.DataFrame) -> pl.DataFrame:
        # A row with no label and no place is how a table says that a volunteer looked and marked nothing.
        is_click = pl.any_horizontal(~pl.col(key).is_in(_BLANK) for key in self._columns)
        frame = self.keyed(frame, is_click)
        self._note_unlisted(frame)
        made: dict[str, pl.Series] = {}
        totals: dict[str, pl.Expr] = {}
        for field, value in self.source.answer.items():
            cell = f"field {field}"
            if isinstance(value, list):
                made[cell] = self._has_label(frame, value)
                totals[cell] = pl.col(cell).sum()
            elif isinstance(value, Clicked):
                taken = (
                    frame.select(is_click).to_series() if value.labels is None else self._has_label(frame, value.labels)
                )
                made[cell] = self._points(frame, field, taken)
                marks = "[" + pl.col(cell).drop_nulls().str.join(",") + "]"
                totals[cell] = pl.when((pl.col(cell) == _NO_COORDINATE).any()).then(pl.lit("")).otherwise(marks)
        shared = {term.cell: term.column for terms in self.formulas.values() for term in terms if term.cell not in made}
        for cell, column in shared.items():
            self._require_agreement(frame, cell, column)
            totals[cell] = pl.col(cell).first()
        return self.grouped(frame.with_columns(**made), totals)

    def _note_unlisted(self, frame: pl.DataFrame) -> None:
        if any(isinstance(value, Clicked) and value.labels is None for value in self.source.answer.values()):
            return  # that field takes every click
        labels = frame["label"].filter(~self._has_label(frame, [*_BLANK, *self._listed]))
        for label, count in labels.value_counts().rows():
            self.unlisted[clean(label)] += count

    def _points(self, frame: pl.DataFrame, field: str, taken: pl.Series) -> pl.Series:
        """Each taken click as JSON."""
        keys, points = [f"x {field}", f"y {field}"], []
        for file, row, dot, *place in frame.filter(taken).select("file", "row", "dot", *keys).iter_rows():
            try:
                numbers = [None if cell in _BLANK else cells.require_number(cell, dot) for cell in place]
            except ValueError as error:
                columns = " and ".join(repr(self._columns[key]) for key in keys)
                raise AuditError(f"{self.at(file, row)}, columns {columns}: {error}.") from None
            points.append(_NO_COORDINATE if None in numbers else exact_json.dumps(numbers))
        column = pl.repeat(None, frame.height, dtype=pl.String, eager=True)
        return column.scatter(taken.arg_true(), pl.Series(points, dtype=pl.String))

    def _require_agreement(self, frame: pl.DataFrame, cell: str, column: str) -> None:
        """A field that names a column is about the whole response."""
        value = pl.col(cell).cast(pl.String).str.to_lowercase()
        self.refuse_any(
            frame.filter(value != value.first().over(RESPONSE)),
            lambda row: (
                f", column {column!r}: {row[cell]!r} differs from the first row of the same response. Make them "
                'agree or, to count the clicks that have a label, list it, like ["adult"].'
            ),
        )
