"""What today's readers see otherwise, in words, so that a maintainer can judge it before accepting it."""

from collections.abc import Iterator

from zooaudit.audit.figures.cohort import FrozenCohort, changed_subjects
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.stored import load_replies
from zooaudit.audit.history.summaries import earlier_verdict, subjects_in_words, summary
from zooaudit.audit.history.traits import Traits
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.errors import listed
from zooaudit.records import Campaign, Check, Run
from zooaudit.spelling.canonical import identify
from zooaudit.spelling.wording import plural


def differences_in_reading(review: Review) -> Iterator[str]:
    ledger, history = review.view.ledger, review.view.history
    for event in (history.latest[identify(record)] for record in review.rereadings.corrections):
        record, before = event.record, event.before.record if event.before else None
        if isinstance(record, Campaign) and isinstance(before, Campaign):
            changed = changed_subjects(FrozenCohort(ledger, before.cohort), FrozenCohort(ledger, record.cohort))
            changes = [f"{subjects_in_words(how, len(ids))}, {listed(ids, 3)}" for how, ids in changed.items() if ids]
            yield f"The source files now give {'; '.join(changes) or 'other groups, images or subjects left out'}."
        elif isinstance(record, Run) and isinstance(before, Run):
            old, new = (set(load_replies(ledger, run).rows()) for run in (before, record))
            ids = sorted({subject for subject, *_ in old ^ new})
            subjects = f"{plural(len(ids), 'subject')}, {listed(ids, 3)}"
            if ids:
                yield f"The files of {record.name} now give other replies for {subjects}."
            if Traits.of(record) != Traits.of(before):
                entrant = field_of(history).names[record.campaign, record.name]
                yield f"The files of {record.name} say more of its model than was recorded. It competes as {entrant}."
        elif isinstance(record, Check) and earlier_verdict(history, event):
            yield f"{summary(history, event)}: {record.reason}."
    for name, answers in review.other_answers.items():
        for trace, today in answers[:1]:
            yield (
                f"In {name}, {plural(len(answers), 'answer')} in the replies' text now read otherwise. For "
                f"{trace.subject}, {trace.answer:.100} becomes {today:.100}."
            )
