"""What a command did to a draft of the ledger. It is meant for a pull request, so it holds only what may be public."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial

from msgspec import Struct

from zooaudit.audit.figures.claims import ClaimCheck, check_claims
from zooaudit.audit.figures.cohort import FrozenCohort, changed_subjects
from zooaudit.audit.figures.secrecy import hides_subjects
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.summaries import summary
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.record.partial import PartialCheck
from zooaudit.errors import AuditError, DamageError
from zooaudit.files import StrPath
from zooaudit.ledger import Ledger, locate, open_ledger, schema
from zooaudit.ledger.publication import is_secret
from zooaudit.records import Status
from zooaudit.scoring.baselines import BASELINES
from zooaudit.spelling.fraction_text import parse, spell

_EXAMPLES = 5


class NewRecord(Struct, frozen=True):
    kind: str
    campaign: str | None
    name: str | None
    summary: str


class Value(Struct, frozen=True):
    exact: str | None  # None for a run that was asked none of the subjects
    value: float | None
    answers: dict[Status, int] | None = None

    @classmethod
    def of(cls, exact: str | None, answers: dict[Status, int] | None = None) -> Value:
        return cls(exact, None if exact is None else float(parse(exact)), answers)


class FigureMove(Struct, frozen=True):
    before: Value | None  # as stored
    after: Value | None
    computed: bool = True  # if not, nothing is known of `after`


class ClaimMove(Struct, frozen=True):
    before: ClaimCheck | None
    after: ClaimCheck | None


class SubjectChange(Struct, frozen=True):
    count: int
    examples: list[str]


class CampaignMoves(Struct, frozen=True):
    name: str
    rule: str
    consensus_label: str | None
    stale: bool  # would the figures wait for `recompute --accept`?
    secret: bool | None  # what it would become, if that changes
    changed: list[str]
    subjects: dict[str, SubjectChange]  # by what would happen to them
    figures: dict[str, FigureMove]
    claims: list[ClaimMove]
    notes: list[str]  # why something could not be computed


class DryRun(Outcome, frozen=True):
    added: bool  # would anything be recorded?
    records: list[NewRecord]
    campaigns: list[CampaignMoves]
    partial: list[PartialCheck] = []
    shortened: list[str] = []
    passed_over: list[str] = []
    dry_run: bool = True


@contextmanager
def reading_or_empty(db: StrPath | None) -> Iterator[Ledger]:
    """Where the real command would create a ledger, an empty one in memory."""
    if (path := locate(db)).exists() and path.stat().st_size:
        with open_ledger(db) as ledger:
            yield ledger
    else:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            schema.migrate(connection)
            yield Ledger(connection)


def _stored(view: CampaignView | None, only_fitting: bool = False) -> dict[str, Value]:
    if view is None:
        return {}
    found = {}
    for name in view.runs:
        if (scores := view.stored_scores(name)) and (not only_fitting or view.fits(scores.record)):
            found[name] = Value.of(scores.record.exact, dict(scores.record.answers))
    if (baselines := view.stored_baselines) and (not only_fitting or view.fits(baselines.record)):
        found |= {name: Value.of(exact) for name, exact in baselines.record.exact.items()}
    return found


class _Comparison:
    def __init__(self, ledger: Ledger, draft: Ledger, name: str, run_code: bool) -> None:
        revision = ledger.history.campaigns.get(name)
        has_rule = revision and ledger.history.rules(revision.record)
        self.old = CampaignView.of(ledger, name, None, run_code) if has_rule else None
        self.new = CampaignView.of(draft, name, None, run_code)
        self.was_secret = is_secret(ledger.history, name)
        self.accepted = cache(lambda: Review.of(draft, name, None, run_code).view)  # as `recompute` would see it
        self.notes: dict[str, None] = {}

    def _attempt[T](self, work: Callable[[], T]) -> T | None:
        """What only the preview needs must not stop it: the real command would go through."""
        try:
            return work()
        except DamageError:
            raise
        except AuditError:  # whose message may quote a subject, a volunteer's label or a path
            self.notes[self._obstacle()] = None
            return None

    def _obstacle(self) -> str:
        if not self.new.is_recomputed:
            return "The rule was not run: an own scorer needs --run-code."
        if self.new.ledger.scope:
            return "This published copy may withhold what is needed. Use the original ledger."
        return "Once this is recorded, zooaudit recompute says why."

    def _computed(self, name: str, before: Value | None) -> FigureMove:
        figure = self.accepted().scorable().figure(name)
        after = Value.of(spell(figure.exact), getattr(figure, "answers", None)) if figure else None
        return FigureMove(before, after)

    def _figures(self) -> dict[str, FigureMove]:
        before, standing, moves = _stored(self.old), _stored(self.new, only_fitting=True), {}
        has_baselines = not standing.keys().isdisjoint(BASELINES)
        for name in [*self.new.runs, *BASELINES]:
            was = before.get(name)
            if name in standing or (name in BASELINES and has_baselines):
                move = FigureMove(was, standing.get(name))
            else:
                move = self._attempt(partial(self._computed, name, was)) or FigureMove(was, None, computed=False)
            if move.before or move.after or name in self.new.runs:
                moves[name] = move
        return moves

    def _claims(self) -> list[ClaimMove]:
        old = self.old
        sides = (check_claims(old) if old else [], check_claims(self.accepted()) if self.new.campaign.claims else [])
        remaining, moves = list(sides[0]), []
        for claim in sides[1]:
            alike = [each for each in remaining if (each.figure, each.value) == (claim.figure, claim.value)]
            was = next((each for each in alike if each.rule == claim.rule), alike[0] if alike else None)
            if was:
                remaining.remove(was)
            moves.append(ClaimMove(was, claim))
        return moves + [ClaimMove(claim, None) for claim in remaining]

    def _subjects(self) -> dict[str, SubjectChange]:
        """Only those of both cohorts are named: any other id may come from a column that was mapped by mistake."""
        if self.old is None or self.old.data.id == self.new.data.id:
            return {}
        is_hidden = any(hides_subjects(view.ledger, view.name) for view in (self.old, self.new))
        changed = changed_subjects(FrozenCohort(self.new.ledger, self.old.data.id), self.new.data)
        return {
            how: SubjectChange(len(ids), [] if is_hidden or how in ("added", "removed") else ids[:_EXAMPLES])
            for how, ids in changed.items()
            if ids
        }

    def moves(self, is_touched: bool) -> CampaignMoves:
        new, changed = self.new, self.new.changed_inputs
        return CampaignMoves(
            name=new.name,
            rule=new.rule.name,
            consensus_label=new.campaign.consensus_label,
            stale=bool(changed) or new.stored_baselines is None,
            secret=None if new.campaign.secret == self.was_secret else new.campaign.secret,
            changed=changed,
            subjects=self._attempt(self._subjects) or {},
            figures=self._figures(),
            claims=(self._attempt(self._claims) or []) if is_touched else [],
            notes=list(self.notes),
        )


def compare(ledger: Ledger, draft: Ledger, campaigns: list[str], run_code: bool) -> DryRun:
    history = draft.history
    records = [
        NewRecord(event.record.kind, event.campaign, getattr(event.record, "name", None), summary(history, event))
        for event in history.events[len(ledger.history.events) :]
    ]
    touched = {record.campaign for record in records}
    moves = [_Comparison(ledger, draft, name, run_code).moves(name in touched) for name in campaigns]
    return DryRun(bool(records), records, moves)
