"""Telling a retry from a run. As a run of its own it would miss the other subjects, and pull its entrant down."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, starmap
from typing import NamedTuple

from zooaudit.answers import fold
from zooaudit.audit.figures.stored import load_replies
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.traits import known_differences
from zooaudit.frozen import Reply
from zooaudit.ledger import Event
from zooaudit.readers.results.inspect_ai import InspectLog
from zooaudit.records import Run


class Retry(NamedTuple):
    of: str
    may_be_whole: bool  # it has something for every subject, as a second run would


def replies_of(view: CampaignView, run: Run) -> list[Reply]:
    return list(starmap(Reply, load_replies(view.ledger, run).iter_rows()))


def _are_alike(earlier: Run, run: Run) -> bool:
    if earlier.entrant and run.entrant and fold(earlier.entrant) == fold(run.entrant):
        return True
    return fold(earlier.model) == fold(run.model) and not any(known_differences(earlier, run))


def _has_replies(view: CampaignView, run: Run) -> bool:
    return view.ledger.blobs.size(run.replies) is not None


def _overlap(first: Run, second: Run) -> bool:
    """In part. Where one has all the files of the other, the leaderboard counts it alone."""
    ours, theirs = first.filled_files, second.filled_files
    return bool(ours & theirs and ours - theirs and theirs - ours)


def _most_lacking(view: CampaignView, run: Run) -> int:
    """By the records alone, since a campaign can have a thousand runs."""
    scores = view.stored_scores(run.name)
    if scores is None or scores.record.cohort != view.data.id:
        return view.cohort.size
    return sum(scores.record.answers.get(status, 0) for status in ("failed", "missing", "not_asked"))


def retried_by(
    view: CampaignView, rivals: Iterable[Event[Run]], run: Run, read: Callable[[], list[Reply]]
) -> Iterator[Retry]:
    """Those of the rivals that `run` only completes. `read` gives its replies."""
    others = (each.record for each in rivals if not set(run.files) <= set(each.record.files))
    alike = [(other, _most_lacking(view, other)) for other in others if _has_replies(view, other)]
    lacking = [(other, most) for other, most in alike if (most or _overlap(other, run)) and _are_alike(other, run)]
    if not lacking:
        return
    cohort = set(view.data.order)
    replies = [reply for reply in read() if reply.subject in cohort]
    is_whole = len({reply.subject for reply in replies}) == len(cohort)
    answers = [reply for reply in replies if reply.form != "failed"] or replies
    answered = {reply.subject for reply in answers}
    for earlier, most in lacking:
        are_logs = earlier.format == run.format == InspectLog.name  # `inspect eval-retry` repeats what was finished
        if not answers or (most < len(answered) and not are_logs and not _overlap(earlier, run)):
            continue
        theirs = replies_of(view, earlier)
        finished = {(reply.subject, reply.repeat): reply for reply in theirs if reply.form != "failed"}
        closed = {subject for subject, _ in finished} - {reply.subject for reply in theirs if reply.form == "failed"}
        again = {reply for reply in answers if (reply.subject, reply.repeat) in finished}
        # A request for several choices is sent again whole, though only one of them failed.
        if closed.isdisjoint(answered) and not (is_whole and again):
            yield Retry(earlier.name, is_whole)
        elif _overlap(earlier, run) and again and again <= set(finished.values()):
            if len(again) < max(len(answers), len(finished)):  # or else the mean is the same
                yield Retry(earlier.name, False)
        elif are_logs and len(again) < len(answers) and again == set(finished.values()):
            yield Retry(earlier.name, True)


def split_runs(view: CampaignView) -> Iterator[str]:
    """Earlier releases took a retry, or the answers to new subjects, for a run of its own."""
    events = sorted(view.runs.values(), key=lambda event: event.record.date)
    lacking = [_most_lacking(view, event.record) if _has_replies(view, event.record) else 0 for event in events]
    most_of_all = max(lacking, default=0)
    for at, run in enumerate(event.record for event in events):
        answered = view.cohort.size - lacking[at]  # at least
        if lacking[at] and most_of_all >= answered:
            rivals = [event for event, most in zip(events[:at], lacking, strict=False) if most >= answered]
            for retry in islice(retried_by(view, rivals, run, partial(replies_of, view, run)), 1):
                yield (
                    f"In {view.name}, the run {run.name!r} answers only subjects that {retry.of!r} lacks, so each "
                    f"counts as having missed the other's. If they are one run, retract {run.name!r} and record its "
                    f"files with --continues {shlex.quote(retry.of)}."
                )
