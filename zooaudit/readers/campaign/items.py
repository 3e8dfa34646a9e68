"""From a frame of responses to tallies: answers parsed, repeats dropped, channels paired."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from zooaudit.answers import Shape, cells, fold
from zooaudit.answers.drawings import Drawings
from zooaudit.answers.drawn import are_valid, read_parts
from zooaudit.answers.kinds.kind import Kind
from zooaudit.answers.kinds.marks import Marks
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Tally
from zooaudit.readers.campaign.ids import recode
from zooaudit.readers.campaign.layouts.layout import Layout, Term
from zooaudit.readers.campaign.workflow_branches import NO_BLOCK
from zooaudit.records import Rows
from zooaudit.spelling import exact_json
from zooaudit.support.ragged import Integers, run_starts


def _cell_value(kind: Kind, is_alone: bool, cell: str, dot_is_decimal: bool) -> Any:
    if kind.is_blank(cell):
        return None
    return kind.from_source_cell(cell, dot_is_decimal) if is_alone else cells.require_number(cell, dot_is_decimal)


class _Parser:
    """Turns rows' cells into their answers as JSON, or null where they are incomplete."""

    def __init__(self, layout: Layout, shape: Shape) -> None:
        self.layout, self.shape = layout, shape
        self._cell_value = cache(_cell_value)
        for field, terms in layout.formulas.items():
            if terms[1:] and not shape.kinds[field].can_be_summed:
                raise AuditError(f"{layout.place}: {field} is no count, so it cannot be a sum. Name one column.")

    def answers(self, rows: pl.DataFrame) -> pl.Series:
        fields = {field: self._at_once(rows, field, terms) for field, terms in self.layout.formulas.items()}
        # What is left goes in the order of the file, so that the first fault is the one that is named.
        left = pl.concat([self._left(rows, field).filter(texts.is_null()) for field, texts in fields.items()])
        left = left.sort("index", maintain_order=True)
        left = left.with_columns(text=pl.Series(map(self._spelled, left.iter_rows(named=True)), dtype=pl.String))
        for (field,), found in left.group_by("field"):
            fields[field].scatter(found["index"], found["text"])
        pieces = [pl.lit(exact_json.dumps(field) + ":") + pl.lit(fields[field]) for field in sorted(fields)]
        return pl.select("{" + pl.concat_str(pieces, separator=",") + "}").to_series()

    def _left(self, rows: pl.DataFrame, field: str) -> pl.DataFrame:
        return rows.with_row_index().with_columns(field=pl.lit(field))

    def _at_once(self, rows: pl.DataFrame, field: str, terms: list[Term]) -> pl.Series:
        """Plain lists of marks, of which hardly two are alike. Null for all else."""
        texts = pl.repeat(None, rows.height, dtype=pl.String, eager=True)
        if isinstance(kind := self.shape.kinds[field], Marks):
            own = np.flatnonzero(rows["block"] == NO_BLOCK) if "block" in rows.columns else np.arange(rows.height)
            drawings, is_read = Drawings.read(rows[terms[0].cell].gather(own).cast(pl.String), kind)
            texts.scatter(own[is_read], pl.Series(drawings.spelled(), dtype=pl.String))
        return texts

    def _spelled(self, row: dict[str, Any]) -> str | None:
        field = row["field"]
        given = {} if row.get("block", NO_BLOCK) == NO_BLOCK else self.layout.block_answers[row["block"]]
        value = given[field] if field in given else self._field(row, field, self.layout.formulas[field])
        return None if value is None else exact_json.dumps(value)

    def _field(self, row: dict[str, Any], field: str, terms: list[Term]) -> object:
        kind, values = self.shape.kinds[field], []
        for term in terms:
            try:
                value = self._cell_value(kind, len(terms) == 1, str(row[term.cell]), row["dot"])
                values.append(value and kind.renamed(value, self.layout.aliases.of))
            except ValueError as error:
                place = self.layout.at(row["file"], row["row"])
                raise AuditError(f"{place}, column {term.column!r}: {error}.") from None
        if None in values:
            return None
        if len(terms) == 1:
            return values[0]
        total: Decimal | int = sum(term.sign * value for term, value in zip(terms, values, strict=True))
        return exact_json.shortest(total)


