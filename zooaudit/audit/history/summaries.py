"""Each event in a line, the same in the log, the report and the timeline."""

from zooaudit.ledger import Event, History
from zooaudit.ledger.history import is_of
from zooaudit.records import (
    Acceptance,
    Archive,
    Baselines,
    Campaign,
    Check,
    Cohort,
    Erasure,
    Merge,
    Rereading,
    Retraction,
    Rule,
    Run,
    Scores,
)
from zooaudit.spelling import exact_json
from zooaudit.spelling.wording import not_asked, percent, plural, short

_SUBJECTS = {
    "added": "{} added",
    "removed": "{} removed",
    "other position": "{} in another position",
    "other references": "{} with another reference",
    "other responses": "{} with other volunteer responses",
    "other consensus": "{} with another consensus",
}


def subjects_in_words(change: str, count: int) -> str:
    return _SUBJECTS.get(change, "{} changed").format(plural(count, "subject"))


def stated(campaign: Campaign) -> dict[str, str | None]:
    """What a revision tells readers, beside its data and rules."""
    return {
        "title": campaign.title,
        "synthetic": "yes" if campaign.synthetic else "no",
        "secret": "yes" if campaign.secret else "no",
        "origin of the reference": campaign.origin,
        "consensus label": campaign.consensus_label,
        "cohort note": campaign.cohort_note or None,
        "list of authors": "; ".join(map(str, campaign.authors)) or None,
        "licence": campaign.license,
        "DOI": campaign.doi,
        "web address": campaign.url,
    }


def stated_lists(campaign: Campaign) -> dict[str, list[str]]:
    claims = [
        f"{claim.figure} is {claim.value}"
        + (f" under {claim.rule}" if claim.rule else "")
        + (f" ({claim.source})" if claim.source else "")
        for claim in campaign.claims
    ]
    return {"claim": claims, "caveat": campaign.caveats}


def _rule_change(history: History, event: Event) -> list[str]:
    before, after = (rule and history.name_of(rule) for rule in (event.rule_before, event.rule_after))
    return [f"the rule in force goes from {before} to {after}"] if before and after and before != after else []


def _cohort_change(history: History, old: str, new: str) -> list[str]:
    before, after = history.records.get(old), history.records.get(new)
    change = f"the frozen data goes from cohort {short(old)} to {short(new)}"
    if not (isinstance(before, Cohort) and isinstance(after, Cohort)):
        return [change]
    if before.tables == after.tables:
        return []
    if before.details != after.details and before.scored_tables == after.scored_tables:
        change += ", with other groups, images, attributes or subjects left out, and the same answers"
    changes = [change]
    for key in sorted(before.aggregate | after.aggregate):
        was, now = (cohort.aggregate.get(key, "the default") for cohort in (before, after))
        if was != now:
            changes.append(f"the aggregate's {key} goes from “{was}” to “{now}”")
    return changes


def revision_changes(history: History, event: Event[Campaign]) -> list[str]:
    """What a reader should know of how this revision differs from the one before."""
    if event.before is None:
        return []
    old, new = event.before.record, event.record
    changes = _rule_change(history, event) + _cohort_change(history, old.cohort, new.cohort)
    for (what, was), now in zip(stated(old).items(), stated(new).values(), strict=True):
        if was != now:
            changes.append(f"the {what} goes from “{was or 'not reported'}” to “{now or 'not reported'}”")
    for (what, olds), news in zip(stated_lists(old).items(), stated_lists(new).values(), strict=True):
        changes += [f"{what} removed: “{text}”" for text in olds if text not in news]
        changes += [f"{what} added: “{text}”" for text in news if text not in olds]
    return changes


def earlier_verdict(history: History, event: Event) -> str | None:
    """The verdict that this check overturns. An archive and a run that older readers left unchecked had `absent`."""
    assert is_of(event, Check)
    check = event.record
    first_readers = (getattr(history.records.get(id), "reader", 0) for id in (check.archive, check.run))
    earlier = event.before.record.verdict if event.before else "absent" if check.reader > max(first_readers) else None
    return None if earlier == check.verdict else earlier


