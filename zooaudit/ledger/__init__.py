"""The ledger: blobs, records and their chain in one SQLite file. docs/format.md is its specification."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import cast

import msgspec

from zooaudit.errors import AuditError, DamageError
from zooaudit.files import StrPath
from zooaudit.ledger import erasure, schema
from zooaudit.ledger.blobs import Blobs, DraftBlobs
from zooaudit.ledger.chain import Chain, Entry, Finding
from zooaudit.ledger.connection import Mode, all_rows, has_rows, locate, transaction
from zooaudit.ledger.history import Event, History
from zooaudit.ledger.publication import Publication
from zooaudit.records import AnyRecord, Baselines, Cohort, Inputs, Manifest, Record, Rule, Scope, Scores
from zooaudit.spelling import canonical
from zooaudit.support import progress

__all__ = [
    "Draft",
    "Entry",
    "Event",
    "Finding",
    "Handle",
    "History",
    "Ledger",
    "Mode",
    "locate",
    "open_ledger",
    "transaction",
]


_ENTRIES = "SELECT position, id, previous, record, time FROM entries ORDER BY position"
_RECORDS = "SELECT id, body FROM records"


class Ledger:
    def __init__(self, connection: sqlite3.Connection, earlier: Ledger | None = None) -> None:
        """If every row is what an `earlier` ledger checked or wrote, its chain and history are taken over."""
        self.connection = connection
        if (
            earlier
            and has_rows(connection, _ENTRIES, earlier.chain.entries)
            and has_rows(connection, _RECORDS, earlier.chain.bodies)
        ):
            self.chain: Chain = earlier.chain
            self.history = earlier.history
        else:
            self.chain = Chain.load(all_rows(connection, _ENTRIES), all_rows(connection, _RECORDS))
        self.publication = Publication.read(connection, self.chain)
        self.blobs = Blobs(connection, published=self.publication is not None)
        self.blobs.is_erased = lambda blob: blob in self.history.erased

    @property
    def scope(self) -> Scope | None:
        """What a published copy holds; None for the original."""
        return self.publication.scope if self.publication else None

    @cached_property
    def history(self) -> History:
        return History(self.chain.entries, self.chain.records)

    def get[R: Record](self, id: str, kind: type[R]) -> R:
        record = self.chain.records.get(id)
        if not isinstance(record, kind):
            raise DamageError(f"{kind.__name__.lower()} {id[:12]} is missing")
        return record

    def bodies(self) -> list[tuple[str, str]]:
        """Each record as it is stored. These bytes are the record; today's classes only read them."""
        return self.chain.bodies

    def manifest(self, blob: str) -> Manifest:
        return msgspec.json.decode(self.blobs.read(blob), type=Manifest)

    def inputs(self, figures: Baselines | Scores) -> Inputs:
        return Inputs.of(self.get(figures.cohort, Cohort), self.get(figures.rule, Rule), figures.code)

    def append[R: AnyRecord](self, record: R) -> Event[R]:
        """Chain a record. One that is already known gets a new entry: it applies again from here on."""
        erasure.refuse_return(self, record)
        try:
            body = canonical.encode(record)
        except UnicodeEncodeError as error:
            raise AuditError(f"{error.object!r} is not valid Unicode. Type it again.") from None
        return cast(Event[R], self.adopt(body.decode(), f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"))

    def adopt(self, body: str, time: str) -> Event:
        """Chain the record that has these very bytes, as of that time."""
        history = self.history  # replayed before the chain grows
        self._save(entry := self.chain.add(body, time), body)
        return history.apply(entry)

    def _save(self, entry: Entry, body: str) -> None:
        schema.insert_chain(self.connection, [(entry.record, body)], [entry])

    def copy_public(self, copy: sqlite3.Connection, publication: Publication, blobs: set[str]) -> None:
        """Fill a new, empty ledger. Nothing private is ever written to it, so none can linger."""
        schema.insert_chain(copy, self.bodies(), self.chain.entries)
        for blob in (in_order := sorted(blobs)):
            self.blobs.check(blob)
        Blobs(copy, published=True).copy_from(self.blobs, in_order)
        copy.execute(schema.PUBLICATION)
        copy.execute("INSERT INTO publication VALUES (?, ?, ?)", publication.row(self.chain))


class Draft(Ledger):
    """A ledger as it would be. What is added to it stays in memory, and the file is only read."""

    def __init__(self, ledger: Ledger) -> None:
        self.connection, self.publication = ledger.connection, ledger.publication
        self.chain = Chain(list(ledger.chain.entries), dict(ledger.chain.records), list(ledger.chain.bodies))
        self.blobs = DraftBlobs(ledger.blobs)

    def _save(self, entry: Entry, body: str) -> None:
        pass


def _migrate(connection: sqlite3.Connection) -> None:
    for alteration in schema.alterations(connection, {}):  # which a migration would cover up
        raise DamageError(alteration)
    with progress.step("Migrating the ledger"):
        schema.migrate(connection)


class Handle:
    """A ledger's path, for `db=` in a loop of calls. It keeps the history that the last call checked.

    The next call still reads every row. If they are the same, it need not hash and replay them again.
    """

    def __init__(self, db: StrPath | None = None) -> None:
        self._path = locate(db)
        self._checked = deque[Ledger](maxlen=1)  # a call takes it out, so that no two threads share one

    def __fspath__(self) -> str:
        return str(self._path)

    def __repr__(self) -> str:
        return f"Handle({str(self._path)!r})"

    def _take(self) -> Ledger | None:
        with suppress(IndexError):
            return self._checked.pop()
        return None


@contextmanager
def open_ledger(db: StrPath | None, mode: Mode = "read") -> Iterator[Ledger]:
    """A ledger whose every entry and record has just been read and checked, in one transaction."""
    handle = db if isinstance(db, Handle) else Handle(db)
    with transaction(handle, mode) as connection:
        ledger = Ledger(connection, handle._take())
        if ledger.chain.findings:
            raise DamageError(ledger.chain.findings[0].message)
        if ledger.scope and mode != "read":
            raise AuditError(f"{locate(db)} is a published copy. Record in the original, and publish again.")
        if mode != "read" and schema.format_of(connection) < schema.FORMAT:
            _migrate(connection)
        entries = len(ledger.chain.entries)
        yield ledger
        if len(ledger.chain.entries) == entries:  # a command that adds nothing leaves even the format as it was
            connection.rollback()
        else:
            swept = erasure.sweep(ledger)
            for name in (name for blob, name in ledger.blobs.returned.items() if blob not in swept):
                progress.display.notice(f"{name} was erased from this ledger, and is now stored again.")
    handle._checked.append(ledger)
