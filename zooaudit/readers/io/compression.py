"""gz, bz2, xz and zst data as a stream, read to its last byte."""

import bz2
import io
import lzma
import re
from collections.abc import Callable
from compression import zstd
from functools import partial
from typing import IO, Any

from isal import igzip

from zooaudit.readers.io.text import GZIP_MAGIC

SUFFIX = re.compile(r"\.(b?gz|bz2|xz|zstd?)$", re.IGNORECASE)
_READ = 1 << 17
_LONG_WINDOW = {zstd.DecompressionParameter.window_log_max.value: 31}  # the most that `zstd --long` writes

type _Decompressor = bz2.BZ2Decompressor | lzma.LZMADecompressor | zstd.ZstdDecompressor
type Opener = Callable[[IO[bytes]], IO[bytes]]


class _Streams(io.RawIOBase):
    """Compressed streams, one after another, perhaps with zeros between them.

    `bz2.open` and `lzma.open` stop in silence at the first bytes that begin no stream, even at the padding
    that xz allows. A longer file would then pass for its first part.
    """

    def __init__(self, start: Callable[[], _Decompressor], raw: IO[bytes]) -> None:
        self._start, self._raw, self._decompressor = start, raw, start()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            data = b""
            if self._decompressor.eof:
                data = self._decompressor.unused_data
                while not (data := data.lstrip(b"\0")):
                    if not (data := self._raw.read(_READ)):
                        return 0
                self._decompressor = self._start()
            elif self._decompressor.needs_input and not (data := self._raw.read(_READ)):
                raise EOFError("it is cut off")
            if block := self._decompressor.decompress(data, len(buffer)):
                buffer[: len(block)] = block
                return len(block)


def _streams(start: Callable[[], _Decompressor]) -> Opener:
    return lambda raw: io.BufferedReader(_Streams(start, raw), _READ)


_OPENERS: dict[bytes, Opener] = {
    re.escape(GZIP_MAGIC): igzip.open,
    rb"BZh[1-9]": _streams(bz2.BZ2Decompressor),
    rb"\xfd7zXZ\x00": _streams(lzma.LZMADecompressor),
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _streams(partial(zstd.ZstdDecompressor, options=_LONG_WINDOW)),
}


def opener(head: bytes) -> Opener | None:
    """What unpacks the data that begins so; None if it is not compressed."""
    return next((open for magic, open in _OPENERS.items() if re.match(magic, head)), None)
