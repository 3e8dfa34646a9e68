"""Erase original files, as when a volunteer asks for their name to go. Ids, figures and checkpoints stay."""

from collections import defaultdict
from collections.abc import Callable, Collection
from copy import replace
from functools import partial
from typing import get_args

from msgspec import Struct

from zooaudit.audit.history.names import find, path_of
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.team.copies import names_in, packed_in
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Event, History, Ledger, open_ledger, transaction
from zooaudit.ledger.erasure import needed_by, originals_of
from zooaudit.records import AnyRecord, Archive, Campaign, Erasure, Run
from zooaudit.support import progress

_WITH_ORIGINALS: list[type[AnyRecord]] = [kind for kind in get_args(AnyRecord) if kind.original_roles()]


class Original(Struct, frozen=True):
    name: str
    digest: str
    size: int  # 0 if it was erased before
    held_by: list[str] = []  # the other records that need it, or have a copy inside them


class Forgotten(Outcome, frozen=True):
    kind: str
    name: str
    erased: list[Original]
    kept: list[Original]  # because another record needs them
    copies: list[Original]  # erased, but also inside a recorded archive or a compressed file
    added: bool = False


def _records(ledger: Ledger, named: Event, with_present: bool) -> list[str]:
    history = ledger.history
    if isinstance(named.record, Campaign):
        present = history.campaigns.get(named.record.name)
        revisions = (event.id for event in history.by_campaign[named.record.name] if isinstance(event.record, Campaign))
        return sorted({id for id in revisions if with_present or not (present and id == present.id)})
    return history.readings_of(named) if isinstance(named.record, Run) else [named.id]


def title_of(history: History, id: str) -> str:
    record, present = history.records[id], history.campaigns.get(history.latest[id].campaign or "")
    return f"{'the present ' * bool(present and present.id == id)}{record.kind} {path_of(record)} ({id:.12})"


def copies_inside(ledger: Ledger, id: str, blobs: Collection[str]) -> dict[str, str]:
    """The names of those blobs that lie inside a record's originals, by digest."""
    inside = packed_in(ledger, ledger.chain.records[id]) if blobs else ()
    return {member.digest: member.name for _, member in inside if member.digest in blobs}


def _copies(ledger: Ledger, ids: list[str], going: dict[str, Original]) -> list[Original]:
    """A compressed source has its content in common with its copies, and not its bytes."""
    history, sought, holders = ledger.history, {blob: blob for blob in going}, defaultdict[str, list[str]](list)
    for record in (history.records[id] for id in ids if not isinstance(history.records[id], Archive)):
        sought = {member.digest: blob for blob, member in packed_in(ledger, record) if blob in going} | sought
    for id in (id for id in history.latest if sought and id not in ids and id not in history.forgotten):
        found = {*copies_inside(ledger, id, sought), *sought.keys() & originals_of(ledger, history.records[id])}
        for blob in {sought[each] for each in found}:
            holders[blob].append(title_of(history, id))
    return [replace(file, held_by=holders[blob]) for blob, file in going.items() if blob in holders]


def _plan(ledger: Ledger, named: Event, ids: list[str]) -> Forgotten:
    history, names, title = ledger.history, dict[str, str](), partial(title_of, ledger.history)
    for record in (history.latest[id].record for id in ids):
        listing = {record.listing: "the list of its files"} | names_in(ledger, record)
        for blob in originals_of(ledger, record):
            names[blob] = listing.get(blob) or names.get(blob, "a file whose name is erased")
    needs = needed_by(ledger, {*history.forgotten, *ids})
    files = {blob: Original(name, blob, ledger.blobs.size(blob) or 0) for blob, name in names.items()}
    stored = [file for blob, file in files.items() if ledger.blobs.size(blob) is not None]
    return Forgotten(
        named.record.kind,
        path_of(named.record),
        [file for file in stored if file.digest not in needs],
        [replace(f, held_by=list(map(title, needs[f.digest]))) for f in stored if f.digest in needs],
        _copies(ledger, ids, {blob: file for blob, file in files.items() if blob not in needs}),
    )


