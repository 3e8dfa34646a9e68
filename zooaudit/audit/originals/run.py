"""The record that a run's result files give."""

from collections.abc import Container, Iterable, Mapping
from copy import replace
from datetime import date as Date
from datetime import timedelta
from typing import NamedTuple

import msgspec

from zooaudit import readers
from zooaudit.answers import fold
from zooaudit.answers.kinds.category import labels_in
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.history.traits import MODEL, PRIVATE_VERSIONS, digest_of, hidden_setting
from zooaudit.audit.originals.doubts import refuse_if_doubtful
from zooaudit.audit.originals.local_paths import public_name, without_paths
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Reply, decode_lines, encode_lines
from zooaudit.ledger import Event, Ledger
from zooaudit.readers.io.dates import past_date
from zooaudit.readers.results import Options, RunReading, read_results
from zooaudit.readers.results.choices import is_letter
from zooaudit.readers.results.inspect_ai import InspectLog
from zooaudit.readers.results.rows import RowError
from zooaudit.records import LAST_REPLY, Cohort, Run
from zooaudit.scoring.answer_reader import AnswerReader
from zooaudit.spelling import canonical, exact_json

_PLAIN_FAILURES = ("error", "refusal", "token limit", "unknown stop reason")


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
    """Are these all of the run's, whichever of them the reference lacked when it was recorded?

    A failure that an earlier zooaudit put in plainer words is the same failure.
    """
    if run.other_replies is None and canonical.digest(encode_lines(replies)) == run.replies:
        return True
    if ledger.blobs.size(run.replies) is None:
        return False
    known = decode_lines(ledger.blobs.read(run.replies), Reply)
    has_others = run.other_replies and ledger.blobs.size(run.other_replies) is not None
    others = decode_lines(ledger.blobs.read(run.other_replies), Reply) if run.other_replies and has_others else []
    plain = {(r.subject, r.repeat): r for r in (*known, *others) if r.form == "failed" and r.content in _PLAIN_FAILURES}
    worded = [plain.get((r.subject, r.repeat), r) if r.form == "failed" and r.content else r for r in replies]
    return StoredReplies.of(worded, {reply.subject for reply in known}).digests == (run.replies, run.other_replies)


def letters_of(data: FrozenCohort) -> list[str]:
    """For `Options.letters`."""
    if data.record.kinds != ["category"] or data.record.channels:
        return []
    categories = (category for answer in data.references.answers for category in exact_json.loads(answer).values())
    labels = list(dict.fromkeys(label for category in categories for label in labels_in(category)))
    return labels if all(map(is_letter, labels)) else []


def model_of(reading: RunReading, given: str | None, place: str) -> str:
    """Its whole name, which may be a path."""
    if len(reading.models) == 1:
        return next(iter(reading.models))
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


def _joined(values: Iterable[str]) -> str:
    return ", ".join(sorted(set(values)))


def _stated_settings(reading: RunReading) -> dict[str, str]:
    found = {key: _joined(map(without_paths, values)) for key, values in reading.settings.items()}
    if reading.epochs > 1:
        found["epochs"] = str(reading.epochs)
    if reading.repeats > reading.epochs:
        found["repeats"] = str(reading.repeats)
    if len(reading.dates) > 1:
        found[LAST_REPLY] = max(reading.dates).isoformat()
    return found


def refuse_contradiction(reading: RunReading, given: Mapping[str, str], place: str) -> None:
    found = _stated_settings(reading)
    for key in found.keys() & given.keys():
        if fold(found[key]) != fold(given[key]):
            raise AuditError(f"--set says {key}={given[key]}, but {place} says {found[key]}. Leave it out.")


def hiding(values: Iterable[tuple[str, str, str | None]]) -> dict[str, str]:
    """For `Run.hidden`, from each value's name, the whole of it, and what is shown of it."""
    return {name: digest_of(whole) for name, whole, shown in values if shown is None or fold(whole) != fold(shown)}


