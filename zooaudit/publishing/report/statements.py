"""A report's statements of fact. Each is made only from digests that were compared, and shows them."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from zooaudit.audit.archives.holdings import holdings
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.updates import PARTS, Update, revised_since, updates
from zooaudit.ledger import Event
from zooaudit.ledger.history import is_of, of_kind
from zooaudit.records import Baselines, Campaign, Rule, Run
from zooaudit.spelling.canonical import identify
from zooaudit.spelling.wording import long_date, plural, series, short

_PARTS = PARTS | {"code": "zooaudit code"}
_HOLDS = {
    "identical": "holds the identical result file of {run}.",
    "equivalent": "does not hold the identical result file of {run}, but an equivalent one ({reason}).",
    "different": "does not hold the result file of {run}, but a different one ({reason}).",
    "ambiguous": "cannot be said to hold the result file of {run} ({reason}).",
    "absent": "does not hold every result file of {run} ({reason}).",
}
_MOST_CHANGES = 10
_MOST_NAMES = 5


class Statement(NamedTuple):
    holds: bool  # false where a reader would expect the opposite
    text: str
    digests: list[tuple[str, str]]  # at least one is a record's id


def some_runs(names: list[str]) -> str:
    return series(names[:_MOST_NAMES] + [plural(len(names) - _MOST_NAMES, "more run")] * (len(names) > _MOST_NAMES))


def _rules_across(view: CampaignView, before: Event[Baselines], after: Event[Baselines]) -> Iterator[str]:
    history = view.history
    old, new = (view.ledger.get(event.record.rule, Rule) for event in (before, after))
    between = [event for event in history.by_campaign[view.name] if before.position <= event.position <= after.position]
    in_force = [name for name, _ in groupby(history.name_of(event.rule_after) for event in between if event.rule_after)]
    if any(is_of(event, Campaign) and history.follows_withdrawal(event) for event in between[1:]):
        yield "The campaign was withdrawn, and recorded again."
    if old.scoring == new.scoring:
        yield f"New figures were stored under the rule {new.name}."
    elif old.name == new.name:
        yield f"The rule {old.name} was recorded again with other scoring."
    elif passed := in_force[1:-1]:
        yield (
            f"The baselines under the rule {old.name} were followed by those under {new.name}, dated "
            f"{long_date(new.date)}, with {series(list(dict.fromkeys(passed)))} in force in between."
        )
    else:
        yield f"The rule {old.name} was replaced by {new.name}, dated {long_date(new.date)}."
    if (old.scorer, old.function, old.source) != (new.scorer, new.function, new.source):
        yield "It has another scorer."


def _inputs_across(view: CampaignView, before: Event[Baselines], after: Event[Baselines]) -> Statement:
    old, new = view.ledger.inputs(before.record), view.ledger.inputs(after.record)
    changed, sentences = new.changed_from(old), list(_rules_across(view, before, after))
    moved = [part for part in _PARTS if part in changed]
    same = [part for part in _PARTS if part not in changed and getattr(new, part)]
    for parts, verb in ((moved, "changed"), (same, "did not change")):
        if parts:
            sentences.append(f"The {series([_PARTS[part] for part in parts])} {verb}.")
    if revised_since(view.ledger, before, after.position).by_readers:
        sentences.append("A later zooaudit read the same source files differently.")
    digests = [(_PARTS[part], getattr(new, part)) for part in same]
    for when, side in (("before", old), ("after", new)):
        digests += [(f"{_PARTS[part]} {when}", getattr(side, part)) for part in moved if getattr(side, part)]
    digests += [("baselines before", before.id), ("baselines after", after.id)]
    return Statement("rule" in changed and not set(moved) - {"code"}, " ".join(sentences), digests)


def _runs_across(view: CampaignView, update: Update, before: Event[Baselines], shown: set[str]) -> Iterator[Statement]:
    """Nothing is said of a run that was not scored beside the earlier baselines."""
    history, inputs = view.history, view.ledger.inputs

    def was_scored(run: str, since: int = 0) -> bool:
        earlier = (
            each for each in history.scores[run] if each.is_result and since < each.position < update.first.position
        )
        return any(inputs(each.record).agrees_with(inputs(before.record)) for each in earlier)

    for event in update.scores:
        id, run = event.record.run, view.ledger.get(event.record.run, Run)
        if not (
            run.name in shown and id in history.readings_of(view.runs[run.name]) and event.before and was_scored(id)
        ):
            continue
        if (was := event.before.record.run) != id and view.ledger.get(was, Run).replies == run.replies:
            text = f"The result files of {run.name} and the replies in them are unchanged."
            yield Statement(True, text, [("run before", was), ("run after", id)])
        elif was != id:
            text = f"The result files of {run.name} are unchanged, but a later zooaudit read other answers in them."
            yield Statement(False, text, [("run before", event.before.record.run), ("run after", id)])
        elif update.acceptance and update.acceptance.reread:
            yield Statement(True, f"The same run record of {run.name} was scored before and after.", [("run", id)])
        else:
            kept = (
                "prompts and other attachments, " if run.attachments else ""
            ) + "settings, answers and inference date"
            text = f"The {kept} of {run.name} are unchanged: the same run record was scored before and after."
            digests = [("run", id), ("answers", run.replies), *(("attachment", each) for each in run.attachments)]
            yield Statement(True, text, digests)
    runs = {event.id: event.record for event in history.by_campaign[view.name] if isinstance(event.record, Run)}
    for id in [id for id in runs if id in history.withdrawn and was_scored(id, before.position)][-_MOST_NAMES:]:
        text = f"The run {runs[id].name} ({short(id)}) that was scored before this change is withdrawn."
        yield Statement(False, text, [("run", id)])


def _course(view: CampaignView, shown: set[str]) -> Iterator[Statement]:
    """Each time that the campaign's baselines changed."""
    history, changes = view.history, []
    for update in updates(history.by_campaign[view.name]):
        if (after := update.baselines) and (before := after.before):
            old, new = before.record, after.record
            is_same = view.ledger.inputs(new).agrees_with(view.ledger.inputs(old))
            if not is_same or any(new.exact.get(name) != exact for name, exact in old.exact.items()):
                changes.append((update, before, after))
    for update, before, after in changes[-_MOST_CHANGES:]:
        yield _inputs_across(view, before, after)
        yield from _runs_across(view, update, before, shown)
    results = (event.record for event in history.baselines[view.name] if event.is_result)
    with_baselines = {view.ledger.get(baselines.rule, Rule).scoring for baselines in results}
    if without := [name for name, each in view.by_rule.items() if each.rule.scoring not in with_baselines]:
        text = (
            f"No baselines were stored while {series(without)} {'were' if without[1:] else 'was'} in force, so the "
            "ledger cannot show that the inputs were the same then."
        )
        yield Statement(False, text, [("rule record", identify(view.by_rule[name].rule)) for name in without])


