"""Add what another ledger has and this one lacks, so that the checkpoints of both hold."""

import shlex
from collections import Counter
from functools import partial

from zooaudit.audit.archives.holdings import note_checks
from zooaudit.audit.figures.retries import replies_of, retried_by
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.names import path_of
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.team.forget import compact, out_of_reach
from zooaudit.audit.team.needs import refuse_losing_present, refuse_packed, restore_needed
from zooaudit.audit.team.source import open_source, refusal
from zooaudit.audit.verification.figures import check_figures
from zooaudit.audit.verification.originals import check_originals
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Event, Ledger, locate, open_ledger
from zooaudit.ledger.erasure import loose_members, originals_of, replaced_sources, sweep
from zooaudit.ledger.lineage import Lineage, MergedEntries
from zooaudit.ledger.reconcile import Plan, Side, Topic, reconcile
from zooaudit.records import Archive, Campaign, Check, Merge, Retraction, Rule, Run
from zooaudit.spelling import canonical

_MOST_CONFLICTS = 10


class Merged(Outcome, frozen=True):
    added: bool
    entries: int  # taken from the other side
    records: dict[str, int]  # new here, by kind
    changes: list[str]  # the campaigns, rules, runs, archives and retractions among them
    erased: int  # files that the other side had erased, and that were still here
    not_erased: list[str]  # records that an erasure did not reach, and that may hold what it removed
    stale: list[str]  # campaigns whose stored figures no longer fit
    restored: list[str] = []  # files that were erased here, and are back because a record in force needs them


def _way_out(topic: Topic, ledger: Ledger, other: Ledger, source: StrPath) -> str:
    theirs, path = f"zooaudit --db {shlex.quote(str(source))}", "/".join(filter(None, [topic.campaign, topic.name]))
    withdrawn = [topic.campaign in side.by_campaign.keys() - side.campaigns for side in (ledger.history, other.history)]
    if topic.kind == "campaign" and not any(withdrawn):
        return (
            f"The campaign {topic.name} was revised on both sides. Agree on one campaign.toml and its files "
            f"(`{theirs} cat {shlex.quote(topic.name)} FILE` gives theirs), and record that in both ledgers. "
            "A rule that it drops must be retracted first."
        )
    if topic.kind == "campaign" or any(withdrawn):
        return (
            f"The campaign {topic.campaign} is withdrawn on one side, and was worked on at the other. Retract it on "
            "both sides, or record it again."
        )
    runs = [side.history.runs[topic.campaign or ""].get(topic.name) for side in (ledger, other)]
    if topic.kind == "run" and all(runs) and any(run and run.record.continues for run in runs):
        return (
            f"The two sides have other attempts in the run {path}. Continue it here with the files that only the other "
            f"has (`{theirs} cat {shlex.quote(path)} FILE` gives them). If both answer one subject, retract it on "
            "both sides, and record it again with the attempt that came first."
        )
    if topic.kind in ("run", "archive"):
        return (
            f"The two sides differ in what stands as the {topic.kind} {path}. Retract one of them, as with "
            f"`zooaudit retract {shlex.quote(path)} --reason TEXT`, and record it under another name."
        )
    return f"The {topic.kind} {topic.name:.12} of {topic.campaign} is withdrawn on one side only. Retract it on both."


def _reconcile(ledger: Ledger, other: Ledger, source: StrPath) -> tuple[Plan, MergedEntries | None]:
    """If the other ledger only continues this one, its entries are taken as they are, and no merge is recorded."""
    own = ledger.chain.entries
    if other.chain.entries[: len(own)] == own:
        return Plan(other.history.events[len(own) :], [], []), None
    ours, theirs = Lineage(ledger), Lineage(other)
    unknown = sorted(entry for id, entry in theirs.entries.items() if id not in ours.entries)
    if not unknown:
        return Plan([], [], []), None
    plan = reconcile(
        Side(ledger.history, ours.origins, ours.entries), Side(other.history, theirs.origins, theirs.entries)
    )
    if plan.conflicts:
        ways = list(dict.fromkeys(_way_out(topic, ledger, other, source) for topic in plan.conflicts))
        more = [f"And {len(ways) - _MOST_CONFLICTS:,} more."] * (len(ways) > _MOST_CONFLICTS)
        lines = [f"{source} conflicts with this ledger, so nothing was merged.", *ways[:_MOST_CONFLICTS], *more]
        raise AuditError("\n".join([*lines, "Then merge again."]))
    return plan, MergedEntries(unknown, [theirs.origins[event.position - 1] for event in plan.taken])


def _verify_deeply(other: Ledger, new: set[str], source: StrPath) -> None:
    if findings := [*check_originals(other, [], new), *check_figures(other, [], new)]:
        raise refusal(source, findings)


