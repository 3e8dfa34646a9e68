"""Two runs, rules or cohorts: what changed, what did not, and which subjects moved."""

import inspect
from itertools import starmap
from typing import Literal

from msgspec import Struct

from zooaudit.audit.figures.cohort import FrozenCohort, changed_subjects
from zooaudit.audit.figures.moves import Moves, moves
from zooaudit.audit.figures.paired import paired
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.figures.withheld import HISTORY, withholds, withholds_campaign
from zooaudit.audit.history.names import find, path_of
from zooaudit.audit.history.summaries import stated, stated_lists
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.frozen import Reply
from zooaudit.ledger import Event, Ledger, open_ledger
from zooaudit.ledger.history import is_of
from zooaudit.records import AnyRecord, Campaign, Cohort, Rule, Run
from zooaudit.scoring import scorers
from zooaudit.scoring.answer_reader import comparable
from zooaudit.scoring.figures import AnyFigure
from zooaudit.spelling import canonical, exact_json
from zooaudit.spelling.fraction_text import spell

_COMPARABLE: list[type[AnyRecord]] = [Run, Rule, Cohort, Campaign]
type Facts = dict[str, str | None]


class FigureChange(Struct, frozen=True):
    """On the subjects that both sides cover. With none, it has no values."""

    before: str | None
    after: str | None
    difference: str | None
    interval: tuple[float, float] | None  # 95%, paired over subjects
    moved: Moves
    not_asked: int = 0  # subjects left out, since a run was not asked them


class Diff(Outcome, frozen=True):
    """A difference is no finding, so `ok` is always true."""

    kind: Literal["runs", "rules", "cohorts"]
    before: str
    after: str
    changed: dict[str, tuple[str | None, str | None]]
    unchanged: list[str]
    figures: dict[str, FigureChange] = {}
    subjects: dict[str, list[str]] = {}  # by what happened to them
    sources: tuple[str, str] | None = None  # the scorers', for rules
    notes: list[str] = []  # what a published copy did not allow


def _not_compared(ledger: Ledger, *sides: Run | Cohort) -> list[str]:
    if not any(withholds(ledger, side) for side in sides):
        return []
    why = "It is summary-only." if any(withholds_campaign(ledger, side.campaign) for side in sides) else HISTORY
    return [f"Only the records were compared: this copy withholds the subjects' data of a {sides[0].kind}. {why}"]


def _sort(before: Facts, after: Facts) -> tuple[dict[str, tuple[str | None, str | None]], list[str]]:
    pairs = {key: (before.get(key), after.get(key)) for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}, [
        key for key, (a, b) in pairs.items() if a == b and a
    ]


def _change(before: AnyFigure, after: AnyFigure, data: FrozenCohort) -> FigureChange:
    if not (before.means and after.means):
        assert before.exact is not None and after.exact is not None
        return FigureChange(spell(before.exact), spell(after.exact), spell(after.exact - before.exact), None, Moves())
    if (pair := paired(after.means, before.means, data.groups)) is None:
        return FigureChange(None, None, None, None, Moves(), data.record.size)
    return FigureChange(
        spell(pair.second),
        spell(pair.first),
        spell(pair.difference),
        (pair.interval.low, pair.interval.high) if pair.interval else None,
        moves(before.means, after.means, data, data),
        data.record.size - pair.subjects,
    )


def _differing(before: dict[str, list[str]], after: dict[str, list[str]]) -> list[str]:
    return sorted(subject for subject in before.keys() & after.keys() if before[subject] != after[subject])


def _runs(view: CampaignView, first: Event[Run], second: Event[Run]) -> Diff:
    def facts(run: Run) -> Facts:
        files = {"result files": " ".join(run.files), "attachments": " ".join(run.attachments) or None}
        return (
            {"model": run.model, "date": run.date, "replies": " ".join(filter(None, [run.replies, run.other_replies]))}
            | files
            | {"entrant": run.entrant, "retried": str(run.retried) if run.retried else None}
            | dict(run.version)
            | {f"digest of {name}": digest for name, digest in run.hidden}
            | {f"setting {k}": v for k, v in run.settings}
        )

    def answers(run: Run) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {subject: [] for subject in view.data.order}
        replies = list(starmap(Reply, view.replies(run).iter_rows()))
        for reply, answer in zip(replies, comparable(replies, view.grader.reader), strict=True):
            found.get(reply.subject, []).append(answer)
        return found

    a, b = first.record, second.record
    if notes := _not_compared(view.ledger, a, b):
        return Diff("runs", path_of(a), path_of(b), *_sort(facts(a), facts(b)), notes=notes)
    figures = {f"score under {view.rule.name}": _change(view.score(first), view.score(second), view.data)}
    subjects = {"other answer": _differing(answers(a), answers(b))}
    return Diff("runs", path_of(a), path_of(b), *_sort(facts(a), facts(b)), figures, subjects)