def _redated(view: CampaignView) -> Iterator[Statement]:
    """A new date could hide that a rule came after a run."""
    recorded = of_kind(Rule, view.history.by_campaign[view.name])
    for rule in (each.rule for each in view.by_rule.values()):
        dates = {old.record.date: old.id for old in recorded if old.record.scoring == rule.scoring}
        for day, id in sorted(dates.items()):
            if day != rule.date:
                text = f"dated {long_date(rule.date)}, but was also recorded as of {long_date(day)}"
                yield Statement(False, f"The rule {rule.name} is {text}.", [("rule record", id)])


def _files_of(run: Event[Run]) -> list[tuple[str, str]]:
    return [*(("result file", digest) for digest in run.record.files), ("run", run.id)]


def _days_between(first: str, second: str) -> int:
    return (date.fromisoformat(second) - date.fromisoformat(first)).days


def _archives(view: CampaignView, runs: list[Event[Run]]) -> Iterator[Statement]:
    history, held, unlisted = view.history, set(), []
    for archive in history.archives.values():
        subject = f"The archive of {long_date(archive.record.date)} ({archive.record.name})"
        found, lacking = holdings(history, [archive], runs), []
        for holding in found:
            run = view.runs[holding.run]
            if not ((check := history.checks[archive.id].get(run.id)) and check.record.related):
                lacking.append(holding.run)
                continue
            held.add(holding.run)
            text = f"{subject} {_HOLDS[holding.verdict].format(run=holding.run, reason=holding.reason)}"
            if is_too_early := _days_between(archive.record.date, run.record.date) > 1:  # time zones explain one
                text += " It is dated before that run, so one of the two dates is wrong."
            digests = [*_files_of(run), ("archive record", archive.id), ("verdict", check.id)]
            yield Statement(holding.verdict == "identical" and not is_too_early, text, digests)
        if lacking:
            text = f"{subject} does not hold the result file{'s' * (len(lacking) > 1)} of {some_runs(lacking)}: absent."
            yield Statement(False, text, [("archive record", archive.id)])
        is_later = any(archive.record.date >= run.record.date for run in runs)
        if is_later and not found and archive.id not in history.forgotten:
            unlisted.append(("archive record", archive.id))
    if history.archives and (unheld := [run for run in runs if run.record.name not in held]):
        has = "has" if history.forgotten.isdisjoint(a.id for a in history.archives.values()) else "is known to have"
        names = [run.record.name for run in unheld]
        whose = f"any of these runs: {some_runs(names)}" if names[1:] else f"{names[0]} among its members"
        text = f"No recorded result archive {has} the result file of {whose}."
        yield Statement(False, text, [digest for run in unheld for digest in _files_of(run)])
    if unlisted and held:
        archives = plural(len(unlisted), "later result archive")
        text = f"Not listed: {archives} with other campaigns' results, and none of these."
        yield Statement(False, text, unlisted[-_MOST_NAMES:])


def _recomputed(view: CampaignView, newer: list[str]) -> Statement:
    if not view.is_recomputed:
        text = "The figures are the stored ones, verified by hash and not recomputed: their scorer was not run."
    elif newer:
        text = (
            "Every figure under the rule in force was recomputed from the frozen inputs. Each equals the stored one, "
            f"except {series(newer)}, which zooaudit did not compute when those were stored."
        )
    else:
        text = "Every figure under the rule in force was recomputed from the frozen inputs, and equals the stored one."
    assert view.stored_baselines
    digests = [("fingerprint", view.stored_inputs.fingerprint), ("baselines", view.stored_baselines.id)]
    return Statement(view.is_recomputed, text, digests)


def statements(view: CampaignView, shown_runs: list[str], newer_baselines: list[str]) -> list[Statement]:
    runs = [view.runs[name] for name in shown_runs]
    sharing = view.history.twins(view.name)
    twins = [
        Statement(False, f"{run.record.name} has the same result file as {some_runs(others)}.", _files_of(run))
        for run in runs
        if (others := sharing[run.record.name])
    ]
    recomputed = _recomputed(view, newer_baselines)
    return [recomputed, *_course(view, set(shown_runs)), *_redated(view), *_archives(view, runs), *twins]
