"""A container's members, to be looked up by their bytes and by their names."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from zooaudit.answers import clean
from zooaudit.audit.archives.labels import RecordedFiles, labels_of
from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.io import compression
from zooaudit.readers.io.containers import Container, is_clutter
from zooaudit.records import Member

DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".eval", ".csv", ".tsv", ".xlsx")


class Results(NamedTuple):
    """What a member says, if it is a result file."""

    answers: dict[tuple[str, int], str]  # by subject and repeat; empty for what is no result file
    models: set[str]


def _folded(path: str) -> str:
    return clean(posixpath.basename(path)).casefold()


def base_name(path: str) -> str:
    """What namesakes share: the name without its folder, letter case and compression."""
    return compression.SUFFIX.sub("", _folded(path)).removesuffix(".zip")


def suffix_of(member: Member) -> str:
    return posixpath.splitext(base_name(member.name))[1]


def spellings(path: str) -> list[str]:
    """A file's name, with and without its suffix."""
    stem, suffix = posixpath.splitext(name := base_name(path))
    return [name, stem] if suffix in DATA_SUFFIXES else [name]


def is_compressed(member: Member) -> bool:
    return bool(member.digest) and base_name(member.name) != _folded(member.name)


class Index:
    """A container's listing. The container itself is opened only if some member's content must be read."""

    def __init__(self, members: list[Member], packed: Member | None, open: Callable[[], Container]) -> None:
        self.members, self.packed, self.open = members, packed, cache(open)
        # Of the members that were read, since many runs may be looked for.
        self.results: dict[object, Results] = {}
        self._unpacked: dict[str, str] = {}
        self.pointer: Callable[[Member], str | None] = cache(lambda member: self.open().pointer(member))
        self.paths: Callable[[RecordedFiles], Paths] = cache(lambda files: Paths(self, files))
        self.by_digest: defaultdict[str, list[Member]] = defaultdict(list)
        self.by_name: defaultdict[str, list[Member]] = defaultdict(list)
        for member in members:
            self.by_digest[member.digest].append(member)
            self.by_name[base_name(member.name)].append(member)

    @classmethod
    def of(cls, container: Container) -> Index:
        return cls(container.members, container.packed.member if container.packed else None, lambda: container)

    @cached_property
    def may_hold_results(self) -> list[Member]:
        return [
            member
            for member in self.members
            if member.digest
            and not is_clutter(member.name)
            and (suffix_of(member) in (*DATA_SUFFIXES, ".txt", "") or len(self.members) == 1)
        ]

    def among(self, members: list[Member], digests: Set[str]) -> dict[Member, str]:
        """The members that are one of the files with these digests, compressed or not, and which."""
        self._unpack([member for member in members if is_compressed(member) and member.digest not in digests])
        found = {member: member.digest if member.digest in digests else self._content(member) for member in members}
        return {member: digest for member, digest in found.items() if digest in digests}

    def has(self, digest: str) -> bool:
        return bool(self.by_digest.get(digest)) or (self.packed is not None and self.packed.digest == digest)

    def namesakes(self, members: Iterable[Member]) -> list[Member]:
        names = dict.fromkeys(base_name(member.name) for member in members)
        return [member for name in names for member in self.by_name[name]]

    def strangers(self, members: list[Member], digests: Set[str]) -> list[Member]:
        """The members that are none of the files with these digests, compressed or not."""
        if not (others := [member for member in members if member.digest not in digests]):
            return []
        self._unpack([member for member in members if is_compressed(member)])
        contents = {self._content(member) for member in members if member.digest in digests}
        return [each for each in others if not (self._content(each) in digests or self._content(each) in contents)]

    def _content(self, member: Member) -> str:
        return self._unpacked.get(member.digest, member.digest)

    def _unpack(self, members: list[Member]) -> None:
        def note(file: File) -> None:
            self._unpacked[file.digest] = file.digest
            with suppress(AuditError):  # then it is no copy of anything
                inside = [member for member in Container.of(file).members if not is_clutter(member.name)]
                if len(inside) == 1:
                    self._unpacked[file.digest] = inside[0].digest

        if unread := [member for member in members if member.digest not in self._unpacked]:
            self.open().visit(unread, note)


class Paths:
    """What the members' paths say of whose files they are. A folder that all of them lie in tells none from another."""

    def __init__(self, index: Index, files: RecordedFiles) -> None:
        folders = [member.name.split("/")[:-1] for member in index.members if not is_clutter(member.name)]
        self._root = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
        self._files, self._placed = files, cache(self._place)
        self._by_label: defaultdict[str, list[Member]] = defaultdict(list)
        for member in index.members:
            if member.digest in files.digests or is_compressed(member):
                for label in self.labels(member):
                    self._by_label[label].append(member)

    def _place(self, member: Member) -> set[tuple[int, str]]:
        """Each label after its place: the depth of its folder, or -1 in the file's name."""
        *folders, name = member.name.split("/")
        parts = [*enumerate(folders[self._root :]), *((-1, spelling) for spelling in spellings(name))]
        whole = {(place, label) for place, part in parts for label in labels_of([part])}
        # A name that the file goes by is its own, whoever else it mentions.
        foreign = ((place, label) for place, label in whole if label not in self._files.labels(member.digest))
        return whole | {(place, run) for place, label in foreign for run in self._files.named_in(label)}

    def labels(self, *members: Member) -> set[str]:
        return {label for member in members for _, label in self._placed(member)}

    def apart(self, members: list[Member], others: list[Member]) -> set[str]:
        """The labels of these members that the others do not have in the same place."""
        shared = {placed for other in others for placed in self._placed(other)}
        return {label for member in members for _, label in self._placed(member) - shared}

    def labelled(self, labels: Set[str]) -> list[Member]:
        """Of the members that may be recorded files."""
        return list(dict.fromkeys(member for label in sorted(labels) for member in self._by_label.get(label, [])))

    def passes_for(self, member: Member, own: Set[str], other: Set[str], others_copies: list[Member]) -> bool:
        """Would a member whose file has the labels `own` be taken for the file that has the labels `other`?

        Not for a label that the other's true copy has in the same place, such as `results.jsonl`, if the path also
        says whose it is.
        """
        apart = self.apart([member], others_copies)
        return bool((self.labels(member) & other) - own) and bool((apart & other) - own or not (apart & own) - other)
