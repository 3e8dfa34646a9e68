"""The history: records named by their hashes, on a chain of entries. Checking it needs no storage."""

import re
from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from zooaudit.errors import AuditError
from zooaudit.records import AnyRecord
from zooaudit.spelling import canonical

RESTORE = "Restore the ledger from a copy that verifies."
_FROM_A_LATER_RELEASE = re.compile(r"unknown field|^Invalid value .* `\$\.kind`")
_decode = msgspec.json.Decoder(AnyRecord).decode


class Finding(msgspec.Struct, frozen=True):
    """Something that was checked and does not hold. `code` is stable; docs/commands.md lists them."""

    code: str
    record: str | None
    message: str
    remedy: str = RESTORE


class Entry(NamedTuple):
    position: int
    id: str
    previous: str | None
    record: str
    time: str


def entry_id(position: int, previous: str | None, record: str, time: str) -> str:
    return canonical.identify({"position": position, "previous": previous, "record": record, "time": time})


@dataclass
class Chain:
    entries: list[Entry] = field(default_factory=list)
    records: dict[str, AnyRecord] = field(default_factory=dict)  # in no fixed order
    bodies: list[tuple[str, str]] = field(default_factory=list)  # the rows of the records, in the order of their ids
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def load(cls, entry_rows: Iterable[Any], record_rows: Iterable[Any]) -> Chain:
        """Rows may hold anything. Only records that match their ids are kept; the rest are findings."""
        chain = cls(list(map(Entry._make, entry_rows)), {}, list(record_rows))
        for id, body in chain.bodies:
            chain._load_record(id, body)
        chain._check_entries({id for id, _ in chain.bodies})
        return chain

    def add(self, body: str, time: str) -> Entry:
        """The record is read from its bytes, so it is what the next command will find."""
        id, position = canonical.digest(body.encode()), len(self.entries) + 1
        if id not in self.records:
            try:
                self.records[id] = _decode(body)
            except msgspec.ValidationError as error:
                raise AuditError(f"A value has the wrong type, and cannot be recorded: {error}.") from None
            insort(self.bodies, (id, body))
        self.entries.append(entry := Entry(position, entry_id(position, self.head, id, time), self.head, id, time))
        return entry

    def _load_record(self, id: object, body: object) -> None:
        if not isinstance(body, str) or not isinstance(id, str) or canonical.digest(body.encode()) != id:
            self._found("record-altered", id, f"record {id!s:.12} does not match its hash")
            return
        try:
            self.records[id] = _decode(body)
        except (msgspec.DecodeError, RecursionError) as error:
            if _FROM_A_LATER_RELEASE.search(str(error)):  # to ignore a field such as "secret" could cause a leak
                raise AuditError(f"A later zooaudit wrote record {id:.12} ({error}). Upgrade zooaudit.") from None
            self._found("record-malformed", id, f"record {id:.12} is not in the format: {error}")

    def _check_entries(self, stored: set[str]) -> None:
        before: tuple[int, str | None] = (0, None)
        for position, id, previous, record, time in self.entries:
            if entry_id(position, previous, record, time) != id:
                self._found("entry-altered", record, f"entry {position} does not match its hash")
            if (position - 1, previous) != before:
                self._found("chain-broken", record, f"entry {position} does not follow entry {before[0]}")
            if record not in stored:
                self._found("record-missing", record, f"the record of entry {position} is missing")
            before = (position, id)
        for id in sorted(stored - {entry.record for entry in self.entries}, key=str):
            self._found("record-unchained", id, f"record {id!s:.12} is in no entry")

    def _found(self, code: str, record: object, message: str) -> None:
        self.findings.append(Finding(code, str(record), message))

    @property
    def head(self) -> str | None:
        return self.entries[-1].id if self.entries else None
