"""Is the history whole? Collects every finding instead of stopping at the first."""

import sqlite3
from collections.abc import Callable, Iterator

from msgspec import Struct

from zooaudit.audit.outcome import Outcome
from zooaudit.audit.verification.checkpoint import Checkpoint
from zooaudit.errors import DamageError
from zooaudit.files import StrPath
from zooaudit.ledger import Finding, Ledger, integrity, schema, transaction
from zooaudit.records import Scope
lazy from zooaudit.audit.browsing import tables
lazy from zooaudit.audit.verification.figures import check_figures
lazy from zooaudit.audit.verification.originals import check_originals


class Withheld(Struct, frozen=True):
    record: str
    kind: str
    role: str
    digest: str


class Verification(Outcome, frozen=True):
    findings: list[Finding]
    entries: int = 0
    head: str | None = None
    published: Scope | None = None
    withheld: list[Withheld] = []
    notes: list[str] = []  # what was checked beyond the hashes, and what could not be


def _guarded(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        yield Finding("file-corrupt", None, f"SQLite reports: {error}")


def findings_in(ledger: Ledger, notes: list[str]) -> list[Finding]:
    """Every hash and pointer, the schema, and in a published copy the browsing tables."""
    connection, expected = ledger.connection, {}
    if ledger.publication:
        expected = tables.definitions(ledger.publication.layout) | {"publication": schema.PUBLICATION}
    findings = [
        *ledger.chain.findings,
        *_guarded(lambda: integrity.check_schema(connection, expected)),
        *_guarded(lambda: integrity.check_pages(connection)),
        *_guarded(lambda: integrity.check_contents(ledger)),
    ]
    if ledger.publication and not findings:
        layout = ledger.publication.layout
        findings += _guarded(lambda: tables.check(ledger, layout, notes))
    return findings


def _check_deeply(ledger: Ledger, notes: list[str]) -> Iterator[Finding]:
    if not all(map(ledger.history.stands, ledger.chain.records)):
        notes.append("What is withdrawn was checked by its hashes only.")
    if ledger.scope:
        notes.append("The originals were not read again: a published copy withholds what that needs.")
    else:
        yield from check_originals(ledger, notes)
    yield from check_figures(ledger, notes)


def _withheld(ledger: Ledger) -> list[Withheld]:
    present = ledger.blobs.sizes() if ledger.scope else {}
    return [
        Withheld(id, record.kind, role, digest)
        for id, record in (ledger.chain.records.items() if ledger.scope else ())
        for role, digest, target in record.pointers()
        if target.is_blob and digest not in present
    ]


def _verify(ledger: Ledger, deep: bool, pinned: Checkpoint | None) -> Verification:
    findings = findings_in(ledger, notes := list[str]())
    if deep and findings:
        notes.append("The deep checks were skipped: they would rest on damaged data.")
    elif deep:
        findings += _check_deeply(ledger, notes)
    if pinned:
        findings += pinned.check(ledger)
        if not findings:
            notes.append(f"The ledger extends the checkpoint at entry {pinned.entries}.")
    head = ledger.chain.head and str(ledger.chain.head)
    return Verification(
        findings, len(ledger.chain.entries), head, ledger.scope, _withheld(ledger), notes, ok=not findings
    )


def verify(*, deep: bool = False, checkpoint: StrPath | None = None, db: StrPath | None = None) -> Verification:
    """Check every hash, link and table. `deep` also re-reads the originals and recounts the figures."""
    pinned = None if checkpoint is None else Checkpoint.read(checkpoint)
    try:
        with transaction(db, "read") as connection:
            return _verify(Ledger(connection), deep, pinned)
    except DamageError as error:
        return Verification([Finding("file-corrupt", None, error.what)], ok=False)
