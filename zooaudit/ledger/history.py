"""The one replay of a ledger's entries: what happened, what is in force, and what is withdrawn.

It needs no storage. The log, the reports, the timeline and what is published all read it, so they cannot disagree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Final, TypeGuard, cast

from zooaudit.ledger.chain import Entry
from zooaudit.records import (
    AnyRecord,
    Archive,
    Baselines,
    Campaign,
    Check,
    Erasure,
    Merge,
    Rereading,
    Retraction,
    Rule,
    Run,
    Scores,
    Target,
)


class Event[R = AnyRecord]:
    """An entry, with what it meant when it was made."""

    _before: Event[R] | None = None
    cohort: str | None = None  # the campaign's, when this state of a run was recorded
    is_result = False  # figures are the campaign's results only if they were for its rule and cohort in force
    is_merged = False  # another ledger recorded it first
    is_superseded = False  # merged as history only, since this ledger had done the same, or had the last word
    is_repeat = False  # and its record was here already

    def __init__(self, entry: Entry, record: R, campaign: str | None, rule: str | None) -> None:
        self.position, self.time, self.id = entry.position, entry.time, entry.record
        self.record: Final = record
        self.campaign = campaign  # None for a result archive, which can concern several
        self.rule_before = self.rule_after = rule  # the id of the campaign's rule in force

    @property
    def before(self) -> Event[R] | None:
        """The revision, reading, verdict or results that it follows."""
        return self._before


def is_of[R](event: Event, kind: type[R]) -> TypeGuard[Event[R]]:
    return isinstance(event.record, kind)


def of_kind[R](kind: type[R], events: Iterable[Event]) -> list[Event[R]]:
    return [event for event in events if is_of(event, kind)]


class Groups[G](defaultdict[str, G]):
    """A missing group is empty. Asking for it does not add it, so reading a history never changes it."""

    def __missing__(self, key: str) -> G:
        return cast(Callable[[], G], self.default_factory)()


class History:
    def __init__(self, entries: Iterable[Entry], records: Mapping[str, AnyRecord]) -> None:
        self.records = records
        self.events: list[Event] = []
        self.latest: dict[str, Event] = {}  # by record
        self.by_campaign: Groups[list[Event]] = Groups(list)
        self.every_run: list[Run] = []  # withdrawn and superseded ones too

        # What is in force.
        self.campaigns: dict[str, Event[Campaign]] = {}
        self.runs: Groups[dict[str, Event[Run]]] = Groups(dict)  # by campaign, then name
        self.archives: dict[str, Event[Archive]] = {}
        self.checks: Groups[dict[str, Event[Check]]] = Groups(dict)  # by archive, then run
        self.baselines: Groups[list[Event[Baselines]]] = Groups(list)  # by campaign
        self.scores: Groups[list[Event[Scores]]] = Groups(list)  # by run, with its earlier readings'
        self.rereadings: dict[str, Rereading] = {}  # by the record that was read again
        self.corrections: set[str] = set()  # the records that a rereading made

        self.erased: set[str] = set()  # blobs
        self.forgotten: set[str] = set()  # the records that do without their originals

        self.withdrawn: dict[str, str] = {}  # the records that a retraction names, with its reason
        self._gone: set[str] = set()  # those, and what went with them
        self._revisions: dict[str, Event[Campaign]] = {}  # withdrawn campaigns too
        self._variants: defaultdict[tuple[str, str], list[str]] = defaultdict(list)  # of a rule's note or date
        self._merge: tuple[range, set[int]] = range(0), set()  # the positions of its events, and of superseded ones
        self._recordings: Groups[Groups[list[Event[Run]]]] = Groups(lambda: Groups(list))  # by campaign, then file
        self._derived: dict[object, object] = {}
        for entry in entries:
            if entry.record in records:  # `verify` replays damaged chains too
                self.apply(entry)

    def apply(self, entry: Entry) -> Event:
        self._derived.clear()
        record = self.records[entry.record]
        campaign = _campaign_of(self.records.get(record.record) if isinstance(record, Retraction) else record)
        rule, (merged, superseded) = self._rule_in_force(campaign), self._merge
        event: Event = Event(entry, record, campaign, rule)
        event.is_merged, event.is_superseded = event.position in merged, event.position in superseded
        if event.is_superseded:
            self._shelve(event)
        else:
            self._take_effect(event)
            self.latest[event.id] = event
        if isinstance(record, Scores) and self.events and (run := self.events[-1]).id == record.run:
            run.cohort = record.cohort  # for a merged run, that is not this ledger's
        self.events.append(event)
        if is_of(event, Run):
            self.every_run.append(event.record)
            for file in self._new_files(event.record):
                self._recordings.setdefault(event.record.campaign, Groups(list)).setdefault(file, []).append(event)
        if campaign is not None:
            self.by_campaign.setdefault(campaign, []).append(event)
        return event

    def _shelve(self, event: Event) -> None:
        """It changes nothing that is in force. A record that comes only in this way does not stand."""
        if event.id in self.latest:
            event.is_repeat = True
            return
        self.latest[event.id] = event
        self._gone.add(event.id)
        if isinstance(record := event.record, Rule):
            self._variants[record.campaign, record.scoring].append(event.id)
        if isinstance(record, Retraction) and record.record in self._gone:
            self.withdrawn.setdefault(record.record, record.reason)

    def _take_effect(self, event: Event) -> None:
        self.withdrawn.pop(event.id, None)
        self._gone.discard(event.id)
        self.forgotten.discard(event.id)
        if is_of(event, Check):  # the commonest kinds first
            self._check(event)
        elif is_of(event, Scores):
            self._store(event, self.scores.setdefault(event.record.run, []))
        elif is_of(event, Baselines):
            self._store(event, self.baselines.setdefault(event.record.campaign, []))
        elif is_of(event, Run):
            self._run(event)
        elif is_of(event, Archive):
            self.archives[event.record.name] = event
        elif is_of(event, Campaign):
            self._revise(event)
            event.rule_after = self._rule_in_force(event.campaign)
        else:
            self._note(event)

    def _note(self, event: Event) -> None:
        """The kinds that say something of other records."""
        match record := event.record:
            case Rule():
                variants = self._variants[record.campaign, record.scoring]
                event._before = self.latest[variants[-1]] if variants else None
                variants.append(event.id)
                self._gone.add(event.id)  # until a revision lists it
            case Rereading():
                self.rereadings[record.record] = record
                self.corrections.update(filter(None, [record.correction]))
            case Retraction() if record.record in self.latest:
                self._withdraw(self.latest[record.record], record.reason)
                event.rule_after = self._rule_in_force(event.campaign)
            case Erasure():
                self.erased.update(record.blobs)
                self.forgotten.update(record.records)
            case Merge() if not event.is_merged:  # the other side's own merges come along, and mean nothing here
                first = event.position + 1
                self._merge = range(first, first + record.taken), {first + at for at in record.superseded}

    def _check(self, event: Event[Check]) -> None:
        checks, reading = self.checks.setdefault(event.record.archive, {}), self.latest.get(event.record.run)
        while reading and reading.id not in checks:
            reading = reading.before
        event._before, checks[event.record.run] = checks[reading.id] if reading else None, event

    def _run(self, event: Event[Run]) -> None:
        run = event.record
        event._before = self.runs[run.campaign].get(run.name)
        self.runs.setdefault(run.campaign, {})[run.name] = event
        if event.before:
            self.scores[event.id] = list(self.scores[event.before.id])
        if event.before and event.before.record.continues == run.continues:  # the same files, read again
            event.cohort = event.before.cohort
        elif run.campaign in self.campaigns:
            event.cohort = self.campaigns[run.campaign].record.cohort

    def _store[F: (Baselines, Scores)](self, event: Event[F], earlier: list[Event[F]]) -> None:
        before, present = (
            next((e for e in reversed(earlier) if e.is_result), None),
            self.campaigns.get(event.record.campaign),
        )
        fits = present is not None and (event.record.rule, event.record.cohort) == (
            event.rule_after,
            present.record.cohort,
        )
        # A merged run's first score is its result, though a stale one if the campaign has moved on here.
        event.is_result = fits or (event.is_merged and before is None)
        event._before = before if event.is_result else None
        earlier.append(event)

    def _revise(self, event: Event[Campaign]) -> None:
        name = event.record.name
        event._before = self._revisions.get(name)
        self.campaigns[name] = self._revisions[name] = event
        for rule in self.rules(event.record):  # they may have gone with the campaign, or with a variant
            self._gone.difference_update(self._variants[name, rule.record.scoring])

    def _withdraw(self, target: Event, reason: str) -> None:
        self.withdrawn[target.id] = reason
        self._gone.add(target.id)
        match record := target.record:
            case Run():
                self._gone.update(self.readings_of(target))
                if self.runs[record.campaign].get(record.name) is target:
                    del self.runs[record.campaign][record.name]
            case Archive() if self.archives.get(record.name) is target:
                del self.archives[record.name]
            case Rule():
                self._gone.update(self._variants[record.campaign, record.scoring])
            case Campaign() if self._revisions.get(record.name) is target:
                self.campaigns.pop(record.name, None)
                self.runs.pop(record.name, None)
                # A verdict stands or falls with its run, which may be recorded again.
                self._gone.update(e.id for e in self.by_campaign[record.name] if not isinstance(e.record, Check))

    def _rule_in_force(self, name: str | None) -> str | None:
        for id in reversed(self.campaigns[name].record.rules) if name in self.campaigns else ():
            if id not in self.withdrawn:
                return id
        return None

    def event[R](self, id: str, kind: type[R]) -> Event[R]:
        """The latest of a record that is known to be there."""
        event = self.latest[id]
        assert is_of(event, kind)
        return event

    def derived[T](self, derive: Callable[[History], T]) -> T:
        """What follows from the whole history is worked out once, until there is another entry."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(T, self._derived[derive])

    def rules(self, campaign: Campaign) -> list[Event[Rule]]:
        """Those that are not withdrawn. The last is in force."""
        listed = (self.latest.get(id) for id in campaign.rules if id not in self.withdrawn)
        return [event for event in listed if event and is_of(event, Rule)]

    def revisions(self, campaign: str) -> Iterator[Event[Campaign]]:
        """Those that took effect, the latest first."""
        revision = self._revisions.get(campaign)
        while revision:
            yield revision
            revision = revision.before

    def follows_withdrawal(self, revision: Event[Campaign]) -> bool:
        """Was the campaign withdrawn between the revision before and this one?"""
        between = self.events[revision.before.position : revision.position] if revision.before else []
        effective = (event for event in between if not event.is_superseded)
        withdrawn = (event.record.record for event in effective if isinstance(event.record, Retraction))
        return revision.before is not None and revision.before.id in withdrawn

    def withdrawn_variant(self, rule: Rule) -> str | None:
        """Why this rule was withdrawn, if it was: perhaps under another note or date."""
        reasons = (self.withdrawn.get(id) for id in reversed(self._variants.get((rule.campaign, rule.scoring), [])))
        return next(filter(None, reasons), None)

    def runs_in_force(self) -> list[Event[Run]]:
        """Of every campaign."""
        return [run for by_name in self.runs.values() for run in by_name.values()]

    def readings_of(self, run: Event) -> list[str]:
        """The run's id, and those that it had before it was continued, or its files were read again."""
        return [run.id, *(self.readings_of(run.before) if run.before else [])]

    def states_of(self, run: Event[Run]) -> list[Event[Run]]:
        """As it was first recorded, and after each continuation up to this one."""
        states = [run]
        while (earlier := self.latest.get(states[-1].record.continues or "")) and is_of(earlier, Run):
            states.append(earlier)
        return states[::-1]

    def _new_files(self, run: Run) -> set[str]:
        earlier = self.records.get(run.continues or "")
        return run.filled_files.difference(earlier.files if isinstance(earlier, Run) else ())

    def _is_only_a_retry(self, run: Run) -> bool:
        """Of subjects that the run had been asked already, whatever the cohort had become."""
        earlier = self.records.get(run.continues or "")
        return isinstance(earlier, Run) and earlier.asked_later == run.asked_later

    def recordings_of(self, run: Run, file: str) -> list[Event[Run]]:
        """Each time that a run of its campaign brought that file, the first first. No merge changes their order."""

        def order(event: Event[Run]) -> tuple[str, int, str | None]:
            return event.time, getattr(self.records.get(event.cohort or ""), "size", 0), event.cohort

        return sorted((event for event in self._recordings[run.campaign][file] if event.cohort), key=order)

    def asked(self, run: Event[Run]) -> set[str]:
        """The cohorts whose subjects it had to answer: those in force when each of its files was first recorded."""
        asking = (state.record for state in self.states_of(run) if not self._is_only_a_retry(state.record))
        firsts = (e for state in asking for file in self._new_files(state) for e in self.recordings_of(state, file)[:1])
        found = {first.cohort for first in firsts if not self._is_only_a_retry(first.record)}
        return set(filter(None, found or [run.cohort]))

    def scored_as_asked(self, scores: Event[Scores]) -> set[str]:
        """What `asked` was taken to be for these scores."""
        if scores.record.asked:
            return set(scores.record.asked)
        entries = (event for event in reversed(self.events[: scores.position]) if event.id == scores.record.run)
        return {next((run.cohort for run in entries if run.cohort), scores.record.cohort)}

    def stands(self, id: str) -> bool:
        """It is not withdrawn, and rests on nothing that is."""
        if id in self._gone or id not in self.records:
            return False
        return all(self.stands(basis) for _, basis, target in self.records[id].pointers() if target is Target.BASIS)

    def standing(self) -> dict[str, AnyRecord]:
        return {id: self.records[id] for id in self.latest if self.stands(id)}

    def stored[F: (Baselines, Scores)](self, figures: list[Event[F]], rule: Event[Rule]) -> Event[F] | None:
        """For the rule in force, the results as they last stood; for another, the latest under its name."""
        if rule.id == self._rule_in_force(rule.campaign):
            found = (event for event in reversed(figures) if event.is_result)
        else:
            found = (event for event in reversed(figures) if self.name_of(event.record.rule) == rule.record.name)
        last = next(found, None)
        return last if last and self._gone.isdisjoint([last.id, last.record.cohort]) else None

    def name_of(self, id: str) -> str:
        record = self.records.get(id)
        return getattr(record, "name", None) or f"{record.kind if record else 'record'} {id[:12]}"

    def twins(self, campaign: str) -> dict[str, list[str]]:
        """For each of a campaign's runs, the others that have one of the same result files."""
        runs, by_file = list(self.runs[campaign].items()), defaultdict[str, list[int]](list)
        for at, (_, run) in enumerate(runs):
            for file in run.record.filled_files:
                by_file[file].append(at)
        return {
            name: [runs[other][0] for other in sorted({n for file in run.record.files for n in by_file[file]} - {at})]
            for at, (name, run) in enumerate(runs)
        }

    def concerned_by(self, archive: Event[Archive]) -> set[str]:
        """The campaigns that an archive has a file of. If it has none, all that have a run of its date or before."""
        return {check.record.campaign for check in self.checks[archive.id].values() if check.record.related} or {
            name for name, runs in self.runs.items() if any(r.record.date <= archive.record.date for r in runs.values())
        }

    def timeline(self, campaign: str) -> list[Event]:
        """A campaign's events, with those of the archives that may concern it."""
        others = [event for event in self.events if event.campaign is None]
        archives = {e.id for e in of_kind(Archive, others) if campaign in self.concerned_by(e)}
        concerning = [event for event in others if getattr(event.record, "record", event.id) in archives]
        own = [
            event
            for event in self.by_campaign.get(campaign, [])
            if not isinstance(event.record, Check) or event.record.archive in archives
        ]
        return sorted(own + concerning, key=lambda event: event.position)


def _campaign_of(record: AnyRecord | None) -> str | None:
    return record.name if isinstance(record, Campaign) else getattr(record, "campaign", None)
