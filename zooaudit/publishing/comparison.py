"""A folder's files, and how they differ from what they should be."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from zooaudit.files import File, is_clutter
from zooaudit.ledger import Finding
from zooaudit.spelling.exact_json import well_formed

Listing = Mapping[str, str | None]  # digests by path. None for a link, a pipe or the like, which is never opened
_REMEDY = "Do not trust this site's pages, or serve it. Publish it again, or fetch it again."


def listing(folder: Path) -> Listing:
    """Not by `rglob`, which passes over a folder that it may not read."""
    found, pending = dict[str, str | None](), [folder]
    while pending:
        for path in pending.pop().iterdir():
            name = well_formed(path.relative_to(folder).as_posix())
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                found[name] = None
            elif path.is_dir():
                pending.append(path)
            elif not is_clutter(path):
                found[name] = File.at(path).digest
    return found


def differing(found: Listing, expected: Listing) -> list[str]:
    return sorted(name for name in {*found, *expected} if found.get(name, "absent") != expected.get(name, "absent"))


def altered(name: str, why: str = "is not what the database gives") -> Finding:
    return Finding("page-altered", None, f"the file {name!r} {why}", _REMEDY)


def findings(found: Listing, expected: Listing) -> Iterator[Finding]:
    for name in differing(found, expected):
        if name not in found:
            yield Finding("page-missing", None, f"the file {name!r} is missing", _REMEDY)
        elif name not in expected:
            yield Finding("page-unexpected", None, f"the file {name!r} is no part of the site", _REMEDY)
        else:
            yield altered(name) if found[name] else altered(name, "is not a regular file")
