"""Where an output is made: a hidden folder beside its place, which only its owner can enter.

The command holds a lock in that folder. The system releases it however the command ends, which is
how the next one tells an abandoned draft from one that is being written.
"""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
lazy import fcntl
lazy import msvcrt

from zooaudit.errors import AuditError
from zooaudit.files.durable import make_folder, sync

_PREFIX = ".zooaudit-draft-"


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """Raises BlockingIOError if another command has it."""
    descriptor = os.open(folder / "lock", os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o600)
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _sweep(folder: Path) -> None:
    """Remove the drafts that killed commands left. What is in use, or another user's, stays."""
    for path in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if path.is_symlink():
                continue
            with _lock(path):
                shutil.rmtree(path, ignore_errors=True)
            if sys.platform == "win32":  # which keeps the lock's file while it is open
                shutil.rmtree(path)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A free path, at which to make what the caller then renames to `target`."""
    make_folder(target.parent)
    _sweep(target.parent)
    with ExitStack() as cleanup:
        while True:
            folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=target.parent))
            cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
            try:
                cleanup.enter_context(_lock(folder))
            except BlockingIOError, FileNotFoundError:
                continue  # another command's sweep came before the lock
            except OSError:
                pass  # a file system without locks, on which no sweep can take it either
            if folder.exists():
                break
        yield folder / "new"
        sync(target.parent)


def refuse_read_only(path: Path, name: object) -> None:
    """The permission bits are honoured even for root, and though a rename would get past them."""
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise AuditError(f"{name} is read-only, so it is left alone. Make it writable, or choose another name.")


def inherit_access(old: Path, new: Path) -> None:
    """Whoever could use `old` can use `new`, and nobody else."""
    was = old.stat()
    mode = stat.S_IMODE(was.st_mode)
    if sys.platform != "win32":
        for owner, group in ((-1, was.st_gid), (was.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
        if new.stat().st_gid != was.st_gid:
            mode &= ~stat.S_IRWXG
    with suppress(OSError):
        shutil.copystat(old, new)  # for its access control list
        os.utime(new)
    set_mode(new, mode)


def set_mode(path: Path, mode: int) -> None:
    with suppress(PermissionError):  # FAT and some shares have no modes
        path.chmod(mode)