def _rules(view: CampaignView, first: Event[Rule], second: Event[Rule]) -> Diff:
    def results(rule: Event[Rule]) -> dict[str, AnyFigure]:
        under = view.under(rule).scorable()
        return {**under.run_figures, **under.baselines}

    def source(rule: Rule) -> str:
        if rule.source:
            return view.ledger.blobs.read(rule.source).decode(errors="replace")
        return inspect.getsource(scorers.SCORERS[rule.scorer])

    def facts(rule: Rule) -> Facts:
        parameters = {
            f"parameter {key}": exact_json.dumps(value) for key, value in exact_json.loads(rule.parameters).items()
        }
        scorer = {
            "scorer": rule.scorer,
            "function": rule.function,
            "scorer's source": canonical.digest(source(rule).encode()),
        }
        return {"date": rule.date, "note": rule.note or None} | scorer | parameters

    before, after = results(first), results(second)
    figures = {name: _change(before[name], after[name], view.data) for name in before}
    a, b = first.record, second.record
    return Diff("rules", path_of(a), path_of(b), *_sort(facts(a), facts(b)), figures, sources=(source(a), source(b)))


def _cohorts(ledger: Ledger, first: Event, second: Event) -> Diff:
    def facts(event: Event, cohort: Cohort) -> Facts:
        found: Facts = {role: getattr(cohort, role) for role in cohort.points_to}
        found |= {"size": str(cohort.size), "items": str(cohort.items)}
        found |= {"aggregated tables": ", ".join(cohort.aggregated) or None}
        found |= {f"aggregate's {key}": value for key, value in cohort.aggregate.items()}
        if isinstance(first.record, Campaign) and isinstance(second.record, Campaign):
            campaign = ledger.get(event.id, Campaign)
            found |= stated(campaign) | {"rules": ", ".join(map(ledger.history.name_of, campaign.rules))}
            found |= {f"{what}s": "; ".join(texts) or None for what, texts in stated_lists(campaign).items()}
        return found

    before, after = (FrozenCohort(ledger, getattr(event.record, "cohort", event.id)) for event in (first, second))
    names = [f"{data.record.campaign} {data.id[:12]}" for data in (before, after)]
    changed, unchanged = _sort(facts(first, before.record), facts(second, after.record))
    notes = _not_compared(ledger, before.record, after.record)
    subjects = {} if notes else changed_subjects(before, after)
    return Diff("cohorts", names[0], names[1], changed, unchanged, subjects=subjects, notes=notes)


def diff(
    before: str, after: str, *, rule: str | None = None, run_code: bool = False, db: StrPath | None = None
) -> Diff:
    """Compare two runs, two rules, or two cohorts. Two revisions of a campaign are compared with their cohorts."""
    with open_ledger(db) as ledger:
        first, second = (find(ledger.history, name, *_COMPARABLE) for name in (before, after))
        if all(isinstance(event.record, Cohort | Campaign) for event in (first, second)):
            return _cohorts(ledger, first, second)
        if first.campaign and first.campaign == second.campaign:
            if is_of(first, Run) and is_of(second, Run):
                return _runs(CampaignView.of(ledger, first.campaign, rule, run_code), first, second)
            if is_of(first, Rule) and is_of(second, Rule):
                return _rules(CampaignView.of(ledger, first.campaign, rule, run_code), first, second)
        a, b = first.record, second.record
        raise AuditError(
            f"{before} is the {a.kind} {path_of(a)}, and {after} the {b.kind} {path_of(b)}. "
            "Name two runs or two rules of one campaign, or two cohorts."
        )
