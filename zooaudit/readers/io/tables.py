"""Any table as batches of text: delimited, a workbook's sheet, or JSON Lines.

Nothing is sniffed. The separator, the sheet and the header row are the ones in which the columns
that the caller expects can be found.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import batched, starmap

import polars as pl

from zooaudit.answers import as_text, clean, fold
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.files import File
from zooaudit.readers.io import delimited, text
from zooaudit.readers.io.delimited import PREVIEW_ROWS, Rows
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.spelling import exact_json
lazy from zooaudit.readers.io.workbook import Sheet, read_sheets

_BATCH_ROWS = 20_000


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    dot_is_decimal: bool  # false where 1.000 could mean a thousand
    # Given the positions of the columns that matter: frames of trimmed cells, or rows.
    source: Callable[[set[int]], Iterable[pl.DataFrame | Rows]]
    sheet: str | None = None
    cut: frozenset[tuple[int, int]] = frozenset()  # as `Sheet.cut`

    def has(self, column: str) -> bool:
        return fold(column) in map(fold, self.header)

    def position(self, column: str) -> int:
        found = [position for position, name in enumerate(self.header) if fold(name) == fold(column)]
        if not found:
            raise AuditError(f"{self.name} has no column {column!r}. {nearest(column, filter(None, self.header))}")
        if len(found) > 1:
            raise AuditError(
                f"{self.name}: the columns {listed(self.header[position] for position in found)} have one "
                "name, or differ only in case, so it is not clear which is meant. Rename one."
            )
        return found[0]

    def batches(self, columns: dict[str, str], skipped: Counter[str] | None = None) -> Iterator[pl.DataFrame]:
        """A `row` number and each wanted column under its key, trimmed.

        Rows that are "empty" in those columns, or the "header" again, are left out, and counted in `skipped`.
        """
        inside = {key: found for key, column in columns.items() if (found := self._in_json(column))}
        positions = {key: self.position(inside[key][0] if key in inside else column) for key, column in columns.items()}
        wanted, unseen = set(positions.values()), set(inside)
        cells = [pl.col(str(at)).alias(key) for key, at in positions.items()]
        filled = pl.any_horizontal(pl.col(key) != "" for key in columns)
        is_data = pl.any_horizontal(pl.col(key) != self.header[at] for key, at in positions.items())
        for piece in self.source(wanted):
            for frame in [piece] if isinstance(piece, pl.DataFrame) else self._frames(piece, sorted(wanted)):
                rows = frame.select(pl.col("row").cast(pl.UInt32), *cells)
                batch = rows.filter(filled & is_data)
                if skipped is not None and batch.height < rows.height:
                    empty = rows.filter(~filled).height
                    skipped.update(empty=empty, header=rows.height - batch.height - empty)
                taken = [self._taken(batch, key, *found) for key, found in inside.items()]
                unseen -= {column.name for column in taken if (column != "").any()}
                yield batch.with_columns(taken)
        for holder, key in (inside[each] for each in sorted(unseen)):
            raise AuditError(f"{self.name}: no row has a value for {key!r} in {holder!r}. Correct the name.")

    def _in_json(self, column: str) -> tuple[str, str] | None:
        """`metadata.class` is a key in the column `metadata`, as in Zooniverse's export of subjects."""
        holder, _, key = column.partition(".")
        return (holder, key) if key and not self.has(column) and self.has(holder) else None

    def _taken(self, batch: pl.DataFrame, under: str, holder: str, key: str) -> pl.Series:
        def value(number: int, cell: str) -> str:
            try:
                whole = exact_json.loads(cell or "{}")
            except ValueError:
                whole = None
            if type(whole) is not dict:
                raise AuditError(
                    f"{self.name} has no column '{holder}.{key}', and in row {number}, {holder!r} is not a JSON "
                    "object with each key once. Correct the name, or mend the cell."
                )
            return _as_cell(whole.get(key), f"{self.name}, row {number}").strip()

        return pl.Series(under, list(starmap(value, batch.select("row", under).iter_rows())), pl.String)

    def _frames(self, rows: Rows, wanted: list[int]) -> Iterator[pl.DataFrame]:
        schema = {"row": pl.UInt32} | {str(position): pl.String for position in wanted}
        kept = (self._cells(number, row, wanted) for number, row in rows)
        for batch in batched(kept, _BATCH_ROWS, strict=False):
            frame = pl.DataFrame(batch, schema=schema, orient="row")
            yield frame.with_columns(pl.col(pl.String).fill_null("").str.strip_chars())

    def _cells(self, number: int, row: list[str], wanted: list[int]) -> list[int | str]:
        if any(map(str.strip, row[len(self.header) :])):
            fix = "Put quotes around a cell that holds the separator. If the rows are named, as by R, name that column."
            raise AuditError(
                f"{self.name}, row {number} has {len(row)} cells, but the header has {len(self.header)}. "
                + ("If it is a comment, move it above the header." if row[0].startswith("#") else fix)
            )
        return [number, *(row[position] if position < len(row) else "" for position in wanted)]


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _find_header(rows: list[list[str]], expected: set[str]) -> tuple[tuple[int, int], int]:
    """How well the likeliest row fits, and its index. A title has fewer cells than the rows below it."""
    widths = Counter(filter(None, map(_filled, rows)))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)

    def fit(row: list[str]) -> tuple[int, int]:
        has_unnamed_index = _filled(row) > 1 and not row[0].strip()  # as pandas and R write it
        named = expected.intersection(fold(cell) for cell in row if len(cell) < 500)
        return len(named), min(_filled(row) + has_unnamed_index, usual)

    fits = list(map(fit, rows))
    best = max(fits, default=(0, 0))
    return best, fits.index(best) if fits else 0


