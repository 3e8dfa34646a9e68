"""Single files going out. A slip after `-o` must never cost anyone a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from zooaudit.errors import AuditError, os_errors
from zooaudit.files.drafts import drafting, inherit_access, refuse_read_only, set_mode
from zooaudit.files.durable import sync
from zooaudit.files.incoming import StrPath, is_database

_LARGEST = 1 << 30  # a larger file is not even read to see whether it is an earlier output
_FORMATS = (
    "pdf ps doc docx odt rtf pages epub tex typ rst adoc ppt pptx odp html htm xhtml md markdown ipynb "
    "csv tsv xls xlsx ods parquet json jsonl xml yaml yml toml db sqlite png jpg jpeg svg zip tar gz tgz bz2 xz zst"
)


class OutputKind(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # of the formats that it comes in, without the dot
    advice: str  # for someone who asks for another format
    is_earlier: Callable[[Path], bool]
    unrecognised: str = ""  # what to say of a file that fails that test, if zooaudit may yet have written it


def _check_replaceable(path: StrPath, target: Path, kind: OutputKind | None) -> None:
    if size := target.stat().st_size:
        if is_database(target):
            raise AuditError(f"{path} is a database and will not be overwritten. Name another file.")
        if not (kind and size <= _LARGEST and kind.is_earlier(target)):
            what = (kind.unrecognised or f"is not {kind.name} that zooaudit wrote") if kind else "exists already"
            raise AuditError(f"{path} {what}, so it is left alone. Name another file, or delete this one first.")
    refuse_read_only(target, path)


@contextmanager
def writing(path: StrPath, kind: OutputKind | None = None, *, private: bool = False) -> Iterator[IO[bytes]]:
    """Write a file in one step. It replaces only an empty file, or an earlier one of its kind."""
    named = Path(path)
    with os_errors(path):
        if named.is_fifo() or named.is_char_device():  # nothing is replaced
            with named.open("wb") as stream:
                yield stream
            return
        target, suffix = named.resolve(), named.suffix.lower().removeprefix(".")
        if target.is_file():
            _check_replaceable(path, target, kind)
        elif target.exists() or target.is_symlink():
            raise AuditError(f"{path} is not a regular file. Name a file to write.")
        if kind and suffix in _FORMATS.split() and suffix not in kind.suffixes:
            raise AuditError(f"{path}: zooaudit does not write {kind.name} as .{suffix}. {kind.advice}")
        with drafting(target) as draft:
            with draft.open("wb") as stream:
                yield stream
            if target.exists():
                inherit_access(target, draft)
            if private:
                set_mode(draft, 0o600)
            sync(draft)
            draft.replace(target)


def write(path: StrPath, data: bytes, kind: OutputKind | None = None) -> None:
    with writing(path, kind) as stream:
        stream.write(data)
