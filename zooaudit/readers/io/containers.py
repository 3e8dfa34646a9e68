"""The members of a zip, a tar, a compressed file, a folder or a plain file, read as streams.

A container is read to its end with every checksum checked, so damage cannot pass for absence.
"""

import io
import os
import posixpath
import re
import stat
import tarfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, Any

from zooaudit.errors import AuditError, os_errors
from zooaudit.files import File, StrPath, blocks, digest_of
from zooaudit.readers.io import compression, pointers, zips
from zooaudit.readers.io.text import GZIP_MAGIC, ZIP_MAGIC, check_expansion
from zooaudit.records import Member
from zooaudit.spelling.exact_json import well_formed
from zooaudit.support import progress

MAX_MEMBERS = 250_000
MAX_COMPARED = 2 << 30
CONTAINER_SUFFIX = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tzst|gz|bz2|xz|zst|7z|rar)$", re.IGNORECASE)
_PART_SUFFIX = re.compile(r"\.(z\d\d+|(zip|tar|t?gz|bz2|xz|zst)\.\d{3})$", re.IGNORECASE)
_TAR_SUFFIX = re.compile(r"\.(tar(\.\w+)?|tgz|tbz2?|txz|tzst)$", re.IGNORECASE)
_UNSUPPORTED = {
    b"7z\xbc\xaf\x27\x1c": "7z",
    b"Rar!\x1a\x07": "rar",
    b"\x04\x22\x4d\x18": "lz4",
    b"\x5d\x00\x00": "lzma",
    b"\x1f\x9d": "compress (.Z)",
}
_ERRORS: tuple[type[Exception], ...] = (tarfile.TarError, *zips.ZIP_ERRORS)
_ZIPPED_DOCUMENTS = (".eval", ".xlsx")

# A member's bytes; or, for a hard link, the path that it shares them with; or None for a symbolic link.
Content = Iterator[bytes] | str | None
Entries = Iterator[tuple[str, Content]]


def _normal(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", well_formed(path))).lstrip("/")


def is_clutter(path: str) -> bool:
    """What macOS adds to an archive."""
    name = posixpath.basename(path)
    return "__MACOSX" in path.split("/") or name.startswith("._") or name == ".DS_Store"


def _folder_files(folder: Path) -> Iterator[tuple[str, Path | None]]:
    """Links are not followed: a folder does not hold what it merely points to."""

    def fail(error: OSError) -> None:
        raise error

    with os_errors(folder):
        for parent, folders, names in os.walk(folder, onerror=fail):
            folders.sort()
            prefix = Path(parent).relative_to(folder).as_posix()
            for name in sorted(names + folders):
                path = Path(parent, name)
                if not stat.S_ISDIR(mode := path.lstat().st_mode):
                    yield _normal(f"{prefix}/{name}"), path if stat.S_ISREG(mode) else None


class _Watched:
    """A stream that knows where its last non-zero byte was, and refuses a decompression bomb."""

    def __init__(self, stream: IO[bytes], file: File) -> None:
        self._stream, self._file = stream, file
        self.size = self.content_end = 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if data != bytes(len(data)):  # far quicker than stripping a block of zeros
            self.content_end = self.size + len(data.rstrip(b"\0"))
        self.size += len(data)
        check_expansion(self._file, self.size)
        return data


def _tar(stream: Any, file: File) -> Entries:
    with tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16, encoding="utf-8") as archive:
        unpacked = 0
        for member in archive:
            unpacked += member.size  # a sparse member is larger than the stream shows
            check_expansion(file, unpacked)
            if member.isreg():
                yield member.name, blocks(archive.extractfile(member) or io.BytesIO())
            elif not member.isdir():
                yield member.name, _normal(member.linkname) if member.islnk() else None
        end = archive.offset
    # `tarfile` stops quietly at a cut or a bad header, and before the compressor's checksum.
    for _ in blocks(stream):
        pass
    if stream.content_end > end or stream.size < end + tarfile.BLOCKSIZE:
        raise tarfile.ReadError("it is cut off, or a member's header is damaged")


def _zip(stream: IO[bytes], file: File) -> Entries:
    with zips.open_zip(stream) as archive:
        check_expansion(file, sum(member.file_size for member in archive.filelist))
        if any(member.flag_bits & 1 for member in archive.filelist):
            raise AuditError(f"{file.name} is encrypted. Unpack it and name the folder.")
        # Tools disagree on which of two joined zips they unpack. Any other prefix, such as a program, is harmless.
        stream.seek(0)
        if stream.read(4) == ZIP_MAGIC and all(member.header_offset for member in archive.filelist):
            raise zipfile.BadZipFile("it begins with a member that its directory does not list")
        for member in archive.filelist:
            content = zips.member_blocks(stream, archive, member)
            if (name := zips.member_name(member)).endswith("/") or stat.S_ISLNK(member.external_attr >> 16):
                digest_of(content)  # still checked: damage can make a file look like a folder
                yield from [] if name.endswith("/") else [(name, None)]
            else:
                yield name, content


