"""`verify --deep`: do the frozen tables give the stored figures, by independent arithmetic?"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from fractions import Fraction
from functools import cache

import msgspec
import numpy as np
import polars as pl

from zooaudit import readers
from zooaudit.aggregation.tallies import aggregate
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.stored import joined_replies, load_baselines, load_replies, load_scores, with_excerpts
from zooaudit.audit.figures.withheld import HISTORY, withholds, withholds_campaign
from zooaudit.audit.originals.aggregates import aggregate_settings
from zooaudit.audit.verification import recount
from zooaudit.frozen import Means, Tally, Trace, decode_columns
from zooaudit.ledger import Event, Finding, Ledger
from zooaudit.records import MAJORITY, OWN_SCORER, Baselines, Rule, Run, Scores
from zooaudit.scoring.answer_reader import AnswerReader
from zooaudit.scoring.figures import AnyFigure
from zooaudit.scoring.scorers import frozen_shape
from zooaudit.spelling import canonical
from zooaudit.spelling.fraction_text import parse
from zooaudit.spelling.wording import plural, series
from zooaudit.support import progress
from zooaudit.support.ragged import Integers

_RECOUNT = "Do not cite these figures. Run `zooaudit recompute` to see what they should be."


def _rows(tally: Tally) -> recount.Rows:
    return recount.Rows(tally.answers, tally.subject, tally.answer, tally.count)


def _rows_of(ranks: Integers, texts: pl.Series) -> recount.Rows:
    distinct = texts.unique()
    codes = texts.cast(pl.Enum(distinct)).to_physical().to_numpy()
    return recount.Rows(distinct.to_list(), ranks, codes, np.ones_like(ranks))


def _by_subject(means: Means) -> tuple[list[int], list[int]]:
    return means.numerator[means.asked].tolist(), means.denominator[means.asked].tolist()


def _matches(stored: AnyFigure, counted: recount.Counted | None) -> bool:
    return counted == (stored.exact, stored.exact_match, stored.means and _by_subject(stored.means))


def _is_its_mean(stored: AnyFigure) -> bool:
    """All that can be checked without a recount."""
    if stored.means is None:
        return True
    alike = Counter(zip(*_by_subject(stored.means), strict=True))
    return stored.exact == sum(Fraction(*ratio) * times for ratio, times in alike.items()) / Fraction(alike.total())


def _had_to_be_asked(ledger: Ledger, scores: Event[Scores]) -> list[str] | None:
    """The subjects of the cohorts that the run was asked. None if this copy withholds any."""
    asked = [FrozenCohort(ledger, id) for id in ledger.history.scored_as_asked(scores)]
    if any(ledger.blobs.size(then.record.subjects) is None for then in asked):
        return None
    return [subject for then in asked for subject in then.order]


def _could_be_asked(ledger: Ledger, run: Run, scores: Scores) -> set[str | None]:
    return {scores.cohort, *(event.cohort for file in run.files for event in ledger.history.recordings_of(run, file))}


def _has_true_excerpts(ledger: Ledger, scores: Scores, run: Run, data: FrozenCohort) -> bool:
    """As far as this ledger has what they were taken from."""
    wholes = filter(None, (run.replies, run.asked_later))
    if not (scores.replies or scores.asked_later) or any(ledger.blobs.size(blob) is None for blob in wholes):
        return True
    return with_excerpts(ledger, scores, data, canonical.digest) == scores


def _scores_hold(ledger: Ledger, event: Event[Scores], data: FrozenCohort, counter: recount.Recount | None) -> bool:
    """There is a trace for each reply, their scores average to the subjects' means, and their answers earn those.

    Each must have the answer that its reply holds, unless other readers took it out. Then it is stale at worst.
    """
    scores, run = event.record, ledger.get(event.record.run, Run)
    stored, joined = load_scores(ledger, scores), joined_replies(ledger, run, data)
    if len(stored.means.count) != data.record.size or not _could_be_asked(ledger, run, scores).issuperset(scores.asked):
        return False
    traces = decode_columns(ledger.blobs.read(scores.traces), Trace).sort("subject", "repeat")
    subjects, not_asked = data.ids.to_frame().with_row_index("rank"), data.ids.filter(~stored.means.asked)
    replies = subjects.join(load_replies(ledger, run), "subject", "left", maintain_order="left_right")
    replies = replies.filter(pl.col("form").is_not_null() | ~pl.col("subject").is_in(not_asked.implode()))
    replies = replies.with_columns(
        pl.col("repeat").fill_null(0), pl.col("form").fill_null("failed"), pl.col("content").fill_null("")
    )
    statuses = Counter(dict(traces["status"].value_counts().rows())) + Counter(not_asked=len(not_asked))
    if not (
        traces["subject", "repeat"].equals(replies["subject", "repeat"])
        and not traces["subject", "repeat"].is_duplicated().any()
        and scores.other_replies == (canonical.digest(joined) if joined else None)
        and statuses == Counter(scores.answers)
        and _has_true_excerpts(ledger, scores, run, data)
        and not (len(not_asked) and set(not_asked).intersection(_had_to_be_asked(ledger, event) or ()))
    ):
        return False
    if not traces.height:
        return (stored.exact, stored.exact_match) == (None, None)
    if scores.reader == readers.VERSION:
        reader = AnswerReader.of(data.record, ledger.get(scores.rule, Rule), lambda: data.references)
        if reader is None or reader.spelled(replies) != traces["answer"].to_list():
            return False
    ranks = replies["rank"].to_numpy().astype(np.int64)
    earned = _rows_of(ranks, traces["score"])
    return _matches(stored, recount.averaged(earned, list(map(parse, earned.answers)))) and (
        counter is None or _matches(stored, counter.figure(_rows_of(ranks, traces["answer"])))
    )


def _recounted_baselines(data: FrozenCohort, counter: recount.Recount) -> dict[str, recount.Counted | None]:
    responses, consensus = (_rows(tally) if tally else None for tally in (data.responses, data.consensus))
    if responses and data.record.consensus == MAJORITY:
        consensus = responses.commonest()
    figures = [counter.figure(rows) if rows else None for rows in (responses, consensus)]
    return dict(zip(recount.BASELINES, [*figures, counter.permutation()], strict=True))


def _check_figures(
    ledger: Ledger, data: FrozenCohort, rule: Rule, records: dict[str, Baselines | Scores]
) -> Iterator[Finding]:
    counter = recount.recount_of(rule.scorer, rule.parameters, data.record.channels, _rows(data.references))
    recounted = cache(lambda: _recounted_baselines(data, counter) if counter else {})
    for id, record in records.items():
        if isinstance(record, Scores):
            holds = _scores_hold(ledger, ledger.history.event(id, Scores), data, counter)
            wrong = [] if holds else [f"the score of {ledger.get(record.run, Run).name}"]
        else:
            wrong = [
                name
                for name, stored in load_baselines(ledger, record).items()
                if not (_matches(stored, recounted()[name]) if name in recounted() else _is_its_mean(stored))
            ]
        for what in wrong:
            message = f"in {record.campaign}, {what} under {rule.name} is not what the frozen answers give"
            yield Finding("figure-wrong", id, message, _RECOUNT)


def _is_the_aggregate(data: FrozenCohort, table: str) -> bool:
    cohort, shape = data.record, frozen_shape(data.record)
    try:
        settings = aggregate_settings(cohort.aggregate, [])
    except msgspec.ValidationError:
        return False
    if not (table in ("references", "consensus") and data.responses and settings.suffice_for(shape)):
        return False
    made = aggregate(shape, data.responses, settings, table == "references")
    return bool(canonical.digest(made.encode()) == getattr(cohort, table))


def _check_aggregates(data: FrozenCohort) -> Iterator[Finding]:
    """By the code that made them, so that a reader of a published copy need not take them on trust."""
    cohort = data.record
    for table in cohort.aggregated if cohort.reader == readers.VERSION else ():
        if not _is_the_aggregate(data, table):
            message = f"in {cohort.campaign}, the aggregate of the responses is not the frozen {table}"
            yield Finding("figure-wrong", data.id, message, _RECOUNT)


def check_figures(ledger: Ledger, notes: list[str], only: Container[str] | None = None) -> Iterator[Finding]:
    """Runs nothing from the ledger. Adds to `notes` what it did and could not do."""
    groups: defaultdict[tuple[str, str], dict[str, Baselines | Scores]] = defaultdict(dict)
    summary_only, earlier, not_asked = set(), 0, set()
    for id, record in ledger.history.standing().items():
        if not isinstance(record, Baselines | Scores) or (only is not None and id not in only):
            continue
        if withholds_campaign(ledger, record.campaign):
            summary_only.add(record.campaign)
        elif withholds(ledger, record):
            earlier += 1
        else:
            groups[record.cohort, record.rule][id] = record
            if isinstance(record, Scores) and "not_asked" in record.answers:
                is_given = _had_to_be_asked(ledger, ledger.history.event(id, Scores)) is None
                not_asked.update([ledger.history.name_of(record.run)] * is_given)
    means_only, seen = set(), set[str]()
    with progress.step("Recounting the figures", len(groups)) as step:
        for (cohort, rule_id), records in groups.items():
            rule = ledger.get(rule_id, Rule)
            yield from _check_figures(ledger, data := FrozenCohort(ledger, cohort), rule, records)
            yield from () if cohort in seen else _check_aggregates(data)
            seen.add(cohort)
            if rule.scorer not in recount.RECOUNTS:
                why = "has its own scorer, which was not run" if rule.scorer == OWN_SCORER else "has no recount"
                means_only.add(f"{rule.campaign}/{rule.name} {why}")
            for record in (record for record in records.values() if isinstance(record, Baselines)):
                means_only.update(f"{name} has no recount" for name in record.exact.keys() - recount.BASELINES)
            step.done += 1
    if groups or not summary_only:
        but = ", but for those below" if summary_only or earlier else ""
        notes.append(f"The stored figures were checked by independent arithmetic{but}.")
    if summary_only:
        names = series(sorted(summary_only))
        notes.append(f"The figures of {names} were not recounted: this copy has nothing about their subjects.")
    if earlier:
        notes.append(f"Not recounted, for want of their data: {plural(earlier, 'earlier set')} of figures. {HISTORY}")
    if not_asked:
        notes.append(
            f"That {series(sorted(not_asked))} could not have been asked some subjects was taken as given: this copy "
            "withholds the cohort of that time."
        )
    notes += [f"{what}: only the means were checked." for what in sorted(means_only)]
