"""The rows of a report's history: the events that a reader would ask about, with the figures as they stood."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.summaries import (
    earlier_verdict,
    is_carried_over,
    revision_changes,
    subjects_in_words,
    summary,
)
from zooaudit.audit.history.updates import Update, causes, updates
from zooaudit.ledger import Event
from zooaudit.ledger.history import is_of
from zooaudit.ledger.publication import is_on_present_data
from zooaudit.records import Acceptance, Archive, Campaign, Check, Erasure, Rereading, Retraction, Rule, Run
from zooaudit.scoring.baselines import label
from zooaudit.spelling.canonical import identify
from zooaudit.spelling.wording import not_asked, series

MOST_EVENTS = 60
_MOST_RUNS = 20


class FigureThen(NamedTuple):
    label: str
    before: str | None
    after: str | None  # None for a baseline that is no longer defined


class ReportEvent(NamedTuple):
    position: int
    recorded_at: str
    kind: str
    summary: str
    name: str | None = None
    date: str | None = None
    withdrawn: bool = False
    figures: list[FigureThen] = []
    more_figures: int = 0
    id: str = ""  # of its record


def _subjects(view: CampaignView, acceptance: Acceptance, summary_only: bool) -> Iterator[str]:
    """A report goes out, so it names subjects only while a default copy of the ledger would."""
    history, ids = view.history, dict[str, list[str]]()
    goes_out = not summary_only and history.stands(identify(acceptance)) and is_on_present_data(history, acceptance)
    if acceptance.examples and goes_out:
        ids = msgspec.json.decode(view.ledger.blobs.read(acceptance.examples), type=dict[str, list[str]])
    for change, count in sorted(acceptance.subjects.items()):
        some = ids.get(change, [])
        examples = f" ({', '.join(some)}{', …' if count > len(some) else ''})" if some else ""
        yield subjects_in_words(change, count) + examples


def _consensus_label(view: CampaignView, position: int) -> str | None:
    """As the campaign had it then, for it may have been another aggregate."""
    return next(each for each in view.history.revisions(view.name) if each.position < position).record.consensus_label


def _update(view: CampaignView, update: Update, shown_runs: set[str], summary_only: bool) -> ReportEvent:
    history, figures = view.history, list[FigureThen]()
    scores = sorted(update.scores, key=lambda event: history.name_of(event.record.run) not in shown_runs)
    for event in scores[:_MOST_RUNS]:
        before = event.before.record.exact if event.before else None
        figures.append(
            FigureThen(history.name_of(event.record.run) + not_asked(event.record.answers), before, event.record.exact)
        )
    if baselines := update.baselines:
        old, new = baselines.before.record.exact if baselines.before else frozendict(), baselines.record.exact
        consensus = _consensus_label(view, baselines.position)
        figures += [FigureThen(label(name, consensus), old.get(name), new.get(name)) for name in sorted(old | new)]
    sentences = [f"under {history.name_of(update.figures[0].record.rule)}"]
    if changed := causes(view.ledger, update):
        sentences.append(f"Cause: {series(changed)}")
    if update.acceptance and (subjects := list(_subjects(view, update.acceptance, summary_only))):
        sentences.append("; ".join(subjects))
    if update.acceptance and update.acceptance.reason:
        sentences.append(f"Reason given: “{update.acceptance.reason}”")
    first, more = update.first, len(scores[_MOST_RUNS:])
    said = ". ".join(sentences)
    return ReportEvent(first.position, first.time, "results", said, figures=figures, more_figures=more, id=first.id)


def _event(view: CampaignView, event: Event) -> ReportEvent | None:
    history, record = view.history, event.record
    if event.is_repeat:
        return None
    row = ReportEvent(event.position, event.time, record.kind, summary(history, event), id=event.id)
    match record:
        case Rule() | Run() | Archive():
            return row._replace(name=record.name, date=record.date, withdrawn=event.id in history.withdrawn)
        case Campaign() if is_of(event, Campaign) and event.before and event.id not in history.corrections:
            again = ["recorded again after it was withdrawn"] if history.follows_withdrawal(event) else []
            changes = again + revision_changes(history, event)
            return row._replace(summary="; ".join(changes)) if changes else None
        case Rereading() if record.correction:
            return row._replace(kind="software")
        case Check() if earlier_verdict(history, event):
            return row._replace(kind="verdict")
        case Erasure():
            return row
        case Retraction() if not is_carried_over(history, event):
            return row
    return None


def events(view: CampaignView, shown_runs: list[str], summary_only: bool) -> tuple[list[ReportEvent], int]:
    """The latest, in the order of recording, and how many more there are. Runs give way first."""
    timeline, shown = view.history.timeline(view.name), set(shown_runs[-_MOST_RUNS:])
    rows = {event.position: row for event in timeline if (row := _event(view, event))}
    pending: dict[int, Update] = {}
    for update in updates(timeline):
        run = rows.get(update.first.position - 1)
        if run and run.kind == "run" and not update.acceptance and len(update.figures) == len(update.scores) == 1:
            first = update.scores[0]  # stored as the run was recorded
            under = f"Score under {view.history.name_of(first.record.rule)}"
            figure = FigureThen(under, first.before.record.exact if first.before else None, first.record.exact)
            rows[run.position] = run._replace(figures=[figure])
        else:
            pending[update.first.position] = update

    def importance(position: int) -> tuple[bool, int]:
        row = rows.get(position)
        return not (row and row.kind == "run" and row.name not in shown), position

    kept = sorted(sorted([*rows, *pending], key=importance)[-MOST_EVENTS:])
    found = [rows.get(position) or _update(view, pending[position], shown, summary_only) for position in kept]
    return found, len(rows) + len(pending) - len(kept)
