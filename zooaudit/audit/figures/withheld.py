"""What a published copy lacks, so that a command can do the rest and say what it left. The original lacks nothing."""

from zooaudit.ledger import Ledger
from zooaudit.records import Baselines, Cohort, Run, Scores, Target
from zooaudit.spelling import canonical

_DETAILS = ("details", "excerpt")
HISTORY = "Earlier cohorts and readings go out only under --with-history, and withdrawn or secret ones never."


def withholds_campaign(ledger: Ledger, campaign: str) -> bool:
    return ledger.publication is not None and ledger.publication.is_summary_only(ledger.history, campaign)


def at_hand(ledger: Ledger, run: Run, role: str, cohort: Cohort | None = None) -> set[str]:
    """That blob of the run's or, where a copy withholds it, its excerpts for any cohort, or for this one's subjects."""
    whole = getattr(run, role)
    if whole is None or not ledger.scope or ledger.blobs.size(whole) is not None:
        return {whole} if whole else set()
    id = canonical.identify(run)
    scores = [event.record for event in ledger.history.scores[id] if event.record.run == id]
    fitting = (each for each in scores if not cohort or ledger.get(each.cohort, Cohort).subjects == cohort.subjects)
    return {blob for each in fitting if (blob := getattr(each, role)) and ledger.blobs.size(blob) is not None}


def _lacks_replies(ledger: Ledger, run: Run, cohort: Cohort | None) -> bool:
    return any(getattr(run, role) and not at_hand(ledger, run, role, cohort) for role in ("replies", "asked_later"))


def withholds(ledger: Ledger, record: Cohort | Run | Baselines | Scores) -> bool:
    """Any of the subjects' data that the record holds or was computed from. A cohort's details do not count."""
    if ledger.publication is None:
        return False
    if withholds_campaign(ledger, record.campaign):
        return True
    if isinstance(record, Run):
        return _lacks_replies(ledger, record, None)
    blobs = (id for role, id, target in record.pointers() if target is Target.DATA and role not in _DETAILS)
    return (
        any(ledger.blobs.size(blob) is None for blob in blobs)
        or (isinstance(record, Baselines | Scores) and withholds(ledger, ledger.get(record.cohort, Cohort)))
        or (
            isinstance(record, Scores)
            and _lacks_replies(ledger, ledger.get(record.run, Run), ledger.get(record.cohort, Cohort))
        )
    )
