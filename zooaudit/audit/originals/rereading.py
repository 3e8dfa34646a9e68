"""A fix to a reader reaches old evidence: what earlier readers made is read again from the kept originals."""

from contextlib import suppress
from copy import replace
from dataclasses import dataclass, field

from zooaudit import readers
from zooaudit.answers import fold
from zooaudit.audit.archives.holdings import new_checks
from zooaudit.audit.history.traits import Traits
from zooaudit.audit.leaderboard.entrants import Field, field_of, runs_in_order
from zooaudit.errors import AuditError, DamageError
from zooaudit.ledger import Event, History, Ledger
from zooaudit.ledger.erasure import lacks_originals
from zooaudit.records import AnyRecord, Campaign, Cohort, Rereading, Run
from zooaudit.spelling import canonical
from zooaudit.support import progress
lazy from zooaudit.audit.figures import excerpts
lazy from zooaudit.audit.figures.cohort import FrozenCohort
lazy from zooaudit.audit.originals.campaign import CampaignFiles
lazy from zooaudit.audit.originals.run import restate


@dataclass
class Rereadings:
    """What today's readers make of one campaign's older evidence. None of it is in the ledger yet."""

    confirmations: list[Rereading] = field(default_factory=list)
    corrections: list[AnyRecord] = field(default_factory=list)  # in the order in which to append them
    additions: dict[str, Run] = field(default_factory=dict)  # by id: runs of which more is known, to no effect yet
    blobs: list[bytes] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    campaign_is_misread: bool = False  # and not just a run or a verdict

    def correct(self, ledger: Ledger) -> None:
        for blob in self.blobs:
            ledger.blobs.put(blob)
        for record in self.corrections:
            ledger.append(record)

    def complete(self, ledger: Ledger) -> None:
        """A run with additions has the same files, and so the same verdicts."""
        for id, run in self.additions.items():
            ledger.append(Rereading(run.campaign, id, readers.VERSION, canonical.identify(run)))
            completed = ledger.append(run)
            for check in [checks[id].record for checks in ledger.history.checks.values() if id in checks]:
                if ledger.history.stands(check.archive):
                    ledger.append(replace(check, run=completed.id))


def last_reader(history: History, id: str, first_reader: int) -> int:
    """The latest version of the readers to have made this record, or to have confirmed it."""
    again = history.rereadings.get(id)
    return again.reader if again and not again.correction else first_reader


def _read_campaign(ledger: Ledger, revision: Event[Campaign], found: Rereadings) -> None:
    campaign = revision.record
    found.campaign_is_misread = True  # unless it is read, and to the same tables
    frozen = CampaignFiles.kept_for(ledger, campaign).freeze()
    if frozen.cohort.tables == ledger.get(campaign.cohort, Cohort).tables:
        found.campaign_is_misread = False
        found.confirmations.append(Rereading(campaign.name, revision.id, readers.VERSION, None))
        return
    corrected = replace(campaign, cohort=canonical.identify(frozen.cohort))
    trail = Rereading(campaign.name, revision.id, readers.VERSION, canonical.identify(corrected))
    found.blobs += frozen.blobs
    found.corrections += [frozen.cohort, trail, corrected]


def add_excerpt(ledger: Ledger, campaign: str) -> bool:
    """To a cohort of a release that made none. Its tables stay the same, and so do its figures."""
    revision = ledger.history.campaigns[campaign]
    data = FrozenCohort(ledger, revision.record.cohort)
    if data.record.excerpt or not (excerpt := excerpts.of_details(data.details)):
        return False
    cohort = ledger.append(replace(data.record, excerpt=ledger.blobs.put(excerpt)))
    completed = ledger.append(replace(revision.record, cohort=cohort.id))
    if (reader := last_reader(ledger.history, revision.id, data.record.reader)) > data.record.reader:
        ledger.append(Rereading(campaign, completed.id, reader, None))
    return True


def _is_unread(ledger: Ledger, event: Event[Campaign | Run]) -> bool:
    record = event.record
    first = ledger.get(record.cohort, Cohort).reader if isinstance(record, Campaign) else record.reader
    return last_reader(ledger.history, event.id, first) < readers.VERSION and not lacks_originals(ledger, record)


def _restatements(history: History) -> dict[str, tuple[Run, list[bytes]]]:
    return {}


def _restated(ledger: Ledger, event: Event[Run]) -> tuple[Run, list[bytes]]:
    """Each campaign's review may need those of the others."""
    known = ledger.history.derived(_restatements)
    if event.id not in known:
        run, blobs = restate(ledger, event, with_doubts=event.record.reader < 3)  # later readers have asked
        known[event.id] = replace(run, date=event.record.date), blobs
    return known[event.id]


def _correct(id: str, corrected: Run, found: Rereadings) -> tuple[str, Run]:
    found.corrections += [Rereading(corrected.campaign, id, readers.VERSION, canonical.identify(corrected)), corrected]
    return canonical.identify(corrected), corrected


def _read_run(ledger: Ledger, event: Event[Run], found: Rereadings) -> tuple[str, Run]:
    run, (restated, blobs) = event.record, _restated(ledger, event)
    if (restated.replies, restated.other_replies, restated.model) != (run.replies, run.other_replies, run.model):
        found.blobs += blobs
        return _correct(event.id, restated, found)
    if Traits.of(restated) != Traits.of(run):
        found.additions[event.id] = restated
    else:
        found.confirmations.append(Rereading(run.campaign, event.id, readers.VERSION, None))
    return event.id, run


def _parting(ledger: Ledger, additions: dict[str, Run]) -> list[str]:
    """The runs that would no longer be averaged with the same others, once all of their models' runs are read again."""
    history, models, known = ledger.history, {fold(run.model) for run in additions.values()}, {}
    for event in history.runs_in_force():
        if fold(event.record.model) in models and _is_unread(ledger, event):
            with suppress(AuditError):  # which that campaign's review will report
                known[event.record.campaign, event.record.name] = _restated(ledger, event)[0]
    after = Field.of([known.get((run.campaign, run.name), run) for run in runs_in_order(history)])
    parted = set[tuple[str, str]]().union(*(field_of(history).averaged - after.averaged))
    return [id for id, run in additions.items() if (run.campaign, run.name) in parted]


def read_again(ledger: Ledger, revision: Event[Campaign]) -> Rereadings:
    """Of the present revision, the runs and the verdicts on them. A published copy has no originals to read."""
    history, found, runs = ledger.history, Rereadings(), dict[str, Run]()
    if ledger.scope:
        return found
    events: list[Event[Campaign | Run]] = [revision, *history.runs[revision.record.name].values()]
    older = [event for event in events if _is_unread(ledger, event)]
    with progress.step("Reading the originals again", len(older)) as step:
        for event in older:
            try:
                if event is revision:
                    _read_campaign(ledger, revision, found)
                else:
                    runs.update([_read_run(ledger, history.event(event.id, Run), found)])
            except DamageError:
                raise
            except AuditError as error:
                found.refusals.append(_refusal(event.record, error))
            step.done += 1
    for id in _parting(ledger, found.additions) if found.additions else ():
        del runs[id]
        runs.update([_correct(id, found.additions.pop(id), found)])
    found.corrections += new_checks(ledger, history.archives.values(), runs)
    return found


def _refusal(record: Campaign | Run, error: AuditError) -> str:
    if isinstance(record, Campaign):
        return f"{error}\nThen run `zooaudit record campaign` again. `zooaudit cat` gives back the recorded files."
    return (
        f"The run {record.name!r}: {error}\nWithdraw it with `zooaudit retract`, and record it again. "
        "`zooaudit cat` gives back its files."
    )
