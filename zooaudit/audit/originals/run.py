"""The record that a run's result files give."""

from collections.abc import Container, Mapping
from copy import replace
from datetime import date as Date
from datetime import timedelta
from typing import NamedTuple

import msgspec

from zooaudit import readers
from zooaudit.answers import fold
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.originals.local_paths import public_name, without_paths
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Reply, decode_lines, encode_lines
from zooaudit.ledger import Event, Ledger
from zooaudit.readers.io.dates import past_date
from zooaudit.readers.results import Options, RunReading, read_results
from zooaudit.records import Cohort, Run
from zooaudit.spelling import canonical


class StoredReplies(NamedTuple):
    """A run's replies as its two blobs. The ids of the others may be private, so those do not go out by default."""

    known: bytes
    others: bytes

    @classmethod
    def of(cls, replies: list[Reply], subjects: Container[str]) -> StoredReplies:
        others = [reply for reply in replies if reply.subject not in subjects]
        known = [reply for reply in replies if reply.subject in subjects] if others else replies
        return cls(encode_lines(known), encode_lines(others))

    @property
    def blobs(self) -> list[bytes]:
        return list(self) if self.others else [self.known]

    @property
    def digests(self) -> tuple[str, str | None]:
        return canonical.digest(self.known), canonical.digest(self.others) if self.others else None


def has_replies(ledger: Ledger, run: Run, replies: list[Reply]) -> bool:
    """Are these all of the run's, whichever of them the reference lacked when it was recorded?"""
    if run.other_replies is None:
        return canonical.digest(encode_lines(replies)) == run.replies
    known = {reply.subject for reply in decode_lines(ledger.blobs.read(run.replies), Reply)}
    return StoredReplies.of(replies, known).digests == (run.replies, run.other_replies)


def model_of(reading: RunReading, given: str | None, place: str) -> str:
    if len(reading.models) == 1:
        return public_name(*reading.models)
    if given:
        return given
    found = f"names several models, {listed(sorted(reading.models))}" if reading.models else "does not name the model"
    raise AuditError(f"{place} {found}. Add --model NAME.")


def is_near(day: Date, reading: RunReading) -> bool:
    """Files are dated in UTC, and people by their own calendar."""
    return max(min(reading.dates) - day, day - max(reading.dates)) <= timedelta(days=1)


def date_of(reading: RunReading, stated: Date | None, place: str) -> Date:
    if not reading.dates:
        if stated is None:
            raise AuditError(f"{place} does not say when the model ran. Add --date YYYY-MM-DD.")
        return stated
    first, last = past_date(min(reading.dates), place), past_date(max(reading.dates), place)
    if stated and not is_near(stated, reading):
        span = f"{first}" if first == last else f"{first} to {last}"
        raise AuditError(f"--date is {stated}, but {place} is dated {span}. Correct it, or leave it out.")
    return stated or first


def _stated_settings(reading: RunReading) -> dict[str, str]:
    found = {key: ", ".join(sorted(set(map(without_paths, values)))) for key, values in reading.settings.items()}
    if reading.epochs > 1:
        found["epochs"] = str(reading.epochs)
    if reading.repeats > reading.epochs:
        found["repeats"] = str(reading.repeats)
    if len(reading.dates) > 1:
        found["last_reply"] = max(reading.dates).isoformat()
    return found


def settings_of(reading: RunReading, given: Mapping[str, str], place: str) -> dict[str, str]:
    found = _stated_settings(reading)
    for key in found.keys() & given.keys():
        if fold(found[key]) != fold(given[key]):
            raise AuditError(f"--set says {key}={given[key]}, but {place} says {found[key]}. Leave it out.")
    return {**given, **found}


def format_of(reading: RunReading) -> str:
    return " + ".join(sorted(reading.formats))


def restate(ledger: Ledger, event: Event[Run]) -> tuple[Run, list[bytes]]:
    """The record with all that its kept files state, as they are read today; and any blobs that are new."""
    run, manifest = event.record, ledger.manifest(event.record.manifest)
    files = [ledger.blobs.file(member.name, member.digest) for member in manifest.files["files"]]
    options = msgspec.convert(manifest.options, Options)
    if not options.kinds and event.cohort and (cohort := ledger.get(event.cohort, Cohort)).fields == options.fields:
        options = replace(options, kinds=cohort.kinds)  # which the first readers did not note
    reading = read_results(files, options)
    in_order, digests, blobs = reading.in_order, (run.replies, run.other_replies), []
    if not has_replies(ledger, run, in_order):
        revision = ledger.history.campaigns.get(run.campaign)
        pool = FrozenCohort(ledger, revision.record.cohort).pool if revision else set()
        replies = StoredReplies.of(in_order, pool)
        digests, blobs = replies.digests, replies.blobs
    # A path that an earlier zooaudit kept whole is no other reading of the file.
    model, settings = model_of(reading, run.model, run.name), dict(run.settings)
    stated = _stated_settings(reading).items()
    settings |= {key: value for key, value in stated if without_paths(settings.get(key, "")) != value}
    is_misdated = reading.dates and not is_near(Date.fromisoformat(run.date), reading)
    restated = replace(
        run,
        model=run.model if public_name(run.model) == model else model,
        date=min(reading.dates).isoformat() if is_misdated else run.date,
        format=format_of(reading),
        settings=sorted(settings.items()),
        replies=digests[0],
        other_replies=digests[1],
        read_with=(options.fields, options.channels) if reading.used_fields else None,
        files=sorted({file.digest for file in files}),
        attachments=sorted({member.digest for member in manifest.files["attachments"]}),
        reader=readers.VERSION,
    )
    return restated, blobs
