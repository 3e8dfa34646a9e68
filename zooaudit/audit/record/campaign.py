"""Freeze a campaign: its cohort, rules, claims and source files."""

from collections.abc import Sequence
from copy import replace
from os import PathLike
from pathlib import Path
from typing import Literal, overload

from zooaudit.answers.kinds import KINDS
from zooaudit.audit.figures.staleness import State
from zooaudit.audit.figures.view import CampaignView, grader_for
from zooaudit.audit.history.updates import revised_since
from zooaudit.audit.originals.campaign import CampaignFiles, Frozen
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.record.dry_run import DryRun, compare, reading_or_empty
from zooaudit.audit.record.partial import check_partial
from zooaudit.errors import AuditError
from zooaudit.files import File, StrPath
from zooaudit.frozen import Crowd
from zooaudit.ledger import Draft, Event, Ledger, locate, open_ledger
from zooaudit.ledger.publication import is_secret
from zooaudit.readers.campaign.config_file import read_config
from zooaudit.records import MAJORITY, TOML, Campaign, Cohort, Rereading, Retraction, Rows, Rule
from zooaudit.scoring.baselines import compute_baselines
from zooaudit.spelling import canonical


class RecordedCampaign(Outcome, frozen=True):
    name: str
    id: str
    added: bool
    rule: str
    status: State
    changed: list[str]
    fingerprint: str
    subjects: int
    items: int
    excluded: dict[str, int]
    rows: dict[str, Rows]
    unlisted_labels: dict[str, int]  # of clicks that no field counts
    unknown_labels: dict[str, int]  # that no reference has
    withheld_labels: dict[str, str]  # each with the placeholder that is frozen, and so published
    stripped_images: int  # addresses that were frozen without their password or token
    copied_marks: int
    dropped: list[str]
    tied: list[str]
    withdrawn_rules: list[str]  # still in campaign.toml
    consensus_label: str | None
    baselines: dict[str, str]  # as stored


class RecordedCampaigns(Outcome, frozen=True):
    campaigns: list[RecordedCampaign]


def _refuse_new_scoring(old: Event[Rule], rule: Rule, place: str) -> None:
    if old.record.source != rule.source and old.record.scorer == rule.scorer:
        was = f"source. Restore its file (`zooaudit cat {old.id[:12]}`), and put new code in a new file, under"
    else:
        was = f"scoring, {old.record.scorer} {old.record.parameters}. Restore that, and add the change as"
    raise AuditError(
        f"{place}: the rule {rule.name!r} is recorded with other {was} a rule with a new name. "
        f"If it was a mistake, first run `zooaudit retract {old.id[:12]} --reason TEXT`."
    )


def _record_rules(ledger: Ledger, rules: list[Rule], place: str) -> list[str]:
    """A rule that has left campaign.toml stays in the campaign's history, ahead of the others."""
    history = ledger.history
    previous = history.campaigns.get(rules[0].campaign)
    recorded = {event.record.name: event for event in history.rules(previous.record)} if previous else {}
    ids = []
    for rule in rules:
        old, id = recorded.pop(rule.name, None), canonical.identify(rule)
        if old and old.record.scoring != rule.scoring:
            _refuse_new_scoring(old, rule, place)
        if id not in history.records:
            ledger.append(rule)
        # A new note or date must not bring back a rule that was withdrawn.
        if not old and id not in history.withdrawn and (reason := history.withdrawn_variant(rule)):
            ledger.append(Retraction(id, reason))
        ids.append(id)
    return [event.id for event in recorded.values()] + ids


def _try_own_scorer(files: CampaignFiles, frozen: Frozen, run_code: bool) -> None:
    """A user's scorer can fail, or be refused. A trial keeps that from leaving an empty ledger behind."""
    rule, data = files.rules()[-1], frozen.data
    for file in (file for file in files.files if file.digest == rule.source):
        with file.open() as stream:
            grader = grader_for(lambda _: stream.read(), frozen.cohort, data.references, rule, run_code)
        compute_baselines(grader, Crowd(data.responses, data.consensus, frozen.cohort.consensus == MAJORITY))


def _refuse_majority_of_marks(files: CampaignFiles, cohort: Cohort) -> None:
    """One that is recorded already stays, for it was not misread."""
    if cohort.consensus == MAJORITY and not all(KINDS[kind].has_majority for kind in cohort.kinds):
        raise AuditError(
            f'{files.toml.name}, [consensus]: method = "majority" needs items that are alike, and no two volunteers '
            'put their marks in just the same place. Write method = "aggregate", which clusters them.'
        )


def _record(ledger: Ledger, files: CampaignFiles, frozen: Frozen) -> Event[Campaign]:
    history, cohort = ledger.history, frozen.cohort
    if files.config.secret is None and is_secret(history, cohort.campaign):
        raise AuditError(
            f"{cohort.campaign} is recorded as secret, but {files.toml.name} does not say so, and its answer key could "
            "then be published. Write secret = true at the top, or secret = false to release the key."
        )
    rules, present = _record_rules(ledger, files.rules(), files.toml.name), history.campaigns.get(cohort.campaign)
    revision = files.revision(canonical.identify(cohort), rules)
    ledger.blobs.put_files(files.files)
    # The same files: if anything comes out otherwise, it is because the readers have changed.
    unchanged = present if present and present.record == files.revision(present.record.cohort, rules) else None
    if unchanged and ledger.get(unchanged.record.cohort, Cohort).tables == cohort.tables:
        return unchanged
    if not unchanged:
        _refuse_majority_of_marks(files, cohort)
    ledger.blobs.put(files.manifest)
    while frozen.blobs:
        ledger.blobs.put(frozen.blobs.pop())
    if not history.stands(revision.cohort):
        ledger.append(cohort)
    if unchanged:
        ledger.append(Rereading(revision.name, unchanged.id, cohort.reader, canonical.identify(revision)))
    return ledger.append(revision)