def with_statements(run: Run, reading: RunReading) -> Run:
    """With all that its files say of it, but for its replies and its date. What they do not say stays."""
    # A path that an earlier zooaudit kept whole is no other reading of the file.
    whole, settings, stated = model_of(reading, run.model, run.name), dict(run.settings), _stated_settings(reading)
    model = run.model if public_name(run.model) == public_name(whole) else public_name(whole)
    if run.continues and stated.get(LAST_REPLY, "") < run.last_date:  # a continuation's date may have been typed
        stated.pop(LAST_REPLY, None)
    settings |= {key: value for key, value in stated.items() if without_paths(settings.get(key, "")) != value}
    version = {
        key: _joined(map(public_name, its)) for key, its in reading.version.items() if key not in PRIVATE_VERSIONS
    }
    values = [
        (MODEL, whole, model),
        *((key, _joined(its), version.get(key)) for key, its in reading.version.items()),
        *((hidden_setting(key), _joined(its), settings[key]) for key, its in reading.settings.items()),
    ]
    return replace(
        run,
        model=model,
        format=" + ".join(sorted(reading.formats)),
        settings=sorted(settings.items()),
        version=frozendict(version),
        hidden=sorted((dict(run.hidden) | hiding(values)).items()),
        reader=readers.VERSION,
    )


def count_retried(reading: RunReading, data: FrozenCohort) -> int:
    return len(reading.retried.intersection(data.order)) if reading.retried else 0


def _first_cohort(event: Event[Run]) -> str | None:
    """The one that its files were recorded for, however often they were read again since."""
    while event.before and event.before.record.continues == event.record.continues:
        event = event.before
    return event.cohort


def continue_reading(reading: RunReading, later: RunReading, place: str) -> None:
    try:
        reading.continue_with(later)
    except RowError as error:
        raise AuditError(f"{place}: {error}") from None


class Reread(NamedTuple):
    reading: RunReading
    read_with: tuple[list[str], list[str]] | None
    is_dated: bool  # do the files of every state say when they were made?


def _ask_about(ledger: Ledger, state: Event[Run], reading: RunReading, options: Options, place: str) -> None:
    """What `record run` asks today, against the reference that the files were recorded for."""
    if state.cohort and (revision := ledger.history.campaigns.get(state.record.campaign)):
        data, rules = FrozenCohort(ledger, state.cohort), ledger.history.rules(revision.record)
        reader = AnswerReader.of(data.record, rules[-1].record, lambda: data.references) if rules else None
        refuse_if_doubtful(reading, options, data, reader, place)


def reread(ledger: Ledger, event: Event[Run], with_doubts: bool = False) -> Reread:
    """Its kept files, each with the options that it came with."""
    readings, read_with, seen = list[RunReading](), None, set[str]()
    for state in ledger.history.states_of(event):
        manifest = ledger.manifest(state.record.manifest)
        members = [member for member in manifest.files["files"] if member.digest not in seen]
        seen.update(member.digest for member in members)
        options = msgspec.convert(manifest.options, Options)
        if not options.kinds and state.cohort and (cohort := ledger.get(state.cohort, Cohort)).fields == options.fields:
            options = replace(options, kinds=cohort.kinds)  # which the first readers did not note
        if "letters" not in manifest.options and state.cohort and InspectLog.name in state.record.format:
            options = replace(options, letters=letters_of(FrozenCohort(ledger, state.cohort)))
        readings.append(read_results([ledger.blobs.file(member.name, member.digest) for member in members], options))
        if with_doubts and members:
            _ask_about(ledger, state, readings[-1], options, " + ".join(member.name for member in members))
        read_with = (options.fields, options.channels) if readings[-1].used_fields else read_with
    is_dated, (reading, *later) = all(each.dates for each in readings), readings
    for each in later:
        continue_reading(reading, each, event.record.name)
    return Reread(reading, read_with, is_dated)


def restate(ledger: Ledger, event: Event[Run], with_doubts: bool = False) -> tuple[Run, list[bytes]]:
    """The record with all that its kept files state, as they are read today; and any blobs that are new."""
    run, listing, (reading, read_with, is_dated) = (
        event.record,
        ledger.manifest(event.record.manifest).files,
        reread(ledger, event, with_doubts),
    )
    in_order, digests, blobs = reading.in_order, (run.replies, run.other_replies), []
    if not has_replies(ledger, run, in_order):
        revision = ledger.history.campaigns.get(run.campaign)
        pool = FrozenCohort(ledger, revision.record.cohort).pool if revision else set()
        replies = StoredReplies.of(in_order, pool)
        digests, blobs = replies.digests, replies.blobs
    is_misdated = is_dated and not is_near(Date.fromisoformat(run.date), reading)
    cohort = _first_cohort(event)
    restated = replace(
        with_statements(run, reading),
        date=min(reading.dates).isoformat() if is_misdated else run.date,
        replies=digests[0],
        other_replies=digests[1],
        retried=count_retried(reading, FrozenCohort(ledger, cohort)) if cohort else len(reading.retried),
        read_with=read_with,
        files=sorted({member.digest for member in listing["files"]}),
        attachments=sorted({member.digest for member in listing["attachments"]}),
    )
    return restated, blobs
