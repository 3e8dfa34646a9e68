"""Folders going out, each with an inventory by which the next command knows that it may replace it."""

import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
lazy import ctypes

from zooaudit.errors import AuditError, os_errors
from zooaudit.files.drafts import drafting, inherit_access, refuse_read_only, set_mode
from zooaudit.files.durable import sync_tree
from zooaudit.files.incoming import File, StrPath, is_database
from zooaudit.spelling.exact_json import well_formed

INVENTORY = ".zooaudit-inventory"
_CLUTTER = re.compile(r"\.DS_Store|\._.+|\.localized|Icon\r|(eh)?thumbs\.db|desktop\.ini|\.directory", re.IGNORECASE)
_APPLE_DOUBLE = b"\0\5\x16\7"


def is_clutter(path: Path) -> bool:
    """Whether a file manager left this file. The name is not enough: Datasette would serve a database or `._x.html`."""
    if not _CLUTTER.fullmatch(path.name) or not path.is_file() or path.is_symlink():
        return False
    if path.name.startswith("._"):
        with path.open("rb") as stream:
            return stream.read(4) == _APPLE_DOUBLE
    return not is_database(path)


def _exchange(draft: Path, target: Path) -> None:
    """Put a folder in another's place: in one step on Linux, elsewhere with a moment in which neither is there."""
    if sys.platform == "linux":
        relative_to_cwd, exchange = -100, 2  # AT_FDCWD and RENAME_EXCHANGE, from renameat2(2)
        swap = getattr(ctypes.CDLL(None), "renameat2", None)
        if swap and swap(relative_to_cwd, bytes(draft), relative_to_cwd, bytes(target), exchange) == 0:
            return
    aside = draft.with_name("old")
    try:
        target.rename(aside)
        draft.rename(target)
    finally:
        if not target.exists():
            aside.rename(target)


def _inventory(folder: Path, kind: str) -> bytes:
    files = sorted(path for path in folder.rglob("*") if not path.is_dir() and path != folder / INVENTORY)
    lines = [
        f"{File.at(path).digest}  {path.relative_to(folder).as_posix()}\n" for path in files if not is_clutter(path)
    ]
    return well_formed("".join([f"# a zooaudit {kind}\n", *lines])).encode()


def _is_unchanged(folder: Path, kind: str) -> bool:
    if not (folder / INVENTORY).is_file():
        return False
    listed, found = (text.split(b"\n") for text in ((folder / INVENTORY).read_bytes(), _inventory(folder, kind)))
    return set(listed) == set(found)  # in any order, since Windows sorts paths otherwise


def _check_replaceable(path: StrPath, target: Path, kind: str) -> None:
    if not all(map(is_clutter, target.iterdir())) and not _is_unchanged(target, kind):
        raise AuditError(
            f"{path} holds files that are not an unchanged zooaudit {kind}, so it is left alone. "
            "Name a new or empty folder."
        )
    refuse_read_only(target, path)


def _set_modes(folder: Path, is_private: bool) -> None:
    """A public file is as readable as any new one, even if it began as a ledger, which is its owner's alone."""
    file_mode = 0o600 if is_private else stat.S_IMODE((folder / INVENTORY).stat().st_mode)
    for path in (folder, *folder.rglob("*")):
        if not path.is_dir():
            set_mode(path, file_mode)
        elif is_private:
            set_mode(path, 0o700)


@contextmanager
def building(path: StrPath, kind: str) -> Iterator[Path]:
    """Build a folder beside `path`, and put it there only when it is complete and on the disk.

    An existing folder is replaced only if it still holds exactly what its inventory lists, and it keeps
    its mode. A kind that begins with "private" is for its owner alone.
    """
    target = Path(path).resolve()
    with os_errors(path):
        if target.exists():
            _check_replaceable(path, target, kind)
        with drafting(target) as draft:
            draft.mkdir()
            if is_replacing := target.exists():
                inherit_access(target, draft)  # now, so that its files get the group that the folder hands down
            yield draft
            (draft / INVENTORY).write_bytes(_inventory(draft, kind))
            _set_modes(draft, kind.startswith("private"))
            sync_tree(draft)
            if is_replacing:
                _check_replaceable(path, target, kind)  # again, since building can take minutes
                _exchange(draft, target)
            else:
                draft.rename(target)
