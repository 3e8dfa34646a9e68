"""Files coming in, pinned to their digests, and files going out, whole or not at all."""

from zooaudit.files.folders import INVENTORY, building, is_clutter
from zooaudit.files.incoming import BLOCK, File, StrPath, blocks, digest_of
from zooaudit.files.outputs import OutputKind, write, writing

__all__ = [
    "BLOCK",
    "INVENTORY",
    "File",
    "OutputKind",
    "StrPath",
    "blocks",
    "building",
    "digest_of",
    "is_clutter",
    "write",
    "writing",
]
