"""A fix to a reader reaches old evidence: what earlier readers made is read again from the kept originals."""

from copy import replace
from dataclasses import dataclass, field

from zooaudit import readers
from zooaudit.audit.archives.holdings import new_checks
from zooaudit.errors import AuditError, DamageError
from zooaudit.ledger import Event, History, Ledger
from zooaudit.ledger.erasure import lacks_originals
from zooaudit.records import AnyRecord, Campaign, Cohort, Rereading, Run
from zooaudit.spelling import canonical
from zooaudit.support import progress
lazy from zooaudit.audit.originals.campaign import CampaignFiles
lazy from zooaudit.audit.originals.run import restate


@dataclass
class Rereadings:
    """What today's readers make of one campaign's older evidence. None of it is in the ledger yet."""

    confirmations: list[Rereading] = field(default_factory=list)
    corrections: list[AnyRecord] = field(default_factory=list)  # in the order in which to append them
    blobs: list[bytes] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    campaign_is_misread: bool = False  # and not just a run or a verdict

    def correct(self, ledger: Ledger) -> None:
        for blob in self.blobs:
            ledger.blobs.put(blob)
        for record in self.corrections:
            ledger.append(record)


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


def _read_run(ledger: Ledger, event: Event[Run], found: Rereadings) -> tuple[str, Run]:
    run, (restated, blobs) = event.record, restate(ledger, event)
    if (restated.replies, restated.other_replies) == (run.replies, run.other_replies):
        found.confirmations.append(Rereading(run.campaign, event.id, readers.VERSION, None))
        return event.id, run
    corrected = replace(restated, date=run.date)
    found.blobs += blobs
    found.corrections += [Rereading(run.campaign, event.id, readers.VERSION, canonical.identify(corrected)), corrected]
    return canonical.identify(corrected), corrected


def read_again(ledger: Ledger, revision: Event[Campaign]) -> Rereadings:
    """Of the present revision, the runs and the verdicts on them. A published copy has no originals to read."""
    history, found, runs = ledger.history, Rereadings(), dict[str, Run]()
    if ledger.scope:
        return found
    first_readers: dict[Event[Campaign | Run], int] = {revision: ledger.get(revision.record.cohort, Cohort).reader}
    first_readers |= {run: run.record.reader for run in history.runs[revision.record.name].values()}
    older = [event for event, first in first_readers.items() if last_reader(history, event.id, first) < readers.VERSION]
    older = [event for event in older if not lacks_originals(ledger, event.record)]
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
    found.corrections += new_checks(ledger, history.archives.values(), runs)
    return found


def _refusal(record: Campaign | Run, error: AuditError) -> str:
    if isinstance(record, Campaign):
        return f"{error}\nThen run `zooaudit record campaign` again. `zooaudit cat` gives back the recorded files."
    return (
        f"The run {record.name!r}: {error}\nWithdraw it with `zooaudit retract`, and record it again. "
        "`zooaudit cat` gives back its files."
    )
