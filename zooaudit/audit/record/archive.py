"""Record a result archive, and note which recorded runs it holds."""

from datetime import date as Date
from pathlib import Path

from zooaudit import readers
from zooaudit.audit.archives.holdings import Holding, holdings, note_checks
from zooaudit.audit.archives.index import DATA_SUFFIXES, suffix_of
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.team.copies import members_at_any_depth
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Ledger, locate, open_ledger
from zooaudit.ledger.erasure import replaced_sources
from zooaudit.readers.io.containers import CONTAINER_SUFFIX, Container
from zooaudit.readers.io.dates import past_date
from zooaudit.records import Archive, Manifest, check_name
from zooaudit.spelling import canonical


class RecordedArchive(Outcome, frozen=True):
    name: str
    id: str
    added: bool
    date: str
    members: int
    links: int  # listed, but not followed
    runs: list[Holding]


def _refuse_pointers(container: Container, path: StrPath) -> None:
    """Beside real results, pointers to images or weights do no harm."""
    files = [member for member in container.members if member.digest]
    found = {member: words for member in files if (words := container.pointer(member))}
    for member, words in found.items():
        if len(found) == len(files) or suffix_of(member) in DATA_SUFFIXES or CONTAINER_SUFFIX.search(member.name):
            raise AuditError(f"In {path}, {member.name} is {words}, and make the archive again.")


def _refuse_erased(ledger: Ledger, container: Container, path: StrPath) -> None:
    gone = {blob for blob in replaced_sources(ledger) if ledger.blobs.size(blob) is None}
    for member in members_at_any_depth(container) if gone else ():
        if member.digest in gone:
            raise AuditError(
                f"In {path}, {member.name} was replaced and then erased from this ledger, so it is not stored again. "
                "Record a copy of the archive without that file. `zooaudit check` can still check the whole."
            )


def record_archive(
    path: StrPath, *, date: str | Date, name: str | None = None, db: StrPath | None = None
) -> RecordedArchive:
    """Keep a zip, a tar, a folder or a file byte for byte, and list the recorded runs whose files it holds."""
    day = past_date(date, "--date")
    if locate(db).resolve().is_relative_to(Path(path).resolve()):
        raise AuditError(f"{path} holds the ledger itself. Name a folder that holds only results.")
    container = Container.at(path)
    if not any(member.digest for member in container.members):
        raise AuditError(f"{path} holds no files (links are not followed). Name the archive that has the results.")
    _refuse_pointers(container, path)
    packed = [container.packed.member] if container.packed else []
    manifest = canonical.encode(Manifest({"members": container.members, "packed": packed}, {}))
    archive = Archive(
        name=check_name(f"archive-{day}" if name is None else name, "--name"),
        date=day.isoformat(),
        members=len(container.members),
        file=packed[0].digest if packed else None,
        manifest=canonical.digest(manifest),
        reader=readers.VERSION,
    )
    with open_ledger(db, "create") as ledger:
        history = ledger.history
        recorded = history.archives.get(archive.name)
        runs = history.runs_in_force()
        # A packed archive is the same under any file name; a folder is what its manifest lists.
        if recorded and (recorded.record.date, recorded.record.file or recorded.record.manifest) != (
            archive.date,
            archive.file or archive.manifest,
        ):
            raise AuditError(
                f"The name {archive.name!r} is taken by another result archive. Choose another with --name, "
                "or withdraw the recorded one with `zooaudit retract`."
            )
        if added := recorded is None:
            _refuse_erased(ledger, container, path)
        ledger.blobs.put_files([container.packed] if container.packed else container.files())
        if recorded is None:
            ledger.blobs.put(manifest)
            recorded = ledger.append(archive)
            note_checks(ledger, [recorded], runs)
        links = sum(not member.digest for member in container.members)
        return RecordedArchive(
            archive.name, recorded.id, added, archive.date, archive.members, links, holdings(history, [recorded], runs)
        )
