"""The five verdicts on a container and an original.

`identical` needs a member with the original's digest, and no rival: no other member that someone who unpacks
the container would take for the result file. Nor may they take that member for another run's.
"""

from collections.abc import Callable
from copy import replace
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct

from zooaudit.audit.archives.index import Index, base_name, spellings
from zooaudit.audit.archives.labels import RecordedFiles, labels_of
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.records import Member, Verdict
from zooaudit.spelling.canonical import EMPTY_FILE
lazy from zooaudit.audit.archives.equivalence import Comparer

_WORST_FIRST: tuple[Verdict, ...] = ("different", "ambiguous", "absent", "equivalent", "identical")


class FileVerdict(Struct, frozen=True):
    original: str
    digest: str
    verdict: Verdict
    member: str | None
    reason: str  # holds no names, since it goes into a public record
    subjects: list[str] = []  # those with other answers
    rivals: list[str] = []  # the members that make it ambiguous


class CheckResult(Outcome, frozen=True):
    """The worst of the verdicts on the original's files."""

    verdict: Verdict
    member: str | None
    reason: str
    subjects: list[str]
    files: list[FileVerdict]


class Known(NamedTuple):
    """What a ledger knows of other result files."""

    files: RecordedFiles = RecordedFiles()
    # `check` takes an archive's only result file for the copy, however unlike it is. A report must not.
    is_cautious: bool = False
    # Where the original's name is not known: the members that could be an edited copy, whatever theirs.
    suspects: Callable[[list[Member]], list[Member]] = lambda copies: []


def _impostors(index: Index, original: Member, copies: list[Member], files: RecordedFiles) -> list[Member]:
    """The other recorded files that lie where the original would be looked for."""
    if not files.digests:
        return []
    paths = index.paths(files)
    wanted = files.labels(original.digest) | (labels_of(spellings(original.name)) - paths.labels(*copies))
    return [
        member
        for member, digest in index.among(paths.labelled(wanted), files.digests).items()
        if digest != original.digest
        and member not in copies
        and paths.passes_for(member, files.labels(digest), wanted, copies)
    ]


def _is_misplaced(index: Index, digest: str, copy: Member, files: RecordedFiles) -> bool:
    """Does its path name another run, whose own file is not there?"""
    paths = index.paths(files)
    path, own = paths.labels(copy), files.labels(digest)
    return any(
        not path & files.labels(other) <= paths.labels(*index.by_digest.get(other, []))
        and label in files.run_labels(other)
        and files.compete(digest, other)
        and not (path & own) - files.labels(other)
        for label in path - own
        for other in files.by_label.get(label, [])
    )


def _unless_rivalled(index: Index, found: FileVerdict, copies: list[Member], known: Known) -> FileVerdict:
    """`copies` are the members that the verdict rests on."""

    def ambiguous(reason: str, rivals: list[Member]) -> FileVerdict:
        return replace(found, verdict="ambiguous", reason=reason, rivals=[member.name for member in rivals])

    namesakes = index.namesakes([Member(found.original, found.digest), *copies])
    # Letter case is ignored because unpacking on Windows or macOS would ignore it.
    paths, digests = {copy.name.casefold() for copy in copies}, {copy.digest for copy in copies}
    if twins := [each for each in namesakes if each.name.casefold() in paths and each.digest not in digests]:
        return ambiguous("a member matches, but another with the same path differs", twins)
    if rivals := index.strangers(namesakes, digests | known.files.digests):
        what = "is no recorded run's file, and differs" if any(each.digest for each in rivals) else "is a link"
        return ambiguous(f"a member matches, but another of the same name {what}", rivals)
    if impostors := _impostors(index, Member(found.original, found.digest), copies, known.files):
        return ambiguous("a member matches, but the one that is named for this run is another recorded file", impostors)
    if all(_is_misplaced(index, found.digest, copy, known.files) for copy in copies):
        return ambiguous("a member matches, but it is named for another run", copies)
    if suspects := known.suspects(copies):
        reason = (
            "a member matches, but another could be an edited copy or be in its place, and a published copy has no "
            "file names to tell by. To settle it, name the original by its path, or check against the full ledger"
        )
        return ambiguous(reason, suspects)
    return found


