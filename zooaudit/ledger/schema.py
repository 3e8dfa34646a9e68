"""The tables of a ledger in each format, and the migrations that lead from one to the next."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

lazy from sqlite_utils import Database, Migrations

APPLICATION_ID = 0x5A4F4F41  # "ZOOA"
MIGRATIONS_TABLE = "_sqlite_migrations"
# Only in a published copy. Its one row says which blobs are withheld on purpose.
PUBLICATION = "CREATE TABLE publication (scope TEXT NOT NULL, layout INTEGER NOT NULL, seal TEXT NOT NULL)"

_FORMAT_1 = {
    "blobs": "(id TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID",
    "chunks": "(blob TEXT NOT NULL REFERENCES blobs, position INTEGER NOT NULL, digest TEXT NOT NULL,"
    " data BLOB NOT NULL, PRIMARY KEY (blob, position))",
    "records": "(id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "entries": "(position INTEGER PRIMARY KEY, id TEXT NOT NULL, previous TEXT,"
    " record TEXT NOT NULL REFERENCES records, time TEXT NOT NULL)",
}
# Datasette cannot show a table whose foreign key names no column.
_FORMAT_2 = _FORMAT_1 | {
    "chunks": _FORMAT_1["chunks"].replace("REFERENCES blobs", "REFERENCES blobs (id)"),
    "entries": _FORMAT_1["entries"].replace("REFERENCES records", "REFERENCES records (id)"),
}
TABLES = {1: _FORMAT_1, 2: _FORMAT_2}
FORMAT = max(TABLES)

_ROWS_MOVED_AT_ONCE = 64


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_published(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'publication'").fetchone())


def insert_chain(
    connection: sqlite3.Connection, records: Iterable[tuple[str, str]], entries: Iterable[Sequence[object]]
) -> None:
    """A record that is there already stays as it is."""
    connection.executemany("INSERT OR IGNORE INTO records VALUES (?, ?)", records)
    connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entries)


def _triggers(table: str) -> dict[str, str]:
    """They guard against accidents. Only the hashes guard against intent."""
    names = {f"{table}_no_{action.lower()}": action for action in ("UPDATE", "DELETE")}
    abort = "BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END"
    return {name: f"CREATE TRIGGER {name} BEFORE {action} ON {table} {abort}" for name, action in names.items()}


def _definitions(table: str, format: int) -> dict[str, str]:
    return {table: f"CREATE TABLE {table} {TABLES[format][table]}"} | _triggers(table)


def definitions(format: int) -> dict[str, str]:
    """The statement that creates each table and trigger, by its name."""
    return {name: sql for table in TABLES[format] for name, sql in _definitions(table, format).items()}


@contextmanager
def deleting_from(connection: sqlite3.Connection, *tables: str) -> Iterator[None]:
    """Inside a transaction, so nobody ever finds the triggers gone."""
    triggers = {name: sql for table in tables for name, sql in _triggers(table).items()}
    for name in triggers:
        connection.execute(f"DROP TRIGGER {name}")
    yield
    for sql in triggers.values():
        connection.execute(sql)


def _redefine(connection: sqlite3.Connection, table: str, format: int) -> None:
    """Rows move a few at a time, each lot into the pages that the last one freed, so the file does not double."""
    for trigger in _triggers(table):
        connection.execute(f"DROP TRIGGER {trigger}")
    connection.execute(f"ALTER TABLE {table} RENAME TO outdated")
    for statement in _definitions(table, format).values():
        connection.execute(statement)
    lot = f"FROM outdated WHERE rowid IN (SELECT rowid FROM outdated ORDER BY rowid LIMIT {_ROWS_MOVED_AT_ONCE})"
    while connection.execute(f"INSERT INTO {table} SELECT * {lot}").rowcount:
        connection.execute(f"DELETE {lot}")
    connection.execute("DROP TABLE outdated")


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a new or older ledger to today's format, inside the caller's transaction."""
    migrations = Migrations("zooaudit")

    @migrations()
    def format_1(_: Database) -> None:
        for statement in definitions(1).values():
            connection.execute(statement)

    @migrations()
    def format_2(_: Database) -> None:
        for table in ("chunks", "entries"):
            _redefine(connection, table, 2)

    migrations.apply(Database(connection, execute_plugins=False))
    # No hash covers this time, so an edit to it could not be caught. Leave nothing to edit.
    connection.execute(f"UPDATE {MIGRATIONS_TABLE} SET applied_at = ''")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def found_definitions(connection: sqlite3.Connection) -> dict[str, str]:
    """Those in the file, without SQLite's own and the migration table's, which vary by version."""
    rows = connection.execute(
        "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL AND substr(name, 1, 7) != 'sqlite_'"
        " AND (tbl_name != ? OR type = 'trigger')",
        [MIGRATIONS_TABLE],
    )
    return dict(rows)


def alterations(connection: sqlite3.Connection, also_expected: dict[str, str]) -> list[str]:
    """How the file's schema differs from that of the format which it states."""
    format = format_of(connection)
    expected, actual = definitions(format) | also_expected, found_definitions(connection)
    found = [
        f"the table, index or trigger {name!r} is "
        + ("missing" if name not in actual else "changed" if name in expected else "added")
        for name in sorted(expected.keys() | actual.keys())
        if actual.get(name) != expected.get(name)
    ]
    applied = [(number, "zooaudit", f"format_{number}", "") for number in range(1, format + 1)]
    if connection.execute(f"SELECT * FROM {MIGRATIONS_TABLE}").fetchall() != applied:
        found.append("the list of applied migrations was edited")
    return found
