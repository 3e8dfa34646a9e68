"""An erasure on one side of a merge may name a file that a record in force at the other side needs."""

import shlex
from collections.abc import Iterable, Iterator, Set

from zooaudit.audit.originals.campaign import CampaignFiles
from zooaudit.audit.team.copies import names_in
from zooaudit.audit.team.forget import copies_inside, title_of
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Event, History, Ledger
from zooaudit.ledger.erasure import lacks_originals, originals_of
from zooaudit.ledger.history import of_kind
from zooaudit.records import Campaign, Erasure


def _in_force(history: History) -> list[Event]:
    events: list[Event] = [*history.campaigns.values(), *history.runs_in_force(), *history.archives.values()]
    return [event for event in events if event.id not in history.forgotten]


def _volunteers_files(ledger: Ledger, campaign: Campaign) -> set[str]:
    """Any of its files may be, if it cannot be read."""
    try:
        files = CampaignFiles.kept_for(ledger, campaign)
    except AuditError:
        return set(campaign.sources)
    patterns = files.config.volunteers.patterns if files.config.volunteers else []
    return {file.digest for pattern in patterns for file in files.sources[pattern]}


def _refusal(ledger: Ledger, event: Event, name: str, source: StrPath) -> AuditError:
    forget = f"`zooaudit --db {shlex.quote(str(source))} forget {event.id:.12} --reason TEXT`"
    correct = "record that campaign there with the corrected file, and " * isinstance(event.record, Campaign)
    return AuditError(
        f"{source} has {title_of(ledger.history, event.id)}, whose {name} was erased here, so nothing was merged. If "
        f"that file must stay erased, {correct}run {forget}. Then merge again. If it may come back, merge this ledger "
        "into that one, and use the result in its place."
    )


def refuse_packed(ledger: Ledger, other: Ledger, new: Iterable[Event], replaced: Set[str], source: StrPath) -> None:
    """A file inside one that is new here cannot be left behind, even if its record is withdrawn."""
    gone = {blob for blob in replaced if ledger.blobs.size(blob) is None}
    for event in new:
        if event.id not in ledger.history.forgotten:
            for name in copies_inside(other, event.id, gone).values():
                raise _refusal(ledger, event, name, source)


def restore_needed(ledger: Ledger, other: Ledger, replaced: Set[str], source: StrPath) -> Iterator[str]:
    """Take back the erased files that records in force need, and say which, unless one went for a name in it."""
    for event in _in_force(ledger.history) if ledger.history.erased else ():
        record = event.record
        lacking = {blob for blob in originals_of(other, record) if ledger.blobs.size(blob) is None}
        if not (needed := {blob for blob in lacking if other.blobs.size(blob) is not None}):
            continue
        names = {record.listing: "list of files"} | names_in(other, record)
        barred = _volunteers_files(other, record) if isinstance(record, Campaign) else replaced
        for blob in sorted(needed & barred):
            raise _refusal(ledger, event, names.get(blob, f"file {blob:.12}"), source)
        ledger.blobs.copy_from(other.blobs, needed)
        title = title_of(ledger.history, event.id)
        yield from (f"{names.get(blob, f'file {blob:.12}')}, of {title}" for blob in sorted(needed))


def refuse_losing_present(ledger: Ledger, taken: list[Event], source: StrPath) -> None:
    """The other side erased an earlier revision, to which this side has since gone back."""
    for erasure in (event.record for event in of_kind(Erasure, taken)):
        present = ledger.history.campaigns.get(erasure.campaign or "")
        if not present or present.id not in erasure.records or erasure.record in erasure.records:
            continue
        if present.id in ledger.history.forgotten and lacks_originals(ledger, present.record):
            raise AuditError(
                f"{source} has erased the files of {title_of(ledger.history, present.id)}, which is an earlier "
                "revision there, so nothing was merged. Record the campaign here with the other side's files "
                "(`zooaudit cat` gives them), or with any change to campaign.toml to keep these. Then merge again."
            )
