"""Opening the SQLite file: one command is one transaction.

The journal is SQLite's default rollback journal, not a write-ahead log, so after a commit the one
file holds everything. SQLite gives the journal the mode of the ledger.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import starmap, zip_longest
from operator import eq
from pathlib import Path, PurePath
from typing import Any, Literal

from zooaudit.errors import AuditError, DamageError, os_errors
from zooaudit.files import StrPath
from zooaudit.files.drafts import set_mode
from zooaudit.files.durable import make_folder
from zooaudit.ledger import schema
from zooaudit.support import progress

Mode = Literal["read", "write", "create"]

_READ_ONLY = "cannot be written. Make the file and its folder writable"
_REMEDIES = {
    sqlite3.SQLITE_NOTADB: "is not a zooaudit ledger. Name another file",
    sqlite3.SQLITE_FULL: "has no room: the disk is full. Free some space and repeat the command",
    sqlite3.SQLITE_IOERR: "met a disk error. Check the free space and the disk, and repeat the command",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, and its folder's permissions",
}


def locate(db: StrPath | None) -> Path:
    return Path(db or os.environ.get("ZOOAUDIT_DB") or "archive/zooaudit.db")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share is spelled file:////host/share."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect_to(uri: str) -> sqlite3.Connection:
    """To a database that may be damaged, or a stranger's."""
    connection = sqlite3.connect(uri, uri=True, timeout=0.25, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.execute("PRAGMA trusted_schema = OFF")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
    return connection


def _connect(path: Path) -> sqlite3.Connection:
    """Readers too open read-write where they may, to roll back the journal that a crash left behind."""
    return connect_to(f"{uri_of(path.absolute())}?mode=rw")


@contextmanager
def _strictly(connection: sqlite3.Connection) -> Iterator[None]:
    """Strict decoding is twice as quick. Damaged text ends the block."""
    lenient, connection.text_factory = connection.text_factory, str
    try:
        with suppress(sqlite3.OperationalError):
            yield
    finally:
        connection.text_factory = lenient


def all_rows(connection: sqlite3.Connection, query: str) -> list[Any]:
    with _strictly(connection):
        return connection.execute(query).fetchall()
    return connection.execute(query).fetchall()


def has_rows(connection: sqlite3.Connection, query: str, rows: Iterable[object]) -> bool:
    """Are these all of its rows, in order? None is kept, which halves the time."""
    with _strictly(connection):
        return all(starmap(eq, zip_longest(connection.execute(query), rows)))
    return False


def _begin(connection: sqlite3.Connection, path: Path, mode: Mode) -> None:
    """Take the lock now, so that this is the only place where a command can wait."""
    told = False
    while True:
        try:
            if mode != "read":
                # Deleting the journal is what commits, and only EXTRA syncs the folder after that.
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA secure_delete = ON")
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
        set_mode(path, 0o600)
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


def _leave_wal(connection: sqlite3.Connection, path: Path, mode: Mode) -> None:
    """Another tool may have switched to a write-ahead log, with which the file alone can lack commits."""
    while connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
        connection.rollback()
        try:
            is_back = _is_writable(path) and connection.execute("PRAGMA journal_mode = DELETE").fetchone()[0] != "wal"
        except sqlite3.OperationalError:
            is_back = False
        if not is_back:
            raise AuditError(
                f"Another program switched {path} to a write-ahead log, and it cannot be switched back. Close that "
                "program, see that the file is writable and the disk has room, and repeat the command. Until then "
                f"the file alone may not be whole: keep any {path.name}-wal with it."
            )
        _begin(connection, path, mode)


def _is_writable(path: Path) -> bool:
    """The permission bits are honoured even for root, whom the system would let through."""
    return bool(path.stat().st_mode & 0o222)


def _shut_out_others(connection: sqlite3.Connection, path: Path) -> None:
    """0.1.0 left its ledgers readable by all. The group stays as it is, since a team may share the file."""
    if schema.format_of(connection) < schema.FORMAT and not schema.is_published(connection):
        set_mode(path, path.stat().st_mode & 0o770)


def _roll_back(path: Path) -> None:
    """After a disk error SQLite leaves the undoing to whoever reads next. Do it now, or say what is left."""
    journal = Path(f"{path.resolve()}-journal")
    if not journal.exists():
        return
    try:
        with closing(_connect(path)) as connection:
            connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error as error:
        # Whoever has the lock now has had to roll back first.
        if _code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOTADB) and journal.exists():
            raise AuditError(
                f"{path} is not whole by itself: a command did not finish, and could not be undone ({error}). "
                f"Keep {journal.name} beside it, and copy or move only the two together. Free some space, see that "
                "both and their folder are writable, then run `zooaudit verify`, which makes it whole again."
            ) from error


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(_connect(path)) as connection:
            yield connection
    except BaseException:
        _roll_back(path)
        raise


@contextmanager
def transaction(db: StrPath | None, mode: Mode) -> Iterator[sqlite3.Connection]:
    path = locate(db)
    with os_errors(path):
        if not path.exists():
            if mode != "create":
                raise _no_ledger(path)
            make_folder(path.parent)
            path.touch(0o600)
        if mode != "read" and not _is_writable(path):
            raise AuditError(f"{path} is read-only and {_READ_ONLY}.")
    try:
        with _opened(path) as connection:
            _begin(connection, path, mode)
            _check_format(connection, path, mode)
            _leave_wal(connection, path, mode)
            if mode != "read":
                _shut_out_others(connection, path)
            yield connection
            connection.commit()
    except sqlite3.Error as error:
        if remedy := _REMEDIES.get(_code(error)):
            is_after_commit = error.sqlite_errorcode == sqlite3.SQLITE_IOERR_DIR_FSYNC
            outcome = "It holds all of this command or none of it" if is_after_commit else "Nothing was changed"
            raise AuditError(f"{path} {remedy}. {outcome}.") from error
        raise DamageError(f"SQLite says of {path}: {error}") from error
