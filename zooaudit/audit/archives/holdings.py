"""What the recorded archives hold of the recorded runs, noted so that readers see it without either original."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from zooaudit import readers
from zooaudit.audit.archives.check import check_run, known_files, stored_container
from zooaudit.audit.archives.index import Index, base_name
from zooaudit.audit.archives.labels import RecordedFiles
from zooaudit.ledger import Event, History, Ledger
from zooaudit.ledger.erasure import lacks_originals
from zooaudit.records import Archive, Check, Run, Verdict


class Holding(Struct, frozen=True):
    campaign: str
    run: str
    archive: str
    verdict: Verdict
    reason: str


def _listed(ledger: Ledger, archive: Archive) -> Index:
    listing = ledger.manifest(archive.manifest).files
    members, packed = listing["members"], next(iter(listing["packed"]), None)
    is_lone_file = packed and [base_name(member.name) for member in members] == [base_name(packed.name)]
    if is_lone_file and archive.reader < readers.VERSION:  # which may have been listed by its first stream alone
        return Index.of(stored_container(ledger, archive))
    return Index(members, packed, lambda: stored_container(ledger, archive))


def _has_mixed_names(index: Index, files: RecordedFiles) -> bool:
    """Does any recorded file in it have a label that is another's?"""
    held = (member for member in index.members if member.digest in files.digests)
    return any(label in files.by_label for m in held for label in index.paths(files).labels(m) - files.labels(m.digest))


def new_checks(ledger: Ledger, archives: Collection[Event[Archive]], runs: dict[str, Run]) -> Iterator[Check]:
    """The verdicts that the ledger lacks. An archive that has nothing of a run needs none: that is `absent`."""
    if not (archives and runs):
        return
    known = known_files(ledger, ledger.history.every_run, is_cautious=True)
    for archive in archives:
        if lacks_originals(ledger, archive.record):
            continue
        index, noted = _listed(ledger, archive.record), ledger.history.checks[archive.id]
        held = {file for run in runs.values() for file in run.filled_files if index.has(file)}
        # A member that passed for an altered copy of some run's file may turn out to be one of these runs' own.
        # And one that passed for some run's file may turn out to be named for one of these.
        is_mixed = bool(noted) and _has_mixed_names(index, known.files)
        doubted = [id for id, c in noted.items() if c.record.related and (is_mixed or c.record.verdict != "identical")]
        for id, run in ({id: ledger.get(id, Run) for id in filter(ledger.history.stands, doubted)} | runs).items():
            earlier = noted[id].record if id in noted else None
            if earlier and lacks_originals(ledger, run):
                continue  # that verdict was made with the files at hand
            if earlier or archive.record.date >= run.date or not held.isdisjoint(run.files):
                found = check_run(ledger, index, run, known)
                related = any(file.verdict != "absent" for file in found.files)
                if (found.verdict, related) != ((earlier.verdict, earlier.related) if earlier else ("absent", False)):
                    yield Check(run.campaign, archive.id, id, found.verdict, found.reason, readers.VERSION, related)


def note_checks(ledger: Ledger, archives: list[Event[Archive]], runs: list[Event[Run]]) -> None:
    for check in list(new_checks(ledger, archives, {run.id: run.record for run in runs})):
        ledger.append(check)


def holdings(history: History, archives: Iterable[Event[Archive]], runs: list[Event[Run]]) -> list[Holding]:
    """Wherever an archive has something of a run, or could be expected to."""
    found = []
    for archive in archives:
        # Nobody could look in an erased archive for a later run, so the want of a verdict proves nothing.
        concerned = set() if archive.id in history.forgotten else history.concerned_by(archive)
        for run in runs:
            names = run.record.campaign, run.record.name, archive.record.name
            if (check := history.checks[archive.id].get(run.id)) and check.record.related:
                found.append(Holding(*names, check.record.verdict, check.record.reason))
            elif run.record.campaign in concerned and archive.record.date >= run.record.date:
                found.append(Holding(*names, "absent", "no member has its bytes"))
    return found
