"""A campaign source as one frame of responses. This is the plain layout: one row, one response.

The frame has `file`, `row`, `dot` (is 1.000 a decimal there?), the IDENTITY columns that the source
names, and the cells that its formulas use, all as text. If the source has `otherwise` blocks, `block` says
which applies. A row leaves the frame only through `Layout.keep`, which counts it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import polars as pl

from zooaudit.answers import Shape, fold
from zooaudit.answers.cells import SPREADSHEET_ERROR
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.files import File
from zooaudit.readers.campaign.config import Reference, Source
from zooaudit.readers.campaign.ids import texts_in
from zooaudit.readers.campaign.labels import Aliases
from zooaudit.readers.campaign.workflow_branches import NO_BLOCK, block_answers
from zooaudit.readers.campaign.zooniverse.shapes import SHAPES
from zooaudit.readers.io.id_rewrite import IdRewrite
from zooaudit.readers.io.tables import Table, open_table
from zooaudit.records import Rows

IDENTITY = ("subject", "volunteer", "channel", "group", "image")
_OPERATOR = re.compile(r"\s+([+-])\s+")


class Term(NamedTuple):
    sign: int
    cell: str  # in the frame
    column: str  # as the user knows it


def is_such(cells: pl.Series, test: Callable[[str], bool]) -> pl.Series:
    return cells.is_in([cell for cell in cells.unique() if test(cell)])


def is_any_of(cells: pl.Series, labels: Iterable[str]) -> pl.Series:
    wanted = set(map(fold, labels))
    return is_such(cells, lambda cell: fold(cell) in wanted)


def rows_in(frame: pl.DataFrame) -> int:
    """Of the source. Where a response was made of several, `rows` says how many."""
    return int(frame["rows"].sum()) if "rows" in frame.columns else frame.height


def _composed(cells: pl.Series) -> pl.Series:
    is_ascii = (cells.str.len_bytes() == cells.str.len_chars()).all()
    return cells if is_ascii else cells.str.normalize("NFC")


class Layout:
    def __init__(self, source: Source, role: str, files: list[File], shape: Shape, toml: str) -> None:
        self.source, self.role, self.files, self.shape = source, role, files, shape
        self.place = f"{toml}, [{role}]"
        self._check_kinds()
        self.aliases = Aliases(source.aliases)
        self.block_answers = block_answers(source.otherwise, shape, self.place)
        # R writes NA for an empty cell. But channels are paired by name, so there it can only be initials.
        self.no_name = [""] if source.channel else ["", "NA"]
        self.formulas: dict[str, list[Term]] = {}
        self.unlisted: Counter[str] = Counter()
        self.options: set[str] = set()  # labels that the source shows to be fixed options, before any alias
        self.names = pl.Series(dtype=pl.String)  # of all who wrote a row that was kept, in the cohort or not
        self.copied_marks = 0
        self.seen: defaultdict[str, set[str]] = defaultdict(set)
        self.left_out: Counter[str] = Counter()
        self._rows_with_data = 0
        self._table_names: list[str] = []

    def _check_kinds(self) -> None:
        needs = [("survey", "species", "survey")]
        needs += [(drawn.key, drawn.kind, drawn.scorer) for drawn in SHAPES.values() if drawn.needs_its_kind]
        for field, value in self.source.answer.items():
            for reading, kind, scorer in needs:
                if getattr(value, reading, None) and self.shape.fields[field] != kind:
                    raise AuditError(
                        f"{self.place} answer.{field}: `{reading}` gives {kind}, which no rule reads there. Name the "
                        f'field {kind}, and add a rule with scorer = "{scorer}".'
                    )

    def keep(self, frame: pl.DataFrame, kept: pl.Series | pl.Expr, reason: str) -> pl.DataFrame:
        """The rows that are `kept`. The others are left out for `reason`."""
        is_kept = kept if isinstance(kept, pl.Series) else frame.select(kept).to_series()
        rest = frame if is_kept.all(ignore_nulls=False) else frame.filter(is_kept)
        self.left_out[reason] += rows_in(frame) - rows_in(rest)
        return rest

    def account(self, used: pl.DataFrame) -> Rows:
        read = self._rows_with_data + self.left_out["empty"] + self.left_out["header"]
        return Rows(read, rows_in(used), frozendict(dict(+self.left_out)))

    def at(self, file: int, row: int) -> str:
        return f"{self._table_names[file]}, row {row}"

    def refuse_any(self, rows: pl.DataFrame, problem: Callable[[dict[str, Any]], str]) -> None:
        """`problem` says what follows the first row's place in the message."""
        for row in rows.head(1).iter_rows(named=True):
            raise AuditError(self.at(row["file"], row["row"]) + problem(row))

    def require_seen(self, what: str, values: Iterable[str]) -> None:
        """A typo must not become a figure."""
        seen = set(map(fold, self.seen[what]))
        for value in values:
            if fold(value) not in seen:
                raise AuditError(
                    f"{self.place}: the {what} {value!r} occurs nowhere in {self.files[0].name}"
                    f"{' and the other files' if self.files[1:] else ''}. "
                    + nearest(value, sorted(self.seen[what] - {""}))
                )

    def identity(self) -> dict[str, str]:
        attributes = {f"attribute {name}": name for name in getattr(self.source, "attributes", ())}
        return {key: column for key in IDENTITY if (column := getattr(self.source, key, None))} | attributes

    def personal_columns(self) -> list[str]:
        return [column for key, column in self.identity().items() if key == "volunteer"]

    def expected(self) -> list[str]:
        """Column names by which to recognise the header."""
        formulas = [value for value in self.source.answer.values() if isinstance(value, str)]
        operands = [column for formula in formulas for column in _OPERATOR.split(formula)[::2]]
        return [*self.identity().values(), *self.source.where, *formulas, *operands]

    def terms(self, table: Table, field: str) -> list[Term]:
        formula = self.source.answer[field]
        if not isinstance(formula, str):  # a subclass makes this cell
            return [Term(1, f"field {field}", field)]
        pieces = ["+", formula] if table.has(formula) else ["+", *_OPERATOR.split(formula.strip())]
        signed = zip(pieces[::2], pieces[1::2], strict=True)
        return [Term(-1 if sign == "-" else 1, f"column {column}", column) for sign, column in signed]

    def batches(self, table: Table, columns: dict[str, str]) -> Iterator[pl.DataFrame]:
        asked = {f"when {column}": column for block in self.source.otherwise for column in block.when}
        for batch in self.counted(table, columns | asked):
            yield batch.with_columns(block=self._blocks(batch)).drop(asked) if self.source.otherwise else batch

    def counted(self, table: Table, columns: dict[str, str]) -> Iterator[pl.DataFrame]:
        for batch in table.batches(columns, self.left_out):
            self._rows_with_data += batch.height
            yield batch

    def _blocks(self, batch: pl.DataFrame) -> pl.Expr:
        """In a table, a block is for rows with a blank among the mapped cells, and `when` names columns."""
        is_blank = pl.any_horizontal(
            is_such(batch[term.cell], self.shape.kinds[field].is_blank)
            for field, terms in self.formulas.items()
            for term in terms
        )
        fitting = []
        for number, block in enumerate(self.source.otherwise):
            for column in block.when:
                self.seen[f"{column} answer"].update(batch[f"when {column}"].unique())
            holds = [is_any_of(batch[f"when {column}"], values) for column, values in block.when.items()]
            fitting.append(pl.when(is_blank, *holds).then(number))
        return pl.coalesce(*fitting, NO_BLOCK)

    def responses(self, batch: pl.DataFrame, keep: pl.Series, table: Table) -> pl.DataFrame:
        """The rows that `where` keeps, with any cells that the layout derives."""
        return self.keep(batch, keep, "where")

    def check(self) -> None:
        """Called when every row has been seen."""
        for column, values in self.source.where.items():
            self.require_seen(f"{column} value", values)
        for block in self.source.otherwise:
            for asked, values in block.when.items():
                self.require_seen(f"{asked} answer", values)

    def without_leave_out(self, frame: pl.DataFrame) -> pl.DataFrame:
        blocks = [number for number, block in enumerate(self.source.otherwise) if block.leave_out]
        return self.keep(frame, ~pl.col("block").is_in(blocks), "leave_out") if blocks else frame

    def values_in(self, frame: pl.DataFrame, field: str) -> list[Any]:
        """The valid ones in the rows as read, before any alias."""
        values = []
        for cell in (cell for term in self.formulas[field] for cell in frame[term.cell].unique().cast(pl.String)):
            with suppress(ValueError):
                values.append(self.shape.kinds[field].from_source_cell(cell, True))
        return list(filter(None, values))

    def count_responses(self, frame: pl.DataFrame) -> int:
        return frame.height

    def without_copies(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame

    def authors(self, frame: pl.DataFrame) -> pl.Series | None:
        """Who wrote each row, if the source says."""
        return frame["volunteer"] if self.source.volunteer else None

    def settle(self, frame: pl.DataFrame) -> pl.DataFrame:
        """From rows about the cohort, which have a `rank`, to responses. What only they can spoil is refused here."""
        return frame

    def precedence(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The order in which, of a volunteer's repeated responses, the first stays."""
        return frame

    def read(self) -> pl.DataFrame:
        # Each column has its own dictionary: millions of rows then take four bytes a cell.
        encodings: defaultdict[str, pl.Categorical] = defaultdict(lambda: pl.Categorical(pl.Categories.random()))
        pieces = []
        for number, file in enumerate(self.files):
            table = open_table(file, self.expected(), self.source.sheet, self.source.columns)
            self._table_names.append(table.name)
            for batch in self._filtered(table):
                encoded = batch.lazy().with_columns(
                    *(pl.col(key).cast(encodings[key]) for key, kind in batch.schema.items() if kind == pl.String),
                    file=pl.lit(number, pl.UInt32),
                    dot=table.dot_is_decimal,
                )
                pieces.append(encoded.collect(engine="streaming"))  # which shares one column among the cores
        if not self._rows_with_data:
            raise AuditError(f"{self.place}: {self.files[0].name} has no row below its header. Save the table again.")
        self.check()
        if not any(piece.height for piece in pieces):
            why = self.account(pl.DataFrame()).left_out_in_words
            raise AuditError(
                f"{self.place}: no row of {self.files[0].name} is left to use: {why}. Check the file and any `where`."
            )
        frame = pl.concat(pieces)
        self._check_identity(frame)
        if self.shape.has_labels and (key := next(filter(frame.columns.__contains__, ("volunteer", "author")), None)):
            self.names = (names := texts_in(frame[key])).filter(~names.is_in(self.no_name))
        return self._rewritten(frame, *self.source.subject_rewrite) if self.source.subject_rewrite else frame

    def _rewritten(self, frame: pl.DataFrame, pattern: str, replacement: str) -> pl.DataFrame:
        subjects = frame["subject"]
        ids = texts_in(subjects).sort()
        try:
            rewrite = IdRewrite.of(pattern, replacement)
            if not rewrite.matches(ids).any():
                raise ValueError(
                    f"{pattern!r} matches no id from end to end. Make it fit such as {listed(ids.head(3))}"
                )
            new = rewrite(ids).cast(subjects.dtype).to_physical()
        except ValueError as error:
            raise AuditError(f"{self.place} subject_rewrite, in {self.files[0].name}: {error}.") from None
        codes = subjects.to_physical().replace_strict(ids.cast(subjects.dtype).to_physical(), new)
        return frame.with_columns(subject=codes.cat.to(subjects.dtype))

    def _check_identity(self, frame: pl.DataFrame) -> None:
        columns = self.identity()
        self.refuse_any(
            frame[frame["subject"].is_in([""]).arg_true()],
            lambda _: f", column {columns['subject']!r}: the subject is empty. Fill it in, or delete the row.",
        )
        for key in [key for key in ("subject", "volunteer", "group") if key in columns]:
            values = texts_in(frame[key])
            for error in values.filter(values.str.contains(SPREADSHEET_ERROR)).sort().head(1):
                file, row = frame.filter(pl.col(key) == error)["file", "row"].row(0)
                raise AuditError(
                    f"{self.at(file, row)}, column {columns[key]!r}: {error!r} is a spreadsheet's error. "
                    f"Write the {key} that it stands for."
                )

    def _check_privacy(self, terms: list[Term]) -> None:
        published = [("answer", term.column) for term in terms if term.cell.startswith("column ")]
        published += [(key.split()[0], name) for key, name in self.identity().items() if key not in IDENTITY[:3]]
        published += [("subject", self.identity()["subject"])] if isinstance(self.source, Reference) else []
        personal = set(map(fold, self.personal_columns())) if self.role == "volunteers" else ()
        for key, column in published:
            if fold(column) in personal:
                raise AuditError(
                    f"{self.place}: {key} maps {column!r}, which says who the volunteers are, and {key}s are "
                    f"published. Map {'the column of their answers' if key == 'answer' else 'another column'}."
                )

    def _filtered(self, table: Table) -> Iterator[pl.DataFrame]:
        self.formulas = self.formulas or {field: self.terms(table, field) for field in self.source.answer}
        terms = [term for formula in self.formulas.values() for term in formula]
        self._check_privacy(terms)
        filters = {f"where {column}": column for column in self.source.where}
        cells = {term.cell: term.column for term in terms if term.cell.startswith("column ")}
        for batch in self.batches(table, self.identity() | cells | filters):
            keep = pl.repeat(True, batch.height, eager=True)
            for key, column in filters.items():
                self.seen[f"{column} value"].update(batch[key].unique())
                keep &= is_any_of(batch[key], self.source.where[column])
            kept = self.responses(batch.drop(filters), keep, table)
            yield kept.with_columns(_composed(kept[key]) for key in self.identity())
