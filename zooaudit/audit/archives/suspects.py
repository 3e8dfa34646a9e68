"""Which members could be an edited copy of a run's file, where that file's name is not known?

Nor is it known how the run was read, and an edit may have broken the file. So a member need not be readable
to be a suspect.
"""

import json
import re
from collections.abc import Callable, Set
from functools import cache
from itertools import islice

from zooaudit.answers import clean
from zooaudit.audit.archives.index import DATA_SUFFIXES, Index, base_name, suffix_of
from zooaudit.audit.archives.labels import RecordedFiles
from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.io import text
from zooaudit.readers.io.containers import is_clutter, unpacked
from zooaudit.records import Member
lazy from zooaudit.readers.io.tables import is_zip
lazy from zooaudit.readers.results import Options, read_results

_DOCUMENT = re.compile(
    r"(readme|licen[cs]e|copying|changelog)(\.txt)?|.*\.(md|rst|html?|pdf|docx|py|r|sh|ipynb|png|jpe?g|tiff?|gif|svg|mp4)"
)
_PUNCTUATION = re.compile(r"""[\s,;|:"'{}\[\]\\]+""")


def _mentioned(file: File, subjects: Set[str]) -> int:
    """How many, whatever its columns or keys are called. An id may be written as it is, or with JSON's escapes."""
    spellings = [[set(_PUNCTUATION.split(way)) - {""} for way in (id, json.dumps(id))] for id in subjects]
    wanted, found = {word for ways in spellings for way in ways for word in way}, set[str]()
    with text.open_text(file) as stream:
        while line := text.read_line(file, stream):
            found |= wanted.intersection(_PUNCTUATION.split(clean(line)))
    return sum(any(way <= found for way in ways) for ways in spellings)


def _could_be_edited(file: File, is_data: bool, subjects: Set[str] | None) -> bool:
    try:
        answered = {subject for subject, _ in read_results([file], Options()).replies}
    except AuditError:
        if is_zip(file) or subjects is None:
            return is_data
        # A lone JSON object is most often settings, in which a number may be a subject's id by chance.
        has_rows = is_data and not (text.is_json(file) and len(list(islice(text.json_rows(file), 2))) == 1)
        return _mentioned(file, subjects) >= (1 if has_rows else len(subjects) / 2)
    if not answered:
        return is_data
    return subjects is None or not answered.isdisjoint(subjects)


def perhaps_swapped(index: Index, copies: list[Member], files: RecordedFiles) -> list[Member]:
    """Other runs' files that may have this one's name: neither path says whose file it is, and the names differ."""
    digest, names, apart = copies[0].digest, {base_name(copy.name) for copy in copies}, index.paths(files).apart
    own, others = files.labels(digest), [member for member in index.members if base_name(member.name) not in names]
    return [
        member
        for member, other in index.among(others, files.digests).items()
        if files.compete(digest, other)
        and not (apart(copies, [member]) & own) - files.labels(other)
        and not (apart([member], copies) & files.labels(other)) - own
    ]


def suspects(index: Index, recorded: Set[str], subjects: Callable[[], Set[str] | None]) -> list[Member]:
    """`recorded` has the digests of every run's files. `subjects` gives this run's, or None if they are not known."""
    members = [m for m in index.members if not is_clutter(m.name) and not _DOCUMENT.fullmatch(base_name(m.name))]
    others, subjects = index.strangers(members, recorded), cache(subjects)
    data = {member.digest for member in others if suffix_of(member) in DATA_SUFFIXES}
    found = set[str]()

    def examine(file: File) -> None:
        try:
            is_suspect = _could_be_edited(unpacked(file), file.digest in data, subjects())
        except AuditError:
            is_suspect = file.digest in data
        found.update([file.digest] if is_suspect else [])

    if files := [member for member in others if member.digest]:
        subjects()  # here, so that damage to the ledger is not taken for an unreadable member
        index.open().visit(files, examine)
    return [m for m in others if m.digest in found or (not m.digest and suffix_of(m) in DATA_SUFFIXES)]
