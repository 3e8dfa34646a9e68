"""Does a result archive hold the original result file? `identical` rests on digests and nothing else."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from zooaudit.answers import clean
from zooaudit.audit.catalog import Catalog, Held, open_catalog
from zooaudit.audit.outcome import Outcome
from zooaudit.canonical import EMPTY_FILE
from zooaudit.errors import AuditError
from zooaudit.files import File, StrPath
from zooaudit.ledger import Ledger, locate
from zooaudit.readers.containers import COMPRESSED_SUFFIX, Container, is_clutter
from zooaudit.records import Archive, Check, Cohort, Member, Run, Verdict

if TYPE_CHECKING:
    from zooaudit.audit.equivalence import Comparer

_WORST_FIRST: tuple[Verdict, ...] = ("different", "ambiguous", "absent", "equivalent", "identical")
_RESULT_SUFFIXES = (".json", ".jsonl", ".ndjson", ".eval", ".csv", ".tsv", ".txt", ".xlsx", "")


class FileVerdict(Struct, frozen=True):
    original: str
    digest: str
    verdict: Verdict
    member: str | None
    reason: str  # holds no names, since it goes into a public record
    subjects: list[str] = []  # those with other answers


class CheckResult(Outcome, frozen=True):
    """The worst of the verdicts on the original's files."""

    verdict: Verdict
    member: str | None
    reason: str
    subjects: list[str]
    files: list[FileVerdict]


class Holding(Struct, frozen=True):
    campaign: str
    run: str
    archive: str
    verdict: Verdict
    reason: str


def _base_name(path: str) -> str:
    return COMPRESSED_SUFFIX.sub("", clean(posixpath.basename(path)).casefold())


class Index:
    def __init__(self, container: Container) -> None:
        self.container = container
        self.by_digest: defaultdict[str, list[Member]] = defaultdict(list)
        self.by_name: defaultdict[str, list[Member]] = defaultdict(list)
        for member in container.members:
            self.by_digest[member.digest].append(member)
            self.by_name[_base_name(member.name)].append(member)

    def by_bytes(self, original: Member) -> FileVerdict | None:
        verdict = partial(FileVerdict, original.name, original.digest)
        packed, matches = self.container.packed, self.by_digest[original.digest]
        if packed and packed.digest == original.digest:
            return verdict("identical", packed.member.name, "the same bytes")
        if not matches:
            return None
        for match in matches:
            # Letter case is ignored because unpacking on Windows or macOS would ignore it.
            namesakes = self.by_name[_base_name(match.name)]
            if any(o.digest != match.digest and o.name.casefold() == match.name.casefold() for o in namesakes):
                return verdict("ambiguous", match.name, "a member matches, but another with the same path differs")
        namesakes = [member for member in self.by_name[_base_name(original.name)] if _same_name(member, original)]
        named = [member for member in namesakes if member.digest == original.digest]
        if namesakes and not named:
            reason = "a member matches under another name, but the one with the original's name differs"
            return verdict("ambiguous", matches[0].name, reason)
        return verdict("identical", (named or matches)[0].name, "the same bytes")

    def by_answers(self, original: Member, others: set[str], comparer: "Comparer") -> FileVerdict:
        """`others` are the digests of the run's other files, which are no candidates for this one."""
        verdict = partial(FileVerdict, original.name, original.digest)
        named = [member for member in self.by_name[_base_name(original.name)] if member.digest]
        candidates = named or [
            member
            for member in self.container.members
            if member.digest not in ("", *others)
            and not is_clutter(member.name)
            and (posixpath.splitext(_base_name(member.name))[1] in _RESULT_SUFFIXES or len(self.container.members) == 1)
        ]
        found = comparer.compare(original, self.container, candidates)
        for member, comparison in found.items():
            if not comparison.subjects:
                return verdict("equivalent", member.name, comparison.reason)
        if (named and found) or len(found) == 1:
            member, comparison = min(found.items(), key=lambda pair: len(pair[1].subjects))
            return verdict("different", member.name, comparison.reason, comparison.subjects)
        if named:
            return verdict("different", named[0].name, "other bytes, and the answers cannot be read to compare them")
        return verdict(
            "absent", None, "no member has its bytes, its name or its answers; archives inside are not searched"
        )


def _same_name(member: Member, original: Member) -> bool:
    return posixpath.basename(member.name).casefold() == clean(original.name).casefold()


