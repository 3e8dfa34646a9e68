"""The tables of a ledger, and the migrations that lead to them."""

import sqlite3

APPLICATION_ID = 0x5A4F4F41  # "ZOOA"
FORMAT = 1
LAYOUT = 1  # of a published copy's browsing tables

TABLES = {
    "blobs": "(id TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID",
    "chunks": "(blob TEXT NOT NULL REFERENCES blobs, position INTEGER NOT NULL, digest TEXT NOT NULL,"
    " data BLOB NOT NULL, PRIMARY KEY (blob, position))",
    "records": "(id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "entries": "(position INTEGER PRIMARY KEY, id TEXT NOT NULL, previous TEXT,"
    " record TEXT NOT NULL REFERENCES records, time TEXT NOT NULL)",
}
# The triggers guard against accidents. Only the hashes guard against intent.
STATEMENTS = [f"CREATE TABLE {name} {columns}" for name, columns in TABLES.items()] + [
    f"CREATE TRIGGER {name}_no_{action.lower()} BEFORE {action} ON {name}"
    " BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END"
    for name in TABLES
    for action in ("UPDATE", "DELETE")
]
# Only in a published copy. Its one row says which blobs are withheld on purpose.
PUBLICATION = "CREATE TABLE publication (scope TEXT NOT NULL, layout INTEGER NOT NULL, seal TEXT NOT NULL)"

MIGRATIONS_TABLE = "_sqlite_migrations"
MIGRATION_ROWS = [(1, "zooaudit", "format_1", "")]


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a new or older ledger to today's format, inside the caller's transaction."""
    from sqlite_utils import Database, Migrations

    migrations = Migrations("zooaudit")

    @migrations()
    def format_1(database: Database) -> None:
        for statement in STATEMENTS:
            database.execute(statement)

    migrations.apply(Database(connection, execute_plugins=False))
    # No hash covers this time, so an edit to it could not be caught. Leave nothing to edit.
    connection.execute(f"UPDATE {MIGRATIONS_TABLE} SET applied_at = ''")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