def out_of_reach(ledger: Ledger, merged: list[Event]) -> list[str]:
    """The records that may still hold what was erased, since whoever erased it did not know of them."""
    history, holders = ledger.history, list[str]()
    erased = {blob for event in merged if isinstance(event.record, Erasure) for blob in event.record.blobs}
    revised = {event.campaign for event in merged if isinstance(event.record, Campaign | Erasure)}
    if not history.erased:
        return []
    needs = needed_by(ledger, history.forgotten)
    holders += [id for blob in sorted(erased) if ledger.blobs.size(blob) for id in needs.get(blob, [])]
    holders += [id for id in history.latest if erased and copies_inside(ledger, id, erased)]
    holders += [event.id for event in merged if copies_inside(ledger, event.id, history.erased)]
    for name, present in history.campaigns.items():
        earlier = _records(ledger, present, with_present=False) if name in revised else []
        if not history.forgotten.isdisjoint(earlier):  # another export has other bytes, and the same names
            holders += [id for id in earlier if id not in history.forgotten]
    return [title_of(history, id) for id in dict.fromkeys(holders)]


def compact(db: StrPath | None) -> None:
    """Deleting zeroes a file's own pages. Rewriting the ledger also drops what SQLite left in the gaps of others."""
    try:
        with transaction(db, "write") as connection, progress.step("Rewriting the ledger"):
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # VACUUM runs outside a transaction
            connection.commit()
            connection.execute("VACUUM")
    except AuditError as error:
        raise AuditError(
            "The erasure is recorded and the files are gone, but traces of them may remain until the ledger is "
            f"rewritten, and that failed: {str(error).removesuffix(' Nothing was changed.')} Then run "
            "`zooaudit forget` on that name again."
        ) from error


def forget(
    name: str,
    *,
    reason: str,
    all: bool = False,
    yes: bool = False,
    confirm: Callable[[Forgotten], bool] | None = None,
    db: StrPath | None = None,
) -> Forgotten:
    """Erase the source files of a campaign's earlier revisions, or a run's or an archive's originals.

    With `all`, the campaign's present ones go too. It cannot be undone, so it needs `yes`, or a `confirm` that
    is shown what would go and agrees.
    """
    if not reason.strip():
        raise AuditError("--reason is empty. Say why, without the volunteer's name: readers will see it.")

    def plan(ledger: Ledger) -> tuple[Event, list[str], Forgotten]:
        named = find(ledger.history, name, *_WITH_ORIGINALS)
        ids = _records(ledger, named, all)
        return named, ids, _plan(ledger, named, ids)

    with open_ledger(db) as ledger:  # nobody should wait for the ledger while a person thinks
        if ledger.scope:
            raise AuditError("This is a published copy. Erase in the original ledger, and publish again.")
        _, ids, shown = plan(ledger)
    if not ids:
        raise AuditError(
            f"{shown.name} has no earlier revision. Take the name out of its source files and record it again first, "
            "or add --all to erase the present ones."
        )
    if shown.erased and not (yes or (confirm and confirm(shown))):
        files = ", ".join(f"{file.name} ({file.digest:.12})" for file in shown.erased[:20])
        raise AuditError(f"Nothing was erased. This would erase for good: {files}. If that is right, add --yes.")
    with open_ledger(db, "write") as ledger:
        named, ids, agreed = plan(ledger)
        if agreed != shown:
            raise AuditError("The ledger changed in the meantime, so nothing was erased. Repeat the command.")
        if added := bool(agreed.erased or not ledger.history.forgotten.issuperset(ids)):
            blobs = sorted(file.digest for file in agreed.erased)
            ledger.append(Erasure(named.campaign, named.id, ids, blobs, reason.strip()))
    compact(db)  # also when nothing was added, since the last attempt may have been interrupted before this
    return replace(agreed, added=added)