def is_carried_over(history: History, event: Event) -> bool:
    """A retraction that zooaudit made itself, when the note or date of a withdrawn rule was edited."""
    assert is_of(event, Retraction)
    target = history.events[event.position - 2]
    is_variant = isinstance(target.record, Rule) and target.before is not None
    return is_variant and target.id == event.record.record and event.rule_before == event.rule_after


def course(run: Run) -> list[str]:
    """What must be said of a run that was not made in one go."""
    said = [f"from {run.date} to {run.last_date}"] * (run.last_date != run.date)
    return said + [f"{plural(run.retried, 'subject')} retried"] * bool(run.retried)


def _is_addition(history: History, rereading: Rereading) -> bool:
    old, new = (history.records.get(id or "") for id in (rereading.record, rereading.correction))
    return isinstance(old, Run) and isinstance(new, Run) and old.replies == new.replies


def _moved(before: str | None, after: str | None) -> str:
    return percent(after) if before is None else f"{percent(after)} (was {percent(before)})"


def _under(history: History, event: Event, rule: str) -> str:
    return f"under {history.name_of(rule)}{'' if event.is_result or event.is_merged else ', which was not in force'}"


def summary(history: History, event: Event) -> str:
    if event.is_superseded:
        return f"{_summary(history, event)} (merged, {'and here already' if event.is_repeat else 'as history only'})"
    return _summary(history, event)


def _summary(history: History, event: Event) -> str:
    name, before = history.name_of, event.before and event.before.record
    match record := event.record:
        case Campaign():
            assert is_of(event, Campaign)
            changes = revision_changes(history, event)
            return "; ".join(changes) or (f"{record.title}, with the same frozen data" if before else record.title)
        case Cohort():
            return f"{plural(record.size, 'subject')}, {plural(record.items, 'item')}"
        case Rule() if isinstance(before, Rule):
            edits = {
                f"dated {record.date} instead of {before.date}": record.date != before.date,
                f"with the note “{record.note}”" if record.note else "without its note": record.note != before.note,
            }
            return "; ".join(words for words, is_so in edits.items() if is_so)
        case Rule():
            given = exact_json.loads(record.parameters).items()
            return ", ".join([record.scorer, *(f"{key} {exact_json.dumps(value)}" for key, value in given)])
        case Run():
            is_continuation = record.continues and event.id not in history.corrections
            return ", ".join([record.model, *["continued"] * bool(is_continuation), *course(record)])
        case Baselines():
            was = before.exact if isinstance(before, Baselines) else {}
            figures = ", ".join(f"{key} {_moved(was.get(key), exact)}" for key, exact in record.exact.items())
            return f"{_under(history, event, record.rule)}: {figures}"
        case Scores():
            moved = _moved(before.exact if isinstance(before, Scores) else None, record.exact)
            return f"{name(record.run)} scores {moved} {_under(history, event, record.rule)}{not_asked(record.answers)}"
        case Archive():
            return plural(record.members, "file")
        case Check():
            earlier = f" (was {verdict})" if (verdict := earlier_verdict(history, event)) else ""
            return f"{name(record.run)} in {name(record.archive)}: {record.verdict}{earlier}"
        case Rereading() if _is_addition(history, record):
            return f"version {record.reader} of zooaudit's readers finds more in the files of {name(record.record)}"
        case Rereading():
            outcome = "differently, so the record is corrected" if record.correction else "the same"
            return f"version {record.reader} of zooaudit's readers reads the files of {name(record.record)} {outcome}"
        case Acceptance():
            changes = [subjects_in_words(change, count) for change, count in record.subjects.items()]
            return "; ".join([record.reason or "no reason given", *changes])
        case Merge() if event.is_merged:
            return "an earlier merge of the other ledger"
        case Merge():
            return f"the next {record.taken:,} {'entry is' if record.taken == 1 else 'entries are'} from another ledger"
        case Erasure():
            is_earlier = record.record not in record.records
            whose = f"{'earlier revisions of ' * is_earlier}{name(record.record)}"
            return f"{plural(len(record.blobs), 'original file')} of {whose} erased: {record.reason}"
        case Retraction() if is_carried_over(history, event):
            return f"{name(record.record)} stays withdrawn"
        case Retraction():
            return "; ".join([f"withdraws {name(record.record)}: {record.reason}", *_rule_change(history, event)])
