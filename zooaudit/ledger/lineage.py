"""Every entry that a ledger knows: its own, and those of the ledgers that were merged into it."""

from collections.abc import Iterator

import msgspec

from zooaudit.errors import DamageError
from zooaudit.ledger.chain import Entry, Finding, entry_id
from zooaudit.records import Merge
lazy from zooaudit.ledger import Ledger


class MergedEntries(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The blob of a merge."""

    entries: list[Entry]  # those of the other side that were not known here, each after the one before it
    origins: list[str]  # for each entry that the merge added, the id under which it was first recorded


class Lineage:
    def __init__(self, ledger: Ledger) -> None:
        self.entries = {entry.id: entry for entry in ledger.chain.entries}
        self.origins = [entry.id for entry in ledger.chain.entries]  # by position, from 0
        self._chain = ledger.chain
        for event in ledger.history.events:
            if isinstance(event.record, Merge) and not event.is_merged:
                try:
                    merged = msgspec.json.decode(ledger.blobs.read(event.record.entries), type=MergedEntries)
                except msgspec.DecodeError as error:
                    raise DamageError(f"the entries of merge {event.id:.12} are not in the format: {error}") from None
                for entry in merged.entries:
                    self.entries.setdefault(entry.id, entry)
                self.origins[event.position : event.position + len(merged.origins)] = merged.origins

    def check(self) -> Iterator[Finding]:
        """The other chains are whole too, so that a checkpoint of one of them proves what it says."""
        for id, (position, _, previous, record, time) in self.entries.items():
            before = self.entries.get(previous or "")
            if entry_id(position, previous, record, time) != id:
                yield Finding("entry-altered", record, f"the merged entry {id:.12} does not match its hash")
            elif position != (before.position + 1 if before else 1) or (previous and not before):
                yield Finding("chain-broken", record, f"the merged entry {id:.12} does not follow a known one")
            elif record not in self._chain.records:
                yield Finding("record-missing", record, f"the record of the merged entry {id:.12} is missing")
        firsts = [self.entries.get(origin) for origin in self.origins]
        if [first and first[3:] for first in firsts] != [entry[3:] for entry in self._chain.entries]:
            yield Finding("chain-broken", None, "the entries after a merge are not those that it names")