def _by_bytes(index: Index, original: Member, known: Known) -> FileVerdict | None:
    identical = partial(FileVerdict, original.name, original.digest, "identical", reason="the same bytes")
    if index.packed and index.packed.digest == original.digest:
        return identical(index.packed.name)
    if not (matches := index.by_digest[original.digest]):
        return None
    named = [match for match in matches if base_name(match.name) == base_name(original.name)]
    return _unless_rivalled(index, identical((named or matches)[0].name), matches, known)


def _by_answers(index: Index, original: Member, known: Known, comparer: Callable[[], Comparer]) -> FileVerdict:
    verdict = partial(FileVerdict, original.name, original.digest)
    named = [m for m in index.namesakes([original]) if m.digest and m.digest not in known.files.digests]
    named = [m for m in named if not m.name.lower().endswith(".zip")]  # archives inside are not searched
    for member in _impostors(index, original, [], known.files):
        path, ours = index.paths(known.files).labels(member), known.files.run_labels(original.digest)
        if member not in named and path & ours and not (path & known.files.run_labels(member.digest)) - ours:
            named.append(member)
    candidates = named or [
        member
        for member in index.may_hold_results
        if member.digest not in known.files.digests and not known.files.is_name(base_name(member.name))
    ]
    pointers = {member: words for member in candidates if (words := index.pointer(member))}
    files = [member for member in candidates if member not in pointers]
    if found := comparer().compare(original, index, files) if files else {}:
        if copies := [member for member, comparison in found.items() if comparison.is_same]:
            equivalent = verdict("equivalent", copies[0].name, comparer().difference(original, index, copies[0]))
            return _unless_rivalled(index, equivalent, copies, known)
        member, closest = min(found.items(), key=lambda pair: len(pair[1].subjects))
        if named:
            return verdict("different", member.name, closest.reason, closest.subjects)
        if len(found) == 1 and (closest.is_mostly_same or not known.is_cautious):
            return verdict("different", member.name, f"under another name, {closest.reason}", closest.subjects)
    if named and files:
        return verdict("different", files[0].name, "other bytes, and the answers cannot be read to compare them")
    for member, words in pointers.items():
        return verdict("absent", member.name, f"that member is {words}")
    if link := next((member for member in index.namesakes([original]) if not member.digest), None):
        return verdict("absent", link.name, "that member is a link, and links are not followed")
    return verdict("absent", None, "no member has its bytes, its name or its answers; archives inside are not searched")


def _filled_in(index: Index, empty: Member, known: Known) -> list[FileVerdict]:
    """A run's empty file, such as a batch's errors, need not be kept. But it may not have gained content."""
    filled = [m for m in index.strangers(index.namesakes([empty]), {EMPTY_FILE} | known.files.digests) if m.digest]
    filled += _impostors(index, empty, [], known.files)
    reason = "one of the run's files is empty, but a member of its name is not"
    return [FileVerdict(empty.name, empty.digest, "ambiguous", m.name, reason, rivals=[m.name]) for m in filled[:1]]


def verdict_on(index: Index, originals: list[Member], comparer: Callable[[], Comparer], known: Known) -> CheckResult:
    """`comparer` is called only if answers must be read, which needs the heavy libraries."""
    comparer, empty = cache(comparer), [original for original in originals if original.digest == EMPTY_FILE]
    files = [
        _by_bytes(index, original, known) or _by_answers(index, original, known, comparer)
        for original in originals
        if original not in empty
    ]
    if not files:
        raise nothing_to_find(originals[0].name)
    if all(file.verdict != "absent" for file in files):
        files += [found for original in empty for found in _filled_in(index, original, known)]
    worst = min(files, key=lambda file: _WORST_FIRST.index(file.verdict))
    subjects = [subject for file in files for subject in file.subjects]
    return CheckResult(worst.verdict, worst.member, worst.reason, subjects, files, ok=worst.verdict == "identical")


def nothing_to_find(name: str) -> AuditError:
    return AuditError(f"{name} is empty, so finding it would prove nothing. Name the result file.")
