"""Record one model's answers on one date, and score them under the rule in force."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import replace
from datetime import date as Date
from os import PathLike
from pathlib import Path

from zooaudit.audit.archives.holdings import Holding, holdings, note_checks
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.originals.doubts import refuse_if_doubtful
from zooaudit.audit.originals.run import letters_of
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.record.continuation import continued, kept_options, refuse_if_retry, run_to_continue
from zooaudit.audit.record.description import Given, Material, describe
from zooaudit.audit.record.dry_run import DryRun, compare
from zooaudit.audit.record.known_runs import KnownRuns
from zooaudit.audit.record.plausibility import (
    count_unknown,
    refuse_if_empty,
    refuse_if_most,
    refuse_other_ids,
    respelling,
    stray_labels,
)
from zooaudit.audit.record.run_folder import RunFolder
from zooaudit.errors import AuditError
from zooaudit.files import File, StrPath
from zooaudit.ledger import Draft, Event, open_ledger
from zooaudit.readers.io.dates import past_date
from zooaudit.readers.results import Options, checked_rewrite, read_results
from zooaudit.readers.results.failures import finishing
from zooaudit.records import Run, Status
from zooaudit.scoring.figures import RunFigure
from zooaudit.spelling.fraction_text import spell
from zooaudit.support import progress


class RecordedRun(Outcome, frozen=True):
    name: str
    id: str
    added: bool
    campaign: str
    model: str
    date: str
    last_date: str
    format: str
    settings: dict[str, str]
    rule: str
    exact: str | None  # None for a recorded run that was asked none of the present subjects
    value: float | None
    answers: dict[Status, int]
    retried: int  # subjects whose failure was replaced
    unknown: int  # ids that the reference file does not have
    no_label: int  # valid answers that are none of the campaign's labels
    no_label_examples: list[str]
    same_file_as: list[str]
    archives: list[Holding]
    shortened: list[str]  # what was given as a local path, as it is recorded
    unknown_stops: list[str] = []  # the reasons for which replies count as failed, though they may be whole
    not_rewritten: int = 0  # ids that --subject-rewrite does not match, and leaves as they are


class RecordedRuns(Outcome, frozen=True):
    runs: list[RecordedRun]
    passed_over: list[str]


class _Recorder:
    """Adds runs to one campaign, which is read once for all of them."""

    def __init__(self, view: CampaignView, options: Options, attachments: list[File], as_is: bool) -> None:
        self.view, self.ledger = view, view.ledger
        self.options, self.attachments, self.as_is = options, attachments, as_is
        self.known = KnownRuns(view)
        self.ledger.blobs.put_files(attachments)

    def _read(self, files: list[File], options: Options, is_in_folder: bool = False) -> Material:
        try:
            reading = read_results(files, options)
            if rewrite := respelling(reading.in_order, self.view.data):
                reading = read_results(files, options := replace(options, respelling=rewrite))
            return Material(files, self.attachments, options, reading)
        except AuditError as error:
            if not is_in_folder:
                raise
            raise AuditError(f"{error}\nIf it is no result file, move it away, or name it with --attach.") from None

    def _read_like(self, files: list[File], kept: Options) -> Material:
        """What the command leaves unsaid is as it was for the run. A retry in another format may lack its keys."""
        given = self.options
        options = replace(
            given,
            finished=given.finished or kept.finished,
            subject_rewrite=given.subject_rewrite or kept.subject_rewrite,
        )
        with_keys = replace(
            options,
            subject_field=given.subject_field or kept.subject_field,
            answer_field=given.answer_field or kept.answer_field,
        )
        if with_keys != options:
            with suppress(AuditError):
                return self._read(files, with_keys)
        return self._read(files, options)

    def _append(self, run: Run, blobs: list[bytes]) -> Event[Run]:
        """The history then says what it was asked. A refusal after this undoes it, with the whole command."""
        for blob in blobs:
            self.ledger.blobs.put(blob)
        self.known.add(event := self.ledger.append(run))
        return event

    def _refuse_implausible(self, material: Material, figure: RunFigure) -> None:
        if not self.as_is:
            refuse_if_doubtful(
                material.reading, material.options, self.view.data, self.view.grader.reader, material.place
            )
            refuse_if_most(
                stray_labels(self.view, figure).total(), self.view, material.reading.in_order, figure, material.place
            )

    def record(self, paths: Sequence[StrPath], given: Given, name_in_folder: str | None = None) -> RecordedRun:
        view, material = (
            self.view,
            self._read([File.at(path) for path in paths], self.options, name_in_folder is not None),
        )
        replies, place = material.reading.in_order, material.place
        refuse_if_empty(replies, place)
        given = given if name_in_folder is None else given.in_folder(name_in_folder, material.reading)
        run, blobs = describe(view.name, material, given, view.data)
        if recorded := self.known.find(run, replies, place):
            self.ledger.blobs.put_files(material.files)
            return self._outcome(recorded, view.score(recorded), count_unknown(replies, view.data))
        rivals = list(view.runs.values())
        event = self._append(run, blobs)
        refuse_other_ids(replies, view.data, newer := view.newer_than(event), place)
        refuse_if_retry(view, rivals, run, material, self.as_is)
        self._refuse_implausible(material, figure := view.grader.run(view.data.ids, replies, newer))
        return self._keep(event, material, given, figure)

    def continue_run(self, name: str, paths: Sequence[StrPath], given: Given) -> RecordedRun:
        view, earlier = self.view, run_to_continue(self.view, name, given)
        if not (files := [file for file in map(File.at, paths) if file.digest not in earlier.record.files]):
            return self._outcome(earlier, view.score(earlier), 0)
        material = self._read_like(files, kept_options(view, earlier.record))
        replies, everyone = material.reading.in_order, set(view.data.order)
        refuse_if_empty(replies, material.place)
        event = self._append(*continued(view, earlier, material, given))
        refuse_other_ids(
            replies, view.data, {*view.newer_than(event), *view.replies(event.record)["subject"]}, material.place
        )
        self._refuse_implausible(material, view.grader.run(view.data.ids, replies, everyone))
        return self._keep(event, material, given, view.score(event))

    def _keep(self, event: Event[Run], material: Material, given: Given, figure: RunFigure) -> RecordedRun:
        self.ledger.blobs.put_files(material.files)
        self.view.store_scores(event.record.name, figure)
        outcome = self._outcome(event, figure, count_unknown(material.reading.in_order, self.view.data))
        return replace(
            outcome,
            added=True,
            shortened=given.shortened(material.reading),
            unknown_stops=sorted(material.reading.unknown_stops),
            not_rewritten=material.reading.not_rewritten,
        )

    def _outcome(self, event: Event[Run], figure: RunFigure, unknown: int) -> RecordedRun:
        run, strays = event.record, stray_labels(self.view, figure)
        return RecordedRun(
            name=run.name,
            id=event.id,
            added=False,
            campaign=run.campaign,
            model=run.model,
            date=run.date,
            last_date=run.last_date,
            format=run.format,
            settings=dict(run.settings),
            rule=self.view.rule.name,
            exact=spell(figure.exact),
            value=None if figure.exact is None else float(figure.exact),
            answers=figure.answers,
            retried=run.retried,
            unknown=unknown,
            no_label=strays.total(),
            no_label_examples=[label for label, _ in strays.most_common(3)],
            same_file_as=self.known.twins(event),
            archives=[],
            shortened=[],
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
    continues: str | None = None,
    attach: Sequence[StrPath] = (),
    subject_field: str | None = None,
    answer_field: str | None = None,
    subject_rewrite: tuple[str, str] | None = None,
    finished: str | Sequence[str] = (),
    as_is: bool = False,
    dry_run: bool = False,
    run_code: bool = False,
    db: StrPath | None = None,
) -> RecordedRun | RecordedRuns | DryRun:
    """Keep a run's result files byte for byte, with its answers, settings, attachments and score.

    With `continues`, add them to that run, for subjects that it has as failed, missing or not asked.
    Gives a RecordedRun; for a folder of runs, which are recorded all or none, RecordedRuns; with `dry_run`, a DryRun.
    """
    paths = [files] if isinstance(files, str | PathLike) else files
    if not paths:
        raise AuditError("No result file was given. Name one, or a folder of runs.")
    folder = RunFolder.among([Path(path) for path in paths], [Path(path) for path in attach])
    if folder and name is not None:
        raise AuditError("The runs in a folder are named after their files. Leave out --name, or name one run's files.")
    if folder and continues is not None:
        raise AuditError(f"{folder.path} is a folder. Name the files that continue {continues}.")
    day = None if date is None else past_date(date, "--date")
    given = Given(model, day, name, {key: str(value) for key, value in (settings or {}).items()}, entrant)
    attachments = [File.at(path) for path in attach]
    with open_ledger(db, "read" if dry_run else "write") as ledger:
        view = CampaignView.of(Draft(ledger) if dry_run else ledger, campaign, None, run_code)
        options = Options(
            subject_field,
            answer_field,
            view.cohort.fields,
            view.cohort.channels,
            view.cohort.kinds,
            letters_of(view.data),
            finishing(finished),
            checked_rewrite(subject_rewrite),
        )
        recorder, runs = _Recorder(view, options, attachments, as_is), []
        jobs: Sequence[tuple[str | None, Sequence[StrPath]]] = list(folder.runs.items()) if folder else [(None, paths)]
        with progress.step("Recording runs", len(jobs)) as step:
            for its_name, its_paths in jobs:
                if continues is None:
                    runs.append(recorder.record(its_paths, given, its_name))
                else:
                    runs.append(recorder.continue_run(continues, its_paths, given))
                step.done += 1
        runs, passed_over = recorder.with_archives(runs), folder.passed_over if folder else []
        if dry_run:
            shortened = list(dict.fromkeys(each for run in runs for each in run.shortened))
            return replace(
                compare(ledger, view.ledger, [view.name], run_code), shortened=shortened, passed_over=passed_over
            )
        return RecordedRuns(runs, passed_over) if folder else runs[0]