def _copy_blobs(ledger: Ledger, other: Ledger, events: list[Event], erased_here: set[str]) -> None:
    for event in events:
        pointed = [blob for _, blob, target in event.record.pointers() if target.is_blob]
        unwanted = erased_here.intersection(originals_of(other, event.record))
        ledger.blobs.copy_from(other.blobs, set(pointed) - unwanted)
        ledger.blobs.copy_from(other.blobs, set(loose_members(ledger, event.record)) - erased_here)


def _check_archives(ledger: Ledger, taken: list[Event]) -> None:
    """Neither side has looked in its archives for the other's runs."""
    history = ledger.history
    touched = {event.record.run if isinstance(event.record, Check) else event.id for event in taken}
    runs = history.runs_in_force()
    archives = history.archives.values()
    note_checks(ledger, [each for each in archives if each.id not in touched], [r for r in runs if r.id in touched])
    note_checks(ledger, [each for each in archives if each.id in touched], runs)


def _refuse_retries(ledger: Ledger, ours: set[str], other: Ledger, source: StrPath) -> None:
    """Neither side could see that one of its runs only completes a run of the other's."""
    history, theirs = ledger.history, {run.id for run in other.history.runs_in_force()}
    only_here, only_there = ours - theirs, theirs - ours
    for name in (name for name, campaign in history.campaigns.items() if history.rules(campaign.record)):
        view = CampaignView.of(ledger, name)
        here, there = ([run for run in view.runs.values() if run.id in ids] for ids in (only_here, only_there))
        for runs, rivals, side in ((there, here, "there"), (here, there, "here")):
            for run in (event.record for event in runs):
                for retry in retried_by(view, rivals, run, partial(replies_of, view, run)):
                    if not retry.may_be_whole:
                        raise AuditError(
                            f"{source} conflicts with this ledger, so nothing was merged. In {name}, the run "
                            f"{run.name!r} answers only subjects that {retry.of!r} lacks. Retract it {side}, merge "
                            f"again, and then record its files with --continues {shlex.quote(retry.of)}."
                        )


def _is_stale(ledger: Ledger, name: str) -> bool:
    if not ledger.history.rules(ledger.history.campaigns[name].record):
        return True
    return Review.of(ledger, name).is_plainly_stale


def _change(ledger: Ledger, event: Event) -> str:
    if isinstance(event.record, Retraction):
        target = ledger.chain.records[event.record.record]
        return f"retraction of {target.kind} {path_of(target)}"
    return f"{event.record.kind} {path_of(event.record)}"


def merge(source: StrPath, *, db: StrPath | None = None) -> Merged:
    """Take in another ledger or a private bag, in one transaction. It creates the ledger if there is none."""
    with open_source(source) as other:
        if not other.chain.entries:
            raise AuditError(f"{source} is an empty ledger. Name one that has records.")
        is_new = not locate(db).exists()
        if is_new:  # so that a refusal leaves no empty ledger behind
            _verify_deeply(other, set(other.chain.records), source)
        with open_ledger(db, "create") as ledger:
            plan, entries = _reconcile(ledger, other, source)
            our_runs = {run.id for run in ledger.history.runs_in_force()}
            new = {event.id: event for event in plan.taken if event.id not in ledger.chain.records}
            if not is_new:
                _verify_deeply(other, set(new), source)
            replaced = replaced_sources(ledger)
            erased_here, bodies, before = set(ledger.history.erased), dict(other.bodies()), len(ledger.chain.entries)
            if entries:
                ledger.append(Merge(len(plan.taken), plan.superseded, ledger.blobs.put(canonical.encode(entries))))
            taken = [ledger.adopt(bodies[event.id], event.time) for event in plan.taken]
            replaced |= replaced_sources(ledger) & erased_here  # the correction may have come only now
            refuse_packed(ledger, other, new.values(), replaced, source)
            _copy_blobs(ledger, other, taken, erased_here)
            restored = list(restore_needed(ledger, other, replaced, source)) if taken else []
            erased = sweep(ledger)
            if erased:
                refuse_losing_present(ledger, taken, source)
            if entries:
                _refuse_retries(ledger, our_runs, other, source)
                _check_archives(ledger, taken)
            notable = (e for e in taken if isinstance(e.record, Campaign | Rule | Run | Archive | Retraction))
            merged = Merged(
                added=len(ledger.chain.entries) > before,
                entries=len(taken),
                records=dict(Counter(event.record.kind for event in new.values())),
                changes=list(dict.fromkeys(_change(ledger, event) for event in notable if not event.is_superseded)),
                erased=len(erased),
                not_erased=out_of_reach(ledger, list(new.values())) if before else [],
                stale=[name for name in ledger.history.campaigns if _is_stale(ledger, name)],
                restored=restored,
            )
    if erased:
        compact(db)
    return merged
