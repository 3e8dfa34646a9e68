"""Files coming in, pinned to their digests, and files going out, whole or not at all."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import IO

from blake3 import blake3

from zooaudit import progress
from zooaudit.errors import AuditError, os_errors
from zooaudit.exact_json import well_formed
from zooaudit.records import Member

StrPath = str | os.PathLike[str]
BLOCK = 1 << 20
INVENTORY = ".zooaudit-inventory"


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
    def at(cls, path: StrPath) -> "File":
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


def _sibling(path: Path, purpose: str) -> Path:
    return path.with_name(f".{path.name}.{purpose}-{os.getpid()}")


@contextmanager
def writing(path: StrPath) -> Iterator[IO[bytes]]:
    """Replace a file in one step, unless it is a database: `-o` must never cost anyone a ledger."""
    with os_errors(path):
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        if target.exists():
            with target.open("rb") as old:
                if old.read(16) == b"SQLite format 3\0":
                    raise AuditError(f"{path} is a database and will not be overwritten. Name another file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _sibling(target, "new")
        try:
            with draft.open("wb") as stream:
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write(path: StrPath, data: bytes) -> None:
    with writing(path) as stream:
        stream.write(data)


def _exchange(first: Path, second: Path) -> None:
    """Swap two folders: in one step on Linux, elsewhere with a moment in which `second` is absent."""
    if sys.platform == "linux":
        import ctypes

        relative_to_cwd, exchange = -100, 2  # AT_FDCWD and RENAME_EXCHANGE, from renameat2(2)
        swap = getattr(ctypes.CDLL(None), "renameat2", None)
        if swap and swap(relative_to_cwd, bytes(first), relative_to_cwd, bytes(second), exchange) == 0:
            return
    aside = second.rename(_sibling(second, "old"))
    first.rename(second)
    aside.rename(first)


def _inventory(folder: Path, kind: str) -> bytes:
    files = sorted(path for path in folder.rglob("*") if not path.is_dir() and path != folder / INVENTORY)
    lines = [f"{File.at(path).digest}  {path.relative_to(folder).as_posix()}\n" for path in files]
    return well_formed("".join([f"# a zooaudit {kind}\n", *lines])).encode()


@contextmanager
def building(path: StrPath, kind: str) -> Iterator[Path]:
    """Build a folder beside `path`, and put it there only when it is complete.

    An existing folder is replaced only if it still holds exactly what its inventory lists.
    """
    target = Path(path).resolve()
    with os_errors(path):
        if target.exists() and any(target.iterdir()):
            listed = target / INVENTORY
            if not listed.is_file() or listed.read_bytes() != _inventory(target, kind):
                raise AuditError(
                    f"{path} holds files that are not an unchanged zooaudit {kind}, so it is left alone. "
                    "Name a new or empty folder."
                )
        draft = _sibling(target, "new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            yield draft
            (draft / INVENTORY).write_bytes(_inventory(draft, kind))
            if target.exists():
                _exchange(draft, target)
            else:
                draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
