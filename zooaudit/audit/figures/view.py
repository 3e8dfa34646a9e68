"""The one view of a campaign, through which commands, reports and tables read its figures."""

from collections.abc import Callable
from copy import replace
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, compress
from operator import call

import numpy as np

from zooaudit import readers, scoring
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.stored import (
    baselines_record,
    joined_replies,
    load_baselines,
    load_replies,
    load_scores,
    scores_record,
    with_excerpts,
    withholds_replies,
)
from zooaudit.audit.figures.withheld import withholds
from zooaudit.audit.history.names import find_campaign, find_rule
from zooaudit.errors import AuditError
from zooaudit.frozen import Replies, Tally
from zooaudit.ledger import Event, History, Ledger
from zooaudit.records import OWN_SCORER, Baselines, Campaign, Cohort, Inputs, Rule, Run, Scores
from zooaudit.scoring.answer_reader import AnswerReader
from zooaudit.scoring.baselines import compute_baselines
from zooaudit.scoring.figures import AnyFigure, Figure, RunFigure
from zooaudit.scoring.grader import Grader
from zooaudit.scoring.scorers import scorer_of, shape_of
from zooaudit.spelling import canonical
from zooaudit.support import progress
from zooaudit.support.ragged import batches
from zooaudit.support.threads import in_threads

_BYTES_AT_ONCE = 1 << 20  # of the replies of small runs, which are read together
_LARGE = 10_000  # subjects, from which most of a run's time is spent in Polars and NumPy


def can_score(cohort: Cohort, rule: Rule, run_code: bool) -> bool:
    return (run_code or rule.scorer != OWN_SCORER) and shape_of(cohort, rule) is not None


def grader_for(
    read_blob: Callable[[str], bytes], cohort: Cohort, references: Tally, rule: Rule, run_code: bool
) -> Grader:
    """The only way to a scorer that has a user's source, and so the one gate for running it."""
    if rule.scorer == OWN_SCORER and not run_code:
        raise AuditError(
            f"The rule {rule.name!r} of {rule.campaign} scores with Python code from the campaign's authors, "
            "and nothing was run. If you trust that code, repeat the command with --run-code."
        )
    reader = AnswerReader.of(cohort, rule, lambda: references)
    if reader is None:
        raise AuditError(f"The rule {rule.name!r} does not fit the fields of {rule.campaign}. Name a later one.")
    return Grader(scorer_of(rule, read_blob(rule.source) if rule.source else b""), reader, references)


