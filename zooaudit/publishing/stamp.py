"""build.json: what it takes, beside the database, to build a site again."""

import sqlite3
import unicodedata
from functools import cache
from importlib.metadata import version
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from zooaudit.publishing.report.measures import Measures
from zooaudit.publishing.wheel import wheel
from zooaudit.spelling import canonical
from zooaudit.statistics.spread import Spread
from zooaudit.support import bundled

STAMP = "build.json"
# Those that draw a page, or that work out or spell a float on one.
_LIBRARIES = ("jinja2", "markdown-it-py", "markupsafe", "msgspec", "numpy", "polars", "scipy")
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Maker(Struct, frozen=True):
    """These two fields are in every release's stamp, so that any release can name any other."""

    version: Annotated[str, Meta(pattern=r"\A[0-9][0-9A-Za-z.+!-]{0,39}\Z")]
    build: Digest

    def __str__(self) -> str:
        return f"zooaudit {self.version} (build {self.build[:12]})"


@cache
def this_build() -> Maker:
    """A version number does not tell two checkouts apart, so the digest covers all that can change a site's files.

    The wheel is one of them, and holds the sources of the others. But it evens out line ends, and leaves out files of
    unknown kinds, whereas a site gets its templates as they are.
    """
    copied = sorted(path for path in (bundled.TEMPLATES / "site").glob("[!.]*.*") if path.is_file())
    digests = [canonical.digest(content) for content in (wheel(), *(path.read_bytes() for path in copied))]
    versions = [*map(version, _LIBRARIES), sqlite3.sqlite_version, unicodedata.unidata_version]
    return Maker(version("zooaudit"), canonical.identify([digests, versions]))


class Stamp(Struct, frozen=True, forbid_unknown_fields=True):
    maker: Maker
    template: bool
    run_code: bool
    static: bool
    count_all: bool
    measures: dict[str, Measures]  # of each summary-only campaign
    spread: Spread | None  # of the overall scores, if such a campaign is among several
    sha256: dict[Digest, Digest]  # of result files and archives, by their BLAKE3

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


class AnyStamp(Struct, frozen=True):
    maker: Maker
