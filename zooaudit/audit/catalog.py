"""What is in force today, worked out by replaying the history."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from zooaudit.answers import clean
from zooaudit.canonical import EMPTY_FILE
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.files import StrPath
from zooaudit.ledger import Ledger, Mode, open_ledger
from zooaudit.records import (
    AnyRecord,
    Archive,
    Baselines,
    Campaign,
    Check,
    Cohort,
    Inputs,
    Retraction,
    Rule,
    Run,
    Scores,
)

R = TypeVar("R")
Figures = TypeVar("Figures", Baselines, Scores)


class Held(NamedTuple, Generic[R]):
    id: str
    record: R


class Stored(NamedTuple, Generic[Figures]):
    figures: Figures
    position: int
    in_force: bool  # was their rule, when they were stored? Otherwise they were never the campaign's results


class Catalog:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.campaigns: dict[str, Held[Campaign]] = {}
        self.runs: defaultdict[str, dict[str, Held[Run]]] = defaultdict(dict)  # by campaign, then name
        self.archives: dict[str, Held[Archive]] = {}
        self.checks: dict[tuple[str, str], Check] = {}  # by archive and run
        self.baselines: defaultdict[str, list[Stored[Baselines]]] = defaultdict(list)  # by campaign
        self.scores: defaultdict[str, list[Stored[Scores]]] = defaultdict(list)  # by run
        self.withdrawn: dict[str, str] = {}  # with the reason
        self._in_force: dict[str, str | None] = {}  # each campaign's rule
        for entry in ledger.chain.entries:
            self._apply(entry.position, entry.record, ledger.chain.records[entry.record])

    def _apply(self, position: int, id: str, record: AnyRecord) -> None:
        self.withdrawn.pop(id, None)
        match record:
            case Scores():
                self.scores[record.run].append(self._as_stored(record, position))
            case Run():
                self.runs[record.campaign][record.name] = Held(id, record)
            case Baselines():
                self.baselines[record.campaign].append(self._as_stored(record, position))
            case Archive():
                self.archives[record.name] = Held(id, record)
            case Check():
                self.checks[record.archive, record.run] = record
            case Campaign():
                self.campaigns[record.name] = Held(id, record)
                self._update_rules()
            case Retraction():
                self.withdrawn[record.record] = record.reason
                self._remove(self.ledger.chain.records.get(record.record))
                self._update_rules()

    def _as_stored(self, figures: Figures, position: int) -> Stored[Figures]:
        return Stored(figures, position, figures.rule == self._in_force.get(figures.campaign))

    def _remove(self, gone: AnyRecord | None) -> None:
        match gone:
            case Run():
                self.runs[gone.campaign].pop(gone.name, None)
            case Archive():
                self.archives.pop(gone.name, None)
            case Campaign():
                self.campaigns.pop(gone.name, None)
                self.baselines.pop(gone.name, None)

    def _update_rules(self) -> None:
        self._in_force = {
            name: next((id for id in reversed(campaign.rules) if id not in self.withdrawn), None)
            for name, (_, campaign) in self.campaigns.items()
        }

    def add(self, record: AnyRecord) -> str:
        id = self.ledger.append(record)
        self._apply(len(self.ledger.chain.entries), id, record)
        return id

    def campaign(self, name: str) -> Campaign:
        if clean(name) not in self.campaigns:
            hint = nearest(name, self.campaigns) if self.campaigns else "Start with `zooaudit record campaign DIR`."
            raise AuditError(f"The ledger has no campaign {name!r}. {hint}")
        return self.campaigns[clean(name)].record

    def cohort(self, campaign: Campaign) -> Cohort:
        return self.ledger.get(campaign.cohort, Cohort)

    def rules(self, campaign: Campaign) -> list[Held[Rule]]:
        """Those not withdrawn. The last is in force."""
        return [Held(id, self.ledger.get(id, Rule)) for id in campaign.rules if id not in self.withdrawn]

    def rule(self, campaign: Campaign, name: str | None = None) -> Held[Rule]:
        rules = {rule.record.name: rule for rule in self.rules(campaign)}
        if not rules:
            raise AuditError(
                f"Every rule of {campaign.name} is withdrawn. Put a new one in campaign.toml, and run "
                "`zooaudit record campaign` again."
            )
        if name is not None and name not in rules:
            raise AuditError(f"{campaign.name} has no rule {name!r}. {nearest(name, rules)}")
        return rules[name or list(rules)[-1]]

    def stored(self, history: list[Stored[Figures]], rule: Held[Rule]) -> Figures | None:
        """For the rule in force, the results as they last stood; for another, the latest under its name."""
        if rule.id == self._in_force[rule.record.campaign]:
            found = [each.figures for each in history if each.in_force]
        else:
            found = [
                each.figures for each in history if self.ledger.get(each.figures.rule, Rule).name == rule.record.name
            ]
        return found[-1] if found and found[-1].cohort not in self.withdrawn else None

    def inputs(self, figures: Baselines | Scores) -> Inputs:
        return Inputs.of(self.ledger.get(figures.cohort, Cohort), self.ledger.get(figures.rule, Rule), figures.code)

    def twins(self, run: Run) -> list[str]:
        """The campaign's other runs that have one of the same result files."""
        files = set(run.files) - {EMPTY_FILE}
        others = self.runs[run.campaign].values()
        return [other.name for _, other in others if other.name != run.name and not files.isdisjoint(other.files)]

    def _named(self) -> Iterator[tuple[str, Held[Any]]]:
        for name, campaign in self.campaigns.items():
            yield name, campaign
            members: list[Held[Any]] = [*self.rules(campaign.record), *self.runs[name].values()]
            for held in members:
                yield f"{name}/{held.record.name}", held
        yield from self.archives.items()

    def find(self, query: str, *kinds: type[Any]) -> Held[Any]:
        """By name, CAMPAIGN/NAME or a prefix of the id; last of all, a withdrawn record by its name."""
        query, records = clean(query), self.ledger.chain.records
        named = [(path, held) for path, held in self._named() if not kinds or isinstance(held.record, kinds)]
        every = [Held[Any](id, record) for id, record in records.items() if not kinds or isinstance(record, kinds)]
        is_prefix = re.fullmatch("[0-9a-f]{4,64}", query.lower())
        found = (
            [held for path, held in named if query in (path, held.record.name)]
            or [held for held in every if is_prefix and held.id.startswith(query.lower())]
            or [
                held
                for held in every
                if held.id in self.withdrawn
                and hasattr(held.record, "name")
                and query in (held.record.name, path_of(held.record))
            ][-1:]
        )
        if len(found) == 1:
            return found[0]
        if found:
            options = listed(f"{held.record.kind} {path_of(held.record)} {held.id[:12]}" for held in found)
            raise AuditError(f"{query!r} could be {options}. Name it as CAMPAIGN/NAME, or by its id.")
        what = " or ".join(kind.__name__.lower() for kind in kinds) or "record"
        raise AuditError(
            f"The ledger has no {what} {query!r}. {nearest(query, (held.record.name for _, held in named))}"
        )


def path_of(record: AnyRecord) -> str:
    return "/".join(filter(None, (getattr(record, "campaign", None), getattr(record, "name", None))))


@contextmanager
def open_catalog(db: StrPath | None, mode: Mode = "read") -> Iterator[Catalog]:
    with open_ledger(db, mode) as ledger:
        yield Catalog(ledger)
