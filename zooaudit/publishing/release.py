"""What must hold before anything leaves the ledger."""

import re
from collections.abc import Iterator

from zooaudit.audit.figures.secrecy import Secrets
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.unscreened import doubtful_labels, secret_addresses, unscreened_cohort
from zooaudit.audit.originals.local_paths import HOME, public_name, without_paths, without_rooted_paths
from zooaudit.audit.verification.verify import findings_in
from zooaudit.errors import AuditError, DamageError, listed
from zooaudit.ledger import Event, History, Ledger
from zooaudit.ledger.publication import Publication, is_secret, needed_blobs, secret_revisions
from zooaudit.records import Archive, Cohort, Run
from zooaudit.spelling.wording import plural, series

_HOME_SETTING = re.compile(r"(?i)(user[-_]?)?home([-_]?(dir|directory|folder|path))?")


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
    keys = (_answer_keys(old_history, kept_back) - old.released(old_history)) & new.released(history)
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


def _has_local_path(record: Run | Archive) -> bool:
    """A name was chosen to be public, so `runs/a.csv` is none there, nor as the model of a run of that name."""
    if without_rooted_paths(record.name) != record.name:
        return True
    return isinstance(record, Run) and (
        record.model not in (record.name, public_name(record.model))
        or any(without_paths(text) != text for setting in record.settings for text in setting)
    )


def _has_account(record: Run | Archive) -> bool:
    """The second readers kept a home folder's last part. Only a setting's key can show that a word was one."""
    settings = record.settings if isinstance(record, Run) and record.reader < 3 else []
    return any(_HOME_SETTING.fullmatch(key) and value not in ("", HOME) for key, value in settings)


def local_paths_in(events: list[Event]) -> Iterator[str]:
    """The refusal, if one is due. Only the first readers kept a path whole."""
    records = (each.record for each in events if isinstance(each.record, Run | Archive))
    telling = (each for each in records if (each.reader == 1 and _has_local_path(each)) or _has_account(each))
    if names := list(dict.fromkeys(record.name for record in telling)):
        yield (
            "An earlier zooaudit kept a local path or a home folder's name, which can be a person's, in the record of "
            f"{listed(names)}. A record cannot be edited, and goes out even if it is withdrawn. Read it with "
            "`zooaudit show`, then add --widen to release it, or record everything again in a new ledger."
        )


def unscreened_in(ledger: Ledger, campaign: str, with_addresses: bool) -> Iterator[str]:
    """The refusal, if one is due. A cohort whose files are still there is read again, and is stale if it has these."""
    if (data := unscreened_cohort(ledger, campaign)) is None:
        return
    found = []
    if labels := doubtful_labels(data):
        found.append(f"{plural(len(labels), 'label')} that could be a name or a remark ({listed(labels)})")
    if with_addresses and (count := secret_addresses(data)):
        found.append(f"{plural(count, 'link')} with a password or a token")
    if found:
        yield (
            f"An earlier zooaudit froze {campaign} with {series(found)}, and its source files are not here to be read "
            "again. Run `zooaudit record campaign` on them again, or add --widen to release its tables as they are."
        )


def _exposures(ledger: Ledger, secrets: list[Secrets]) -> Iterator[str]:
    """All that --widen would let out, so that nobody adds it for one reason in ignorance of another."""
    for each in secrets:
        for name, subjects in each.shared_keys.items():
            yield (
                f"{each.campaign} would give out the answer key of the secret campaign {name}: it has the same "
                f"reference for {plural(subjects, 'subject')}. Take those out of its cohort, record it with "
                "`secret = true`, or add --widen to release them."
            )
        yield from unscreened_in(ledger, each.campaign, with_addresses=True)
    yield from local_paths_in(ledger.history.events)


def blobs_to_release(ledger: Ledger, publication: Publication, widen: bool) -> set[str]:
    """The one gate for a site and a bag. `widen` never lets out a secret subject that no open cohort has."""
    history, released = ledger.history, publication.released(ledger.history)
    open_campaigns = [name for name in history.campaigns if not publication.is_summary_only(history, name)]
    secrets = [Secrets(ledger, name) for name in open_campaigns]
    if not widen and (exposures := list(_exposures(ledger, secrets))):
        raise AuditError("\n".join(exposures))
    if not secret_revisions(history):
        return released
    for each in secrets:
        present = [
            history.campaigns[each.campaign].record.cohort,
            *(e.id for e in history.runs[each.campaign].values()),
        ]
        if any(each.naming & needed_blobs(history, id) for id in present):
            raise AuditError(
                f"An earlier zooaudit stored the subjects of {each.campaign} together with secret ones. Run "
                f"`zooaudit recompute {each.campaign} --accept`, which stores them apart."
            )
    withheld = released - ledger.blobs.sizes().keys() if ledger.scope else {b for each in secrets for b in each.blobs}
    return (released - withheld) | publication.required(history)
