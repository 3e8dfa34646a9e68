"""Opening the SQLite file: one command is one transaction.

The journal is SQLite's default rollback journal, not a write-ahead log, so after a commit the one
file holds everything.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from zooaudit import progress
from zooaudit.errors import AuditError, DamageError, os_errors
from zooaudit.files import StrPath
from zooaudit.ledger import schema

Mode = Literal["read", "write", "create"]

_READ_ONLY = "cannot be written. Make the file and its folder writable"
_REMEDIES = {
    sqlite3.SQLITE_NOTADB: "is not a zooaudit ledger. Name another file with --db",
    sqlite3.SQLITE_FULL: "has no room: the disk is full. Free some space and repeat the command",
    sqlite3.SQLITE_IOERR: "met a disk error. Check the free space and the disk, and repeat the command",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, and its folder's permissions",
}


def locate(db: StrPath | None) -> Path:
    return Path(db or os.environ.get("ZOOAUDIT_DB") or "archive/zooaudit.db")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _begin(connection: sqlite3.Connection, path: Path, mode: Mode) -> None:
    """Take the lock now, so that this is the only place where a command can wait."""
    told = False
    while True:
        try:
            connection.execute("BEGIN" if mode == "read" else "BEGIN EXCLUSIVE")
            connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY:
                raise
            connection.rollback()
            if not told:
                progress.display.notice(f"Waiting for another program to release {path} ...")
                told = True


def _no_ledger(path: Path) -> AuditError:
    return AuditError(
        f"There is no ledger at {path}. Start one with `zooaudit record campaign DIR`, "
        "or name another with `zooaudit --db FILE`."
    )


def _check_format(connection: sqlite3.Connection, path: Path, mode: Mode) -> None:
    application, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    # SQLite takes any one-byte file for an empty database, so the size is checked too.
    if (application, version, objects) == (0, 0, 0) and path.stat().st_size == 0:
        if mode != "create":
            raise _no_ledger(path)
        # Committed by itself, so that a crash in the first command leaves a ledger that verifies.
        schema.migrate(connection)
        connection.commit()
        _begin(connection, path, mode)
    elif application != schema.APPLICATION_ID or version < 1:
        raise AuditError(f"{path} {_REMEDIES[sqlite3.SQLITE_NOTADB]}.")
    elif version > schema.FORMAT:
        raise AuditError(
            f"{path} is a ledger of format {version}, and this zooaudit reads format {schema.FORMAT}. Upgrade zooaudit."
        )


@contextmanager
def transaction(db: StrPath | None, mode: Mode) -> Iterator[sqlite3.Connection]:
    path = locate(db)
    with os_errors(path):
        if mode == "create":
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            raise _no_ledger(path)
        # The permission bits are honoured even for root, whom the system would let through.
        if mode != "read" and path.exists() and not path.stat().st_mode & 0o222:
            raise AuditError(f"{path} is read-only and {_READ_ONLY}.")
    # Readers open read-write where they may, to roll back the journal that a crash left behind.
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if mode == 'create' else 'rw'}"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=0.25, isolation_level=None)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("PRAGMA trusted_schema = OFF")
            _begin(connection, path, mode)
            _check_format(connection, path, mode)
            yield connection
            connection.commit()
    except sqlite3.Error as error:
        if remedy := _REMEDIES.get(_code(error)):
            raise AuditError(f"{path} {remedy}. Nothing was changed.") from error
        raise DamageError(f"SQLite says of {path}: {error}") from error
