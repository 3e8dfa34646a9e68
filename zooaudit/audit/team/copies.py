"""Where a file lies inside a record's originals: in an archive, compressed, or both."""

from collections.abc import Iterator
from contextlib import suppress

from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.ledger import Ledger
from zooaudit.ledger.erasure import originals_of
from zooaudit.readers.io import compression
from zooaudit.readers.io.containers import CONTAINER_SUFFIX, Container
from zooaudit.records import AnyRecord, Archive, Member
from zooaudit.spelling.canonical import EMPTY_FILE

_DEEPEST = 4  # a zip can hold itself


def _is_packed(name: str) -> bool:
    return bool(CONTAINER_SUFFIX.search(name) or compression.SUFFIX.search(name))


def _unpack(file: File, depth: int) -> list[Member]:
    with suppress(AuditError):  # what cannot be unpacked is known by its own bytes alone
        return members_at_any_depth(Container.of(file), depth)
    return []


def members_at_any_depth(container: Container, depth: int = _DEEPEST) -> list[Member]:
    found = [member for member in container.members if member.digest not in ("", EMPTY_FILE)]
    packed = [member for member in found if depth and _is_packed(member.name)]
    with suppress(AuditError):  # one that is too large to hold in memory
        container.visit(packed, lambda file: found.extend(_unpack(file, depth - 1)))
    return found


def names_in(ledger: Ledger, record: AnyRecord) -> dict[str, str]:
    """Its files' names by digest, unless those are erased already."""
    if record.listing is None or ledger.blobs.size(record.listing) is None:
        return {}
    return {each.digest: each.name for some in ledger.manifest(record.listing).files.values() for each in some}


def packed_in(ledger: Ledger, record: AnyRecord) -> Iterator[tuple[str, Member]]:
    """Each file inside one of its originals that are still stored, after the digest of that original."""
    names = names_in(ledger, record)
    for blob in originals_of(ledger, record):
        if blob not in names or ledger.blobs.size(blob) is None:
            continue
        is_archive = isinstance(record, Archive) and blob == record.file
        if is_archive:  # whose listing spares unpacking it, unless there is more to unpack
            yield from (
                (blob, Member(name, digest)) for digest, name in names.items() if digest not in ("", EMPTY_FILE)
            )
        if any(_is_packed(names[each]) for each in (names.keys() - {blob} if is_archive else [blob])):
            yield from ((blob, member) for member in _unpack(ledger.blobs.file(names[blob], blob), _DEEPEST))