@dataclass
class Responses:
    """The rows about the cohort, as numbers: rank, channel, answer, file, row and perhaps volunteer."""

    layout: Layout
    shape: Shape
    frame: pl.DataFrame
    answers: list[str | None]

    @classmethod
    def of(
        cls,
        layout: Layout,
        frame: pl.DataFrame,
    ) -> Responses:
        """`frame` is the rows about the cohort, with their ranks."""
        frame, shape = layout.settle(layout.without_leave_out(frame)), layout.shape
        keys = [*dict.fromkeys(term.cell for terms in layout.formulas.values() for term in terms), "dot"]
        keys += ["block"] if layout.source.otherwise else []
        first, alike = _alike(frame.select(keys))
        distinct = frame.select(*keys, "file", "row")[first]
        parsed = _Parser(layout, shape).answers(distinct)
        answers = parsed.drop_nulls().unique(maintain_order=True)
        number = (parsed.cast(pl.Enum(answers)).to_physical().cast(pl.Int32) + 1).fill_null(0)
        frame = frame.with_columns(
            answer=number.to_numpy()[alike],
            channel=_channels(layout, frame, shape) if shape.channels else pl.lit(0, pl.UInt8),
        )
        kept = ["rank", "channel", "answer", "file", "row", *{"volunteer", "rows"}.intersection(frame.columns)]
        return cls(layout, shape, frame.select(kept), [None, *answers])

    def _place(self, rows: pl.DataFrame, index: int = 0) -> str:
        return self.layout.at(rows["file"][index], rows["row"][index])

    def _tally(self, frame: pl.DataFrame) -> Tally:
        """With channels, each item's rows are adjacent and in channel order."""
        rank, answer = frame["rank"].to_numpy(), frame["answer"].to_numpy()
        if not self.shape.channels:
            return Tally.of(self.answers, rank, answer)
        width = len(self.shape.channels)
        items, inverse = np.unique(answer.reshape(-1, width), axis=0, return_inverse=True)
        joined = [self.shape.joined([self.answers[part] or "" for part in item]) for item in items.tolist()]
        return Tally.of(joined, rank[::width], inverse.reshape(-1))

    def one_each(self, subjects: pl.Series) -> tuple[Tally, Rows]:
        """A reference or a consensus: exactly one complete answer for each subject and channel."""
        what = self.layout.role
        columns = listed(term.column for terms in self.layout.formulas.values() for term in terms)
        if (blank := self.frame.filter(pl.col("answer") == 0)).height:
            raise AuditError(
                f"{self._place(blank)}: the {what} of subject {subjects[blank['rank'][0]]!r} is incomplete, in "
                f"the columns {columns}. Fill it in, or leave the subject out with `where` or [cohort]."
            )
        place = pl.col("rank").cast(pl.Int64) * max(1, len(self.shape.channels)) + pl.col("channel")
        frame = self.frame.with_columns(place=place).sort("place", "file", "row")
        given = frame["place"] * len(self.answers) + frame["answer"]
        frame = self.layout.keep(frame, _is_first(given.to_numpy()), "repeated")
        if (clash := frame.filter((pl.col("place").diff() == 0) | (pl.col("place").diff(-1) == 0))).height:
            first, second = (self.answers[answer] for answer in clash["answer"][:2])
            raise AuditError(
                f"{self._place(clash)} and {self._place(clash, 1)} give subject {subjects[clash['rank'][0]]!r} "
                f"two different {what} answers, {first!s:.200} and {second!s:.200}. Keep one."
            )
        rows = np.bincount(frame["rank"].to_numpy(), minlength=len(subjects))
        if len(lacking := subjects.filter(rows < max(1, len(self.shape.channels)))):
            raise AuditError(
                f"{self.layout.files[0].name} has no {what} row{' in some channel' if self.shape.channels else ''} "
                f"for the subjects {listed(lacking)}{self.rows_left_out()}. Add them, or leave them out with [cohort]."
            )
        return self._tally(frame), self.layout.account(frame)

    def rows_left_out(self) -> str:
        """For a message about subjects that have no answer, since this may be why."""
        why = self.layout.account(self.frame).left_out_in_words
        return f" (rows left out: {why})" if why else ""

    def require_valid(self) -> None:
        valid = are_valid(read_parts(self.shape, [text or "null" for text in self.answers]))
        invalid = np.flatnonzero(~valid)[1:].tolist()  # the first stands for those that are incomplete
        if (rows := self.frame.filter(pl.col("answer").is_in(invalid))).height:
            raise AuditError(
                f"{self._place(rows)}: the reference {self.answers[rows['answer'][0]]} is invalid, from the "
                f"columns {listed(term.column for terms in self.layout.formulas.values() for term in terms)}. "
                "A count must be a whole number, 0 or more."
            )

    def items(self, tied: Callable[[Tally], Integers] | None) -> tuple[Tally | None, Rows, dict[str, int]]:
        """Volunteers' items, the account of the rows, and how many responses were left out here for each reason."""
        keep = self.layout.keep
        complete = keep(self.frame.drop("file", "row"), self.frame["answer"] != 0, "incomplete")
        first = paired = complete
        if "volunteer" in complete.columns and complete.height:
            key = self._item_keys(complete)
            keyed = complete.with_columns(key=key) if self.shape.channels else complete
            first = paired = keep(keyed.drop("volunteer"), _is_first(key), "repeated")
            if self.shape.channels:
                item = pl.col("key") // len(self.shape.channels)
                paired = keep(first, pl.len().over(item) == len(self.shape.channels), "unpaired").sort("key")
        excluded = {
            "incomplete": self.frame.height - complete.height,
            "repeated": complete.height - first.height,
            "unpaired": first.height - paired.height,
        }
        tally = self._tally(paired) if paired.height else None
        if tally and tied and len(ranks := tied(tally)):
            tally = self._tally(paired := keep(paired, ~pl.col("rank").is_in(ranks.tolist()), "tied"))
        return tally, self.layout.account(paired), excluded

    def _item_keys(self, frame: pl.DataFrame) -> Integers:
        """One number for each (volunteer, subject, channel). An empty name is a volunteer of its own."""
        key = np.concatenate(frame["volunteer"].to_physical().get_chunks(), dtype=np.int64)
        anonymous = np.flatnonzero(frame["volunteer"].is_in(self.layout.no_name).to_numpy())
        key[anonymous] = key.max() + 1 + np.arange(len(anonymous))
        rank = frame["rank"].to_numpy()
        key *= int(rank.max()) + 1
        key += rank
        key *= max(1, len(self.shape.channels))
        key += frame["channel"].to_numpy()
        return key


