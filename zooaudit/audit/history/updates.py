"""Each time that a campaign's results were replaced, and what caused it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf
from typing import NamedTuple

from zooaudit.ledger import Event, Ledger
from zooaudit.ledger.history import is_of
from zooaudit.records import Acceptance, Baselines, Cohort, Inputs, Rule, Scores
from zooaudit.spelling.wording import series

PARTS = {
    "subjects": "cohort",
    "references": "reference labels",
    "responses": "volunteer responses",
    "consensus": "consensus",
}


@dataclass
class Update:
    """The results that one command stored."""

    first: Event
    acceptance: Acceptance | None = None  # only `recompute --accept` writes one, and not in format 1
    baselines: Event[Baselines] | None = None
    scores: list[Event[Scores]] = field(default_factory=list)

    @property
    def figures(self) -> list[Event[Baselines | Scores]]:
        return [*filter(None, [self.baselines]), *self.scores]


def updates(events: list[Event]) -> Iterator[Update]:
    """Of one campaign's events. A command's entries are adjacent: its acceptance, its baselines, its scores."""
    current, end = None, 0
    for event in events:
        acceptance = event.record if isinstance(event.record, Acceptance) and not event.is_superseded else None
        if not (acceptance or event.is_result):
            continue
        is_second_baselines = isinstance(event.record, Baselines) and current and current.figures
        if current is None or acceptance or is_second_baselines or event.position != end + 1:
            yield from [current] if current and current.figures else []
            current = Update(event, acceptance)
        if is_of(event, Baselines):
            current.baselines = event
        elif is_of(event, Scores):
            current.scores.append(event)
        end = event.position
    yield from [current] if current and current.figures else []


class Revised(NamedTuple):
    by_maintainers: bool
    by_readers: bool


def revised_since(ledger: Ledger, stored: Event[Baselines | Scores], until: float = inf) -> Revised:
    """Who changed the frozen data after those figures were stored, and before that position?"""
    history, rule, by_readers = ledger.history, ledger.get(stored.record.rule, Rule), set()
    for event in takewhile(lambda event: event.position > stored.position, history.revisions(stored.record.campaign)):
        if event.before and event.position < until:
            old, new = (ledger.get(each.record.cohort, Cohort) for each in (event.before, event))
            if event.id in history.corrections or Inputs.of(old, rule, "") != Inputs.of(new, rule, ""):
                by_readers.add(event.id in history.corrections)
    return Revised(False in by_readers, True in by_readers)


def causes(ledger: Ledger, update: Update) -> list[str]:
    """Why these results took the place of earlier ones. Empty for the first."""
    earlier = [(event.before, event.record) for event in update.figures if event.before]
    if not earlier:
        return []
    changed = {part for old, new in earlier for part in ledger.inputs(new).changed_from(ledger.inputs(old.record))}
    oldest = min((old for old, _ in earlier), key=lambda event: event.position)
    found = ["another rule"] if "rule" in changed else []
    is_reread = update.acceptance is not None and update.acceptance.reread
    if (parts := [words for part, words in PARTS.items() if part in changed]) and (
        not is_reread or revised_since(ledger, oldest, update.first.position).by_maintainers
    ):
        found.append(f"changed {series(parts)}")
    if is_reread:
        found.append("the software, which now reads the same evidence differently")
    elif not found and "code" in changed:
        is_same = all(old.record.means == new.means and old.record.exact == new.exact for old, new in earlier)
        found.append("new scoring code, which moved no figure" if is_same else "the software, which moved the figures")
    return found
