"""One record: its content, and its original files."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec

from zooaudit.audit.history.names import find
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError, listed, os_errors
from zooaudit.files import StrPath, blocks
from zooaudit.ledger import Event, open_ledger
from zooaudit.records import TOML, Archive, Campaign, Member, Rule, Run
lazy from zooaudit.audit.archives.check import stored_container


class Shown(Outcome, frozen=True):
    id: str
    kind: str
    recorded_at: str
    withdrawn: str | None  # the reason
    record: dict[str, object]
    files: list[Member]  # empty in a published copy, which has no file names
    referenced_by: list[str]


def show(name: str, *, db: StrPath | None = None) -> Shown:
    """One record, by its name or a prefix of its id."""
    with open_ledger(db) as ledger:
        history = ledger.history
        event = find(history, name)
        id, record = event.id, event.record
        has_names = record.listing and ledger.blobs.size(record.listing) is not None
        listing = ledger.manifest(record.listing).files if record.listing and has_names else {}
        return Shown(
            id=id,
            kind=record.kind,
            recorded_at=next(each.time for each in history.events if each.id == id),
            withdrawn=history.withdrawn.get(id),
            record=next(msgspec.json.decode(body) for each, body in ledger.bodies() if each == id),
            files=[member for members in listing.values() for member in members],
            referenced_by=sorted(
                other for other, each in history.records.items() if any(pointer.id == id for pointer in each.pointers())
            ),
        )


def _choose(members: list[Member], default: list[Member], file: str | None, name: str) -> Member:
    found = default
    if file is not None:
        found = (
            [member for member in members if member.name == file]
            or [member for member in members if Path(member.name).name == Path(file).name]
            or [member for member in members if len(file) >= 4 and member.digest.startswith(file)]
        )
    if len({member.digest for member in found}) != 1:
        choices = listed((f"{member.name} {member.digest[:12]}" for member in found or members), 30)
        raise AuditError(f"Say which file of {name} you want, by its name or digest: {choices}.")
    return found[0]


def _write(content: Iterator[bytes], out: IO[bytes]) -> None:
    for block in content:
        with os_errors("The output"):  # or a full disk would pass for a damaged archive
            out.write(block)


def cat(name: str, file: str | None = None, *, out: IO[bytes], db: StrPath | None = None) -> None:
    """Write the original bytes of a run, a result archive, a campaign's file or an own scorer to `out`."""
    with open_ledger(db) as ledger:
        named: Event[Run | Archive | Campaign | Rule] = find(ledger.history, name, Run, Archive, Campaign, Rule)
        record = named.record
        if isinstance(record, Rule):
            if record.source is None:
                raise AuditError(f"{name} uses a built-in scorer, so it has no file. Try `zooaudit show`.")
            default = members = [Member("scorer.py", record.source)]
        elif ledger.scope and isinstance(record, Run):  # no file names are published
            members = [Member(digest, digest) for digest in record.files + record.attachments]
            default = members[: len(record.files)]
        else:
            listing = ledger.manifest(record.manifest).files
            members = [member for some in listing.values() for member in some if member.digest]
            default = next(filter(None, map(listing.get, (TOML, "files", "packed"))), members)
        chosen = _choose(members, default, file, name)
        if isinstance(record, Archive) and record.file not in (None, chosen.digest):
            container = stored_container(ledger, record)
            if all(member.digest != chosen.digest for member in container.members):
                raise AuditError(
                    f"An earlier zooaudit misread the archive {record.name}, which has no such {chosen.name}. "
                    "Leave out the file's name to get the whole archive."
                )
            container.stream([chosen], lambda _, content: _write(content, out))
        else:
            _write(blocks(ledger.blobs.stream(chosen.digest)), out)
