"""A checkpoint pins the history outside the ledger, since whoever can rewrite the file can rehash it."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from zooaudit import files
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.files import File, StrPath
from zooaudit.ledger import Finding, Ledger, open_ledger
from zooaudit.ledger.lineage import Lineage
lazy from zooaudit.readers.io.text import read_text

_TEXT = "zooaudit checkpoint 1\nentries {}\nhead {}\n"
_PATTERN = re.compile(r"\s+".join(_TEXT.split()).format("([1-9][0-9]{0,17})", "([0-9a-f]{64})"))
_REMEDY = (
    "Find the copy that the checkpoint was made from. If it is a colleague's, merge it; else do not trust this one."
)


class Checkpoint(Outcome, frozen=True):
    entries: int
    head: str

    @classmethod
    def of(cls, ledger: Ledger) -> Checkpoint:
        if ledger.chain.head is None:
            raise AuditError("The ledger is empty. Start with `zooaudit record campaign DIR`.")
        return cls(len(ledger.chain.entries), ledger.chain.head)

    @classmethod
    def read(cls, path: StrPath) -> Checkpoint:
        found = _PATTERN.fullmatch(read_text(File.at(path)).strip())
        if not found:
            raise AuditError(f"{path} is not a checkpoint. Name a file that `zooaudit checkpoint -o` wrote.")
        return cls(int(found[1]), found[2])

    @property
    def text(self) -> str:
        return _TEXT.format(self.entries, self.head)

    def check(self, ledger: Ledger) -> Iterator[Finding]:
        """An entry's id covers all before it, so in a sound chain one comparison proves the whole prefix."""
        entries = ledger.chain.entries
        if (known := Lineage(ledger).entries.get(self.head)) and known.position == self.entries:
            return  # in its own chain, or in one that was merged into it
        if len(entries) < self.entries:
            message = f"the checkpoint pins {self.entries} entries, but the ledger ends at {len(entries)}"
            yield Finding("checkpoint-cut-off", None, message, _REMEDY)
        else:
            entry = entries[self.entries - 1]
            message = f"entry {self.entries} is not the checkpoint's: the history was rewritten, or is a fork"
            yield Finding("checkpoint-mismatch", str(entry.record), message, _REMEDY)


def _is_superseded(ledger: Ledger, path: Path) -> bool:
    """A checkpoint that the ledger fails may be the only proof that its history was changed."""
    try:
        earlier = Checkpoint.read(path)
    except AuditError:
        return False
    for finding in earlier.check(ledger):
        raise AuditError(
            f"{path} is a checkpoint that this ledger fails, so it is left alone: {finding.message}. "
            "Look into that with `zooaudit verify --checkpoint`. If it pins another ledger, name another file."
        )
    return True


def checkpoint(output: StrPath | None = None, *, db: StrPath | None = None) -> Checkpoint:
    """Pin the history so far. Keep the text where the ledger's writers cannot change it."""
    with open_ledger(db) as ledger:
        pinned = Checkpoint.of(ledger)
        if output is not None:
            advice = "Name a .txt file, or print it with --json."
            kind = files.OutputKind("a checkpoint", (), advice, partial(_is_superseded, ledger))
            files.write(output, pinned.text.encode(), kind)
    return pinned
