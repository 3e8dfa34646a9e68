"""A frame as a file: whole for a notebook, and rounded for a paper."""

import io
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import polars as pl

from zooaudit.publishing.site.pages.downloads import defused
from zooaudit.publishing.tables.frames import COLUMNS
from zooaudit.spelling.wording import markdown_text, percent, printable

_MARK = "A table by zooaudit, which replaces this file when it writes the table again."
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # which would otherwise extend the line break before them
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "\u2013": "--"}
)


def _csv(frame: pl.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading quote."""
    texts = (column for column in frame if column.dtype == pl.String)
    safe = (column.replace({text: defused(text) for text in column.drop_nulls().unique()}) for column in texts)
    return frame.with_columns(safe).write_csv().encode()


def _parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(packed := io.BytesIO())
    return packed.getvalue()


def for_reading(frame: pl.DataFrame) -> tuple[list[list[str]], list[int], list[str]]:
    """The header and the rows as text, the columns that hold numbers, and any note. What says nothing is left out."""

    def cells(name: str) -> list[str]:
        def text(value: object) -> str:
            if not isinstance(value, float):
                return "" if value is None else str(value)
            return f"{round(value, 1):g}" if name.startswith("volunteers") else percent(Fraction(repr(value)))

        return list(map(text, frame[name]))

    columns = {name: cells(name) for name in frame.columns if name not in ("exact", "synthetic", "left_out")}
    for low, high, name, joiner in (
        ("low", "high", "95% interval", " to "),
        ("rank_low", "rank_high", "rank", "\u2013"),
    ):
        if low in columns:
            columns[low] = [
                joiner.join(dict.fromkeys(ends)) for ends in zip(columns[low], columns.pop(high), strict=True)
            ]
            columns = {name if key == low else key: column for key, column in columns.items()}
    columns = {name: column for name, column in columns.items() if not column or set(column) - {"", "0"}}
    numeric = [at for at, name in enumerate(columns) if frame.schema.get(name) != pl.String]
    header = [name.removeprefix("on ") if name.startswith("on ") else name.replace("_", " ") for name in columns]
    notes = ["This table has synthetic data."] * bool(frame["synthetic"].any())
    notes += list(frame.get_column("left_out", default=pl.Series()).drop_nulls().unique())
    return [header, *map(list, zip(*columns.values(), strict=True))], numeric, notes


def _markdown(frame: pl.DataFrame) -> bytes:
    rows, numeric, notes = for_reading(frame)
    lines = [f"| {' | '.join(map(markdown_text, row))} |" for row in rows]
    lines.insert(1, "|" + "".join("--:|" if at in numeric else "---|" for at in range(len(rows[0]))))
    return "\n\n".join([f"<!-- {_MARK} -->", "\n".join(lines), *map(markdown_text, notes)]).encode() + b"\n"


def _latex(frame: pl.DataFrame) -> bytes:
    rows, numeric, notes = for_reading(frame)
    header, *body = (" & ".join(printable(cell).translate(_LATEX) for cell in row) + r" \\" for row in rows)
    columns = "".join("r" if at in numeric else "l" for at in range(len(rows[0])))
    below = [rf"\multicolumn{{{len(columns)}}}{{l}}{{{printable(note).translate(_LATEX)}}} \\" for note in notes]
    lines = [f"% {_MARK}", rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline", *below]
    return "\n".join([*lines, "\\end{tabular}\n"]).encode()


WRITERS: dict[str, Callable[[pl.DataFrame], bytes]] = {
    "csv": _csv,
    "json": lambda frame: frame.write_json().encode() + b"\n",
    "parquet": _parquet,
    "md": _markdown,
    "markdown": _markdown,
    "tex": _latex,
}


def is_table(path: Path) -> bool:
    """Did `table` write it? Those for a paper say so, and the others have one table's columns and no more.

    A new column goes after `synthetic`, so that a table from before it is still known.
    """
    with path.open("rb") as stream:
        start = stream.read(1 << 16).decode(errors="replace")
    if start.startswith("PAR1"):
        try:
            names = list(pl.read_parquet_schema(path))
        except pl.exceptions.PolarsError:
            return False
    elif start.startswith("[{"):
        names = re.findall(r'[{,]"([^"\\]*)":', start.partition("},{")[0])
    else:
        names = start.partition("\n")[0].split(",")
    fixed = [name for name in names if not name.startswith("on ")]
    is_ours = "synthetic" in fixed and any(list(columns)[: len(fixed)] == fixed for columns in COLUMNS.values())
    return is_ours or start.startswith((f"<!-- {_MARK}", f"% {_MARK}"))
