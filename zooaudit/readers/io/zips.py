"""Zip members as checked streams."""

import io
import struct
import zipfile
from collections.abc import Iterator
from compression.zstd import ZstdFile
from typing import IO

from isal import igzip_lib, isal_zlib

from zooaudit.files import BLOCK, blocks
from zooaudit.readers.io.text import UNPACKING_ERRORS, ZIP_MAGIC

_LOCAL_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and extra field that follow: APPNOTE 4.3.7
_END_RECORD = b"PK\x05\x06"
_SPLIT_MARK = b"PK\x07\x08"  # APPNOTE 8.5.3
STARTS = (ZIP_MAGIC, _END_RECORD, _SPLIT_MARK)

# What `zipfile` raises for a damaged, encrypted or unsupported archive.
ZIP_ERRORS: tuple[type[Exception], ...] = (
    *UNPACKING_ERRORS,
    zipfile.BadZipFile,
    RuntimeError,
    ValueError,
    OverflowError,
    struct.error,
)


def _end_record(stream: IO[bytes]) -> tuple[int, int] | None:
    """The number of this part of the zip, from 0, and the stated number of members: APPNOTE 4.3.16."""
    stream.seek(max(0, stream.seek(0, 2) - 22 - 0xFFFF))
    tail = stream.read()
    at = tail.rfind(_END_RECORD, 0, max(0, len(tail) - 18))
    return None if at < 0 else struct.unpack_from("<H4xH", tail, at + 4)


def is_part(stream: IO[bytes]) -> bool:
    """Is it the first or the last of a split zip's several parts? One that needed no second part is whole."""
    stream.seek(0)
    is_first, end = stream.read(4) == _SPLIT_MARK, _end_record(stream)
    return is_first if end is None else end[0] not in (0, 0xFFFF)


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """`zipfile` ignores the stated number of members, so a damaged directory could hide some."""
    archive = zipfile.ZipFile(stream)
    _, stated = _end_record(stream) or (0, 0)
    if stated not in (0xFFFF, len(archive.filelist) & 0xFFFF):
        raise zipfile.BadZipFile(f"it should hold {stated} members, but lists {len(archive.filelist)}")
    return archive


def member_name(member: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 without setting the flag that says so."""
    name = listed = member.filename
    if not member.flag_bits & 0x800:
        name = name.encode("cp437", "replace").decode(errors="replace") if name == member.orig_filename else name
    return (listed if "\ufffd" in name else name).replace("\\", "/")


class _Packed(io.BufferedIOBase):
    """A member's bytes as they lie in the archive, which `zipfile` has no public way to give."""

    def __init__(self, stream: IO[bytes], member: zipfile.ZipInfo) -> None:
        stream.seek(member.header_offset)
        stream.seek(sum(_LOCAL_HEADER.unpack(stream.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
        self._stream, self._left = stream, member.compress_size

    def read(self, size: int | None = -1) -> bytes:
        data = self._stream.read(self._left if size is None or size < 0 else min(size, self._left))
        self._left -= len(data)
        return data


def _inflate(packed: _Packed) -> Iterator[bytes]:
    inflater = igzip_lib.IgzipDecompressor()
    while not inflater.eof:
        data = packed.read(BLOCK) if inflater.needs_input else b""
        starved = inflater.needs_input and not data
        block = inflater.decompress(data, BLOCK)
        if starved and not block and not inflater.eof:
            raise EOFError("a member is cut off")
        yield block


def member_blocks(stream: IO[bytes], archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Read one member at a time, since all share the position in `stream`.

    `zipfile` checks every member's header, but two methods are unpacked without it. It inflates at half
    of ISA-L's speed, and it stops after one Zstandard frame, where Inspect begins a new one every 200 MiB.
    """
    with archive.open(member) as opened:
        if member.compress_type == zipfile.ZIP_DEFLATED:
            content = _inflate(_Packed(stream, member))
        elif member.compress_type == zipfile.ZIP_ZSTANDARD:
            content = blocks(ZstdFile(_Packed(stream, member)))
        else:
            yield from blocks(opened)
            return
    checksum = size = 0
    for block in content:
        checksum, size = isal_zlib.crc32(block, checksum), size + len(block)
        if size > member.file_size:
            break
        yield block
    if (checksum, size) != (member.CRC, member.file_size):
        raise zipfile.BadZipFile(f"{member.filename!r} does not match its checksum")