def _commonest_first(labels: dict[str, int]) -> dict[str, int]:
    return dict(sorted(labels.items(), key=lambda each: (-each[1], each[0])))


def _toml_in(directory: StrPath) -> Path:
    path = Path(directory) if Path(directory).is_file() else Path(directory, TOML)
    if not path.exists():
        raise AuditError(f"There is no {path}. `zooaudit init {directory}` writes one from the tables there.")
    return path


def _refuse_namesakes(tomls: list[Path]) -> None:
    first: dict[str, Path] = {}
    for toml in tomls:
        name = read_config(File.at(toml)).name
        if first.setdefault(name, toml) != toml:
            raise AuditError(f"{first[name]} and {toml} both describe {name!r}. Rename one, or record only one.")


def _freeze(tomls: list[Path]) -> list[tuple[CampaignFiles, Frozen]]:
    return [(files, files.freeze()) for files in map(CampaignFiles.at, tomls)]


def _record_and_score(ledger: Ledger, files: CampaignFiles, frozen: Frozen, run_code: bool) -> RecordedCampaign:
    history, entries, name = ledger.history, len(ledger.chain.entries), files.config.name
    is_first = name not in history.campaigns
    revision, cohort, details = _record(ledger, files, frozen), frozen.cohort, frozen.data.details
    unlisted, unknown = _commonest_first(frozen.data.unlisted_labels), _commonest_first(frozen.data.unknown_labels)
    withheld, stripped = frozen.data.withheld_labels, frozen.data.stripped_images
    del frozen  # the baselines come from the tables as they were stored
    view = CampaignView.of(ledger, name, None, run_code)
    if is_first:
        view.store_baselines()
    stored, changed = view.stored_baselines, view.changed_inputs
    if stored and revised_since(ledger, stored).by_readers:
        changed.append("reading")
    return RecordedCampaign(
        name=name,
        id=revision.id,
        added=len(ledger.chain.entries) > entries,
        rule=view.rule.name,
        status="stale" if changed or stored is None else "current",
        changed=changed,
        fingerprint=view.inputs.fingerprint,
        subjects=cohort.size,
        items=cohort.items,
        excluded=dict(cohort.excluded),
        rows=dict(cohort.rows),
        unlisted_labels=unlisted,
        unknown_labels=unknown,
        withheld_labels=withheld,
        stripped_images=stripped,
        copied_marks=cohort.copied_marks,
        dropped=details.dropped,
        tied=details.tied,
        withdrawn_rules=[rule.name for rule in files.rules() if canonical.identify(rule) in history.withdrawn],
        consensus_label=view.campaign.consensus_label,
        baselines=dict(stored.record.exact) if stored else {},
    )


def _record_all(ledger: Ledger, pending: list[tuple[CampaignFiles, Frozen]], run_code: bool) -> list[RecordedCampaign]:
    """Empties `pending`, so that each campaign's tables are freed before it is scored."""
    return [_record_and_score(ledger, pending[0][0], pending.pop(0)[1], run_code) for _ in range(len(pending))]


def _rehearse(tomls: list[Path], run_code: bool, db: StrPath | None) -> DryRun:
    with reading_or_empty(db) as ledger:
        partial = {toml: found for toml in tomls if ledger.scope and (found := check_partial(ledger, toml))}
        draft = Draft(ledger)
        recorded = _record_all(draft, _freeze([toml for toml in tomls if toml not in partial]), run_code)
        result = compare(ledger, draft, [each.name for each in recorded], run_code)
    added = result.added or any(each.edited for each in partial.values())
    return replace(result, ok=not added, added=added, partial=list(partial.values()))


@overload
def record_campaign(
    directory: StrPath, *, dry_run: Literal[False] = False, run_code: bool = False, db: StrPath | None = None
) -> RecordedCampaign: ...
@overload
def record_campaign(
    directory: StrPath | Sequence[StrPath], *, dry_run: bool = False, run_code: bool = False, db: StrPath | None = None
) -> RecordedCampaign | RecordedCampaigns | DryRun: ...
def record_campaign(
    directory: StrPath | Sequence[StrPath], *, dry_run: bool = False, run_code: bool = False, db: StrPath | None = None
) -> RecordedCampaign | RecordedCampaigns | DryRun:
    """Record the campaign that `directory`/campaign.toml describes, or a list of them: all or none.

    The first time, store its baselines.
    """
    directories = [directory] if isinstance(directory, str | PathLike) else directory
    tomls = list({toml.resolve(): toml for toml in map(_toml_in, directories)}.values())
    if not tomls:
        raise AuditError("No folder was given. Name one that has a campaign.toml.")
    _refuse_namesakes(tomls)
    if dry_run:
        return _rehearse(tomls, run_code, db)
    pending = _freeze(tomls)
    if not locate(db).exists():
        for at in range(len(pending)):
            _refuse_majority_of_marks(pending[at][0], pending[at][1].cohort)
            _try_own_scorer(*pending[at], run_code)
    with open_ledger(db, "create") as ledger:
        recorded = _record_all(ledger, pending, run_code)
    return recorded[0] if isinstance(directory, str | PathLike) else RecordedCampaigns(recorded)