@dataclass
class CampaignView:
    """A campaign's present data under one rule. Nothing is read or scored until it is asked for.

    Where the rule cannot be run, the stored figures stand in for computed ones, if they are for these inputs.
    """

    ledger: Ledger
    campaign: Campaign
    data: FrozenCohort
    rule_event: Event[Rule]
    run_code: bool
    _read_runs: dict[object, dict[str, RunFigure]] = field(default_factory=dict)  # shared with other rules' views
    _run_figures: dict[str, RunFigure] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, ledger: Ledger, name: str, rule: str | None = None, run_code: bool = False) -> CampaignView:
        campaign = find_campaign(ledger.history, name).record
        data = FrozenCohort(ledger, campaign.cohort)
        return cls(ledger, campaign, data, find_rule(ledger.history, campaign, rule), run_code)

    def under(self, rule: Event[Rule]) -> CampaignView:
        return self if rule.id == self.rule_event.id else replace(self, rule_event=rule)

    @cached_property
    def by_rule(self) -> dict[str, CampaignView]:
        """The same data under each rule that is not withdrawn. The last is in force."""
        return {rule.record.name: self.under(rule) for rule in self.history.rules(self.campaign)}

    @property
    def name(self) -> str:
        return self.campaign.name

    @property
    def history(self) -> History:
        return self.ledger.history

    @property
    def cohort(self) -> Cohort:
        return self.data.record

    @property
    def rule(self) -> Rule:
        return self.rule_event.record

    @property
    def runs(self) -> dict[str, Event[Run]]:
        return self.history.runs[self.name]

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs.of(self.cohort, self.rule, canonical.digest(scoring.code()))

    # Figures as computed today.

    @cached_property
    def is_recomputed(self) -> bool:
        return can_score(self.cohort, self.rule, self.run_code)

    @cached_property
    def grader(self) -> Grader:
        return grader_for(self.ledger.blobs.read, self.cohort, self.data.references, self.rule, self.run_code)

    def scorable(self) -> CampaignView:
        """Refuses, with the reason, where stored figures would stand in."""
        assert self.grader
        return self

    @cached_property
    def baselines(self) -> dict[str, Figure]:
        """Those that are defined."""
        if not self.is_recomputed:
            stored = self.stored_baselines
            return load_baselines(self.ledger, stored.record) if stored and self.fits(stored.record) else {}
        self.ledger.blobs.check(self.cohort.subjects)  # in the fingerprint, though not in the sums
        with progress.step("Scoring baselines"):
            return compute_baselines(self.grader, self.data.crowd)

    def replies(self, run: Run) -> Replies:
        if run.read_with not in (None, (self.cohort.fields, self.cohort.channels)):
            raise AuditError(
                f"The run {run.name!r} was read from a table when {run.campaign} had other fields or channels. "
                "Withdraw it with `zooaudit retract`, and record its file again: `zooaudit cat` gives it back."
            )
        return load_replies(self.ledger, run)

    def newer_than(self, run: Event[Run], data: FrozenCohort | None = None) -> set[str]:
        """The subjects that joined the cohort after the run was asked."""
        data, asked = data or self.data, [FrozenCohort(self.ledger, id) for id in self.history.asked(run)]
        if not asked or any(then.record.subjects == data.record.subjects for then in asked):
            return set()
        if self.ledger.scope and any(self.ledger.blobs.size(then.record.subjects) is None for then in asked):
            # That cohort is withheld from this copy, so the stored means must say which subjects were not asked.
            alike = [event for file in run.record.files[:1] for event in self.history.recordings_of(run.record, file)]
            for each in [run, *(event for event in alike if event.record.files == run.record.files)]:
                for scores in reversed(self.history.scores[each.id]):
                    is_at_hand = self.history.stands(scores.id) and not withholds(self.ledger, scores.record)
                    if is_at_hand and self.ledger.inputs(scores.record).subjects == data.record.subjects:
                        return set(compress(data.subjects, ~load_scores(self.ledger, scores.record).means.asked))
        return set(data.order).difference(*(then.order for then in asked))

    def _to_score(self, run: Event[Run]) -> tuple[Replies, set[str]]:
        replies, newer = self.replies(run.record), self.newer_than(run)
        if withholds_replies(self.ledger, run.record) and newer.difference(replies["subject"]):
            scored = {self.ledger.inputs(scores.record).subjects for scores in self.history.scores[run.id]}
            if self.cohort.subjects not in scored:
                raise AuditError(
                    f"The run {run.record.name!r} may have replies to the new subjects, which this published copy "
                    "withholds. Use the original ledger."
                )
        return replies, newer

    def score(self, run: Event[Run]) -> RunFigure:
        """Of any run, withdrawn ones too."""
        return self.grader.run(self.data.ids, *self._to_score(run))

    def _score_and_keep(self, names: list[str]) -> None:
        """Rules that read replies alike need them read only once."""
        grader, runs = self.grader, [self.runs[name] for name in names]
        read = self._read_runs.setdefault((grader.reader.pattern, *grader.shape.fields.items()), {})
        for run in (run for run in runs if run.id in read):
            self._run_figures.setdefault(run.record.name, grader.regrade(read[run.id], partial(self.score, run)))
        runs = [run for run in runs if run.id not in read]
        sizes = np.array([self.ledger.blobs.size(run.record.replies) or 0 for run in runs], np.int64)
        groups = [runs[batch] for batch in batches(sizes, _BYTES_AT_ONCE)]
        jobs = (partial(grader.runs, self.data.ids, list(map(self._to_score, group))) for group in groups)
        workers = 2 if self.cohort.size >= _LARGE and self.rule.scorer != OWN_SCORER else 1
        with progress.step("Scoring runs", len(runs)) as step:
            for run, figure in zip(runs, chain.from_iterable(in_threads(call, jobs, workers)), strict=True):
                if (kept := self._keep(run, figure)).holds_answers:
                    read[run.id] = kept
                step.done += 1

    def _keep(self, run: Event[Run], figure: RunFigure) -> RunFigure:
        return self._run_figures.setdefault(run.record.name, figure.for_keeping(partial(self.score, run)))

    def run_figure(self, name: str) -> RunFigure | None:
        if name not in self._run_figures:
            if self.is_recomputed:
                self._score_and_keep([name])
            elif (stored := self.stored_scores(name)) and self.fits(stored.record):
                self._run_figures[name] = load_scores(self.ledger, stored.record)
        return self._run_figures.get(name)

    @cached_property
    def run_figures(self) -> dict[str, RunFigure]:
        if self.is_recomputed and (due := [name for name in self.runs if name not in self._run_figures]):
            self._score_and_keep(due)
        return {name: figure for name in self.runs if (figure := self.run_figure(name))}

    def figure(self, name: str) -> AnyFigure | None:
        return self.run_figure(name) if name in self.runs else self.baselines.get(name)

    # Figures as they are stored.

    @property
    def stored_baselines(self) -> Event[Baselines] | None:
        return self.history.stored(self.history.baselines[self.name], self.rule_event)

    def stored_scores(self, run: str) -> Event[Scores] | None:
        return self.history.stored(self.history.scores[self.runs[run].id], self.rule_event)

    @property
    def stored_inputs(self) -> Inputs:
        """For current figures these differ from today's in the code at most, and do not move on upgrade."""
        return self.ledger.inputs(self.stored_baselines.record) if self.stored_baselines else self.inputs

    @property
    def changed_inputs(self) -> list[str]:
        """Since any figure was stored, by digests alone. Only a recomputation can judge new code."""
        stored = filter(None, [self.stored_baselines, *map(self.stored_scores, self.runs)])
        parts = {part for event in stored for part in self.inputs.changed_from(self.ledger.inputs(event.record))}
        return [part for part in Inputs.__struct_fields__ if part in parts - {"code"}]

    def fits(self, stored: Baselines | Scores) -> bool:
        return self.inputs.agrees_with(self.ledger.inputs(stored))

    def is_asked_otherwise(self, run: str) -> bool:
        """Than its stored scores take it to be, as when a merge shows that its files were recorded earlier."""
        scores = self.stored_scores(run)
        if scores is None or not (scores.record.answers.get("missing") or scores.record.answers.get("not_asked")):
            return False
        sides = self.history.scored_as_asked(scores), self.history.asked(self.runs[run])
        then, now = ({self.ledger.get(id, Cohort).subjects for id in side} for side in sides)
        return then != now

    def store_baselines(self) -> None:
        figures, put = self.scorable().baselines, self.ledger.blobs.put
        self.ledger.append(baselines_record(self.name, self.data.id, self.rule_event.id, figures, put))

    def store_scores(self, run: str, figure: RunFigure) -> None:
        event, put = self.runs[run], self.ledger.blobs.put
        joined = joined_replies(self.ledger, event.record, self.data)
        scores = scores_record(self.name, self.data.id, self.rule_event.id, event.id, figure, joined, put)
        scores = with_excerpts(self.ledger, scores, self.data, put)
        self.ledger.append(replace(scores, asked=sorted(self.history.asked(event))))

    def lacks_excerpts(self, run: str) -> bool:
        """Were its scores stored by a release that made none?"""
        stored = self.stored_scores(run)
        if stored is None or stored.record.reader == readers.VERSION:
            return False
        return with_excerpts(self.ledger, stored.record, self.data, canonical.digest) != stored.record
