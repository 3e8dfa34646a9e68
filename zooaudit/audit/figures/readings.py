"""What today's readers see otherwise, in words, so that a maintainer can judge it before accepting it."""

from collections.abc import Iterator

import polars as pl
from msgspec.structs import replace

from zooaudit.audit.figures.cohort import FrozenCohort, changed_subjects
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.stored import load_replies
from zooaudit.audit.figures.unscreened import labels_given
from zooaudit.audit.history.summaries import earlier_verdict, subjects_in_words, summary
from zooaudit.audit.history.traits import Traits
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.errors import listed
from zooaudit.readers.campaign.addresses import without_secrets
from zooaudit.readers.campaign.labels import labels_of
from zooaudit.readers.campaign.stray_labels import WITHHELD, with_placeholders
from zooaudit.records import Campaign, Check, Run
from zooaudit.scoring.scorers import frozen_shape
from zooaudit.spelling.canonical import identify
from zooaudit.spelling.wording import plural


def _withhold_labels(old: FrozenCohort, new: FrozenCohort) -> Iterator[str]:
    """Placeholders sort as their labels did, which pairs them unless a label was also misread."""
    if not frozen_shape(new.record).has_labels:
        return
    before, now = (labels_given(data, data.responses, data.consensus).keys() for data in (old, new))
    gone, placeholders = sorted(before - now), sorted(label for label in now - before if WITHHELD in label)
    if not placeholders:
        return
    are_paired = len(gone) == len(placeholders)
    yield (
        f"{plural(len(placeholders), 'label')} that could be a name or a remark will now be withheld"
        f"{f': {listed(gone)}' if are_paired else ''}. To publish a real label, make it its own alias "
        "in campaign.toml and record the campaign again."
    )
    if are_paired:
        shape, renamed = frozen_shape(old.record), dict(zip(gone, placeholders, strict=True))
        old.responses, old.consensus = (
            tally and with_placeholders(tally, shape, labels_of(tally.answers, shape), renamed)
            for tally in (old.responses, old.consensus)
        )


def _strip_addresses(old: FrozenCohort) -> Iterator[str]:
    images = pl.Series(old.details.images or [], dtype=pl.String)
    if count := int(((safe := without_secrets(images)) != images).sum()):
        yield f"A password or a token will now be taken out of {plural(count, 'image link')}. That moves no figure."
        old.details = replace(old.details, images=safe.to_list())


def _in_cohort(old: FrozenCohort, new: FrozenCohort) -> Iterator[str]:
    """What is now withheld is first withheld from `old` too, so that it does not pass for a misreading."""
    yield from (withheld := [*_withhold_labels(old, new), *_strip_addresses(old)])
    changed = changed_subjects(old, new)
    changes = [f"{subjects_in_words(how, len(ids))}, {listed(ids, 3)}" for how, ids in changed.items() if ids]
    if changes or not withheld or old.details != new.details:
        yield f"The source files now give {'; '.join(changes) or 'other groups, images or subjects left out'}."


def differences_in_reading(review: Review) -> Iterator[str]:
    ledger, history = review.view.ledger, review.view.history
    for event in (history.latest[identify(record)] for record in review.rereadings.corrections):
        record, before = event.record, event.before.record if event.before else None
        if isinstance(record, Campaign) and isinstance(before, Campaign):
            yield from _in_cohort(FrozenCohort(ledger, before.cohort), FrozenCohort(ledger, record.cohort))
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
