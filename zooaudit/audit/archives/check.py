"""Does a result archive hold the original result file? Either may be a path or a record."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from zooaudit import readers
from zooaudit.answers import clean
from zooaudit.audit.archives.index import Index, spellings
from zooaudit.audit.archives.labels import RecordedFiles
from zooaudit.audit.archives.suspects import perhaps_swapped, suspects
from zooaudit.audit.archives.verdicts import CheckResult, Known, nothing_to_find, verdict_on
from zooaudit.audit.history.names import find, path_of
from zooaudit.errors import AuditError, DamageError
from zooaudit.files import File, StrPath
from zooaudit.ledger import Ledger, locate, open_ledger
from zooaudit.ledger.history import of_kind
from zooaudit.readers.io import text
from zooaudit.readers.io.containers import Container
from zooaudit.records import Archive, Member, Run
from zooaudit.spelling.canonical import EMPTY_FILE
lazy from zooaudit.audit.archives.equivalence import Comparer
lazy from zooaudit.audit.figures.stored import load_replies, withholds_replies
lazy from zooaudit.readers.results import Options, checked_rewrite
lazy from zooaudit.readers.results.failures import finishing

OpenLedger = Callable[[], Ledger | None]  # opened only when it is needed; None if there is none


def stored_container(ledger: Ledger, archive: Archive) -> Container:
    """Listed afresh from the stored bytes, each checked against its hash."""
    listing = ledger.manifest(archive.manifest).files
    if archive.file:
        packed = ledger.blobs.file(listing["packed"][0].name, archive.file)
        try:
            return Container.of(packed)
        except AuditError as error:
            if archive.reader == readers.VERSION or isinstance(error, DamageError):
                raise
            return Container([], packed)  # earlier readers took it, but it can be said to hold nothing
    files = {m.digest: ledger.blobs.file(m.name, m.digest) for m in listing["members"] if m.digest}
    return Container(listing["members"], loose=lambda member: files[member.digest])


def known_files(ledger: Ledger, runs: list[Run], is_cautious: bool) -> Known:
    def names_in(run: Run) -> list[Member]:
        files = [] if ledger.scope else ledger.manifest(run.manifest).files["files"]
        return [Member(name, file.digest) for file in files for name in spellings(file.name)]

    return Known(RecordedFiles(runs, names_in), is_cautious)


def check_run(ledger: Ledger, index: Index, run: Run, known: Known, by_rule: bool = False) -> CheckResult:
    """Unless `by_rule`, replies are compared as parsed, which no later revision can make untrue."""

    def comparer() -> Comparer:
        if ledger.scope:
            raise AuditError(
                f"No member is identical to each result file of {run.name}. To learn how they differ, name the "
                "original by its path: a published copy does not say how it was read."
            )
        return Comparer.for_run(ledger, run, by_rule)

    if not ledger.scope:
        return verdict_on(index, ledger.manifest(run.manifest).files["files"], comparer, known)
    # A published copy has the digests, but no names.
    files = known.files
    edited = cache(lambda: suspects(index, files.digests, lambda: _subjects(ledger, run)))
    known = known._replace(suspects=lambda copies: edited() or perhaps_swapped(index, copies, files))
    return verdict_on(index, [Member(f"file {digest[:12]}", digest) for digest in run.files], comparer, known)


def _subjects(ledger: Ledger, run: Run) -> set[str] | None:
    """None if they are withheld, even in part, or if an empty file of the run could hold any others."""
    if ledger.blobs.size(run.replies) is None or withholds_replies(ledger, run) or EMPTY_FILE in run.files:
        return None
    return set(load_replies(ledger, run)["subject"])


def _check_file(index: Index, file: File, options: Callable[[], Options], ledger: OpenLedger) -> CheckResult:
    def comparer() -> Comparer:
        return Comparer(lambda member: file, options(), None)

    found = verdict_on(index, [file.member], comparer, Known())
    member = found.member or ""
    is_moved = found.verdict == "identical" and ("/" in member or spellings(member) != spellings(file.name))
    # If the file is a recorded run's, the ledger knows whose its namesakes are, and whose its copy's path.
    if (found.verdict == "ambiguous" or is_moved) and (opened := ledger()):
        known = known_files(opened, opened.history.every_run, is_cautious=False)
        return verdict_on(index, [file.member], comparer, known) if file.digest in known.files.digests else found
    return found


def _original_at(path: StrPath) -> File:
    """A blank one is refused, since finding it would prove nothing."""
    file = File.at(path)
    with text.open_bytes(file) as stream:
        if len(head := stream.read(4096)) < 4096 and not head.removeprefix(BOM_UTF8).strip():
            raise nothing_to_find(file.name)
    return file


def _record_named[Named: (Archive, Run)](
    word: StrPath, kind: type[Named], ledger: OpenLedger, db: StrPath | None
) -> Named | None:
    """None if the word is a path. One that could be either is refused."""
    if not isinstance(word, str) or word.startswith(("./", "../", f".{os.sep}")) or Path(word).is_absolute():
        return None
    is_path, opened = os.path.lexists(word), ledger()
    if not opened:
        if is_path:
            return None
        raise AuditError(
            f"There is no file {word}, and no ledger at {locate(db)} to look that name up in. Check the path."
        )
    if not is_path:
        return find(opened.history, word, kind).record
    events = of_kind(kind, opened.history.latest.values())
    if any(
        clean(word) in (event.record.name, path_of(event.record)) or (len(word) >= 12 and event.id.startswith(word))
        for event in events
    ):
        what, id = kind.__name__.lower(), find(opened.history, word, kind).id
        raise AuditError(
            f"{word!r} is both a path and the name of a recorded {what}. "
            f"Write ./{word} for the path, or {id[: 16 if id[:12] == word else 12]} for the {what}."
        )
    return None


def check(
    archive: StrPath,
    original: StrPath,
    *,
    subject_field: str | None = None,
    answer_field: str | None = None,
    subject_rewrite: tuple[str, str] | None = None,
    finished: str | Sequence[str] = (),
    db: StrPath | None = None,
) -> CheckResult:
    """Does `archive` hold `original`? Each is a path or a record's name. A `Path` is always a path."""
    # A faulty option is refused at once. Without one, the readers are loaded only if files must be compared.
    rewrite = checked_rewrite(subject_rewrite) if subject_rewrite else None
    reasons = finishing(finished) if finished else []

    def options() -> Options:
        return Options(subject_field, answer_field, finished=reasons, subject_rewrite=rewrite)

    with ExitStack() as stack:
        ledger = cache(lambda: stack.enter_context(open_ledger(db)) if locate(db).exists() else None)
        stored, run = _record_named(archive, Archive, ledger, db), _record_named(original, Run, ledger, db)
        opened = ledger() if stored or run else None
        index = Index.of(stored_container(opened, stored) if opened and stored else Container.at(archive))
        if not (opened and run):
            file = _original_at(original)
            return _check_file(index, file, options, ledger)
        return check_run(opened, index, run, known_files(opened, opened.history.every_run, False), by_rule=True)
