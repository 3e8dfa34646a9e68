"""Bytes to text, and text to JSON, with errors that name the place."""

import codecs
import io
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager, suppress
from typing import IO, cast
from weakref import WeakKeyDictionary

from isal import igzip, isal_zlib

from zooaudit.errors import AuditError
from zooaudit.files import BLOCK, File, blocks
from zooaudit.readers.io import pointers
from zooaudit.readers.io.json_values import Json
from zooaudit.spelling import exact_json

MAX_LINE = 256 << 20  # characters in one line of JSON Lines, or one row of a table
MAX_DOCUMENT = 2 << 30  # bytes in a file that has to be parsed whole
MAX_EXPANSION = 200  # times its own size that a compressed file may unpack to ...
FREE_EXPANSION = 2 << 30  # ... beyond this many bytes

_LINES_AT_ONCE = 1 << 16  # characters

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
UNPACKING_ERRORS: tuple[type[Exception], ...] = (
    OSError,
    EOFError,
    zlib.error,
    cast(type[Exception], isal_zlib.error),  # its stub has it wrong
    lzma.LZMAError,
    zstd.ZstdError,
)

_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")  # UTF-32's mark begins with UTF-16's
# Windows-1252 is valid UTF-8 by chance where an accent ends a word and punctuation follows, as in "“CAFÉ”".
# Â and Ã are left out, since they begin the commonest characters of real UTF-8.
_UTF8_BY_CHANCE = bytes([*range(0x80), *range(0xC4, 0x100)]) + "“”«»…—®™\u2018\u2019\u2013\xa0\xad".encode("cp1252")

_encodings: WeakKeyDictionary[File, str] = WeakKeyDictionary()  # a reader opens a file several times


def check_expansion(file: File, unpacked: int) -> None:
    if unpacked > FREE_EXPANSION + MAX_EXPANSION * file.size:
        raise AuditError(
            f"{file.name} unpacks to more than {FREE_EXPANSION >> 30} GiB plus {MAX_EXPANSION} times its "
            "size, which is the limit. If it is genuine, unpack it first."
        )


@contextmanager
def open_bytes(file: File) -> Iterator[IO[bytes]]:
    """The file's content, through gzip if it is compressed. Every reader comes this way."""
    try:
        with file.open() as raw:
            pointers.refuse(file.name, head := raw.read(pointers.HEAD))
            raw.seek(0)
            yield igzip.open(raw) if head.startswith(GZIP_MAGIC) else raw  # type: ignore[no-untyped-call]
    except UNPACKING_ERRORS as error:
        raise AuditError(f"{file.name} cannot be read: {error}. Copy or download it again.") from error


def _past_ascii(file: File) -> Iterator[bytes]:
    """The blocks from the first that is not ASCII, since those before it tell nothing."""
    seen, found = 0, False
    with open_bytes(file) as stream:
        for block in blocks(stream):
            check_expansion(file, seen := seen + len(block))
            if found := found or not block.isascii():
                yield block


def _encoding(file: File) -> str:
    """What the byte-order mark says; else UTF-8 if every byte fits it; else Windows-1252.

    Detectors judge a sample, and take files of both kinds joined together for Windows-1252, garbling the rest.
    Every path reads to the end, so that a compressed file past the limit is refused before any of it is parsed.
    """
    with open_bytes(file) as stream:
        head = stream.read(8)
    if head == _COMPOUND_FILE:
        raise AuditError(f"{file.name} is an .xls workbook, or one with a password. Save it as plain xlsx, or as CSV.")
    encoding = next((name for name in _MARKED if head.startswith("\ufeff".encode(name))), "utf-8")
    with suppress(UnicodeError):
        for _ in codecs.iterdecode(_past_ascii(file), encoding):
            pass
        return encoding
    if encoding != "utf-8":
        raise AuditError(f"{file.name} is not {encoding} text throughout. Save it as UTF-8.")
    for valid in codecs.iterdecode(_past_ascii(file), "utf-8", "ignore"):
        if not valid.isascii() and valid.encode().translate(None, _UTF8_BY_CHANCE):
            raise AuditError(f"{file.name} mixes UTF-8 with another encoding. Save all of it as UTF-8.")
    return "windows-1252"


@contextmanager
def open_text(file: File) -> Iterator[IO[str]]:
    """Decoded, with every kind of line end as \\n and no byte-order mark."""
    encoding = _encodings.get(file) or _encodings.setdefault(file, _encoding(file))
    with open_bytes(file) as stream:
        try:
            text = io.TextIOWrapper(stream, encoding)
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
        except UnicodeError as error:
            raise AuditError(f"{file.name} is not {encoding} text throughout. Save it as UTF-8.") from error


def read_text(file: File) -> str:
    with open_text(file) as stream:
        pieces = []
        while piece := stream.read(BLOCK):
            pieces.append(piece)
            if len(pieces) * BLOCK > MAX_DOCUMENT:
                raise AuditError(
                    f"{file.name} is over {MAX_DOCUMENT >> 30} GiB, the limit for a single JSON document. "
                    "Save it as JSON Lines, or as an .eval log."
                )
    return "".join(pieces)


def read_line(file: File, stream: IO[str]) -> str:
    line = stream.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise AuditError(f"{file.name} has a line of over {MAX_LINE >> 20} MiB, the limit. Split it.")
    return line


def parse_json(text: str, name: str, line: int | None = None) -> Json:
    try:
        return exact_json.loads(text)
    except json.JSONDecodeError as error:
        raise AuditError(
            f"{name}, line {line or error.lineno}, column {error.colno} is not complete JSON: {error.msg}. "
            "Mend the line or, if the file was cut off, fetch it again."
        ) from None
    except ValueError as error:
        raise AuditError(f"{name}, line {line or 1}: {error}, which is past the limit. Mend it.") from None


def json_rows(file: File) -> Iterator[tuple[int, Json]]:
    """The numbered values of JSON Lines, the items of a JSON array, or a lone JSON document."""
    with open_text(file) as stream:
        number = 1
        while (line := read_line(file, stream)).isspace():
            number += 1
        start = line.strip()
        if not start or not (start[0] == "[" or start == "{" or start[-1] in ",[{"):
            while block := line + stream.read(_LINES_AT_ONCE) + read_line(file, stream):
                lines, line = block.removesuffix("\n").split("\n"), ""
                if (values := exact_json.loads_each(lines)) is not None:
                    yield from enumerate(values, number)
                else:
                    filled = ((n, each) for n, each in enumerate(lines, number) if each.strip())
                    yield from ((n, parse_json(each, file.name, n)) for n, each in filled)
                number += len(lines)
            return
    document = parse_json(read_text(file), file.name)
    yield from enumerate(document if isinstance(document, list) else [document], 1)


def is_json(file: File) -> bool:
    """Also with a stray line above it, which is then named as such and not as a table's header."""
    with open_text(file) as stream:
        head = stream.read(4096)
    start = "".join(head.split())
    return start.startswith(('{"', "[{", "{}", "[]")) or start in ("", "{", "[") or bool(re.search('\n{"[^"]', head))
