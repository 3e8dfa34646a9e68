"""The browsing tables of a published copy: building them, and checking them against its records.

Each layout that was ever released has its file of definitions. A column keeps its meaning for as long as it
keeps its name, so an older copy's table is checked if today's has all of its columns.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from itertools import batched, chain

import polars as pl

from zooaudit.audit.browsing import search
from zooaudit.audit.browsing.rows import Rows, batches
from zooaudit.errors import AuditError
from zooaudit.ledger import Finding, Ledger, schema
from zooaudit.ledger.publication import LAYOUT
from zooaudit.spelling.wording import series
from zooaudit.support import progress


def _statements(layout: int) -> list[str]:
    return files(__package__).joinpath(f"layout-{layout}.sql").read_text("utf-8").rstrip(";\n").split(";\n")


def _names(statements: list[str], kind: str) -> list[str]:
    return [statement.removeprefix(kind).split()[0] for statement in statements if statement.startswith(kind)]


_STATEMENTS = _statements(LAYOUT)
_INDEXES = [statement for statement in _STATEMENTS if " INDEX " in statement]
_TABLE, _SEARCH = "CREATE TABLE", "CREATE VIRTUAL TABLE"
_ROWS_AT_ONCE = 1000  # in one statement, which can have 32,766 values
_REMEDY = "Trust the records, not this table. Download the database again, or publish it again."


def _columns(connection: sqlite3.Connection, table: str) -> tuple[list[str], str]:
    """All but `id`: their names, and as a list in SQL."""
    names = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table]) if name != "id"]
    return names, ", ".join(f'"{name}"' for name in names)


def _cells(rows: Rows, names: list[str]) -> Iterator[list[object]]:
    """Of some rows at a time, one row after another."""
    if isinstance(rows, pl.DataFrame):
        for some in rows.select(names).iter_slices(_ROWS_AT_ONCE):
            cells: list[object] = [None] * (some.height * some.width)
            for place, column in enumerate(some):
                cells[place :: some.width] = column.to_list()
            yield cells
    else:
        for lot in batched(rows, _ROWS_AT_ONCE, strict=False):
            yield [row[name] for row in lot for name in names]


def build(ledger: Ledger) -> None:
    """`ledger` is the published copy itself, so nothing withheld is within reach."""
    connection = ledger.connection
    with progress.step("Building the browsing tables"):
        for statement in _STATEMENTS:
            if statement not in _INDEXES:  # which are quicker to make once the rows are in
                connection.execute(statement)
        for table, rows in batches(ledger):
            names, listed = _columns(connection, table)
            row = f"({', '.join('?' * len(names))})"
            for cells in _cells(rows, names):
                values = ", ".join([row] * (len(cells) // len(names)))
                connection.execute(f"INSERT OR FAIL INTO {table} ({listed}) VALUES {values}", cells)
        for statement in _INDEXES:
            connection.execute(statement)
        for name in _names(_STATEMENTS, _SEARCH):
            search.fill(connection, name, LAYOUT)


@contextmanager
def _blank(layout: int) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(";".join(_statements(layout)))
        yield blank


def definitions(layout: int) -> dict[str, str]:
    if layout > LAYOUT:
        raise AuditError("A later zooaudit published this copy, with tables that are unknown here. Upgrade zooaudit.")
    with _blank(layout) as blank:
        return schema.found_definitions(blank)


def check(ledger: Ledger, layout: int, notes: list[str]) -> Iterator[Finding]:
    connection, wrong, statements = ledger.connection, set(), _statements(layout)
    columns = {table: _columns(connection, table) for table in _names(statements, _TABLE)}
    with _blank(LAYOUT) as today:
        tables = [table for table, (names, _) in columns.items() if set(names) <= set(_columns(today, table)[0])]
    stored = {table: connection.execute(f"SELECT {columns[table][1]} FROM {table} ORDER BY rowid") for table in tables}
    with progress.step("Checking the browsing tables"):
        for table, rows in batches(ledger):
            if table not in tables:
                continue
            names, _ = columns[table]
            for cells in _cells(rows, names):
                if list(chain.from_iterable(stored[table].fetchmany(len(cells) // len(names)))) != cells:
                    wrong.add(table)
        for table, rest in stored.items():
            numbered = f"SELECT coalesce(min(rowid) = 1 AND max(rowid) = count(*), 1) FROM {table}"
            if rest.fetchall() or not connection.execute(numbered).fetchone()[0]:
                wrong.add(table)
        searches = [statement for statement in statements if statement.startswith(_SEARCH)]
        wrong.update(search.damaged(connection, dict(zip(_names(searches, _SEARCH), searches, strict=True)), layout))
    for table in sorted(wrong):
        yield Finding("table-altered", None, f"the table {table} is not what the records give", _REMEDY)
    if unchecked := [table for table in columns if table not in tables]:
        notes.append(
            f"An earlier zooaudit published this copy. Of its browsing tables, this one cannot check "
            f"{series(unchecked)}. Trust the records, from which `recompute` and `report` work."
        )
    elif not wrong:
        earlier = "An earlier zooaudit published this copy. " * (layout < LAYOUT)
        notes.append(f"{earlier}Its browsing tables match the records.")
