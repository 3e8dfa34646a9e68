"""A table with one row for each species. All of a volunteer's rows on a subject are one response."""

from collections.abc import Iterator

import polars as pl

from zooaudit.answers import cells, fold
from zooaudit.errors import AuditError
from zooaudit.readers.campaign.config import Task
from zooaudit.readers.campaign.layouts.grouped import RESPONSE, Grouped, folded
from zooaudit.readers.campaign.layouts.layout import Term, is_such
from zooaudit.readers.io.tables import Table
from zooaudit.spelling import exact_json


class SpeciesRows(Grouped):
    @property
    def _field(self) -> str:
        return next(field for field, value in self.source.answer.items() if isinstance(value, Task))

    @property
    def _task(self) -> Task:
        task: Task = self.source.answer[self._field]
        return task

    @property
    def _cell(self) -> str:
        return f"column {self._task.survey}"

    @property
    def _counts(self) -> dict[str, str]:
        return {f"count {column}": column for column in self._task.questions}

    def expected(self) -> list[str]:
        return [*super().expected(), str(self._task.survey), *self._task.questions]

    def terms(self, table: Table, field: str) -> list[Term]:
        return [Term(1, self._cell, str(self._task.survey))] if field == self._field else super().terms(table, field)

    def batches(self, table: Table, columns: dict[str, str]) -> Iterator[pl.DataFrame]:
        for batch in super().batches(table, columns | self._counts):
            self.seen["species"].update(batch[self._cell].unique())
            yield batch

    def check(self) -> None:
        super().check()
        self.require_seen("species", self._task.nothing)

    def _is_blank(self, cell: str) -> bool:
        return self.shape.kinds[self._field].is_blank(cell)

    def _is_species(self, name: str) -> bool:
        return not self._is_blank(name) and fold(name) not in map(fold, self._task.nothing)

    def values_in(self, frame: pl.DataFrame, field: str) -> list[dict[str, int]]:
        return [{fold(name): 1} for name in frame[self._cell].unique().cast(pl.String) if self._is_species(name)]

    def _count(self, cell: str, dot_is_decimal: bool) -> int:
        for value, count in self._task.ranges.items():
            if fold(value) == fold(cell):
                return count
        number = cells.to_number(cell, dot_is_decimal)
        if not isinstance(number, int) or number < 0:
            raise ValueError(
                f"{cell[:80]!r} is no whole number, 0 or more. Correct it or, for a range, give its lower edge, like "
                'ranges = { "11-50" = 11 }'
            )
        return number

    def _entry(self, name: str, dot_is_decimal: bool, counts: list[str]) -> str | None:
        """As a member of a JSON object. None if the row says that nothing is there."""
        if not self._is_blank(name) and not self._is_species(name):
            return None
        given = [self._count(cell, dot_is_decimal) for cell in counts if not self._is_blank(cell)]
        if self._is_species(name):
            return f"{exact_json.dumps(cells.require_text(name))}:{sum(given) if given else 1}"
        if any(given):
            raise ValueError("there is a count, but no species. Fill it in on every row")
        return None

    def _entries(self, frame: pl.DataFrame) -> pl.Series:
        keys, entries = [self._cell, "dot", *self._counts], []
        distinct = frame.select("file", "row", *keys).unique(keys, keep="first", maintain_order=True)
        for file, row, name, dot, *counts in distinct.iter_rows():
            try:
                entries.append(self._entry(name, dot, counts))
            except ValueError as error:
                columns = " and ".join(map(repr, [self._task.survey, *self._task.questions]))
                raise AuditError(f"{self.at(file, row)}, columns {columns}: {error}.") from None
        distinct = distinct.select(*keys, entry=pl.Series(entries, dtype=pl.String))
        return frame.select(keys).join(distinct, keys, "left", maintain_order="left")["entry"]

    def settle(self, frame: pl.DataFrame) -> pl.DataFrame:
        frame = self.keyed(frame, is_such(frame[self._cell], self._is_species))
        frame = frame.with_columns(entry=self._entries(frame), name=folded(frame[self._cell]))
        self.refuse_any(
            frame.filter(pl.col("entry").is_not_null() & ~pl.struct(*RESPONSE, "name").is_first_distinct()),
            lambda row: (
                f": {row[self._cell]!r} is given twice in one response, so it is not clear whether these are the same "
                "animals. Add the counts up in one row, or keep one."
            ),
        )
        species = "{" + pl.col("entry").drop_nulls().str.join(",") + "}"
        # A block is for a response with no species at all. In any other, some row has NO_BLOCK, the lowest.
        block = {"block": pl.col("block").min()} if self.source.otherwise else {}
        return self.grouped(frame, {self._cell: species} | block)