def _alike(frame: pl.DataFrame) -> tuple[Integers, Integers]:
    """Where each distinct row first occurs, in order, and each row's number among those."""
    key: Integers = np.zeros(frame.height, np.uint32)
    size = 1
    for column in frame:
        is_coded = isinstance(column.dtype, pl.Categorical | pl.Boolean) and not column.has_nulls()
        codes = (column.to_physical() if is_coded else column.rank("dense").fill_null(0)).to_numpy()
        size *= (span := int(codes.max(initial=0)) + 1)
        key = key if size < 2**32 else key.astype(np.int64)
        key *= span
        key += codes
        if size > 2 * frame.height:  # too many for a table
            distinct, key = np.unique(key, return_inverse=True)
            size = len(distinct)
    table = np.full(size, frame.height, np.uint32)
    np.minimum.at(table, key, np.arange(frame.height, dtype=np.uint32))
    first = np.sort(table[table < frame.height])
    table[key[first]] = np.arange(len(first))
    return first, table[key]


def _is_first(key: Integers) -> pl.Series:
    """Sorting finds the few keys that repeat, in less time and memory than hashing all of them."""
    ordered = np.sort(key)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    is_repeated = pl.LazyFrame({"key": key}).select(pl.col("key").is_in(pl.Series(repeated).implode()))
    rows = is_repeated.collect(engine="streaming")["key"].arg_true().to_numpy()
    rows = rows[np.argsort(key[rows], kind="stable")]
    keep = np.ones(len(key), bool)
    keep[np.delete(rows, run_starts(key[rows]))] = False
    return pl.Series(keep)


def _channels(layout: Layout, frame: pl.DataFrame, shape: Shape) -> pl.Series:
    known = {fold(channel): number for number, channel in enumerate(shape.channels)}
    codes = recode(frame["channel"], lambda names: pl.Series([known.get(fold(n), -1) for n in names], dtype=pl.Int32))
    for file, row, name in frame.filter(codes < 0)["file", "row", "channel"].head(1).rows():
        raise AuditError(
            f"{layout.at(file, row)}, column {layout.source.channel!r}: {name!r} is none of the channels "
            f"{listed(shape.channels)}. Correct it, or set such rows aside with `where`."
        )
    return codes
