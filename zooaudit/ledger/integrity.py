"""Is everything in the file what the records say it should be, with nothing missing and nothing more?"""

import sqlite3
from collections.abc import Iterator

import msgspec

from zooaudit.ledger import Finding, Ledger, schema
from zooaudit.ledger.erasure import loose_members
from zooaudit.ledger.lineage import Lineage
from zooaudit.records import Merge
from zooaudit.spelling import canonical


def check_schema(connection: sqlite3.Connection, also_expected: dict[str, str]) -> Iterator[Finding]:
    return (Finding("schema-altered", None, message) for message in schema.alterations(connection, also_expected))


def check_pages(connection: sqlite3.Connection) -> Iterator[Finding]:
    for (message,) in connection.execute("PRAGMA integrity_check"):
        if message != "ok":
            yield Finding("file-corrupt", None, f"SQLite reports: {message}")


def check_contents(ledger: Ledger) -> Iterator[Finding]:
    """Every blob against its hash, and every pointer against what is there."""
    stored, damaged = ledger.blobs.sizes(), set(ledger.blobs.damaged())
    readable = stored.keys() - damaged
    owners: dict[str, str] = {}
    for id, body in ledger.bodies():
        # Decoders disagree about a key that is given twice, so each could show another record.
        if id in ledger.chain.records and canonical.encode(msgspec.json.decode(body)) != body.encode():
            yield Finding("record-malformed", id, f"record {id:.12} is not canonical JSON")
    for id, record in ledger.chain.records.items():
        for role, pointee, target in record.pointers():
            if target.is_blob:
                owners.setdefault(pointee, id)
            elif pointee not in ledger.chain.records:
                yield Finding("link-broken", id, f"the {role} of {record.kind} {id:.12} is missing or damaged")
        if record.listing in readable:
            owners |= dict.fromkeys(loose_members(ledger, record), id)
    required = permitted = set(owners)
    if publication := ledger.publication:
        required, permitted = publication.required(ledger.history), publication.permitted(ledger.history)
    for blob in sorted(damaged):
        yield Finding("blob-altered", owners.get(blob), f"blob {blob:.12} does not match its hash")
    for blob in sorted(required - stored.keys() - ledger.history.erased):
        yield Finding("blob-missing", owners[blob], f"blob {blob:.12} is missing")
    for blob in sorted(map(str, stored.keys() - permitted)):
        yield Finding("blob-unexpected", owners.get(blob), f"blob {blob:.12} should not be in this file")
    merges = [record.entries for record in ledger.chain.records.values() if isinstance(record, Merge)]
    if merges and readable.issuperset(merges) and not ledger.chain.findings:
        yield from Lineage(ledger).check()
