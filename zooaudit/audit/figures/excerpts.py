"""A blob that names subjects outside the cohort has an excerpt without them, which can go out in its place.

It is made whether or not anything is secret yet, since a record cannot be changed later.
"""

from copy import replace

import msgspec

from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.frozen import Details, Reply, decode_lines, encode_lines
from zooaudit.ledger import Ledger
from zooaudit.records import Run
from zooaudit.spelling import canonical

type AskedLater = list[tuple[str, list[str]]]


def of_details(details: Details) -> bytes | None:
    if not details.left_out:
        return None
    return canonical.encode(replace(details, unselected=[], dropped=[], tied=[]))


def of_replies(ledger: Ledger, run: Run, data: FrozenCohort, counted: int) -> bytes | None:
    """`counted` is how many of them the cohort's subjects have."""
    whole = ledger.blobs.read(run.replies)
    if whole.count(b"\n") == counted:
        return None
    cohort = set(data.order)
    return encode_lines(reply for reply in decode_lines(whole, Reply) if reply.subject in cohort)


def decode_asked_later(data: bytes) -> AskedLater:
    return msgspec.json.decode(data, type=list[tuple[str, list[str]]])


def of_asked_later(ledger: Ledger, run: Run, data: FrozenCohort) -> bytes | None:
    if run.asked_later is None:
        return None
    whole, cohort = decode_asked_later(ledger.blobs.read(run.asked_later)), set(data.order)
    kept = [(date, [id for id in ids if id in cohort]) for date, ids in whole]
    return None if kept == whole else canonical.encode(kept)
