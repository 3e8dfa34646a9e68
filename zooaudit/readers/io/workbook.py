"""The sheets of a workbook, as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, CellError

from zooaudit.errors import AuditError, nearest
from zooaudit.files import File
from zooaudit.readers.io.text import MAX_DOCUMENT, open_bytes
from zooaudit.readers.io.zips import ZIP_ERRORS

_ERRORS: tuple[type[Exception], ...] = (CalamineError, *ZIP_ERRORS)
MAX_CELLS = 100_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^>/]*>')
_FORMULA = re.compile(
    rb"<(?P<prefix>(?:\w+:)?)c(?P<cell>\s[^<>/]*)?>\s*<(?P=prefix)f(?P<formula>\s[^<>]*?)?(?:/>|>[^<]*</(?P=prefix)f>)\s*"
    rb"(?:<(?P=prefix)v\s*/>|<(?P=prefix)v>(?P<value>[^<]*)</(?P=prefix)v>)?\s*</(?P=prefix)c>"
)
_HAS_FORMULAS = re.compile(rb"[<:]f[\s>/]")
_TO_BE_COMPUTED = re.compile(rb'fullCalcOnLoad="(1|true)"')
_MERGED_IN_ODS = re.compile(rb'number-rows-spanned="(?!1")')
_GROUPED = re.compile(r"\s*[+-]?[1-9][0-9]{0,2}\.[0-9]{3}\s*")
_UNCOMPUTED = "#UNCOMPUTED"  # followed, for an array formula, by the range that it fills
_RANGE = re.compile(r"([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})")
_MAX_EXACT = 10**15  # a spreadsheet keeps 15 digits
_MAX_TEXT = 32_767  # of a cell: characters to openpyxl and pandas, and UTF-16 units to Excel

Span = tuple[tuple[int, int], tuple[int, int]]  # the first and the last row and column, from 0


class _Unknown(str):
    """A cell whose value the file does not hold. It is refused only if its column is used."""

    __slots__ = ("why",)
    why: str

    @classmethod
    def of(cls, shown: str, why: str) -> _Unknown:
        cell = cls(shown)
        cell.why = why
        return cell


_NO_VALUE = _Unknown.of(
    _UNCOMPUTED,
    "is a formula that no spreadsheet has computed. Open the workbook, recalculate all of it and save it; "
    "or write values in place of formulas",
)
_SHARED = _Unknown.of("", "is merged with the number on its left. Unmerge them, and give each column its own value")


@dataclass(frozen=True)
class Sheet:
    name: str  # with its file's
    rows: list[list[str]]
    dot_is_decimal: bool  # false if a cell of text has something like 1.500, which may mean fifteen hundred
    cut: frozenset[tuple[int, int]]  # the row number and column of each text that fills its cell

    def body(self, skip: int, used: set[int]) -> Iterator[tuple[int, list[str]]]:
        """The numbered rows after the first `skip`."""
        for number, row in enumerate(self.rows[skip:], skip + 1):
            for at in used:
                if at < len(row) and type(cell := row[at]) is _Unknown:
                    raise AuditError(f"{self.name}, row {number}, column {_letters(at)} {cell.why}.")
            yield number, row


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(value: object) -> str:
    if type(value) is str:
        return value
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        shown = f"{value:.15g}" if value % 1 else f"{value:.0f}"  # Excel shows 15 digits: 0.1 + 0.2 is 0.3
        if abs(value) > _MAX_EXACT:
            why = "has more than the 15 digits that a spreadsheet keeps. Enter the original again, as text"
            return _Unknown.of(shown, why)
        return shown
    return str(value).lower() if isinstance(value, bool) else str(value)


def _marked(sheet: bytes, has_placeholders: bool) -> bytes:
    """With a mark in each formula that has no real value, and would pass for an empty cell or for 0.

    openpyxl saves no value. XlsxWriter saves 0, and asks for the workbook to be computed when it is opened.
    """

    def mark(found: re.Match[bytes]) -> bytes:
        cell, value = found["cell"] or b"", found["value"] or b""
        is_empty_text = not value and b't="str"' in cell  # as =IF(A1, "", 1) leaves
        if value not in (b"", b"0") or ((value or is_empty_text) and not has_placeholders):
            return found[0]
        place, formula = re.search(rb'\sr="\w+"', cell), found["formula"] or b""
        spans = re.search(rb'ref="([\w:]+)"', formula) if b't="array"' in formula else None
        shown = _UNCOMPUTED.encode() + (spans[1] if spans else b"")
        return b'<c%b t="inlineStr"><is><t>%b</t></is></c>' % (place[0] if place else b"", shown)

    return _FORMULA.sub(mark, sheet) if _HAS_FORMULAS.search(sheet) else sheet


def _inspected(stream: IO[bytes]) -> tuple[IO[bytes], bool]:
    """The workbook, marked and within the limits, and whether it is an OpenDocument one.

    A sheet is read as a full rectangle, so one stray cell in a far corner could exhaust the memory.
    """
    with zipfile.ZipFile(stream) as book, zipfile.ZipFile(copy := io.BytesIO(), "w") as marked:
        if sum(member.file_size for member in book.infolist()) > MAX_DOCUMENT:
            raise ValueError(f"it unpacks to more than {MAX_DOCUMENT >> 30} GiB, the limit")
        names = dict.fromkeys(book.namelist())
        has_placeholders = any(_TO_BE_COMPUTED.search(book.read(n)) for n in names if n.endswith("workbook.xml"))
        for name in names:
            part = book.read(name)
            if name == "content.xml" and _MERGED_IN_ODS.search(part):
                raise ValueError("it is an OpenDocument file with cells merged over rows, which are read only in xlsx")
            if "worksheets/" in name:
                if cells := _FILLED_CELL.findall(part):
                    columns = max(map(_column_number, {letters for letters, _ in cells}))
                    if columns * max(int(row) for _, row in cells) > MAX_CELLS:
                        raise ValueError(f"a sheet spans more than {MAX_CELLS:,} cells, the limit")
                part = _marked(part, has_placeholders)
            marked.writestr(name, part)
    copy.seek(0)
    return copy, "content.xml" in names


def _covered(rows: list[list[str]], spans: list[Span]) -> Iterator[tuple[int, int, int, int]]:
    """The row and column of each span's first cell, with those of every cell of it that lies in the sheet."""
    count = 0
    for (top, left), (bottom, right) in spans:
        for row in range(top, min(bottom + 1, len(rows))):
            if (count := count + len(columns := range(left, min(right + 1, len(rows[row])))) + 1) > MAX_CELLS:
                raise ValueError(f"its merged ranges span more than {MAX_CELLS:,} cells, the limit")
            yield from ((top, left, row, column) for column in columns)


