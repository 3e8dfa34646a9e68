"""Record one model's answers on one date, and score them under the rule in force."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from datetime import date as Date
from os import PathLike
from pathlib import Path

import msgspec

from zooaudit import readers
from zooaudit.audit.archives.holdings import Holding, holdings, note_checks
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.originals.local_paths import public_name, without_paths, without_rooted_paths
from zooaudit.audit.originals.run import StoredReplies, date_of, format_of, is_near, model_of, settings_of
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.record.dry_run import DryRun, compare
from zooaudit.audit.record.known_runs import STATED_MODEL, KnownRuns, default_name
from zooaudit.audit.record.plausibility import count_unknown, refuse_if_gold, refuse_if_most, stray_labels
from zooaudit.audit.record.run_folder import RunFolder
from zooaudit.errors import AuditError
from zooaudit.files import File, StrPath
from zooaudit.ledger import Draft, open_ledger
from zooaudit.readers.io.dates import past_date
from zooaudit.readers.results import Options, RunReading, read_results
from zooaudit.records import Manifest, Run, Status, check_name
from zooaudit.spelling import canonical
from zooaudit.spelling.fraction_text import spell
from zooaudit.support import progress


class RecordedRun(Outcome, frozen=True):
    name: str
    id: str
    added: bool
    campaign: str
    model: str
    date: str
    format: str
    settings: dict[str, str]
    rule: str
    exact: str | None  # None for a recorded run that was asked none of the present subjects
    value: float | None
    answers: dict[Status, int]
    unknown: int  # ids that the reference file does not have
    no_label: int  # valid answers that are none of the campaign's labels
    no_label_examples: list[str]
    same_file_as: list[str]
    archives: list[Holding]
    shortened: list[str]  # what was given as a local path, as it is recorded


class RecordedRuns(Outcome, frozen=True):
    runs: list[RecordedRun]
    passed_over: list[str]


@dataclass(frozen=True)
class _Given:
    """What the command says of a run, as it was typed."""

    model: str | None
    date: Date | None
    name: str | None
    settings: dict[str, str]
    entrant: str | None

    def in_folder(self, name: str, reading: RunReading) -> _Given:
        """One --model and --date serve many runs, so they stand only where the files do not say otherwise."""
        model = None if len(reading.models) == 1 else self.model or (None if reading.models else name)
        date = None if self.date and reading.dates and not is_near(self.date, reading) else self.date
        return _Given(model, date, name, self.settings, self.entrant)

    def public_settings(self) -> dict[str, str]:
        settings = {without_paths(key): without_paths(value) for key, value in self.settings.items()}
        if len(settings) < len(self.settings):
            raise AuditError("Two keys of --set are paths with the same last part. Give each a name.")
        return settings

    def shortened(self, reading: RunReading) -> list[str]:
        models = sorted(filter(None, {self.model, *reading.models}))
        found = [f"model {public_name(model)}" for model in models if public_name(model) != model]
        pairs = [*self.settings.items(), *((key, each) for key, values in reading.settings.items() for each in values)]
        for pair in pairs:
            if (public := tuple(map(without_paths, pair))) != pair:
                found.append("=".join(public))
        if self.name and (name := without_rooted_paths(self.name)) != self.name:
            found.append(f"name {name}")
        return list(dict.fromkeys(found))


class _Recorder:
    """Adds runs to one campaign, which is read once for all of them."""

    def __init__(self, view: CampaignView, options: Options, attachments: list[File], as_is: bool) -> None:
        self.view, self.ledger = view, view.ledger
        self.options, self.attachments, self.as_is = options, attachments, as_is
        self.known = KnownRuns(view)
        self.ledger.blobs.put_files(attachments)

    def _describe(self, files: list[File], reading: RunReading, given: _Given, place: str) -> tuple[Run, list[bytes]]:
        options, stated = self.options, given.model and public_name(given.model)
        model, date = model_of(reading, stated, place), date_of(reading, given.date, place).isoformat()
        differing = {STATED_MODEL: stated} if stated and stated != model else {}
        name = default_name(model, differing, date) if given.name is None else without_rooted_paths(given.name)
        replies = StoredReplies.of(reading.in_order, self.view.data.pool)
        listing = {"files": [f.member for f in files], "attachments": [f.member for f in self.attachments]}
        manifest = canonical.encode(Manifest(listing, msgspec.to_builtins(options)))
        known, others = replies.digests
        run = Run(
            campaign=self.view.name,
            name=check_name(name, "--name"),
            model=model,
            date=date,
            format=format_of(reading),
            settings=sorted((settings_of(reading, given.public_settings(), place) | differing).items()),
            replies=known,
            other_replies=others,
            read_with=(options.fields, options.channels) if reading.used_fields else None,
            files=sorted({file.digest for file in files}),
            attachments=sorted({file.digest for file in self.attachments}),
            manifest=canonical.digest(manifest),
            reader=readers.VERSION,
            entrant=None if given.entrant is None else check_name(without_rooted_paths(given.entrant), "--entrant"),
        )
        return run, [*replies.blobs, manifest]

    def record(self, paths: Sequence[StrPath], given: _Given, name_in_folder: str | None = None) -> RecordedRun:
        view, files = self.view, [File.at(path) for path in paths]
        try:
            reading, place = read_results(files, self.options), " + ".join(file.name for file in files)
        except AuditError as error:
            if name_in_folder is None:
                raise
            raise AuditError(f"{error}\nIf it is no result file, move it away, or name it with --attach.") from None
        unknown = count_unknown(replies := reading.in_order, view.data, place)
        given = given if name_in_folder is None else given.in_folder(name_in_folder, reading)
        run, blobs = self._describe(files, reading, given, place)
        recorded = self.known.find(run, replies, place)
        figure = view.grader.run(view.data.ids, replies, view.newer_than(recorded) if recorded else ())
        strays = stray_labels(view, figure)
        if not (recorded or self.as_is):
            refuse_if_most(strays.total(), view, replies, figure, place)
            if not self.options.answer_field:
                refuse_if_gold(reading.passed_over, figure, place)
        self.ledger.blobs.put_files(files)
        if not (event := recorded):
            for blob in blobs:
                self.ledger.blobs.put(blob)
            self.known.add(event := self.ledger.append(run))
            view.store_scores(run.name, figure)
        return RecordedRun(
            name=event.record.name,
            id=event.id,
            added=recorded is None,
            campaign=run.campaign,
            model=run.model,
            date=event.record.date,
            format=run.format,
            settings=dict(run.settings),
            rule=view.rule.name,
            exact=spell(figure.exact),
            value=None if figure.exact is None else float(figure.exact),
            answers=figure.answers,
            unknown=unknown,
            no_label=strays.total(),
            no_label_examples=[label for label, _ in strays.most_common(3)],
            same_file_as=self.known.twins(event),
            archives=[],
            shortened=[] if recorded else given.shortened(reading),
        )

    def with_archives(self, runs: list[RecordedRun]) -> list[RecordedRun]:
        """Each archive is gone through once, for all of the runs."""
        history, held = self.ledger.history, defaultdict(list)
        archives = list(history.archives.values())
        note_checks(self.ledger, archives, [history.event(run.id, Run) for run in runs if run.added])
        for holding in holdings(history, archives, [history.event(run.id, Run) for run in runs]):
            held[holding.run].append(holding)
        return [replace(run, archives=held[run.name]) for run in runs]


def record_run(
    campaign: str,
    files: StrPath | Sequence[StrPath],
    *,
    model: str | None = None,
    date: str | Date | None = None,
    name: str | None = None,
    settings: Mapping[str, str] | None = None,
    entrant: str | None = None,
    attach: Sequence[StrPath] = (),
    subject_field: str | None = None,
    answer_field: str | None = None,
    as_is: bool = False,
    dry_run: bool = False,
    run_code: bool = False,
    db: StrPath | None = None,
) -> RecordedRun | RecordedRuns | DryRun:
    """Keep a run's result files byte for byte, with its answers, settings, attachments and score.

    Gives a RecordedRun; for a folder of runs, which are recorded all or none, RecordedRuns; with `dry_run`, a DryRun.
    """
    paths = [files] if isinstance(files, str | PathLike) else files
    if not paths:
        raise AuditError("No result file was given. Name one, or a folder of runs.")
    folder = RunFolder.among([Path(path) for path in paths], [Path(path) for path in attach])
    if folder and name is not None:
        raise AuditError("The runs in a folder are named after their files. Leave out --name, or name one run's files.")
    day = None if date is None else past_date(date, "--date")
    given = _Given(model, day, name, {key: str(value) for key, value in (settings or {}).items()}, entrant)
    attachments = [File.at(path) for path in attach]
    with open_ledger(db, "read" if dry_run else "write") as ledger:
        view = CampaignView.of(Draft(ledger) if dry_run else ledger, campaign, None, run_code)
        options = Options(subject_field, answer_field, view.cohort.fields, view.cohort.channels, view.cohort.kinds)
        recorder, runs = _Recorder(view, options, attachments, as_is), []
        jobs: Sequence[tuple[str | None, Sequence[StrPath]]] = list(folder.runs.items()) if folder else [(None, paths)]
        with progress.step("Recording runs", len(jobs)) as step:
            for its_name, its_paths in jobs:
                runs.append(recorder.record(its_paths, given, its_name))
                step.done += 1
        runs, passed_over = recorder.with_archives(runs), folder.passed_over if folder else []
        if dry_run:
            shortened = list(dict.fromkeys(each for run in runs for each in run.shortened))
            return replace(
                compare(ledger, view.ledger, [view.name], run_code), shortened=shortened, passed_over=passed_over
            )
        return RecordedRuns(runs, passed_over) if folder else runs[0]
