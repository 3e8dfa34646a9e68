"""Files coming in, pinned to their digests."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import IO

from blake3 import blake3

from zooaudit.errors import AuditError, os_errors
from zooaudit.records import Member
from zooaudit.spelling.exact_json import well_formed
from zooaudit.support import progress

StrPath = str | os.PathLike[str]
BLOCK = 1 << 20


def blocks(stream: IO[bytes] | BufferedIOBase) -> Iterator[bytes]:
    while block := stream.read(BLOCK):
        yield block


def digest_of(parts: Iterator[bytes]) -> str:
    hasher = blake3()
    for part in parts:
        hasher.update(part)
    return hasher.hexdigest()


@dataclass(frozen=True)
class File:
    """Bytes under a name: on disk, in a ledger or in a container."""

    name: str
    size: int
    digest: str
    open: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: StrPath) -> File:
        """Hash the file now. Storing hashes it again, so a change while it was read cannot pass."""
        file = Path(path)
        with os_errors(path):
            size = file.stat().st_size
            if not file.is_file():
                raise AuditError(f"{path} is not a regular file. Name a file that is saved on disk.")
            with file.open("rb") as stream, progress.step(f"Hashing {file.name}"):
                digest = digest_of(blocks(stream))
        return cls(well_formed(str(path)), size, digest, lambda: file.open("rb"))

    @property
    def member(self) -> Member:
        """Its entry in a manifest, which never holds the folder that it came from."""
        return Member(Path(self.name).name, self.digest)


def is_database(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"