def _verdict(index: Index, originals: list[Member], comparer: Callable[[], "Comparer"]) -> CheckResult:
    """`comparer` is called only if answers must be read, which needs the heavy libraries."""
    digests = {original.digest for original in originals}
    files = [
        index.by_bytes(original) or index.by_answers(original, digests, comparer())
        for original in originals
        if original.digest != EMPTY_FILE
    ]
    if not files:
        raise AuditError(f"{originals[0].name} is empty, so finding it would prove nothing. Name the result file.")
    worst = min(files, key=lambda file: _WORST_FIRST.index(file.verdict))
    subjects = [subject for file in files for subject in file.subjects]
    return CheckResult(worst.verdict, worst.member, worst.reason, subjects, files, ok=worst.verdict == "identical")


def stored_container(ledger: Ledger, archive: Archive) -> Container:
    """Listed afresh from the stored bytes, each checked against its hash."""
    listing = ledger.manifest(archive.manifest).files
    if archive.file:
        return Container.of(ledger.blobs.file(listing["packed"][0].name, archive.file))
    files = {m.digest: ledger.blobs.file(m.name, m.digest) for m in listing["members"] if m.digest}
    return Container(listing["members"], loose=lambda member: files[member.digest])


def check_run(ledger: Ledger, index: Index, run: Run, cohort: Cohort | None = None) -> CheckResult:
    """Without a cohort, replies are compared as parsed, which no later revision can make untrue."""

    @cache
    def comparer() -> "Comparer":
        from zooaudit.audit.equivalence import Comparer

        if ledger.scope:
            raise AuditError(
                f"No member is identical to each result file of {run.name}. To learn how they differ, name the "
                "original by its path: a published copy does not say how it was read."
            )
        return Comparer.for_run(ledger, run, cohort)

    if ledger.scope:  # a published copy has the digests, but no names
        return _verdict(index, [Member(f"file {digest[:12]}", digest) for digest in run.files], comparer)
    return _verdict(index, ledger.manifest(run.manifest).files["files"], comparer)


def note_checks(catalog: Catalog, archives: list[Held[Archive]], runs: list[Held[Run]]) -> None:
    """Record a verdict wherever an archive has a member with the bytes or the name of a run's file."""
    ledger = catalog.ledger
    if not (archives and runs):
        return
    recorded = {file for by_name in catalog.runs.values() for _, run in by_name.values() for file in run.files}
    for archive in archives:
        listing = ledger.manifest(archive.record.manifest).files
        listed = Index(Container(listing["members"] + listing["packed"]))
        whole = cache(lambda record=archive.record: Index(stored_container(ledger, record)))
        for run in runs:
            originals = [
                file for file in ledger.manifest(run.record.manifest).files["files"] if file.digest != EMPTY_FILE
            ]
            has_bytes = [bool(listed.by_digest[file.digest]) for file in originals]
            # A namesake is another run's file if it has that run's bytes, or the archive is older than this run.
            namesakes = {member.digest for file in originals for member in listed.by_name[_base_name(file.name)]}
            is_related = any(has_bytes) or (archive.record.date >= run.record.date and namesakes - recorded)
            if is_related and (archive.id, run.id) not in catalog.checks:
                found = check_run(ledger, listed if all(has_bytes) else whole(), run.record)
                catalog.add(Check(run.record.campaign, archive.id, run.id, found.verdict, found.reason))


def holdings(catalog: Catalog, archives: Iterable[Held[Archive]], runs: list[Held[Run]]) -> list[Holding]:
    return [
        Holding(run.record.campaign, run.record.name, archive.record.name, found.verdict, found.reason)
        for archive in archives
        for run in runs
        if (found := catalog.checks.get((archive.id, run.id)))
    ]


def check(
    archive: StrPath,
    original: StrPath,
    *,
    subject_field: str | None = None,
    answer_field: str | None = None,
    db: StrPath | None = None,
) -> CheckResult:
    """Does `archive` hold `original`? Each is a path or, if there is no such path, a record's name."""

    def check_file(index: Index) -> CheckResult:
        file = File.at(original)

        def comparer() -> "Comparer":
            from zooaudit.audit.equivalence import Comparer, Options

            return Comparer(lambda member: file, Options(subject_field, answer_field), None)

        return _verdict(index, [file.member], comparer)

    names = [name for name in (archive, original) if not Path(name).exists()]
    if not names:
        return check_file(Index(Container.at(archive)))
    if not locate(db).exists():
        raise AuditError(
            f"There is no file {names[0]}, and no ledger at {locate(db)} to look that name up in. Check the path."
        )
    with open_catalog(db) as catalog:
        if archive in names:
            index = Index(stored_container(catalog.ledger, catalog.find(str(archive), Archive).record))
        else:
            index = Index(Container.at(archive))
        if original not in names:
            return check_file(index)
        run = catalog.find(str(original), Run).record
        campaign = catalog.campaigns.get(run.campaign)
        return check_run(catalog.ledger, index, run, catalog.cohort(campaign.record) if campaign else None)
