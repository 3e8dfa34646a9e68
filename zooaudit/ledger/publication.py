"""A published copy: the whole history, and only those blobs that may go out."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from zooaudit.ledger import schema
from zooaudit.ledger.chain import Chain, Finding
from zooaudit.ledger.history import History
from zooaudit.records import (
    RELEASED,
    Acceptance,
    AnyRecord,
    Baselines,
    Campaign,
    Cohort,
    Pointer,
    Rereading,
    Run,
    Scope,
    Scores,
    Target,
)
from zooaudit.spelling import canonical

LAYOUT = 3  # raise it with any change to the browsing tables, or to which blobs a scope releases
_WITH_HISTORY = " with-history"


def is_secret(history: History, campaign: str) -> bool:
    """The last revision that took effect decides for all of them, even if it is withdrawn."""
    return next((revision.record.secret for revision in history.revisions(campaign)), False)


def secret_revisions(history: History) -> list[Campaign]:
    """The last of each secret campaign, withdrawn ones too."""
    return [next(history.revisions(name)).record for name in history.by_campaign if is_secret(history, name)]


def is_on_present_data(history: History, record: Baselines | Scores | Acceptance) -> bool:
    """Its cohort may be an earlier one that differs only in its details, since those move no figure."""
    campaign = history.campaigns.get(record.campaign)
    then, now = history.records.get(record.cohort), campaign and history.records.get(campaign.record.cohort)
    return isinstance(then, Cohort) and isinstance(now, Cohort) and then.scored_tables == now.scored_tables


def _is_present_reading(history: History, id: str) -> bool:
    run = history.records.get(id)
    present = history.runs.get(run.campaign, {}).get(run.name) if isinstance(run, Run) else None
    return present is not None and present.id == id


def _present_pointers(history: History, id: str, record: AnyRecord) -> Iterator[Pointer]:
    """Without those to the subjects' data of an earlier cohort, or of a run's superseded reading."""
    match record:
        case Cohort():
            campaign = history.campaigns.get(record.campaign)
            kept = record.points_to.keys() if campaign and campaign.record.cohort == id else set[str]()
        case Run() if not _is_present_reading(history, id):
            kept = set()
        case Baselines() | Scores() | Acceptance() if not is_on_present_data(history, record):
            kept = {"code"}
        case Scores() if not _is_present_reading(history, record.run):
            kept = {"code", "means"}  # traces quote the replies
        case _:
            kept = record.points_to.keys()
    return (pointer for pointer in record.pointers() if pointer.role in kept)


def may_have_stray_labels(cohort: Cohort) -> bool:
    """Those that no reference has. The first readers did not count them, and none does where the reference is voted."""
    is_uncounted = cohort.reader == 1 or "references" in cohort.aggregated
    return not {"category", "species"}.isdisjoint(cohort.kinds) and (is_uncounted or cohort.unknown_labels > 0)


def _past_pointers(history: History, id: str, record: AnyRecord) -> Iterator[Pointer]:
    """Readers before the third froze any label and any image's address, and only a present cohort is read again."""
    cohort = history.records.get(record.cohort) if isinstance(record, Baselines | Scores) else record
    if not isinstance(cohort, Cohort) or cohort.reader > 2:
        return record.pointers()
    may_have_strays = may_have_stray_labels(cohort)
    present = set(_present_pointers(history, id, record))
    is_safe = (each for each in record.pointers() if not may_have_strays and each.role not in ("details", "excerpt"))
    return iter(present.union(is_safe))


def needed_blobs(history: History, id: str) -> set[str]:
    """Those of a record that a reader needs for the present figures, and for which no excerpt can stand."""
    record, excerpted = history.records[id], set[str]()
    if isinstance(record, Cohort) and record.excerpt:
        excerpted = {"details"}
    elif isinstance(record, Run):
        standing = (event.record for event in history.scores[id] if event.record.run == id and history.stands(event.id))
        excerpted = {role for each in standing if is_on_present_data(history, each) for role, *_ in each.pointers()}
    pointers = _present_pointers(history, id, record)
    return {blob for role, blob, target in pointers if target is not Target.RESULT and role not in excerpted}


