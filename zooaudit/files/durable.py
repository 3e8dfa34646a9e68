"""Getting what was written onto the disk, so that it survives a power cut."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
lazy import ctypes
lazy import fcntl

_FEW = 64  # paths that are synced one by one. Syncing a file system waits for other programs' data too


def _fsync(path: Path, flush_drive: bool) -> None:
    is_folder = path.is_dir()
    try:
        descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin" and flush_drive:  # where fsync stops at the drive's cache
                with suppress(OSError):
                    fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Windows cannot open a folder, and some network file systems cannot sync one.
        if not (is_folder and error.errno in (errno.EACCES, errno.EINVAL, errno.ENOTSUP)):
            raise


def sync(path: Path) -> None:
    """A file's bytes, or a folder's list of names."""
    _fsync(path, flush_drive=True)


def _sync_file_system(folder: Path) -> bool:
    """syncfs(2) waits as an fsync of every file would, and does so once."""
    if sys.platform != "linux":
        return False
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        if ctypes.CDLL(None, use_errno=True).syncfs(descriptor) == 0:
            return True
        if (code := ctypes.get_errno()) in (errno.ENOSYS, errno.EPERM):  # a sandbox lacks the call
            return False
        raise OSError(code, os.strerror(code))
    finally:
        os.close(descriptor)


def sync_tree(folder: Path) -> None:
    paths = list(folder.rglob("*"))
    if len(paths) <= _FEW or not _sync_file_system(folder):
        for path in paths:
            _fsync(path, flush_drive=False)
    sync(folder)


def make_folder(folder: Path) -> None:
    """With its parents. A file is only as safe as the names of the folders that lead to it."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync(each.parent)
