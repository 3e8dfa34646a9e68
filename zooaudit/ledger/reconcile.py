"""How two histories that diverged fit together. It needs no storage.

Each campaign, run and archive name, and each rule and cohort, is decided by itself: the side that has the last
word on it wins, and the other side's events about it are kept as history only.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from copy import replace
from dataclasses import dataclass
from typing import NamedTuple

from zooaudit.ledger.chain import Entry
from zooaudit.ledger.history import Event, History
from zooaudit.records import AnyRecord, Archive, Campaign, Cohort, Erasure, Merge, Retraction, Rule, Run
from zooaudit.spelling import canonical


class Topic(NamedTuple):
    kind: str
    campaign: str | None
    name: str  # for a rule or a cohort, its id


class Step(NamedTuple):
    position: int
    origin: str
    value: Hashable  # what stands under the topic afterwards; None if nothing does


class Side(NamedTuple):
    history: History
    origins: list[str]  # of each event: the id of the entry that first recorded it
    known: Collection[str]  # the ids of all entries that it has, or has merged


@dataclass(frozen=True)
class Plan:
    taken: list[Event]
    superseded: list[int]  # those among them that are kept as history only
    conflicts: list[Topic]


def _topic(event: Event) -> Topic | None:
    record = event.record
    if isinstance(record, Campaign | Run | Archive):
        return Topic(record.kind, event.campaign, record.name)
    return Topic(record.kind, event.campaign, event.id) if isinstance(record, Rule | Cohort) else None


def _courses(side: Side) -> dict[Topic, list[Step]]:
    history, courses, holders = side.history, defaultdict[Topic, list[Step]](list), dict[Topic, str]()
    for event, origin in zip(history.events, side.origins, strict=True):
        about = history.latest[event.record.record] if isinstance(event.record, Retraction) else event
        if event.is_superseded or not (topic := _topic(about)):
            continue
        if about is event:
            holders[topic] = event.id
            courses[topic].append(Step(event.position, origin, event.id))
        elif holders.get(topic) == about.id:  # and not an earlier reading of a run
            courses[topic].append(Step(event.position, origin, None))
    return courses


def _since_parting(course: list[Step], known_to_other: Collection[str]) -> list[Hashable]:
    """The last value that both sides had, and each one since."""
    first = next(at for at, step in enumerate(course) if step.origin not in known_to_other)
    return [course[first - 1].value if first else None, *(step.value for step in course[first:])]


def _they_win(ours: list[Step], theirs: list[Step], us: Side, them: Side) -> bool | None:
    """None for a conflict."""
    if theirs[-1].origin in us.known:
        return False
    if not ours or ours[-1].origin in them.known:
        return True
    here, there = _since_parting(ours, them.known), _since_parting(theirs, us.known)
    if here[-1] == there[-1]:
        return False
    for is_behind in (
        lambda a, b: b[: len(a)] == a,  # the other side did the same, and went on
        lambda a, b: a[-1] == a[0],  # it undid all that it had done
        lambda a, b: a[-1] in b,  # the other side came to the same by another way, and went on
    ):
        if is_behind(here, there) != is_behind(there, here):
            return bool(is_behind(here, there))
    mine, other = us.history.records.get(str(here[-1])), them.history.records.get(str(there[-1]))
    (files, reader), (their_files, their_reader) = _reading(us.history, mine), _reading(them.history, other)
    if files == their_files and reader != their_reader:
        return their_reader > reader
    return _has_all_attempts(mine, other)


def _reading(history: History, record: AnyRecord | None) -> tuple[object, int]:
    """What was given, and the version of the readers that made the record of it."""
    if isinstance(record, Campaign) and isinstance(cohort := history.records.get(record.cohort), Cohort):
        return replace(record, cohort=""), cohort.reader
    if isinstance(record, Run):
        return (
            record.files,
            record.attachments,
            record.model,
            record.date,
            record.settings,
            record.entrant,
        ), record.reader
    if isinstance(record, Archive):
        return (record.file or record.manifest, record.date), record.reader
    return record, 0


def _has_all_attempts(ours: AnyRecord | None, theirs: AnyRecord | None) -> bool | None:
    """Where both sides continued a run: has theirs all the files of ours, or ours all of theirs? None if neither."""
    if not (isinstance(ours, Run) and isinstance(theirs, Run) and (ours.continues or theirs.continues)):
        return None
    if (ours.model, ours.hidden, ours.entrant) != (theirs.model, theirs.hidden, theirs.entrant):
        return None
    if ours.files == theirs.files:  # the same attempts, recorded in another order
        return canonical.identify(theirs) > canonical.identify(ours) if ours.replies == theirs.replies else None
    return True if set(ours.files) < set(theirs.files) else False if set(theirs.files) < set(ours.files) else None


def _plan(us: Side, them: Side) -> Plan:
    ours, applies, conflicts = _courses(us), dict[int, bool](), list[Topic]()
    for topic, theirs in _courses(them).items():
        here = ours.get(topic, [])
        if (they_win := _they_win(here, theirs, us, them)) is None:
            conflicts.append(topic)
        caught_up = max((step.position for step in theirs if here and step.value == here[-1].value), default=0)
        applies |= {step.position: bool(they_win) and step.position > caught_up for step in theirs}

    def new_in(side: Side, other: Side) -> list[Event]:
        return [e for e, origin in zip(side.history.events, side.origins, strict=True) if origin not in other.known]

    taken, done_here, superseded = new_in(them, us), {event.id for event in new_in(us, them)}, list[int]()
    for at, event in enumerate(taken):
        # The figures that were stored as a run or a campaign was recorded go with it.
        is_repeat = (
            event.id in done_here and not applies.get(event.position - 1) and not isinstance(event.record, Erasure)
        )
        if event.is_superseded or not applies.get(event.position, not is_repeat):
            superseded.append(at)
    return Plan(taken, superseded, conflicts)


def _in_force_after(us: Side, them: Side, plan: Plan) -> Iterator[tuple[Topic, Hashable]]:
    merge = Merge(len(plan.taken), plan.superseded, "")
    records: dict[str, AnyRecord] = {**us.history.records, **them.history.records, canonical.identify(merge): merge}
    ids = [*(event.id for event in us.history.events), canonical.identify(merge), *(event.id for event in plan.taken)]
    history = History((Entry(position, "", None, id, "") for position, id in enumerate(ids, 1)), records)
    for name, campaign in history.campaigns.items():
        rules = [rule.id for rule in history.rules(campaign.record)]
        is_whole = all(map(history.stands, [campaign.id, *rules]))
        yield Topic("campaign", name, name), (campaign.id, *rules) if is_whole else object()
    for name, runs in history.runs.items():
        for run in runs.values():
            yield Topic("run", name, run.record.name), run.id if name in history.campaigns else object()
    for name, archive in history.archives.items():
        yield Topic("archive", None, name), archive.id


def reconcile(us: Side, them: Side) -> Plan:
    """Whatever would stand otherwise had they merged ours, or would rest on something withdrawn, is a conflict too."""
    plan = _plan(us, them)
    if plan.conflicts:
        return plan
    here, there = dict(_in_force_after(us, them, plan)), dict(_in_force_after(them, us, _plan(them, us)))
    return Plan(plan.taken, plan.superseded, [topic for topic in here | there if here.get(topic) != there.get(topic)])
