"""Blobs: bytes named by their BLAKE3, stored once, as Zstandard frames of CHUNK bytes each."""

import io
import sqlite3
from collections.abc import Buffer, Callable, Iterable, Iterator
from compression import zstd
from dataclasses import replace
from itertools import batched, groupby
from typing import IO

from blake3 import blake3

from zooaudit.errors import AuditError, DamageError, os_errors
from zooaudit.files import File
from zooaudit.spelling import canonical
from zooaudit.support import progress
from zooaudit.support.threads import in_threads

CHUNK = 1 << 20
_LEVEL = 1
_WORKERS = 4


def _in_parallel[In, Out](
    work: Callable[[In], Out], jobs: Iterable[In], total_bytes: int, blobs: int = 1
) -> Iterator[Out]:
    """`map` on threads, never more than a few chunks ahead. Zstandard and BLAKE3 release the GIL."""
    if total_bytes <= CHUNK:
        yield from map(work, jobs)
        return
    # Small blobs go in bundles, or handing them over would cost more than the work.
    bundles = batched(jobs, min(8, 1 + blobs * CHUNK // total_bytes // 2), strict=False)
    for results in in_threads(lambda bundle: list(map(work, bundle)), bundles, _WORKERS, ahead=_WORKERS + 1):
        yield from results


def _pack(chunk: tuple[str, int, bytes]) -> tuple[str, int, str, bytes]:
    blob, position, data = chunk
    frame = zstd.compress(data, _LEVEL)
    return blob, position, canonical.digest(frame), frame


def _unpack(row: tuple[str, int, object, object]) -> tuple[str, int, bytes | None]:
    """A row of `chunks` as (blob, position, bytes), with None for a damaged one.

    The frame has a digest of its own because some of its bits do not reach the output.
    """
    blob, position, digest, frame = row
    if not isinstance(frame, bytes) or canonical.digest(frame) != digest:
        return blob, position, None
    decompressor = zstd.ZstdDecompressor()
    try:
        data = decompressor.decompress(frame, CHUNK + 1)
    except zstd.ZstdError:
        return blob, position, None
    return blob, position, data if decompressor.eof and not decompressor.unused_data else None


def _is_whole(blob: str, size: object, chunks: Iterable[tuple[str, int, bytes | None]]) -> bool:
    hasher, seen = blake3(), 0
    for expected, (_, position, data) in enumerate(chunks):
        if not data or position != expected or seen != position * CHUNK:
            return False
        hasher.update(data)
        seen += len(data)
    return seen == size and hasher.hexdigest() == blob


class Blobs:
    def __init__(self, connection: sqlite3.Connection, published: bool) -> None:
        self._connection = connection
        self._published = published
        self._whole: set[str] = set()  # checked in this transaction, in which nobody else can change them
        self.is_erased: Callable[[str], bool] = lambda blob: False
        self.returned: dict[str, str] = {}  # the names of erased files that this command was given again

    def sizes(self) -> dict[str, int]:
        return dict(self._connection.execute("SELECT id, size FROM blobs"))

    def size(self, blob: str) -> int | None:
        row = self._connection.execute("SELECT size FROM blobs WHERE id = ?", [blob]).fetchone()
        return row[0] if row else None

    def put(self, data: bytes) -> str:
        file = File("a table", len(data), canonical.digest(data), lambda: io.BytesIO(data))
        self._store([file])
        return file.digest

    def put_files(self, files: list[File]) -> None:
        if not self._published:  # which lacks every original
            erased = (file for file in files if file.size and self.is_erased(file.digest))
            self.returned |= {file.digest: file.name for file in erased if self.size(file.digest) is None}
        self._store(files)

    def _store(self, files: list[File]) -> None:
        total = sum(file.size for file in files)
        with progress.step("Storing", total) as step:
            for row in _in_parallel(_pack, self._new_chunks(files, step), total, len(files)):
                self._connection.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", row)

    def copy_from(self, source: Blobs, blobs: Iterable[str]) -> None:
        """Those that the source has and this lacks, frame by frame. The caller has checked them."""
        for blob in sorted(blobs):
            if self.size(blob) is None and (size := source.size(blob)) is not None:
                self._connection.execute("INSERT INTO blobs VALUES (?, ?)", [blob, size])
                chunks = source._connection.execute("SELECT * FROM chunks WHERE blob = ?", [blob])
                self._connection.executemany("INSERT INTO chunks VALUES (?, ?, ?, ?)", chunks)

    def _new_chunks(self, files: list[File], step: progress.Step) -> Iterator[tuple[str, int, bytes]]:
        added = set()
        for file in files:
            is_new = self.size(file.digest) is None
            if is_new:
                self._connection.execute("INSERT INTO blobs VALUES (?, ?)", [file.digest, file.size])
                added.add(file.digest)
            elif file.digest not in added:
                self.check(file.digest)  # "already kept" must mean that it can be given back
            hasher, size = blake3(), 0
            with os_errors(file.name), file.open() as stream:
                while size <= file.size and (data := stream.read(CHUNK)):
                    if is_new:
                        yield file.digest, size // CHUNK, data
                    hasher.update(data)
                    size += len(data)
                    step.done += len(data)
            if (hasher.hexdigest(), size) != (file.digest, file.size):
                raise AuditError(
                    f"{file.name} changed while it was read, so nothing was recorded. "
                    "Wait until it is complete, and repeat the command."
                )

    def _present(self, blob: str) -> int:
        size = self.size(blob)
        if isinstance(size, int):
            return size
        if self.is_erased(blob):
            raise AuditError(f"This needs a file ({blob[:12]}) that was erased. `zooaudit log` says when and why.")
        if self._published:
            raise AuditError(
                f"This needs a file or table ({blob[:12]}) that is withheld from this published copy. "
                "Ask the maintainers, or use the original ledger."
            )
        raise DamageError(f"blob {blob[:12]} is missing")

    def _chunks(self, blob: str) -> Iterator[tuple[str, int, bytes | None]]:
        size = self._present(blob)
        rows = self._connection.execute("SELECT * FROM chunks WHERE blob = ? ORDER BY position", [blob])
        return _in_parallel(_unpack, rows, size)

    def _require(self, blob: str, chunks: Iterable[tuple[str, int, bytes | None]]) -> None:
        if not _is_whole(blob, self._present(blob), chunks):
            raise DamageError(f"blob {blob[:12]} does not match its hash")
        self._whole.add(blob)

    def check(self, blob: str) -> None:
        if blob not in self._whole or self.size(blob) is None:
            self._require(blob, self._chunks(blob))

    def read(self, blob: str) -> bytes:
        chunks = list(self._chunks(blob))
        self._require(blob, chunks)
        return b"".join(data or b"" for _, _, data in chunks)

    def file(self, name: str, blob: str) -> File:
        """A blob of any size, as a seekable file. It is checked before the first byte is given out."""
        self.check(blob)
        size = self._present(blob)
        return File(name, size, blob, lambda: io.BufferedReader(_Reader(self._connection, blob, size)))

    def stream(self, blob: str) -> IO[bytes]:
        return self.file(blob, blob).open()

    def damaged(self) -> Iterator[str]:
        """Every blob that does not match its hash, and every id that has chunks but no blob."""
        unseen = self.sizes()
        total = sum(size for size in unseen.values() if isinstance(size, int))
        rows = self._connection.execute("SELECT * FROM chunks ORDER BY blob, position")
        with progress.step("Checking blobs", total) as step:
            for blob, chunks in groupby(_in_parallel(_unpack, rows, total, len(unseen)), key=lambda chunk: chunk[0]):
                size = unseen.pop(blob, None)
                if _is_whole(blob, size, chunks):
                    self._whole.add(blob)
                    step.done += size or 0
                else:
                    yield str(blob)
        yield from (str(blob) for blob, size in unseen.items() if not _is_whole(blob, size, []))


class DraftBlobs(Blobs):
    """New tables are kept in memory, and new files are left where they are."""

    def __init__(self, base: Blobs) -> None:
        super().__init__(base._connection, base._published)
        self._new: dict[str, File] = dict(base._new) if isinstance(base, DraftBlobs) else {}
        self.is_erased = base.is_erased

    def _store(self, files: list[File]) -> None:
        self._new |= {file.digest: file for file in files}

    def size(self, blob: str) -> int | None:
        return self._new[blob].size if blob in self._new else super().size(blob)

    def check(self, blob: str) -> None:
        if blob not in self._new:
            super().check(blob)

    def read(self, blob: str) -> bytes:
        if blob not in self._new:
            return super().read(blob)
        with self._new[blob].open() as stream:
            return stream.read()

    def file(self, name: str, blob: str) -> File:
        return replace(self._new[blob], name=name) if blob in self._new else super().file(name, blob)


class _Reader(io.RawIOBase):
    def __init__(self, connection: sqlite3.Connection, blob: str, size: int) -> None:
        self._connection, self._blob, self._size = connection, blob, size
        self._offset = 0
        self._loaded = (-1, b"")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        target = offset + (0, self._offset, self._size)[whence]
        if target < 0:
            raise OSError("seek before the start")
        self._offset = target
        return target

    def readinto(self, buffer: Buffer) -> int:
        if self._offset >= self._size:
            return 0
        position, start = divmod(self._offset, CHUNK)
        if self._loaded[0] != position:
            query = "SELECT * FROM chunks WHERE blob = ? AND position = ?"
            _, _, data = _unpack(self._connection.execute(query, [self._blob, position]).fetchone())
            if data is None:
                raise DamageError(f"blob {self._blob[:12]} does not match its hash")
            self._loaded = (position, data)
        room = memoryview(buffer)
        piece = memoryview(self._loaded[1])[start : start + len(room)]
        room[: len(piece)] = piece
        self._offset += len(piece)
        return len(piece)
