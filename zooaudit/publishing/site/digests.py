"""The SHA-256 of result files and archives, since many readers have no other digest of theirs."""

import hashlib

from zooaudit.ledger import History, Ledger
from zooaudit.records import Archive, Run


def _wanted(history: History) -> list[str]:
    """Nothing goes out that is derived from what is withdrawn or erased."""
    records = history.standing().values()
    blobs = {blob for record in records if isinstance(record, Run) for blob in record.files}
    blobs |= {record.file for record in records if isinstance(record, Archive) and record.file}
    return sorted(blobs - history.erased)


def sha256_of(ledger: Ledger) -> dict[str, str]:
    """By BLAKE3, of those that this ledger holds."""
    found = {}
    for blob in _wanted(ledger.history):
        if ledger.blobs.size(blob) is not None:
            with ledger.blobs.stream(blob) as stream:
                found[blob] = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    return found


def fit(given: dict[str, str], copy: Ledger) -> bool:
    """Are they of this copy's files, and right for those that it holds?"""
    return given.keys() <= set(_wanted(copy.history)) and sha256_of(copy).items() <= given.items()
