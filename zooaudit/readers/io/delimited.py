"""Rows of delimited text, a block at a time."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO

import numpy as np
import polars as pl

from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.io.text import MAX_LINE, open_text, read_line
from zooaudit.support import progress
from zooaudit.support.threads import started

SEPARATORS = (",", "\t", ";", "|")
_BLOCK = 24 << 20
_BLOCK_ROWS = 200_000  # Polars reuses the memory of columns this long, but asks the system anew for longer ones
_PIECE = 1 << 18  # characters that are decoded at once, which is what a processor's cache holds
_PREVIEW = 1 << 18
PREVIEW_ROWS = 100

Rows = Iterator[tuple[int, list[str]]]


def _reader(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_LINE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def previews(file: File, separators: tuple[str, ...]) -> dict[str, list[list[str]]]:
    """The first rows as each separator would cut them."""
    with open_text(file) as stream:
        head = stream.read(_PREVIEW) + read_line(file, stream)
    if "\0" in head:
        raise AuditError(f"{file.name} is not a text table. Save it as CSV (UTF-8) or as xlsx.")
    return {mark: list(islice(_reader(io.StringIO(head), mark), PREVIEW_ROWS)) for mark in separators}


def _whole_rows(file: File, stream: IO[str]) -> list[bytes]:
    """The pieces of a block that ends between rows, provided that its quotes are regular."""
    pieces = [stream.read(min(_PIECE, _BLOCK)).encode()]
    size = min(_BLOCK, _BLOCK_ROWS * len(pieces[0]) // (pieces[0].count(b"\n") + 1))
    pieces += [stream.read(_PIECE).encode() for _ in range(size // _PIECE - 1)]
    pieces.append(read_line(file, stream).encode())
    quoted = (np.frombuffer(piece, np.uint8) for piece in pieces if b'"' in piece)
    quotes, extra = sum(int(np.count_nonzero(piece == ord('"'))) for piece in quoted), 0
    while quotes % 2 and extra < _BLOCK and (line := read_line(file, stream).encode()):
        pieces.append(line)
        quotes, extra = quotes + line.count(b'"'), extra + len(line)
    return pieces


def read(file: File, separator: str, skip: int, width: int, wanted: set[int]) -> Iterator[pl.DataFrame | Rows]:
    """Frames with a `row` number and the `wanted` of the columns "0", "1", ..., trimmed, after the first `skip` rows.

    Polars takes regular CSV only. From the first block that it refuses (a stray quote, a space before
    a quote, a row that is too long), the rest comes as rows from `csv`, which can also say where.
    """
    needed = max(wanted) + 1
    header = (separator.join(map(str, range(width))) + "\n").encode()
    with open_text(file) as stream, progress.step(f"Reading {file.name}", file.size) as step:
        lines = iter(lambda: read_line(file, stream), "")
        row = 1 + sum(1 for _ in islice(_reader(lines, separator), skip))
        block = _whole_rows(file, stream)
        parsing = started(partial(_regular, [header, *block], separator, wanted))
        while any(block):
            step.done += sum(map(len, block))
            frame = parsing.result()
            if frame is None:
                rest = chain(io.StringIO(b"".join(block).decode()), lines)
                yield _unshifted(file, _irregular(file, rest, separator, row, needed), width)
                return
            # Polars parses the next block, without the GIL, while the caller works on this one.
            block = _whole_rows(file, stream)
            parsing = started(partial(_regular, [header, *block], separator, wanted))
            yield frame.with_row_index("row", row)
            row += frame.height


def _regular(pieces: list[bytes], separator: str, wanted: set[int]) -> pl.DataFrame | None:
    block = b"".join(pieces)
    unfinished = block[block.rfind(b"\n") + 1 :]
    if separator == " " or (unfinished and unfinished.count(separator.encode()) < max(wanted)):
        return None
    try:
        frame = pl.read_csv(block, separator=separator, infer_schema=False, empty_string_is_null=False)
    except pl.exceptions.PolarsError:
        return None
    # Polars keeps the quotes of a cell that has a space before them.
    irregular = f'^ +"|{_between_dittos(separator)}'
    has_quotes = b'"' in block
    if has_quotes and frame.select(pl.any_horizontal(pl.all().str.contains(irregular).any())).item():
        return None
    frame = frame.select(pl.col(*map(str, wanted)).fill_null(""))
    spaces = set(b" \t\r\v\f") - {ord(separator)}
    is_trimmed = not has_quotes and block.isascii() and not any(space in block for space in spaces)
    if is_trimmed:
        return frame
    # Trimming copies a column, and that of an export's annotations is most of the file.
    padded = (cells for cells in frame if any(cells.str.contains(edge).any() for edge in (r"^\s", r"\s$")))
    return frame.with_columns(cells.str.strip_chars() for cells in padded)


def _between_dittos(separator: str) -> str:
    """A pattern for the rows between two cells of a lone ", which are valid CSV for a single cell."""
    mark = f"\\x{ord(separator):02x}"
    return rf"^(?:{mark}[^\n]*)?\n(?s:.*){mark}$"


def _unshifted(file: File, rows: Rows, width: int) -> Rows:
    """An unquoted 1,500 pushes a row's cells to the right. If the last was empty, no text is left over to show it."""
    too_long, may_end_empty = 0, False
    for number, cells in rows:
        if len(cells) > width and cells[width - 1].strip() and not any(map(str.strip, cells[width:])):
            too_long = too_long or number
        elif len(cells) == width and not cells[-1].strip() and any(map(str.strip, cells)):
            may_end_empty = True
        if too_long and may_end_empty:
            raise AuditError(
                f"{file.name}, row {too_long} has more cells than the header and other rows, so its values may be "
                "shifted. Put quotes around a cell that holds the separator, or remove the separator at its end."
            )
        yield number, cells


def _irregular(file: File, lines: Iterator[str], separator: str, row: int, needed: int) -> Rows:
    """`csv` has to be lenient for these rows, and would then let one stray quote swallow the rows after it."""
    raw: list[str] = []
    swallowed = re.compile(_between_dittos(separator))

    def remembered() -> Iterator[str]:
        for line in lines:
            raw.append(line)
            yield line

    try:
        for cells in _reader(remembered(), separator):
            if len(raw) > 1 or (cells and cells[-1].endswith("\n")):
                try:
                    next(_reader(iter(raw), separator, strict=True))
                except csv.Error:
                    raise csv.Error("a quote is never closed") from None
                if any(map(swallowed.match, cells)):
                    raise csv.Error('a lone " takes in the rows below it, up to the next one')
            if not raw[-1].endswith("\n") and raw[-1].strip() and len(cells) < needed:
                raise csv.Error("the file ends in the middle of a row")
            yield row, cells
            row += 1
            raw.clear()
    except csv.Error as error:
        raise AuditError(f"{file.name}, row {row}: {error}. Mend the row, or save the file again.") from None