def _needs_layout_2(record: AnyRecord) -> bool:
    """The release that wrote layout 1 could neither write such a record nor read it."""
    is_later = getattr(record, "reader", 1) > 1 or getattr(record, "secret", False)
    return is_later or isinstance(record, Acceptance | Rereading)


class Publication(NamedTuple):
    scope: Scope
    layout: int = LAYOUT
    with_history: bool = False

    @property
    def name(self) -> str:
        return self.scope + _WITH_HISTORY * self.with_history

    @classmethod
    def named(cls, name: object, layout: int = LAYOUT) -> Publication | None:
        known = (cls(scope, layout, with_history) for scope in RELEASED for with_history in (False, True))
        return next((each for each in known if each.name == name), None)

    @classmethod
    def read(cls, connection: sqlite3.Connection, chain: Chain) -> Publication | None:
        """None for an original. A row that was edited becomes one of the chain's findings."""
        if not schema.is_published(connection):
            return None
        match connection.execute("SELECT * FROM publication").fetchall():
            case [(name, int(layout), _) as row] if layout > 0 and (stated := cls.named(name, layout)):
                # Less can be checked of layout 1, so a copy must not get by on claiming it.
                is_too_old = layout == 1 and any(map(_needs_layout_2, chain.records.values()))
                if row == stated.row(chain) and not is_too_old:
                    return stated
        chain.findings.append(Finding("publication-altered", None, "the publication row does not match the history"))
        return cls("standard")

    def row(self, chain: Chain) -> tuple[str, int, str]:
        return self.name, self.layout, canonical.identify([self.name, self.layout, chain.head])

    def is_summary_only(self, history: History, campaign: str) -> bool:
        return self.scope == "summary-only" or is_secret(history, campaign)

    def released(self, history: History) -> set[str]:
        """The blobs that go out, unless they tell of a secret subject: those of records that stand."""
        return self._blobs_of(history.standing(), history) - history.erased

    def required(self, history: History) -> set[str]:
        """Those that a copy must have. Its reader cannot know which of the others tell of a secret subject."""
        secret = {revision.name for revision in secret_revisions(history)}
        if self.layout < 3 or not secret:
            return self.released(history)
        # A blob that a secret campaign needs can have the very bytes of one that an open campaign must keep back.
        others = (id for id, record in history.standing().items() if getattr(record, "campaign", None) not in secret)
        needed = {blob for id in others for blob in needed_blobs(history, id)}
        return self.released(history) & needed | self._replace(scope="summary-only").released(history)

    def permitted(self, history: History) -> set[str]:
        """0.1.0 let out more of what is withdrawn. That is no damage to its copies."""
        return self.released(history) if self.layout > 1 else self._blobs_of(dict(history.records), history)

    def _blobs_of(self, records: dict[str, AnyRecord], history: History) -> set[str]:
        """A source file never goes out, even attached to a run. Nor does a result file of a secret campaign."""
        secret = {revision.name for revision in secret_revisions(history)}
        everything = history.records.values()
        private = {blob for each in everything if isinstance(each, Campaign) for blob in each.sources}
        secret_results = {
            blob for each in everything if isinstance(each, Run) and each.campaign in secret for blob in each.files
        }
        private |= secret_results
        for run in (each for each in everything if isinstance(each, Run) and each.other_replies):
            if not secret_results.isdisjoint(run.files):  # its other replies are then to the secret subjects
                private.update(filter(None, [run.other_replies]))
        blobs = set()
        for id, record in records.items():
            released = RELEASED["summary-only" if getattr(record, "campaign", None) in secret else self.scope]
            if self.layout == 1 or (self.with_history and self.layout == 2):
                pointers = record.pointers()
            else:
                pointers = (_past_pointers if self.with_history else _present_pointers)(history, id, record)
            for _, blob, target in pointers:
                if target in released and not (target is Target.RESULT and blob in private):
                    blobs.add(blob)
        return blobs
