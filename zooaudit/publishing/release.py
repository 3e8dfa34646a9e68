"""What must hold before anything leaves the ledger."""

from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.verification.verify import findings_in
from zooaudit.errors import AuditError, DamageError
from zooaudit.ledger import History, Ledger
from zooaudit.ledger.publication import Publication, is_secret
from zooaudit.records import Cohort
from zooaudit.spelling.wording import series


def publication_of(with_results: bool, summary_only: bool, with_history: bool) -> Publication:
    for is_asked, what in ((with_results, "Result files"), (with_history, "Earlier cohorts")):
        if is_asked and summary_only:
            raise AuditError(f"{what} tell of single subjects, which --summary-only withholds. Use one of the two.")
    scope = Publication("with-results" if with_results else "summary-only" if summary_only else "standard")
    return scope._replace(with_history=with_history)


def reviews(ledger: Ledger, run_code: bool) -> list[Review]:
    """Of every campaign, provided that the ledger is whole."""
    if findings := findings_in(ledger, []):
        raise DamageError(findings[0].message)
    if not ledger.history.campaigns:
        raise AuditError("The ledger has no campaign to publish. Start with `zooaudit record campaign DIR`.")
    return [Review.of(ledger, name, None, run_code) for name in ledger.history.campaigns]


def secret_campaigns(history: History) -> list[str]:
    return [name for name in history.campaigns if is_secret(history, name)]


def _answer_keys(history: History, campaigns: set[str]) -> set[str]:
    cohorts = (record for record in history.records.values() if isinstance(record, Cohort))
    return {cohort.references for cohort in cohorts if cohort.campaign in campaigns}


def refuse_widening(place: object, old: Publication, old_history: History, new: Publication, history: History) -> None:
    """What was summary-only in the folder stays so, even if its campaign has been recorded under another name."""
    kept_back = {name for name in old_history.by_campaign if old.is_summary_only(old_history, name)}
    if not kept_back:
        return
    keys = (_answer_keys(old_history, kept_back) - old.required(old_history)) & new.required(history)
    widened = [
        name
        for name in history.campaigns
        if not new.is_summary_only(history, name)
        and (old.scope == "summary-only" or name in kept_back or keys & _answer_keys(history, {name}))
    ]
    if widened:
        keep = "Add --summary-only" if old.scope == "summary-only" else "Record it with `secret = true`"
        raise AuditError(
            f"{place} kept back the subjects and the answer key of {series(widened)}, and this would give them out. "
            f"{keep} to keep them back, or add --widen to release them."
        )
