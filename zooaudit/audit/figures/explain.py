"""Why one run got its score on one subject, in the words of the code that scored it."""

from bisect import bisect_left
from collections.abc import Collection

import numpy as np
from msgspec import Struct

from zooaudit.answers import clean
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.names import find
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError, listed
from zooaudit.files import StrPath
from zooaudit.frozen import Replies, Reply, Tally, as_columns
from zooaudit.ledger import open_ledger
from zooaudit.records import Run, Status
from zooaudit.scoring.grader import Grader
from zooaudit.spelling.fraction_text import spell


class ExplainedAnswer(Struct, frozen=True):
    repeat: int
    reply: str | None
    answer: str  # as it was read, in JSON
    status: Status
    score: str
    explanation: str


class Explanation(Outcome, frozen=True):
    run: str
    subject: str
    rule: str
    reference: str
    score: str | None  # the mean over the repeats; None if the run was not asked this subject
    answers: list[ExplainedAnswer]


def explain_replies(
    view: CampaignView, name: str, rank: int, replies: list[Reply] | Replies, newer: Collection[str] = ()
) -> Explanation:
    data, rule, zero = view.data, view.rule, np.zeros(1, np.int64)
    subject, reference = data.subjects[rank], data.references.answers[data.references.answer[rank]]
    grader = Grader(view.grader.scorer, view.grader.reader, Tally.of([reference], zero, zero))
    own = as_columns(replies).filter(subject=subject)
    result = grader.run([subject], own, newer)
    words = {repeat: content for _, repeat, form, content in own.rows() if form != "failed"}
    answers = [
        ExplainedAnswer(t.repeat, words.get(t.repeat), t.answer, t.status, t.score, t.explanation)
        for t in result.traces()
    ]
    return Explanation(name, subject, rule.name, reference, spell(result.exact), answers)


def explain(
    run: str, subject: str, *, rule: str | None = None, run_code: bool = False, db: StrPath | None = None
) -> Explanation:
    """The scorer's trace for one subject of a run, under the rule in force or the one named."""
    with open_ledger(db) as ledger:
        event, subject = find(ledger.history, run, Run), clean(subject)
        record = event.record
        view = CampaignView.of(ledger, record.campaign, rule, run_code)
        subjects = view.data.subjects
        rank = bisect_left(subjects, subject)
        if subjects[rank : rank + 1] != [subject]:
            raise AuditError(f"{record.campaign} has no subject {subject!r}. Use an id like {listed(subjects[:3])}.")
        return explain_replies(view, record.name, rank, view.replies(record), view.newer_than(event))