def _is_tar(head: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(head, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return head[257:262] == b"ustar"  # a damaged one
    return True


def _entries(file: File, raw: IO[bytes]) -> Entries:
    name, head = Path(file.name).name, raw.read(tarfile.BLOCKSIZE)
    pointers.refuse(file.name, head)
    raw.seek(0)
    decompress, is_zipped = compression.opener(head), head.startswith(zips.STARTS)
    if _is_tar(head):
        yield from _tar(_Watched(raw, file), file)
    elif decompress:
        head = decompress(raw).read(tarfile.BLOCKSIZE)
        raw.seek(0)
        stream: Any = _Watched(decompress(raw), file)
        if _is_tar(head) or _TAR_SUFFIX.search(name):
            yield from _tar(stream, file)
        else:
            yield compression.SUFFIX.sub("", name), blocks(stream)
    elif kind := next((kind for magic, kind in _UNSUPPORTED.items() if head.startswith(magic)), None):
        raise AuditError(f"{file.name} is {kind} data, which is not read. Unpack it and name the folder.")
    elif (is_zipped or name.lower().endswith(".zip")) and zips.is_part(raw):
        raise _split(file)
    elif (is_zipped or zipfile.is_zipfile(raw)) and not name.lower().endswith(_ZIPPED_DOCUMENTS):
        yield from _zip(raw, file)
    elif CONTAINER_SUFFIX.search(name) or _PART_SUFFIX.search(name):
        raise ValueError("it does not begin as a zip, a tar, or gz, bz2, xz or zst data")
    else:
        raw.seek(0)
        yield name, blocks(raw)


def _split(file: File) -> AuditError:
    return AuditError(
        f"{file.name} is one part of a split archive, unless it is damaged. Join the parts "
        "(for .z01 and so on, `zip -s 0 NAME.zip --out whole.zip`), or unpack them and name the folder."
    )


def _walk(file: File, visit: Callable[[str, Content], None]) -> None:
    try:
        with file.open() as raw, progress.step(f"Reading {file.name}"):
            for count, (name, content) in enumerate(_entries(file, raw), 1):
                if count > MAX_MEMBERS:
                    raise AuditError(f"{file.name} has over {MAX_MEMBERS:,} members, the limit. Split it.")
                visit(_normal(name), content)
    except BrokenPipeError:  # the visitor's, not the container's
        raise
    except _ERRORS as error:
        if _PART_SUFFIX.search(file.name):
            raise _split(file) from error
        raise AuditError(
            f"{file.name} is damaged or cannot be read: {error}. Fetch it again, or unpack it and name the folder."
        ) from error


def _list_members(file: File) -> tuple[list[Member], dict[str, str]]:
    """And what each pointer among them is, by its digest."""
    members: list[Member] = []
    latest: dict[str, str] = {}
    stubs: dict[str, str] = {}

    def visit(name: str, content: Content) -> None:
        if isinstance(content, Iterator):
            head = next(content, b"")
            latest[name] = digest_of(chain([head], content))
            if words := pointers.described(head):
                stubs[latest[name]] = words
        else:
            latest[name] = latest.get(content or "", "")
        members.append(Member(name, latest[name]))

    _walk(file, visit)
    return members, stubs


def _in_memory(name: str, content: Iterator[bytes]) -> File:
    buffer = io.BytesIO()
    for block in content:
        buffer.write(block)
        if buffer.tell() > MAX_COMPARED:
            raise AuditError(
                f"The member {name} is not the original, and is over {MAX_COMPARED >> 30} GiB, the limit "
                "for comparing answers inside a container. Unpack it and name the folder."
            )
    data = buffer.getvalue()
    return File(name, len(data), digest_of(iter([data])), lambda: io.BytesIO(data))


def unpacked(file: File) -> File:
    """The file as the readers take it, which know no compression but gzip."""
    with file.open() as raw:
        head = raw.read(tarfile.BLOCKSIZE)
    if head.startswith(GZIP_MAGIC) or not compression.opener(head):
        return file
    container, inside = Container.of(file), list[File]()
    container.visit(container.members if len(container.members) == 1 else [], inside.append)
    return inside[0] if inside else file


@dataclass(frozen=True)
class Container:
    members: list[Member]
    packed: File | None = None  # None for a folder
    loose: Callable[[Member], File] | None = None  # a folder's file
    packed_pointers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, packed: File) -> Container:
        members, stubs = _list_members(packed)
        return cls(members, packed, packed_pointers=stubs)

    @classmethod
    def at(cls, path: StrPath) -> Container:
        if not Path(path).is_dir():
            return cls.of(File.at(path))
        found = [(name, file and File.at(file)) for name, file in _folder_files(Path(path))]
        by_digest = {file.digest: file for _, file in found if file}
        members = [Member(name, file.digest if file else "") for name, file in found]
        return cls(members, loose=lambda member: by_digest[member.digest])

    def files(self) -> list[File]:
        return [self.loose(member) for member in self.members if member.digest] if self.loose else []

    def pointer(self, member: Member) -> str | None:
        """If the member only points to a file that is kept elsewhere: what it is, and the fix."""
        if not (self.loose and member.digest) or (file := self.loose(member)).size > pointers.MAX_SIZE:
            return self.packed_pointers.get(member.digest)
        with os_errors(file.name), file.open() as stream:
            return pointers.described(stream.read(pointers.HEAD))

    def stream(self, wanted: list[Member], take: Callable[[str, Iterator[bytes]], None]) -> None:
        """Hand over the bytes of a packed container's wanted members, once for each digest."""
        digests, members = {member.digest for member in wanted}, iter(self.members)

        def offer(name: str, content: Content) -> None:
            if (digest := next(members).digest) in digests and isinstance(content, Iterator):
                digests.remove(digest)
                take(name, content)

        if self.packed and wanted:
            _walk(self.packed, offer)

    def visit(self, wanted: list[Member], visit: Callable[[File], None]) -> None:
        """Hand over the wanted members as files, one at a time."""
        if self.loose:
            for member in wanted:
                visit(self.loose(member))
        self.stream(wanted, lambda name, content: visit(_in_memory(name, content)))
