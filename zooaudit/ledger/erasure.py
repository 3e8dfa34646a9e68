"""Which blobs are a record's original files, who still needs one, and removing those that nobody does."""

from collections import defaultdict
from collections.abc import Collection

from zooaudit.errors import AuditError
from zooaudit.ledger import schema
from zooaudit.records import AnyRecord, Campaign, Run
from zooaudit.spelling.canonical import EMPTY_FILE
lazy from zooaudit.ledger import Ledger


def loose_members(ledger: Ledger, record: AnyRecord) -> list[str]:
    """The files of a folder. Only its manifest points to them."""
    if not (record.lists_loose_files and record.listing) or ledger.blobs.size(record.listing) is None:
        return []
    return [member.digest for member in ledger.manifest(record.listing).files["members"] if member.digest]


def originals_of(ledger: Ledger, record: AnyRecord) -> list[str]:
    return [*loose_members(ledger, record), *record.originals]


def lacks_originals(ledger: Ledger, record: AnyRecord) -> bool:
    erased = ledger.history.erased
    return bool(erased) and any(b in erased and ledger.blobs.size(b) is None for b in originals_of(ledger, record))


def replaced_sources(ledger: Ledger) -> set[str]:
    """Source files that were replaced and erased, in either order. An erased present one may well be wanted again."""
    history, found = ledger.history, set[str]()
    for name in history.by_campaign if history.erased else ():
        if present := next(history.revisions(name), None):
            revisions = (event.record for event in history.by_campaign[name] if isinstance(event.record, Campaign))
            found |= {blob for revision in revisions for blob in revision.sources}.difference(present.record.sources)
    return (found & history.erased) - {EMPTY_FILE}


def refuse_return(ledger: Ledger, record: AnyRecord) -> None:
    """A volunteers' file is not in git, so a colleague's folder still has the old one."""
    returned = ledger.blobs.returned
    if returned and isinstance(record, Campaign | Run):
        for blob in sorted(returned.keys() & originals_of(ledger, record) & replaced_sources(ledger)):
            raise AuditError(
                f"{returned[blob]} was replaced and then erased from this ledger, so it is not stored again. Get "
                "the present file with `zooaudit cat CAMPAIGN FILE`. If this one holds nothing that had to go, save "
                "it with any change, such as an empty line at its end."
            )


def needed_by(ledger: Ledger, forgotten: Collection[str]) -> dict[str, list[str]]:
    """For each blob, the records that need it, if the `forgotten` ones can do without their originals."""
    needs = defaultdict(list)
    for id, record in sorted(ledger.chain.records.items()):
        blobs = {blob for _, blob, target in record.pointers() if target.is_blob} | set(loose_members(ledger, record))
        for blob in blobs.difference(originals_of(ledger, record) if id in forgotten else ()):
            needs[blob].append(id)
    return needs


def sweep(ledger: Ledger) -> list[str]:
    """Delete what an erasure names, unless a record needs it. So a repeated command cannot bring it back."""
    present = [blob for blob in ledger.history.erased if ledger.blobs.size(blob) is not None]
    needs = needed_by(ledger, ledger.history.forgotten) if present else {}
    if unneeded := [blob for blob in present if blob not in needs]:
        ledger.connection.execute("PRAGMA secure_delete = ON")
        with schema.deleting_from(ledger.connection, "chunks", "blobs"):
            ledger.connection.executemany("DELETE FROM chunks WHERE blob = ?", zip(unneeded))
            ledger.connection.executemany("DELETE FROM blobs WHERE id = ?", zip(unneeded))
    return unneeded