def _layout(
    rows: list[list[str]], expected: set[str], given: list[str] | None
) -> tuple[tuple[int, int], list[str], int]:
    """The fit, the column names, and how many rows come before the data."""
    if given is None:
        fit, index = _find_header(rows, expected)
        return fit, [clean(cell) for cell in rows[index]] if rows else [], index + 1
    fitting = [index for index, row in enumerate(rows) if 0 < _filled(row) <= len(given) <= len(row)]
    # Only a lone cell above the first full row is a title. Anything else there is data.
    start = next((index for index, row in enumerate(rows) if _filled(row) >= min(2, len(given))), 0)
    named = bool(rows) and list(map(fold, rows[start][: len(given)])) == list(map(fold, given))
    return (len(fitting), 0), given, start + named


def _delimited(file: File, expected: set[str], given: list[str] | None) -> Table:
    previews = delimited.previews(file, delimited.SEPARATORS + (" ",) * (len(given or ()) > 1))
    layouts = {separator: _layout(rows, expected, given) for separator, rows in previews.items()}
    separator = max(layouts, key=lambda mark: layouts[mark][0])
    _, header, skip = layouts[separator]
    return Table(
        file.name,
        header,
        separator == ",",
        lambda wanted: delimited.read(file, separator, skip, len(header), wanted),
    )


def sheets(file: File, expected: set[str], sheet: str | None, given: list[str] | None) -> list[Table]:
    """The sheets that fit best."""

    def body(read: Sheet, skip: int, wanted: set[int]) -> list[Rows]:
        return [read.body(skip, wanted if expected else set())]  # `init` expects nothing, and shows every column

    found = []
    for name, read in read_sheets(file, sheet).items():
        fit, header, skip = _layout(read.rows[:PREVIEW_ROWS], expected, given)
        found.append((fit[0], Table(read.name, header, read.dot_is_decimal, partial(body, read, skip), name, read.cut)))
    best = max((fit for fit, _ in found), default=0)
    return [table for fit, table in found if fit == best and any(table.header)]


def _json_objects(file: File) -> Iterator[tuple[int, JsonObject]]:
    for number, row in text.json_rows(file):
        if type(row) is not dict:
            raise AuditError(f"{file.name}, row {number} is not an object with each key once. Mend it.")
        yield number, row


def _as_cell(value: object, place: str) -> str:
    try:
        return as_text(value) or ("" if value in (None, "") else as_text(exact_json.dumps(value)) or "")
    except ValueError as error:
        raise AuditError(f"{place}: {error}, which is past the limit. Mend it.") from None


def _json(file: File) -> Table:
    header = list({key: None for _, row in _json_objects(file) for key in row})

    def rows(wanted: set[int]) -> Rows:
        for number, row in _json_objects(file):
            place = f"{file.name}, row {number}"
            yield (number, [_as_cell(row.get(key), place) if at in wanted else "" for at, key in enumerate(header)])

    return Table(file.name, [exact_json.well_formed(key) for key in header], True, lambda wanted: [rows(wanted)])


def is_zip(file: File) -> bool:
    with text.open_bytes(file) as stream:
        return stream.read(4) == text.ZIP_MAGIC


def open_table(
    file: File, expected: Collection[str] = (), sheet: str | None = None, columns: list[str] | None = None
) -> Table:
    """`expected` helps to find the header; `columns` names the columns of a table that has none."""
    folded = set(map(fold, expected))
    if is_zip(file):
        found = sheets(file, folded, sheet, columns)
        if len(found) > 1:
            raise AuditError(
                f"{file.name}: it is not clear which of the sheets {listed(table.sheet for table in found)} "
                'is meant. Name it with sheet = "NAME" in campaign.toml, or save it as a file of its own.'
            )
    else:
        found = [_json(file) if text.is_json(file) else _delimited(file, folded, columns)]
    if not found or not any(found[0].header):
        raise AuditError(f"{file.name} is empty. Save the table again.")
    return found[0]