def _unmerge(rows: list[list[str]], values: Sequence[Sequence[object]], merged: list[Span]) -> None:
    """A merged cell is the value of each of its rows. Across columns, text is a heading or a note."""
    covered = [cell for cell in _covered(rows, merged) if cell[:2] != cell[2:]]
    for _, _, row, column in covered:
        rows[row][column] = ""  # LibreOffice can keep what the merge hides
    # A row with nothing of its own only makes the one above taller, and must not count as another response.
    own = {row for row in {row for _, _, row, _ in covered} if any(rows[row])}
    for top, left, row, column in covered:
        if row in own and (column == left or isinstance(values[top][left], float)):
            rows[row][column] = rows[top][left] if column == left else _SHARED


def _mark_unknown(rows: list[list[str]], values: Sequence[Sequence[object]]) -> bool:
    """Also says whether any text could have a thousands separator."""
    arrays: list[Span] = []
    is_grouped = False
    for at, column in enumerate(zip(*values, strict=True)):
        kinds = set(map(type, column))
        texts = {value for value in column if type(value) is str}
        is_grouped = is_grouped or any(map(_GROUPED.fullmatch, texts))
        marks = {value for value in texts if value.startswith(_UNCOMPUTED)}
        for found in filter(None, (_RANGE.fullmatch(mark, len(_UNCOMPUTED)) for mark in marks)):
            first, last = ((int(found[n + 1]) - 1, _column_number(found[n].encode()) - 1) for n in (1, 3))
            arrays.append((first, last))
        for row, value in zip(rows, column, strict=True) if marks or CellError in kinds else ():
            if type(value) is str and value in marks:
                row[at] = _NO_VALUE
            elif type(value) is CellError and float not in kinds:  # among numbers it cannot pass for a label
                row[at] = _Unknown.of(row[at], f"holds the error {row[at]}. Correct the cell, or empty it")
    for _, _, number, at in _covered(rows, arrays):
        rows[number][at] = _NO_VALUE
    return is_grouped


def _cut_cells(rows: list[list[str]]) -> Iterator[tuple[int, int]]:
    if max(map(len, chain.from_iterable(rows)), default=0) > _MAX_TEXT // 2:
        for number, row in enumerate(rows, 1):
            for at, cell in enumerate(row):
                if _MAX_TEXT in (len(cell), len(cell.encode("utf-16-le", "replace")) // 2):
                    yield number, at


def _sheet(file: File, book: CalamineWorkbook, name: str, is_ods: bool) -> Sheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[_text(value) for value in row] for row in values]
    is_grouped = _mark_unknown(rows, values)
    _unmerge(rows, values, [] if is_ods else sheet.merged_cell_ranges)
    return Sheet(f"{file.name}, sheet {name!r}", rows, not is_grouped, frozenset(_cut_cells(rows)))


def read_sheets(file: File, only: str | None) -> dict[str, Sheet]:
    """Hidden rows, columns and sheets are read like any others, and a number is its value, however it is shown."""
    with open_bytes(file) as stream:
        try:
            inspected, is_ods = _inspected(stream)
            book = CalamineWorkbook.from_filelike(inspected)
            names = [n for n in book.sheet_names if only is None or n.strip().lower() == only.strip().lower()]
            if only is not None and not names:
                raise AuditError(f"{file.name} has no sheet {only!r}. {nearest(only, book.sheet_names)}")
            return {name: _sheet(file, book, name, is_ods) for name in names}
        except _ERRORS as error:
            raise AuditError(
                f"{file.name} cannot be read as a workbook: {error}. Save the sheet as xlsx or as CSV."
            ) from error
