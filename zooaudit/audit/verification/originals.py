"""`verify --deep`: do the original files still give every field that was recorded from them?"""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cache, lru_cache

from zooaudit import readers
from zooaudit.audit.archives.check import check_run, known_files, stored_container
from zooaudit.audit.archives.index import Index
from zooaudit.audit.originals.campaign import CampaignFiles
from zooaudit.audit.originals.rereading import last_reader
from zooaudit.audit.originals.run import restate
from zooaudit.errors import AuditError, listed
from zooaudit.ledger import Event, Finding, Ledger
from zooaudit.ledger.erasure import lacks_originals
from zooaudit.ledger.history import is_of
from zooaudit.records import AnyRecord, Archive, Campaign, Check, Cohort, Member, Record, Run
from zooaudit.spelling import canonical
from zooaudit.spelling.wording import plural, series
from zooaudit.support import progress

_REMEDY = "Do not trust this record. Restore the ledger from a copy that verifies, or retract it and record it again."


def _differing(recorded: Record, read: Record) -> list[str]:
    fields = (field for field in recorded.__struct_fields__ if field != "reader")
    return [field for field in fields if getattr(recorded, field) != getattr(read, field)]


def _is_same_listing(read: list[Member], recorded: list[Member]) -> bool:
    """Python's versions decode some names in a zip differently, so only ASCII ones must be equal."""
    return len(read) == len(recorded) and all(
        a.digest == b.digest and (a.name == b.name or not (a.name + b.name).isascii())
        for a, b in zip(read, recorded, strict=True)
    )


def _resting_on(ledger: Ledger, record: AnyRecord) -> list[AnyRecord]:
    """The records whose originals it takes to check this one."""
    return [ledger.chain.records[id] for id in (record.archive, record.run)] if isinstance(record, Check) else [record]


class _Originals:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.runs = 0  # how many were recorded so far
        self._known = lru_cache(1)(
            lambda count: known_files(ledger, ledger.history.every_run[:count], is_cautious=True)
        )
        self._all_known = cache(lambda: known_files(ledger, ledger.history.every_run, is_cautious=True))
        self._index = cache(lambda id: Index.of(stored_container(ledger, ledger.get(id, Archive))))

    def reader_of(self, event: Event) -> int:
        if isinstance(record := event.record, Campaign):
            return self.ledger.get(record.cohort, Cohort).reader
        assert isinstance(record, Run | Archive | Check)
        return record.reader

    def _is_confirmed(self, event: Event) -> bool:
        return last_reader(self.ledger.history, event.id, self.reader_of(event)) == readers.VERSION

    def _of_run(self, event: Event[Run], with_doubts: bool) -> Iterator[tuple[str, bool]]:
        unknown_then = ("version", "hidden") if event.record.reader < 3 else ()
        for field in _differing(event.record, restate(self.ledger, event, with_doubts)[0]):
            if field not in unknown_then:
                is_reply = field in ("replies", "other_replies")
                yield field, field in ("files", "attachments") or (is_reply and self._is_confirmed(event))

    def disagreements(self, event: Event) -> Iterator[tuple[str, bool]]:
        """Each field that the originals do not give, and whether that is so under any version of the readers."""
        match record := event.record:
            case Campaign():
                files = CampaignFiles.kept_for(self.ledger, record)
                rules = [canonical.identify(rule) for rule in files.rules()]
                stated = files.revision(record.cohort, record.rules[: -len(rules)] + rules)
                yield from ((field, True) for field in _differing(record, stated))
                recorded, read = self.ledger.get(record.cohort, Cohort), files.freeze().cohort
                is_wrong = recorded.tables != read.tables and self._is_confirmed(event)
                is_read_today = recorded.reader == readers.VERSION
                if is_read_today or recorded.tables != read.tables:
                    yield from ((f"cohort's {field}", is_wrong) for field in _differing(recorded, read))
            case Run() if is_of(event, Run):
                with_doubts = record.reader < 3 and not self._is_confirmed(event)  # as `recompute` has them
                try:
                    yield from self._of_run(event, with_doubts)
                except AuditError:
                    if with_doubts:  # a doubt must hide no damage
                        yield from self._of_run(event, with_doubts=False)
                    raise
            case Archive():
                index, listing = self._index(event.id), self.ledger.manifest(record.manifest).files
                if record.members != len(listing["members"]):
                    yield "members", True
                if [member.digest for member in listing["packed"]] != list(filter(None, [record.file])):
                    yield "file", True
                if not _is_same_listing(index.members, listing["members"]):
                    yield "members", False
            case Check():
                run = self.ledger.get(record.run, Run)
                # A merge looks again with the runs of both sides in view, and leaves a verdict that still holds.
                views = [self._known(self.runs), *([self._all_known()] if event.is_merged else [])]
                index = self._index(record.archive)
                if all(check_run(self.ledger, index, run, known).verdict != record.verdict for known in views):
                    yield "verdict", False


def check_originals(ledger: Ledger, notes: list[str], only: Container[str] | None = None) -> Iterator[Finding]:
    """That another version of the readers read something differently is no damage. `recompute` calls it stale."""
    history, originals, read_otherwise = ledger.history, _Originals(ledger), Counter[str]()
    erased = Counter[str]()
    with progress.step("Reading the originals again", len(history.events)) as step:
        for event in history.events:
            step.done += 1
            id, record = event.id, event.record
            originals.runs += isinstance(record, Run)
            if not (isinstance(record, Campaign | Run | Archive | Check) and history.latest[id] is event):
                continue
            if not history.stands(id) or (only is not None and id not in only):
                continue
            if any(lacks_originals(ledger, each) for each in _resting_on(ledger, record)):
                erased[f"{record.kind} {history.name_of(id).removeprefix(record.kind + ' ')}"] += 1
                continue
            # The other ledger knew of other runs. The merge looked again, and overturned what no longer held.
            if (
                event.is_merged
                and isinstance(record, Check)
                and history.checks[record.archive][record.run] is not event
            ):
                continue
            is_ours, found, refusal = originals.reader_of(event) == readers.VERSION, list[tuple[str, bool]](), None
            try:
                found.extend(originals.disagreements(event))
            except AuditError as error:
                refusal = error
            if wrong := [field for field, always in found if always or is_ours]:
                message = f"the original files of {record.kind} {id:.12} do not give its {series(wrong)}"
                yield Finding("original-disagrees", id, message, _REMEDY)
            elif refusal and is_ours:
                yield Finding("original-disagrees", id, f"{record.kind} {id:.12}: {refusal}", _REMEDY)
            elif found or refusal:
                what = series([field for field, _ in found]) if found else "refused"
                read_otherwise[f"{record.kind} {id:.12} ({what})"] += 1
    notes.append(f"The originals were read again{', but for those that were erased' * bool(erased)}.")
    if erased:
        notes.append(f"Not read again, for that reason: {plural(erased.total(), 'record')}, of {listed(erased)}.")
    if read_otherwise:
        notes.append(
            f"Another zooaudit read the originals of {plural(read_otherwise.total(), 'record')} differently: "
            f"{listed(read_otherwise)}. That is no damage, and they may have been replaced since. "
            "`zooaudit recompute` says whether a figure in force is stale."
        )
