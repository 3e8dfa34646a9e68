"""The other side of a merge, a ledger or a private bag, as a verified copy that nobody else can change."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from zooaudit.audit.verification.checkpoint import Checkpoint
from zooaudit.audit.verification.verify import findings_in
from zooaudit.errors import AuditError, DamageError, os_errors
from zooaudit.files import File, StrPath, is_clutter
from zooaudit.ledger import Entry, Finding, Ledger, schema, transaction
from zooaudit.ledger.blobs import Blobs
from zooaudit.ledger.connection import connect_to

_PRIVATE_BAG = "A zooaudit ledger (private)"


def refusal(source: StrPath, findings: list[Finding]) -> AuditError:
    more = f", and {len(findings) - 1:,} more findings" * (len(findings) > 1)
    return AuditError(
        f"{source} does not verify, so nothing was taken from it: {findings[0].message}{more}. Get another copy."
    )


def _entries_in(path: Path) -> Iterator[tuple[int, str, str | None, str, str]]:
    for number, line in enumerate(path.read_text("utf-8", "replace").splitlines()[1:], 2):
        cells = line.split("\t")
        if len(cells) != len(Entry._fields) or cells[0] != str(number - 1):
            raise DamageError(f"line {number} of {path.name} is not entry {number - 1}")
        yield number - 1, cells[1], cells[2] or None, cells[3], cells[4]


def _load_bag(bag: Path, copy: sqlite3.Connection) -> None:
    info, data = bag / "bag-info.txt", bag / "data"
    if not info.is_file() or _PRIVATE_BAG not in info.read_text("utf-8", "replace"):
        raise AuditError(
            f"{bag} is no private bag, so it lacks the original files. Name a ledger's file, or a folder that "
            "`zooaudit export --private` wrote."
        )

    def files_in(folder: str) -> list[Path]:
        return [path for path in sorted((data / folder).glob("*")) if not is_clutter(path)]

    copy.execute("BEGIN")
    schema.migrate(copy)
    records = ((path.stem, path.read_bytes().decode(errors="replace")) for path in files_in("records"))
    schema.insert_chain(copy, records, _entries_in(data / "entries.tsv"))
    blobs = {path.name: File.at(path) for path in files_in("blobs")}
    for name in (name for name, file in blobs.items() if file.digest != name):
        raise DamageError(f"blob {name:.12} does not match its hash")
    Blobs(copy, published=False).put_files(list(blobs.values()))
    copy.commit()


@contextmanager
def open_source(source: StrPath) -> Iterator[Ledger]:
    """The copy is a temporary database, which no other program can open and no kill leaves behind."""
    path = Path(source)
    if not path.exists():
        raise AuditError(f"There is no {source}. Name the other ledger's file, or a private bag.")
    with closing(connect_to("")) as copy:
        try:
            if path.is_dir():
                with os_errors(source):
                    _load_bag(path, copy)
            else:
                with transaction(path, "read") as original:
                    original.backup(copy)
            ledger = Ledger(copy)
            if ledger.scope:
                raise AuditError(
                    f"{source} is a published copy, which lacks the original files. Name the ledger itself."
                )
            findings = findings_in(ledger, [])
            if path.is_dir() and not findings:
                findings += Checkpoint.read(path / "data" / "checkpoint.txt").check(ledger)
        except DamageError as error:
            findings = [Finding("file-corrupt", None, error.what)]
        except sqlite3.Error as error:
            raise AuditError(
                f"{source} cannot be read: {error}. Verify it, and check the free space for temporary files."
            ) from error
        if findings:
            raise refusal(source, findings)
        yield ledger
